//! Why a receipt is not accepted.

use std::error::Error;
use std::fmt;

use super::protocol::{MAX_SIGNED_BYTES, MAX_SIGNED_FIELDS, RECEIPT_OUTCOME, RECEIPT_STATUS};

/// Why a text cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It has nothing but white space.
    Empty,
    /// It has more than one JSON document.
    SeveralValues,
    /// It is not JSON, or repeats a key. With the parser's message.
    Json(String),
    /// It is JSON, but no object.
    NotAnObject,
    /// It has no member of a receipt or of a report of a fetch.
    NotAReceipt,
    /// It has no member of a manifest or of a report of one.
    NotAManifest,
}

/// Which check of a key or a receipt failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unverified {
    /// The report is of a fetch that got no receipt.
    NoReceipt,
    /// The manifest has no `receipt_verification`.
    NoKey,
    /// The manifest's algorithm is not Ed25519.
    Algorithm,
    /// The key is not 32 bytes in base64url.
    KeyFormat,
    /// The manifest's `key_id` is not the thumbprint of its key.
    ManifestKeyId,
    /// `signed_fields` is no list of names, or too long a one.
    FieldList,
    /// `signed_fields` lacks this required field.
    Uncovered(&'static str),
    /// The receipt names another key.
    ReceiptKeyId,
    /// The receipt lacks this signed field.
    Missing(String),
    /// The signed fields are too long to check.
    TooLong,
    /// The receipt has no signature in base64url.
    SignatureFormat,
    /// The signature does not match.
    Signature,
    /// The signature does not match the required fields. A bare key does not say whether its host signs more.
    SignatureOfAssumedFields,
    /// The signed `status` is not terminal.
    Status,
    /// The signed `outcome` does not say that the resource was not retrieved.
    Outcome,
    /// The signed `receipt_id` is not the id of the ticket that was redeemed.
    OtherTicket {
        /// What the `receipt_id` should be.
        ticket_id: String,
    },
    /// The ticket has no id, and the receipt is about another resource than the signal.
    OtherResource,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "it is empty",
            Self::SeveralValues => "it has several JSON documents; give one at a time",
            Self::Json(message) => message,
            Self::NotAnObject => "it is not a JSON object",
            Self::NotAReceipt => "it is neither a receipt nor a report of `fetch`",
            Self::NotAManifest => "it is neither an ASP manifest nor a report of `manifest`",
        })
    }
}

impl fmt::Display for Unverified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MISMATCH: &str = "the signature does not match the signed fields";
        const SIGNED: &str = "the receipt is validly signed";
        match self {
            Self::NoReceipt => f.write_str("the report has no receipt"),
            Self::NoKey => f.write_str("the manifest publishes no key for receipts"),
            Self::Algorithm => f.write_str("the manifest's algorithm is not Ed25519"),
            Self::KeyFormat => f.write_str("the key is not 32 bytes in base64url"),
            Self::ManifestKeyId => f.write_str("the manifest's key_id is not the thumbprint of its key"),
            Self::FieldList => write!(f, "the member signed_fields is not a list of at most {MAX_SIGNED_FIELDS} names"),
            Self::Uncovered(name) => write!(f, "the list signed_fields does not cover {name}"),
            Self::ReceiptKeyId => f.write_str("the receipt's key_id is not the thumbprint of this key"),
            Self::Missing(name) => write!(f, "the receipt lacks the signed field {name:?}"),
            Self::TooLong => {
                write!(f, "the receipt's signed fields have over {MAX_SIGNED_BYTES} bytes, too many to check")
            }
            Self::SignatureFormat => f.write_str("the receipt has no receipt_signature in base64url"),
            Self::Signature => f.write_str(MISMATCH),
            Self::SignatureOfAssumedFields => {
                write!(f, "{MISMATCH}, taken to be the seven required ones; if the host signs more, use its manifest")
            }
            Self::Status => write!(f, "{SIGNED}, but its status is not {RECEIPT_STATUS}"),
            Self::Outcome => write!(f, "{SIGNED}, but its outcome is not {RECEIPT_OUTCOME}"),
            Self::OtherTicket { .. } => write!(f, "{SIGNED}, but for another ticket: its receipt_id differs"),
            Self::OtherResource => write!(f, "{SIGNED}, but for another resource than the signal names"),
        }
    }
}

impl Error for Unreadable {}
impl Error for Unverified {}
