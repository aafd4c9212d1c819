//! One cookie: reading `Set-Cookie`, and which requests get it back (RFC 6265, section 5).

use std::iter;
use std::time::SystemTime;

use super::expiry;
use super::public_suffix::is_public_suffix;
use crate::net::host_pattern::is_within;
use crate::url::{Host, Url};

/// Of the name and the value together, and of the path. RFC 6265 asks for this much.
const MAX_BYTES: usize = 4096;

#[derive(Clone, PartialEq, Eq)]
pub struct Cookie {
    pub name: String,
    pub value: String,
    pub path: String,
    domain: String,
    includes_subdomains: bool,
    is_secure: bool,
    /// It deletes the cookie that it replaces. One that expires later outlasts the call anyway.
    pub has_expired: bool,
}

impl Cookie {
    /// `None` for a cookie that `url` may not set.
    pub fn parse(header: &str, url: &Url, now: SystemTime) -> Option<Self> {
        let (pair, attributes) = header.split_once(';').unwrap_or((header, ""));
        let (name, value) = pair.split_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let attribute = |wanted: &str| {
            let mut pairs =
                attributes.rsplit(';').map(|attribute| attribute.split_once('=').unwrap_or((attribute, "")));
            pairs.find_map(|(name, value)| name.trim().eq_ignore_ascii_case(wanted).then_some(value.trim()))
        };

        let named_domain = attribute("domain").filter(|domain| !domain.is_empty());
        let named_domain = named_domain.map(|domain| domain.strip_prefix('.').unwrap_or(domain).to_ascii_lowercase());
        let host = url.host().to_string();
        let shared_domain = match named_domain {
            Some(domain) if may_share(url.host(), &domain) => Some(domain),
            Some(domain) if domain != host => return None,
            _ => None,
        };
        let has_expired = match attribute("max-age").and_then(|seconds| seconds.parse::<i64>().ok()) {
            Some(seconds) => seconds <= 0,
            None => attribute("expires").and_then(expiry::parse).is_some_and(|end| end <= now),
        };
        let cookie = Self {
            name: name.trim().to_owned(),
            value: value.trim().to_owned(),
            path: attribute("path").filter(|path| path.starts_with('/')).unwrap_or(directory(url.path())).to_owned(),
            includes_subdomains: shared_domain.is_some(),
            domain: shared_domain.unwrap_or(host),
            is_secure: attribute("secure").is_some(),
            has_expired,
        };
        (cookie.name.len() + cookie.value.len() <= MAX_BYTES && cookie.path.len() <= MAX_BYTES).then_some(cookie)
    }

    pub fn replaces(&self, other: &Self) -> bool {
        self.name == other.name && self.domain == other.domain && self.path == other.path
    }

    pub fn goes_to(&self, url: &Url) -> bool {
        let has_host = match url.host() {
            Host::Name(name) if self.includes_subdomains => is_within(name, &self.domain),
            host => host.to_string() == self.domain,
        };
        let below_path = url.path().strip_prefix(&self.path);
        let has_path =
            below_path.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || self.path.ends_with('/'));
        has_host && has_path && (url.is_https() || !self.is_secure)
    }
}

/// Whether `host` may set a cookie for all of `domain`: it is within it, and no public suffix lies between them.
fn may_share(host: Host, domain: &str) -> bool {
    let Host::Name(name) = host else { return false };
    let ancestors = iter::successors(Some(name), |name| Some(name.split_once('.')?.1));
    is_within(name, domain) && !ancestors.take_while(|ancestor| ancestor.len() >= domain.len()).any(is_public_suffix)
}

/// The path of a cookie that names none.
fn directory(path: &str) -> &str {
    path.rsplit_once('/').map(|(directory, _)| directory).filter(|directory| !directory.is_empty()).unwrap_or("/")
}
