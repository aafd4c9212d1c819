//! Finding and fetching a registry's documents. Nothing is kept from one call to the next.

use std::time::SystemTime;

use super::contracts::{Contracts, ListError, doubt_on_all};
use super::error::{Cause, NoRegistry, Unavailable};
use super::resource::Resource;
use super::select::Hints;
use super::verdict::Finding;
use crate::fetch::redirects::Plan;
use crate::json::{Raw, RawBuf};
use crate::net::{ACCEPT_JSON, Client, Response, Settings, is_loopback};
use crate::tools::advice;
use crate::url::{Url, UrlError};
use crate::util::cancel::Cancel;

const WELL_KNOWN_PATH: &str = "/.well-known/agentkind.json";
/// `Pragma` is for the caches that predate `Cache-Control`.
const HEADERS: [(&str, &str); 3] = [ACCEPT_JSON, ("cache-control", "no-cache"), ("pragma", "no-cache")];

/// A bare host or origin gets the well-known path.
pub fn root_url(typed: &str) -> Result<Url, UrlError> {
    Url::parse_typed(typed).map(|url| if url.path_and_query() == "/" { url.at(WELL_KNOWN_PATH) } else { url })
}

pub struct Registry {
    client: Client,
    /// Or why there is none, which each call then says.
    root: Result<Url, NoRegistry>,
}

/// A whole JSON document, from an answer with status 200.
struct Published {
    /// After any redirects.
    url: Url,
    json: RawBuf,
}

impl Registry {
    pub fn new(mut settings: Settings, root: Result<Url, NoRegistry>) -> Self {
        settings.policy.configured_origin = root.as_ref().ok().cloned();
        // Plain http is trusted only because it stays on this machine. A proxy would answer from its own loopback.
        if root.as_ref().is_ok_and(|url| !url.is_https() && is_loopback(url.host())) {
            settings.proxies.http = None;
        }
        Self { client: Client::new(settings), root }
    }

    /// The JSON as published, on one line. Integers beyond 64 bits become strings, and so keep their digits.
    pub fn read(&self, resource: Resource, cancel: &Cancel) -> Result<String, Unavailable> {
        let root = self.fetch_root(cancel)?;
        let published = match resource.api_member() {
            Some(member) => self.fetch(&locate(&root, member)?, cancel)?,
            None => root,
        };
        Ok(published.json.as_raw().quote_oversized_integers().as_raw().compact_tokens().collect())
    }

    /// It cannot fail: every failure is the verdict "unknown".
    pub fn verify(&self, address: &str, hints: Hints, cancel: &Cancel) -> Finding {
        self.compare(address, hints, cancel).unwrap_or_else(|cause| Finding::unknown(&cause, cause.url().cloned()))
    }

    fn compare(&self, address: &str, hints: Hints, cancel: &Cancel) -> Result<Finding, Unavailable> {
        let now = SystemTime::now();
        let root = self.fetch_root(cancel)?;
        let list_url = locate(&root, "contracts")?;
        if let Some(doubt) = doubt_on_all(root.json.as_raw(), now) {
            return Err(Unavailable::at(&root.url, Cause::List(ListError::Doubted(doubt))));
        }
        let list = self.fetch(&list_url, cancel)?;
        let contracts = Contracts::read(list.json.as_raw(), root.json.as_raw(), now);
        let contracts = contracts.map_err(|cause| Unavailable::at(&list.url, Cause::List(cause)))?;
        Ok(Finding::among(&contracts, address, hints, list.url))
    }

    fn fetch_root(&self, cancel: &Cancel) -> Result<Published, Unavailable> {
        self.fetch(self.root.as_ref().map_err(|cause| Unavailable::NoRegistry(cause.clone()))?, cancel)
    }

    fn fetch(&self, url: &Url, cancel: &Cancel) -> Result<Published, Unavailable> {
        let response = Plan::new(&self.client, &HEADERS, cancel).get(url);
        let response = response.map_err(|error| Unavailable::at(url, Cause::Fetch(error)))?;
        let json = parse(&response).map_err(|cause| Unavailable::at(&response.url, cause))?.to_buf();
        Ok(Published { url: response.url, json })
    }
}

fn locate(root: &Published, member: &'static str) -> Result<Url, Unavailable> {
    // A blank reference would resolve to the root itself.
    let reference = root.json.as_raw().get("api").get(member).as_str().filter(|text| !text.trim().is_empty());
    let reference = reference.ok_or_else(|| Unavailable::at(&root.url, Cause::NoReference(member)))?;
    root.url.join(&reference).map_err(|error| Unavailable::at(&root.url, Cause::UnusableReference(member, error)))
}

fn parse(response: &Response) -> Result<Raw<'_>, Cause> {
    if let Some(advice) = advice::credentials(response) {
        return Err(Cause::Unauthorized(advice));
    }
    if response.status != 200 {
        return Err(Cause::Status(response.status));
    }
    if let Some(cut) = response.cut {
        return Err(Cause::Cut(cut));
    }
    Raw::parse_strict(&response.body).map_err(|error| match response.body.trim_ascii_start() {
        [] => Cause::EmptyBody,
        [b'<', ..] => Cause::Markup,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Cause::Utf16,
        _ => Cause::Json(error),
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
