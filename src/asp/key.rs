//! A host's key, and the check of a receipt's signature (section 6.3.5).

use super::error::Unverified;
use super::manifest::PublishedKey;
use super::protocol::{MAX_SIGNED_BYTES, MAX_SIGNED_FIELDS, REQUIRED_FIELDS};
use super::receipt::{Receipt, SignedFields};
use crate::codec::base64;
use crate::crypto::PublicKey;
use crate::json::{Object, Raw};

const MAX_NAME_CHARS_SHOWN: usize = 64;

/// A key, and the fields that it signs.
#[derive(Clone, Debug)]
pub struct ReceiptKey {
    key: PublicKey,
    signed_fields: Vec<String>,
}

/// Reads a `signed_fields` member.
pub fn signed_fields(list: Raw) -> Result<Vec<String>, Unverified> {
    if !list.is_array() || list.items().nth(MAX_SIGNED_FIELDS).is_some() {
        return Err(Unverified::FieldList);
    }
    list.items().map(|name| name.as_str().map(String::from).ok_or(Unverified::FieldList)).collect()
}

impl ReceiptKey {
    pub fn new(key: PublicKey, signed_fields: Vec<String>) -> Result<Self, Unverified> {
        let is_uncovered = |required: &&str| !signed_fields.iter().any(|name| name == required);
        match REQUIRED_FIELDS.into_iter().find(is_uncovered) {
            Some(uncovered) => Err(Unverified::Uncovered(uncovered)),
            None => Ok(Self { key, signed_fields }),
        }
    }

    pub fn from_manifest(published: PublishedKey) -> Result<Self, Unverified> {
        if !published.source.is_object() {
            return Err(Unverified::NoKey);
        }
        if !published.algorithm.is_str("Ed25519") {
            return Err(Unverified::Algorithm);
        }
        let text = published.public_key_b64url.as_str().ok_or(Unverified::KeyFormat)?;
        let key = PublicKey::from_base64url(&text).ok_or(Unverified::KeyFormat)?;
        if !published.key_id.is_str(&key.thumbprint()) {
            return Err(Unverified::ManifestKeyId);
        }
        Self::new(key, signed_fields(published.signed_fields)?)
    }

    pub fn key_id(&self) -> String {
        self.key.thumbprint()
    }

    pub fn check_signature(&self, receipt: Receipt) -> Result<SignedFields, Unverified> {
        if !receipt.key_id.is_str(&self.key_id()) {
            return Err(Unverified::ReceiptKeyId);
        }
        let fields = self.fields_of(receipt)?;
        let signature = receipt.receipt_signature.as_str().and_then(|text| base64::decode_url(&text));
        SignedFields::check(fields.into(), &self.key, &signature.ok_or(Unverified::SignatureFormat)?)
    }

    fn fields_of(&self, receipt: Receipt) -> Result<Object, Unverified> {
        let mut fields = Object::new();
        let mut bytes = 0;
        for name in &self.signed_fields {
            let Some(value) = receipt.source.member(name) else {
                return Err(Unverified::Missing(name.chars().take(MAX_NAME_CHARS_SHOWN).collect()));
            };
            bytes += value.compact_tokens().map(|token| token.len()).sum::<usize>();
            if bytes > MAX_SIGNED_BYTES {
                return Err(Unverified::TooLong);
            }
            fields.insert(name.clone(), value.to_value());
        }
        Ok(fields)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::json::{self, RawBuf};

    const MANIFEST: &str = include_str!("../../fixtures/vectors/asp-manifest.json");
    const RECEIPT: &str = include_str!("../../fixtures/vectors/asp-receipt.json");

    fn published() -> Value {
        serde_json::from_str::<Value>(MANIFEST).unwrap()["receipt_verification"].take()
    }

    fn check(published: &Value, receipt: Raw) -> Result<SignedFields, Unverified> {
        ReceiptKey::from_manifest(RawBuf::from(published).as_raw().into())?.check_signature(receipt.into())
    }

    #[test]
    fn the_specifications_vector_verifies_and_no_changed_byte_does() {
        let receipt = Raw::parse(RECEIPT.as_bytes()).unwrap();
        let expected = Value::Object(json::pick(&receipt.to_value(), &REQUIRED_FIELDS));
        assert_eq!(check(&published(), receipt).unwrap().as_value(), &expected);

        let text = receipt.to_value().to_string().into_bytes();
        for at in 0..text.len() {
            let mut changed = text.clone();
            changed[at] ^= 1;
            if let Ok(changed) = Raw::parse_strict(&changed) {
                assert!(check(&published(), changed).is_err(), "{changed:?}");
            }
        }
    }

    #[test]
    fn each_fault_of_a_manifest_is_named() {
        let receipt = Raw::parse(RECEIPT.as_bytes()).unwrap();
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
            let mut published = published();
            published[member] = value;
            assert_eq!(check(&published, receipt).unwrap_err(), fault);
        }
    }

    #[test]
    fn no_value_is_built_of_huge_signed_fields() {
        let mut receipt: Value = serde_json::from_str(RECEIPT).unwrap();
        receipt["t2_ms"] = vec![0; MAX_SIGNED_BYTES / 2].into();
        assert_eq!(check(&published(), RawBuf::from(&receipt).as_raw()).unwrap_err(), Unverified::TooLong);
    }
}
