//! `verify`: a saved receipt against a key that the caller names. A key in the file under test is never used.

use serde_json::{Value, json};

use super::report::sentence;
use super::{Inspector, caller_url, tools};
use crate::asp::{self, REQUIRED_FIELDS, ReceiptKey, Unverified, VerifiedReceipt};
use crate::crypto::PublicKey;
use crate::json;
use crate::url::Url;

const MATCHES: &str = "the Ed25519 signature matches this key";

/// A node's receipt, bare or in a `fetch` report.
pub struct SavedReceipt {
    /// `None` for a report of a fetch that got no receipt.
    receipt: Option<Value>,
    /// A report's own list. Trusting it is safe: the signature must hold for just these fields, the required ones among them.
    signed_fields: Value,
    /// Whether the report itself says that its receipt did not verify.
    was_rejected: bool,
}

/// Where the trusted key comes from.
pub enum Anchor {
    /// The member `receipt_verification` of a manifest.
    Manifest(Value),
    Key(PublicKey),
    Host(Url),
}

pub struct Verification {
    key_id: Option<String>,
    result: Result<VerifiedReceipt, String>,
    was_rejected: bool,
}

fn object(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    if serde_json::Deserializer::from_str(text).into_iter::<Value>().take(2).flatten().count() > 1 {
        return Err("it has several JSON documents; give one at a time".to_owned());
    }
    let value = json::parse_strict(text.as_bytes()).map_err(|error| error.to_string())?;
    if value.is_object() { Ok(value) } else { Err("it is not a JSON object".to_owned()) }
}

impl SavedReceipt {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut saved = object(text)?;
        let has = |name: &str| saved.get(name).is_some();
        if has("receipt_signature") || has("receipt_id") {
            Ok(Self { receipt: Some(saved), signed_fields: Value::Null, was_rejected: false })
        } else if has("receipt") || saved["tool"] == tools::FETCH {
            Ok(Self {
                receipt: Some(saved["receipt"].take()).filter(Value::is_object),
                signed_fields: saved["signed_fields"].take(),
                was_rejected: saved["receipt_verified"] == false,
            })
        } else {
            Err("it is neither a receipt nor a report of `fetch`".to_owned())
        }
    }
}

impl Anchor {
    /// Reads a host's own manifest, or a saved `manifest` report.
    pub fn manifest(text: &str) -> Result<Self, String> {
        let mut saved = object(text)?;
        if saved["tool"] == tools::MANIFEST {
            Ok(Self::Manifest(saved["signed_receipts"].take()))
        } else if saved.get("receipt_verification").is_some() || saved.get("compliance_level").is_some() {
            Ok(Self::Manifest(saved["receipt_verification"].take()))
        } else {
            Err("it is neither an ASP manifest nor a report of `manifest`".to_owned())
        }
    }

    pub fn key(text: &str) -> Result<Self, String> {
        let key = PublicKey::from_base64url(text.trim().trim_end_matches('='));
        key.map(Self::Key)
            .ok_or_else(|| "a key is 43 base64url characters, like a manifest's public_key_b64url".to_owned())
    }

    pub fn host(text: &str) -> Result<Self, String> {
        caller_url(text, Url::parse_typed).map(Self::Host)
    }
}

impl Inspector {
    /// Fails only when a host's manifest cannot be had.
    pub fn verify(&self, saved: &SavedReceipt, anchor: &Anchor) -> Result<Verification, String> {
        let has_assumed_fields = matches!(anchor, Anchor::Key(_)) && saved.signed_fields.is_null();
        let key = match anchor {
            Anchor::Manifest(published) => ReceiptKey::from_manifest(published),
            Anchor::Host(host) => ReceiptKey::from_manifest(&self.published_key(host)?),
            Anchor::Key(key) if has_assumed_fields => ReceiptKey::new(*key, REQUIRED_FIELDS.map(String::from).into()),
            Anchor::Key(key) => {
                asp::signed_fields(&saved.signed_fields).and_then(|fields| ReceiptKey::new(*key, fields))
            }
        };
        let key_id = key.as_ref().ok().map(ReceiptKey::key_id);
        let explain = |fault| match fault {
            Unverified::Signature if has_assumed_fields => {
                format!("{fault}, taken to be the seven required ones; if the host signs more, use its manifest")
            }
            _ => fault.to_string(),
        };
        let result = match &saved.receipt {
            Some(receipt) => key.and_then(|key| key.verify(receipt)).map_err(explain),
            None => Err("the report has no receipt".to_owned()),
        };
        Ok(Verification { key_id, result, was_rejected: saved.was_rejected })
    }
}

impl Verification {
    pub fn is_verified(&self) -> bool {
        self.result.is_ok()
    }

    pub fn report(&self) -> Value {
        let (finding, verification) = match &self.result {
            Ok(_) if self.was_rejected => (
                "The key's holder signed the fields in `signed`, but the fetch did not accept this receipt: check that \
                 those fields are about the report's URL.",
                MATCHES,
            ),
            Ok(_) => ("The key's holder signed the fields in `signed`; nothing else in the file is proven.", MATCHES),
            Err(cause) => ("The receipt is not verified, and proves nothing.", cause.as_str()),
        };
        json!({
            "tool": tools::VERIFY,
            "finding": finding,
            "receipt_verified": self.is_verified(),
            "verification": sentence(verification),
            "key_id": self.key_id,
            "signed": self.result.as_ref().ok().map(VerifiedReceipt::signed),
        })
    }
}
