//! Verifying a receipt against a host's key.

use std::fmt;

use serde_json::Value;

use crate::codec::base64;
use crate::crypto::PublicKey;
use crate::json;

/// What every signature must cover.
pub const REQUIRED_FIELDS: [&str; 7] =
    ["status", "asp_version", "receipt_id", "ingress_route", "requested_resource_context", "t2_ms", "outcome"];
pub const MAX_SIGNED_FIELDS: usize = 32;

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
    SignatureFormat,
    Signature,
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
            Self::SignatureFormat => f.write_str("the receipt has no receipt_signature in base64url"),
            Self::Signature => f.write_str("the signature does not match the signed fields"),
        }
    }
}

/// A key, and the fields that it signs.
#[derive(Debug)]
pub struct ReceiptKey {
    key: PublicKey,
    signed_fields: Vec<String>,
}

/// Proof that a signature was checked: only [`ReceiptKey::verify`] makes one.
#[derive(Debug)]
pub struct VerifiedReceipt {
    signed: Value,
}

impl VerifiedReceipt {
    /// An object of just the fields that the signature covers.
    pub fn signed(&self) -> &Value {
        &self.signed
    }

    pub fn is_terminal(&self) -> bool {
        self.signed["status"] == super::RECEIPT_STATUS
    }
}

/// Reads a `signed_fields` member.
pub fn signed_fields(list: &Value) -> Result<Vec<String>, Unverified> {
    let names = list.as_array().filter(|names| names.len() <= MAX_SIGNED_FIELDS).ok_or(Unverified::FieldList)?;
    names.iter().map(|name| name.as_str().map(str::to_owned).ok_or(Unverified::FieldList)).collect()
}

impl ReceiptKey {
    pub fn new(key: PublicKey, signed_fields: Vec<String>) -> Result<Self, Unverified> {
        match REQUIRED_FIELDS.into_iter().find(|required| !signed_fields.iter().any(|name| name == required)) {
            Some(uncovered) => Err(Unverified::Uncovered(uncovered)),
            None => Ok(Self { key, signed_fields }),
        }
    }

    /// Reads a manifest's member `receipt_verification`.
    pub fn from_manifest(published: &Value) -> Result<Self, Unverified> {
        if !published.is_object() {
            return Err(Unverified::NoKey);
        }
        if published["algorithm"] != "Ed25519" {
            return Err(Unverified::Algorithm);
        }
        let key =
            published["public_key_b64url"].as_str().and_then(PublicKey::from_base64url).ok_or(Unverified::KeyFormat)?;
        if published["key_id"] != key.thumbprint() {
            return Err(Unverified::ManifestKeyId);
        }
        Self::new(key, signed_fields(&published["signed_fields"])?)
    }

    pub fn key_id(&self) -> String {
        self.key.thumbprint()
    }

    pub fn verify(&self, receipt: &Value) -> Result<VerifiedReceipt, Unverified> {
        if receipt["key_id"] != self.key_id() {
            return Err(Unverified::ReceiptKeyId);
        }
        let field = |name: &String| match receipt.get(name) {
            Some(value) => Ok((name.clone(), value.clone())),
            None => Err(Unverified::Missing(name.chars().take(64).collect())),
        };
        let signed = Value::Object(self.signed_fields.iter().map(field).collect::<Result<_, _>>()?);
        let signature =
            receipt["receipt_signature"].as_str().and_then(base64::decode_url).ok_or(Unverified::SignatureFormat)?;
        if !self.key.verifies(json::canonical(&signed).as_bytes(), &signature) {
            return Err(Unverified::Signature);
        }
        Ok(VerifiedReceipt { signed })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn vector() -> (Value, Value) {
        let manifest: Value = serde_json::from_str(include_str!("../../fixtures/vectors/asp-manifest.json")).unwrap();
        let receipt = serde_json::from_str(include_str!("../../fixtures/vectors/asp-receipt.json")).unwrap();
        (manifest["receipt_verification"].clone(), receipt)
    }

    #[test]
    fn the_specifications_vector_verifies_and_no_changed_byte_does() {
        let (published, receipt) = vector();
        let key = ReceiptKey::from_manifest(&published).unwrap();
        assert_eq!(key.verify(&receipt).unwrap().signed(), &Value::Object(json::pick(&receipt, &REQUIRED_FIELDS)));

        let text = receipt.to_string().into_bytes();
        for at in 0..text.len() {
            let mut changed = text.clone();
            changed[at] ^= 1;
            if let Ok(changed) = json::parse_strict(&changed) {
                assert!(key.verify(&changed).is_err(), "{changed}");
            }
        }
    }

    #[test]
    fn each_fault_of_a_manifest_is_named() {
        let with_extra: Vec<_> = REQUIRED_FIELDS.into_iter().chain(["extra"]).collect();
        for (member, value, fault) in [
            ("algorithm", json!("none"), Unverified::Algorithm),
            ("public_key_b64url", json!("AAAA"), Unverified::KeyFormat),
            ("key_id", json!("other"), Unverified::ManifestKeyId),
            ("signed_fields", json!(REQUIRED_FIELDS[..6]), Unverified::Uncovered("outcome")),
            ("signed_fields", json!(REQUIRED_FIELDS.repeat(5)), Unverified::FieldList),
            ("signed_fields", json!([1]), Unverified::FieldList),
            ("signed_fields", json!(with_extra), Unverified::Missing("extra".into())),
        ] {
            let (mut published, receipt) = vector();
            published[member] = value;
            assert_eq!(ReceiptKey::from_manifest(&published).and_then(|key| key.verify(&receipt)).unwrap_err(), fault);
        }
    }
}
