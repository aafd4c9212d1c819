//! A receipt as a host sends it, and what is known of it after each check.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use super::error::Unverified;
use super::protocol::{RECEIPT_OUTCOME, RECEIPT_STATUS};
use crate::crypto::PublicKey;
use crate::json::{self, Raw, members};

members! {
    /// A receipt that has not been checked (section 6.3.4).
    pub struct Receipt {
        ..source,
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
        if self.fields["outcome"] != RECEIPT_OUTCOME {
            return Err(Unverified::Outcome);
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

    /// Its `ingress_route`: the path on the host that sent the signal.
    pub fn route(&self) -> Option<&str> {
        self.0.fields["ingress_route"].as_str()
    }

    /// Its `t2_ms`: when the ticket was redeemed, by the host's clock.
    pub fn redeemed_at(&self) -> Option<SystemTime> {
        // A program that saved the receipt may have written `12` as `12.0`.
        let millis = self.0.fields["t2_ms"].as_f64().filter(|&millis| millis >= 0.0)?;
        UNIX_EPOCH.checked_add(Duration::from_millis(millis as u64))
    }

    /// All that the signature covers, as the canonical JSON (RFC 8785) that was signed.
    pub fn signed_json(&self) -> String {
        json::canonical(&self.0.fields)
    }

    pub(crate) fn signed(&self) -> &SignedFields {
        &self.0
    }

    /// Accepts the receipt if it is the one for the ticket with this id.
    pub(super) fn for_ticket(self, id: &str) -> Result<Self, Unverified> {
        if self.id() == Some(id) { Ok(self) } else { Err(Unverified::OtherTicket { ticket_id: id.to_owned() }) }
    }
}
