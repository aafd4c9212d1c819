//! A receipt as a host sends it, and what is known of it after each check.

use std::fmt;

use serde_json::Value;

use super::protocol::RECEIPT_STATUS;
use crate::crypto::PublicKey;
use crate::json::{self, Raw, members};

/// The most names in a list `signed_fields`.
pub const MAX_SIGNED_FIELDS: usize = 32;
/// The most JSON in a receipt's signed fields, since a value is built of them.
pub const MAX_SIGNED_BYTES: usize = 128 * 1024;

members! {
    /// A receipt that has not been checked (section 6.3.4).
    pub struct Receipt {
        status: Raw,
        receipt_id: Raw,
        requested_resource_context: Raw,
        outcome: Raw,
        cognitive_latency_ms: Raw,
        sanctuary_bulletin: Bulletin,
        key_id: Raw,
        receipt_signature: Raw,
    }

    /// A receipt's offer of a drop box.
    pub struct Bulletin {
        dropbox_url: Raw,
        methods: Raw,
    }
}

/// Why a receipt does not verify.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unverified {
    NoKey,
    Algorithm,
    KeyFormat,
    ManifestKeyId,
    FieldList,
    Uncovered(&'static str),
    ReceiptKeyId,
    Missing(String),
    TooLong,
    SignatureFormat,
    Signature,
    Status,
    OtherTicket,
}

impl fmt::Display for Unverified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
            Self::Signature => f.write_str("the signature does not match the signed fields"),
            Self::Status => write!(f, "the receipt is validly signed, but its status is not {RECEIPT_STATUS}"),
            Self::OtherTicket => {
                f.write_str("the receipt is validly signed, but for another ticket and another resource")
            }
        }
    }
}

impl std::error::Error for Unverified {}

/// The fields of a receipt that a key has signed. Only a valid signature makes one.
#[derive(Clone, Debug)]
pub struct SignedFields {
    fields: Value,
    key_id: String,
}

impl SignedFields {
    pub(super) fn check(fields: Value, key: &PublicKey, signature: &[u8]) -> Result<Self, Unverified> {
        if !key.verifies(json::canonical(&fields).as_bytes(), signature) {
            return Err(Unverified::Signature);
        }
        Ok(Self { fields, key_id: key.thumbprint() })
    }

    /// An object of just the fields that the signature covers.
    pub fn as_value(&self) -> &Value {
        &self.fields
    }

    /// Accepts the receipt if what was signed is a terminal state.
    pub fn into_terminal(self) -> Result<VerifiedReceipt, Unverified> {
        if self.fields["status"] != RECEIPT_STATUS {
            return Err(Unverified::Status);
        }
        Ok(VerifiedReceipt(self))
    }
}

/// A receipt in which a host has signed that it did not retrieve a resource, and never will.
///
/// It shows a terminal state on that host, never that an agent's task was done. A field is `None` if the host gave it
/// another JSON type than the specification does.
#[derive(Clone, Debug)]
pub struct VerifiedReceipt(SignedFields);

impl VerifiedReceipt {
    /// The RFC 7638 thumbprint of the key that signed it.
    pub fn key_id(&self) -> &str {
        &self.0.key_id
    }

    /// Its `receipt_id`: the id of the ticket that was redeemed.
    pub fn id(&self) -> Option<&str> {
        self.0.fields["receipt_id"].as_str()
    }

    /// Its `requested_resource_context`, such as a URL. Check that this is the resource that you asked about.
    pub fn resource(&self) -> Option<&str> {
        self.0.fields["requested_resource_context"].as_str()
    }

    /// All that the signature covers, as the canonical JSON (RFC 8785) that was signed.
    pub fn signed_json(&self) -> String {
        json::canonical(&self.0.fields)
    }
}
