//! The key that a caller trusts, and the check of a saved receipt against it.

use super::error::Unverified;
use super::key::{ReceiptKey, signed_fields};
use super::manifest::PublishedKey;
use super::protocol::REQUIRED_FIELDS;
use super::receipt::VerifiedReceipt;
use super::saved::SavedReceipt;
use crate::crypto::PublicKey;

#[derive(Clone, Debug)]
pub enum TrustedKey {
    Published(ReceiptKey),
    /// It does not say which fields are signed.
    Bare(PublicKey),
}

impl TrustedKey {
    pub fn from_manifest(published: PublishedKey) -> Result<Self, Unverified> {
        ReceiptKey::from_manifest(published).map(Self::Published)
    }

    /// As a manifest's `public_key_b64url` has it, or with padding.
    pub fn from_base64url(text: &str) -> Option<Self> {
        PublicKey::from_base64url(text.trim().trim_end_matches('=')).map(Self::Bare)
    }

    /// Its RFC 7638 thumbprint, which a receipt gives as `key_id`.
    pub fn id(&self) -> String {
        match self {
            Self::Published(key) => key.key_id(),
            Self::Bare(key) => key.thumbprint(),
        }
    }

    pub fn verify(&self, saved: &SavedReceipt) -> Result<VerifiedReceipt, Unverified> {
        let receipt = saved.receipt.ok_or(Unverified::NoReceipt)?;
        let signed = match *self {
            Self::Published(ref key) => key.check_signature(receipt)?,
            Self::Bare(key) if saved.signed_fields.is_null() => {
                let key = ReceiptKey::new(key, REQUIRED_FIELDS.map(String::from).into())?;
                key.check_signature(receipt).map_err(|cause| match cause {
                    Unverified::Signature => Unverified::SignatureOfAssumedFields,
                    other => other,
                })?
            }
            Self::Bare(key) => ReceiptKey::new(key, signed_fields(saved.signed_fields)?)?.check_signature(receipt)?,
        };
        let verified = signed.into_terminal()?;
        match saved.expected_id.as_str() {
            Some(id) => verified.for_ticket(&id),
            None => Ok(verified),
        }
    }
}
