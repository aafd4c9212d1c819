//! Receipts and manifests as people keep them: as the host sent them, or within one of our reports.

use serde_json::value::RawValue;

use super::error::Unreadable;
use super::manifest::PublishedKey;
use super::receipt::Receipt;
use crate::json::{Raw, members};

/// The `tool` of a report that can have a receipt.
const FETCH_REPORT: &str = "asp_guarded_fetch";
/// The `tool` of a report that can have a key.
const MANIFEST_REPORT: &str = "check_asp_manifest";

members! {
    pub struct SavedReport {
        tool: Raw,
        receipt: Raw,
        receipt_verified: Raw,
        signed_fields: Raw,
        expected_receipt_id: Raw,
        signed_receipts: PublishedKey,
    }
}

/// A node's receipt, bare or in a report of a fetch.
#[derive(Default)]
pub struct SavedReceipt<'a> {
    /// `None` for a report of a fetch that got no receipt.
    pub receipt: Option<Receipt<'a>>,
    /// A report's own list. Trusting it is safe: the signature must hold for just these fields, and they must include
    /// the required ones.
    pub signed_fields: Raw<'a>,
    /// The id of the ticket, in a report whose receipt has another.
    pub expected_id: Raw<'a>,
    /// Whether the report itself says that its receipt did not verify.
    pub was_rejected: bool,
}

pub fn receipt(text: &str) -> Result<SavedReceipt<'_>, Unreadable> {
    let saved = object(text)?;
    let has = |name| saved.member(name).is_some();
    if has("receipt_signature") || has("receipt_id") {
        return Ok(SavedReceipt { receipt: Some(saved.into()), ..SavedReceipt::default() });
    }
    let report = SavedReport::from(saved);
    if !has("receipt") && !report.tool.is_str(FETCH_REPORT) {
        return Err(Unreadable::NotAReceipt);
    }
    Ok(SavedReceipt {
        receipt: report.receipt.is_object().then(|| report.receipt.into()),
        signed_fields: report.signed_fields,
        expected_id: report.expected_receipt_id,
        was_rejected: report.receipt_verified.as_bool() == Some(false),
    })
}

/// The key in a host's manifest, or in a report of one.
pub fn published_key(text: &str) -> Result<PublishedKey<'_>, Unreadable> {
    let saved = object(text)?;
    let report = SavedReport::from(saved);
    if report.tool.is_str(MANIFEST_REPORT) {
        return Ok(report.signed_receipts);
    }
    match saved.member("receipt_verification") {
        Some(key) => Ok(key.into()),
        None if saved.member("compliance_level").is_some() => Ok(PublishedKey::default()),
        None => Err(Unreadable::NotAManifest),
    }
}

fn object(text: &str) -> Result<Raw<'_>, Unreadable> {
    let text = without_code_fence(text.trim_start_matches('\u{feff}'));
    if text.trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    if matches!([values.next(), values.next()], [Some(Ok(_)), Some(Ok(_))]) {
        return Err(Unreadable::SeveralValues);
    }
    let value = Raw::parse_strict(text.as_bytes()).map_err(|error| Unreadable::Json(error.to_string()))?;
    if value.is_object() { Ok(value) } else { Err(Unreadable::NotAnObject) }
}

/// An agent hands a receipt on as a block of Markdown.
fn without_code_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |code| code.trim_start_matches(char::is_alphabetic))
}
