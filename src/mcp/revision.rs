//! The revisions of MCP, what each one has, and which one a request speaks.

use std::borrow::Cow;

use serde_json::json;

use super::rpc::{Code, Error, excerpt};
use crate::json::Raw;

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Revision {
    Nov2024,
    Mar2025,
    Jun2025,
    Nov2025,
    Jul2026,
}

impl Revision {
    pub const NEWEST_FIRST: [Self; 5] = [Self::Jul2026, Self::Nov2025, Self::Jun2025, Self::Mar2025, Self::Nov2024];
    pub const NEWEST_WITH_HANDSHAKE: Self = Self::Nov2025;

    pub fn name(self) -> &'static str {
        match self {
            Self::Nov2024 => "2024-11-05",
            Self::Mar2025 => "2025-03-26",
            Self::Jun2025 => "2025-06-18",
            Self::Nov2025 => "2025-11-25",
            Self::Jul2026 => "2026-07-28",
        }
    }

    /// The revision of this name, or the error that lists those we have.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::NEWEST_FIRST.into_iter().find(|revision| revision.name() == name).ok_or_else(|| {
            let requested = excerpt(name);
            let supported = Self::NEWEST_FIRST.map(Self::name);
            let message =
                format!("Protocol version {requested} is not supported; use one of {}.", supported.join(", "));
            let data = json!({"supported": supported, "requested": requested});
            Error { data: Some(data.into()), ..Code::UnsupportedVersion.because(message) }
        })
    }

    /// The answer to an `initialize` with these params.
    pub fn negotiate(params: Raw) -> Self {
        let wanted = params.get("protocolVersion").as_str().and_then(|name| Self::named(&name).ok());
        wanted.filter(|revision| !revision.is_stateless()).unwrap_or(Self::NEWEST_WITH_HANDSHAKE)
    }

    /// The revision of a request: the one in its `_meta`, else the one that was `agreed` with its client.
    pub fn of_request(method: &str, params: Raw, agreed: Option<Self>) -> Result<Self, Error> {
        let lacks = |key| Code::InvalidParams.because(format!(r#""params._meta" needs a valid "{key}"."#));
        let meta = params.get("_meta");
        let capabilities = meta.member(CAPABILITIES_KEY);
        let must_declare =
            method == "server/discover" || capabilities.is_some() || agreed.is_some_and(Self::is_stateless);
        let revision = match meta.member(VERSION_KEY) {
            Some(version) => Self::named(&version.as_str().ok_or_else(|| lacks(VERSION_KEY))?)?,
            None if must_declare => return Err(lacks(VERSION_KEY)),
            None => agreed.unwrap_or(Self::NEWEST_WITH_HANDSHAKE),
        };
        if revision.is_stateless() && !capabilities.is_some_and(Raw::is_object) {
            return Err(lacks(CAPABILITIES_KEY));
        }
        Ok(revision)
    }

    pub fn is_stateless(self) -> bool {
        self >= Self::Jul2026
    }

    pub fn has_batches(self) -> bool {
        self <= Self::Mar2025
    }

    pub fn has_structured_content(self) -> bool {
        self >= Self::Jun2025
    }

    /// Whether an error leaves out an id that could not be read, where JSON-RPC writes `null`.
    pub fn omits_unknown_id(self) -> bool {
        self >= Self::Nov2025
    }
}

pub fn declared_version(params: Raw<'_>) -> Option<Cow<'_, str>> {
    params.get("_meta").get(VERSION_KEY).as_str()
}
