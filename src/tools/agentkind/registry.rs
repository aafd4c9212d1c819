//! Finding and fetching a registry's documents. Nothing is kept from one call to the next.

use std::time::SystemTime;

use serde_json::Value;

use super::contracts::read_entries;
use super::select::Hints;
use super::verdict::{Finding, Verdict};
use crate::fetch::redirects::Plan;
use crate::json;
use crate::net::{ACCEPT_JSON, Client, Response, Settings, is_loopback};
use crate::url::{Url, UrlError};
use crate::util::cancel::Cancel;

const WELL_KNOWN_PATH: &str = "/.well-known/agentkind.json";
/// `Pragma` is for the caches that predate `Cache-Control`.
const HEADERS: [(&str, &str); 3] = [ACCEPT_JSON, ("cache-control", "no-cache"), ("pragma", "no-cache")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Root,
    Status,
    Contracts,
    Links,
    Risk,
}

impl Document {
    pub const ALL: [Self; 5] = [Self::Root, Self::Status, Self::Contracts, Self::Links, Self::Risk];

    /// The member of the root's `api` that holds its URL.
    pub fn api_member(self) -> Option<&'static str> {
        match self {
            Self::Root => None,
            Self::Status => Some("status"),
            Self::Contracts => Some("contracts"),
            Self::Links => Some("links"),
            Self::Risk => Some("risk"),
        }
    }
}

/// A bare host or origin gets the well-known path.
pub fn root_url(typed: &str) -> Result<Url, UrlError> {
    Url::parse_typed(typed).map(|url| if url.path_and_query() == "/" { url.at(WELL_KNOWN_PATH) } else { url })
}

pub struct Registry {
    client: Client,
    /// Or why there is none, which each call then says.
    root: Result<Url, String>,
}

/// A whole JSON document, from an answer with status 200.
struct Fetched {
    /// After any redirects.
    url: Url,
    body: Vec<u8>,
    json: Value,
}

struct Unavailable {
    /// The URL that failed, if one was tried.
    source: Option<Url>,
    message: String,
}

impl Unavailable {
    fn at(url: &Url, cause: impl std::fmt::Display) -> Self {
        Self { source: Some(url.clone()), message: format!("could not use {url}: {cause}") }
    }
}

impl Registry {
    pub fn new(mut settings: Settings, root: Result<Url, String>) -> Self {
        settings.policy.home = root.as_ref().ok().cloned();
        // Plain http is trusted only because it stays on this machine. A proxy would answer from its own loopback.
        if root.as_ref().is_ok_and(|url| !url.is_https() && is_loopback(url.host())) {
            settings.proxies.http = None;
        }
        Self { client: Client::new(settings), root }
    }

    /// The document as published, but for integers beyond 64 bits, which become strings and so keep their digits.
    pub fn read(&self, document: Document, cancel: &Cancel) -> Result<Value, String> {
        let fetched = self.find(document, cancel).map_err(|unavailable| unavailable.message)?;
        json::parse_strict(&json::quote_oversized_integers(&fetched.body)).map_err(|error| error.to_string())
    }

    /// The verdict and its report. It cannot fail: every failure is the verdict "unknown".
    pub fn verify(&self, address: &str, hints: Hints, cancel: &Cancel) -> (Verdict, Value) {
        let listed = self.find(Document::Contracts, cancel).and_then(|Fetched { url, json, .. }| {
            Ok((read_entries(&json).map_err(|cause| Unavailable::at(&url, cause))?, url))
        });
        let (finding, source) = match listed {
            Ok((entries, url)) => (Finding::among(&entries, address, hints), Some(url)),
            Err(Unavailable { source, message }) => (Finding::unknown(&message), source),
        };
        (finding.verdict, finding.report(source.as_ref(), SystemTime::now()))
    }

    fn find(&self, document: Document, cancel: &Cancel) -> Result<Fetched, Unavailable> {
        let url = self.root.as_ref().map_err(|message| Unavailable { source: None, message: message.clone() })?;
        let root = self.fetch(url, cancel)?;
        let Some(member) = document.api_member() else { return Ok(root) };
        self.fetch(&locate(&root, member).map_err(|cause| Unavailable::at(&root.url, cause))?, cancel)
    }

    fn fetch(&self, url: &Url, cancel: &Cancel) -> Result<Fetched, Unavailable> {
        let response = Plan::new(&self.client, &HEADERS, cancel).get(url);
        let response = response.map_err(|error| Unavailable::at(url, error))?;
        let json = parse(&response).map_err(|cause| Unavailable::at(&response.url, cause))?;
        Ok(Fetched { url: response.url, body: response.body, json })
    }
}

fn locate(root: &Fetched, member: &str) -> Result<Url, String> {
    // A blank reference would resolve to the root itself.
    let reference = root.json["api"][member].as_str().filter(|reference| !reference.trim().is_empty());
    let reference = reference.ok_or_else(|| format!("it has no URL in `api.{member}`"))?;
    root.url.join(reference).map_err(|error| format!("its `api.{member}` is unusable: {error}"))
}

fn parse(response: &Response) -> Result<Value, String> {
    if response.status != 200 {
        return Err(format!("it answered HTTP {}, not 200", response.status));
    }
    if let Some(cut) = response.cut {
        return Err(cut.to_string());
    }
    json::parse_strict(&response.body).map_err(|error| match response.body.trim_ascii_start() {
        [] => "its body is empty".to_owned(),
        [b'<', ..] => "it is HTML or XML, not JSON".to_owned(),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "it is UTF-16, and JSON must be saved as UTF-8".to_owned(),
        _ => error.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_host_or_origin_gets_the_well_known_path() {
        for (typed, expected) in [
            ("example.org", "https://example.org/.well-known/agentkind.json"),
            (" example.org:8443/\n", "https://example.org:8443/.well-known/agentkind.json"),
            ("http://127.0.0.1:8000", "http://127.0.0.1:8000/.well-known/agentkind.json"),
            ("example.org/mirror/root.json", "https://example.org/mirror/root.json"),
            ("https://example.org/?root", "https://example.org/?root"),
        ] {
            assert_eq!(root_url(typed).unwrap().as_str(), expected);
        }
    }
}
