//! What holds for every request of a client.

use std::time::Duration;

use super::host_header::{HeaderUse, HostHeader};
use super::policy::Policy;
use super::proxy::setting::Proxies;
use super::request::Limits;
use super::tls::roots::ExtraRoots;
use crate::url::Url;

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

    pub fn limits(&self) -> Limits {
        Limits::new(self.max_bytes, self.timeout)
    }
}
