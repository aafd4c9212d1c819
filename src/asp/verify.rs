//! Verifying a saved receipt in one call.

use std::error::Error;
use std::fmt;

use super::error::Unverified;
use super::receipt::VerifiedReceipt;
use super::saved;
use super::trusted_key::TrustedKey;

/// Why [`verify_receipt`] does not accept a receipt. A variant holds the exact cause, which its message includes.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReceiptError {
    /// The first text is neither a receipt nor a report of a fetch.
    UnreadableReceipt(Box<dyn Error + Send + Sync>),
    /// The second text is no manifest, or has no key that can be used.
    UnusableManifest(Box<dyn Error + Send + Sync>),
    /// The report is of a fetch that got no receipt.
    NoReceipt,
    /// The manifest's key did not sign this receipt.
    NotSigned(Box<dyn Error + Send + Sync>),
    /// The signature is valid, but does not attest a terminal state of the request.
    NotTerminal(Box<dyn Error + Send + Sync>),
}

impl fmt::Display for ReceiptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnreadableReceipt(cause) => write!(f, "the receipt cannot be read: {cause}"),
            Self::UnusableManifest(cause) => write!(f, "the manifest cannot be used: {cause}"),
            Self::NoReceipt => f.write_str("the report has no receipt"),
            Self::NotSigned(cause) | Self::NotTerminal(cause) => cause.fmt(f),
        }
    }
}

impl Error for ReceiptError {}

/// Checks an Agent-Shelter Protocol receipt against the key in a host's manifest, without the network.
///
/// `receipt` is the JSON of a node's receipt, or of a whole report of a fetch. `manifest` is the JSON of the host's
/// `/.well-known/agent-shelter.json`, or of a report of it; or else just its `public_key_b64url`. Get it from the
/// host yourself: a key that comes with the receipt proves nothing.
///
/// # Errors
///
/// Fails unless both texts can be read, the signature is valid, and the signed fields say that the resource was not
/// retrieved and never will be.
pub fn verify_receipt(receipt: &str, manifest: &str) -> Result<VerifiedReceipt, ReceiptError> {
    let saved = saved::receipt(receipt).map_err(|cause| ReceiptError::UnreadableReceipt(cause.into()))?;
    let key = key_in(manifest).map_err(ReceiptError::UnusableManifest)?;
    key.verify(&saved).map_err(|cause| match cause {
        Unverified::NoReceipt => ReceiptError::NoReceipt,
        Unverified::Status | Unverified::Outcome | Unverified::OtherTicket { .. } => {
            ReceiptError::NotTerminal(cause.into())
        }
        _ => ReceiptError::NotSigned(cause.into()),
    })
}

fn key_in(text: &str) -> Result<TrustedKey, Box<dyn Error + Send + Sync>> {
    match TrustedKey::from_base64url(text) {
        Some(key) => Ok(key),
        None => Ok(TrustedKey::from_manifest(saved::published_key(text)?)?),
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    const MANIFEST: &str = include_str!("../../fixtures/vectors/asp-manifest.json");
    const RECEIPT: &str = include_str!("../../fixtures/vectors/asp-receipt.json");

    #[test]
    fn a_receipt_gives_what_was_signed() {
        let verified = verify_receipt(RECEIPT, MANIFEST).unwrap();
        assert_eq!(verified.id(), Some("q8m0Zr4yS2a8fM1s0t3x1A"));
        assert_eq!(verified.resource(), Some("https://restricted-geo-map.example/tiles"));
        assert_eq!(verified.key_id(), "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
        assert_eq!(verified.route(), Some("/v1/reader"));
        assert_eq!(verified.redeemed_at(), Some(UNIX_EPOCH + Duration::from_millis(1_792_315_801_834)));
        assert!(verified.signed_json().starts_with(r#"{"asp_version":"0.6.2","ingress_route""#));

        assert!(verify_receipt(&format!("```json\n{RECEIPT}```\n"), &format!("\u{feff}{MANIFEST}")).is_ok());

        let report = include_str!("../../fixtures/stored/0.5/fetch.json");
        assert!(verify_receipt(report, include_str!("../../fixtures/stored/0.5/manifest.json")).is_ok());
        assert!(verify_receipt(report, "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo\n").is_ok());
    }

    #[test]
    fn each_kind_of_fault_has_its_variant() {
        let changed = RECEIPT.replace("tiles", "other");
        assert!(matches!(verify_receipt(MANIFEST, MANIFEST), Err(ReceiptError::UnreadableReceipt(_))));
        assert!(matches!(verify_receipt(RECEIPT, RECEIPT), Err(ReceiptError::UnusableManifest(_))));
        assert!(matches!(verify_receipt(r#"{"receipt": null}"#, MANIFEST), Err(ReceiptError::NoReceipt)));
        assert!(matches!(verify_receipt(&changed, MANIFEST), Err(ReceiptError::NotSigned(_))));
        let for_another = format!(r#"{{"receipt": {RECEIPT}, "expected_receipt_id": "other"}}"#);
        assert!(matches!(verify_receipt(&for_another, MANIFEST), Err(ReceiptError::NotTerminal(_))));
    }
}
