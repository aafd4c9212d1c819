//! What holds for every request of a client.

use std::fmt;
use std::time::Duration;

use super::host_header::{HeaderUse, HostHeader};
use super::policy::Policy;
use super::proxy::setting::Proxies;
use super::request::Limits;
use super::tls::roots::ExtraRoots;
use crate::url::Url;

const LONGEST_USER_AGENT: usize = 1024;

#[derive(Clone, Debug)]
pub struct Settings {
    pub policy: Policy,
    pub proxies: Proxies,
    pub roots: ExtraRoots,
    /// For one request, from the look-up to the last byte of the body.
    pub timeout: Duration,
    /// Of a body, as sent.
    pub max_bytes: usize,
    pub max_redirects: usize,
    pub user_agent: String,
    pub host_headers: Vec<HostHeader>,
}

impl Settings {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
    pub const MAX_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);
    pub const MAX_BYTES: usize = 1 << 30;

    /// The defaults, for the program of this name.
    pub fn new(program: &str) -> Self {
        Self {
            policy: Policy::default(),
            proxies: Proxies::default(),
            roots: ExtraRoots::default(),
            timeout: Self::DEFAULT_TIMEOUT,
            max_bytes: 256 * 1024,
            max_redirects: 5,
            host_headers: Vec::new(),
            user_agent: format!("{program}/{} (+https://agent-shelter.org)", env!("CARGO_PKG_VERSION")),
        }
    }

    pub fn header_use(&self, url: &Url) -> HeaderUse {
        if self.host_headers.iter().any(|header| header.goes_to(url, &self.policy)) {
            HeaderUse::Sent
        } else if self.host_headers.iter().any(|header| header.host().is(url)) {
            HeaderUse::Withheld
        } else {
            HeaderUse::NoneSet
        }
    }

    pub fn parse_user_agent(text: &str) -> Result<String, BadUserAgent> {
        let is_printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let fits = (1..=LONGEST_USER_AGENT).contains(&text.trim().len());
        if is_printable && fits { Ok(text.trim().to_owned()) } else { Err(BadUserAgent) }
    }

    pub fn limits(&self) -> Limits {
        Limits::new(self.max_bytes, self.timeout)
    }
}

#[derive(Debug)]
pub struct BadUserAgent;

impl fmt::Display for BadUserAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "give 1 to {LONGEST_USER_AGENT} printable ASCII characters")
    }
}
