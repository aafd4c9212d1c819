//! Guarded HTTP: the only code that sends a request.
//!
//! ```text
//! Client::get ─▶ policy (URL) ─▶ a kept connection, or:
//!                                resolve ─▶ policy (every address) ─▶ connect or tunnel ─▶ TLS
//!             ─▶ request ─▶ Response (cut at the limits, then decompressed)
//! ```

mod cidr;
mod client;
mod connector;
mod error;
mod exchange;
mod head;
mod host_pattern;
mod kept;
mod policy;
mod proxy;
mod race;
mod resolve;
mod response;
mod route;
mod socket;
mod tls;

use std::time::Duration;

use cidr::Cidr;
pub use client::{ACCEPT_JSON, Client, Redeemer};
pub use error::Error;
#[cfg(any(test, feature = "internal"))]
pub use head::rewrite as rewrite_head;
pub use host_pattern::HostPattern;
pub use policy::{Policy, is_loopback};
pub use proxy::{Bypass, Proxies, Proxy};
pub use response::{Cut, Headers, Response};
pub use route::Route;
pub use tls::ExtraRoots;

#[derive(Clone, Debug)]
pub struct Settings {
    pub policy: Policy,
    pub proxies: Proxies,
    pub roots: ExtraRoots,
    /// For one request, from the look-up to the last byte of the body.
    pub timeout: Duration,
    /// Of a body, as sent.
    pub max_bytes: usize,
    pub user_agent: String,
}

impl Settings {
    /// The defaults, for the program of this name.
    pub fn new(program: &str) -> Self {
        Self {
            policy: Policy::default(),
            proxies: Proxies::default(),
            roots: ExtraRoots::default(),
            timeout: Duration::from_secs(10),
            max_bytes: 256 * 1024,
            user_agent: format!("{program}/{} (+https://agent-shelter.org)", env!("CARGO_PKG_VERSION")),
        }
    }
}
