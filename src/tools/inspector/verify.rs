//! `verify`: a saved receipt against a key that the caller names. A key in the file under test is never used.

use std::fmt;
use std::sync::Arc;

use super::context::Inspector;
use super::declaration::{PRIVACY, READS, optional, required};
use super::names::VERIFY;
use super::report::sentence;
use crate::asp::saved::{self, SavedReceipt};
use crate::asp::{Manifest, PublishedKey, TrustedKey, Unverified, VerifiedReceipt};
use crate::fetch::protocol::{self, NoObject};
use crate::fetch::{self, caller_url};
use crate::mcp::{Arguments, Kind, Output, Tool, ToolError};
use crate::tools::advice;
use crate::tools::table::{Report, Table, Type};
use crate::url::Url;
use crate::util::cancel::Cancel;

pub fn tool(inspector: Arc<Inspector>) -> Tool {
    Tool {
        name: VERIFY,
        title: "Verify a saved ASP receipt",
        description: format!(
            "Checks an ASP receipt against exactly one of manifest, key and host. Only host uses the network: it \
             reads that host's manifest, a discovery request that a node may count. {PRIVACY}"
        ),
        params: vec![
            required("receipt", "A node's receipt, or a whole asp_guarded_fetch report, as JSON text."),
            optional("manifest", Kind::Text, "The host's manifest, or a check_asp_manifest report, as JSON text."),
            optional("key", Kind::Text, "The host's Ed25519 public key, in base64url."),
            optional("host", Kind::Text, "The origin whose manifest has the key."),
        ],
        output_schema: Some(Verification::schema()),
        annotations: READS,
        handler: Box::new(move |arguments: &Arguments, cancel: &Cancel| call(&inspector, arguments, cancel)),
    }
}

fn call(inspector: &Inspector, arguments: &Arguments, cancel: &Cancel) -> Result<Output, ToolError> {
    let receipt = arguments.text_or_json("receipt").ok_or("the argument receipt is missing")?;
    let saved = saved::receipt(&receipt).map_err(|cause| unusable("receipt", cause))?;
    let sources = ["manifest", "key", "host"].map(|name| arguments.text_or_json(name));
    let source = match &sources {
        [Some(manifest), None, None] => {
            KeySource::Manifest(saved::published_key(manifest).map_err(|cause| unusable("manifest", cause))?)
        }
        [None, Some(key), None] => KeySource::key(key).map_err(|cause| unusable("key", cause))?,
        [None, None, Some(host)] => KeySource::host(host).map_err(|cause| unusable("host", cause))?,
        _ => return Err("give exactly one of the arguments manifest, key and host".into()),
    };
    Ok(Output::Report(inspector.verify(&saved, &source, cancel)?.to_json()))
}

fn unusable(argument: &str, cause: impl fmt::Display) -> ToolError {
    format!("the argument {argument} is unusable: {cause}").into()
}

/// Where the trusted key comes from.
pub enum KeySource<'a> {
    Manifest(PublishedKey<'a>),
    Key(TrustedKey),
    Host(Url),
}

pub struct MalformedKey;

impl fmt::Display for MalformedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key is 43 base64url characters, like a manifest's public_key_b64url")
    }
}

impl KeySource<'_> {
    pub fn key(text: &str) -> Result<Self, MalformedKey> {
        TrustedKey::from_base64url(text).map(Self::Key).ok_or(MalformedKey)
    }

    pub fn host(text: &str) -> Result<Self, fetch::Error> {
        caller_url(text, Url::parse_typed).map(Self::Host)
    }
}

/// The host that was to give the key gave no manifest.
pub struct NoManifest(NoObject);

impl fmt::Display for NoManifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the manifest could not be read: {}", advice::no_object(&self.0))
    }
}

impl Inspector {
    pub fn verify(
        &self,
        saved: &SavedReceipt,
        source: &KeySource,
        cancel: &Cancel,
    ) -> Result<Verification, NoManifest> {
        let key = match source {
            KeySource::Manifest(published) => TrustedKey::from_manifest(*published),
            KeySource::Key(key) => Ok(key.clone()),
            KeySource::Host(host) => {
                let manifest = protocol::read_manifest(self.client(), host, cancel).map_err(NoManifest)?;
                TrustedKey::from_manifest(Manifest::from(manifest.as_raw()).receipt_verification)
            }
        };
        let key_id = key.as_ref().ok().map(TrustedKey::id);
        let result = key.and_then(|key| key.verify(saved));
        Ok(Verification { key_id, result, was_rejected: saved.was_rejected })
    }
}

pub struct Verification {
    key_id: Option<String>,
    result: Result<VerifiedReceipt, Unverified>,
    was_rejected: bool,
}

impl Verification {
    pub fn is_verified(&self) -> bool {
        self.result.is_ok()
    }

    fn finding(&self) -> &'static str {
        match self.result {
            Ok(_) if self.was_rejected => {
                "The key's holder signed the fields in `signed`, but the fetch did not accept this receipt: check that \
                 those fields are about the report's URL."
            }
            Ok(_) => "The key's holder signed the fields in `signed`; nothing else in the file is proven.",
            Err(_) => "The receipt is not verified, and proves nothing.",
        }
    }

    fn explanation(&self) -> String {
        match &self.result {
            Ok(_) => sentence("the Ed25519 signature matches this key"),
            Err(fault) => sentence(fault),
        }
    }
}

impl Report for Verification {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| VERIFY);
        table.always("finding", Type::String, Self::finding);
        table.always("receipt_verified", Type::Boolean, Self::is_verified);
        table.always("verification", Type::String, Self::explanation);
        table.always("key_id", Type::Any, |report| &report.key_id);
        table.always("signed", Type::Any, |report| {
            report.result.as_ref().ok().map(|receipt| receipt.signed().as_value())
        });
    }
}
