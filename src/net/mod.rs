//! Guarded HTTP: the only code that sends a request.
//!
//! ```text
//! Client::open ─▶ policy (URL) ─▶ an idle connection, or:
//!                                 resolve ─▶ policy (every address) ─▶ connect or tunnel ─▶ TLS
//!              ─▶ request ─▶ Answer (status and headers)
//! Answer::read ─▶ Response (the body, cut at the limits, then decompressed)
//! ```
//!
//! ureq writes the request and frames the body. Beneath it, a connection has these layers:
//!
//! | Layer | Its one job |
//! |---|---|
//! | `exchange` | shows ureq each answer in the strict form that it accepts |
//! | `tls` | ureq's own TLS transport, with our choice of roots |
//! | `proxy::forward` | in its place, for plain http through a proxy that gives no tunnel |
//! | `socket` | TCP that ends each wait at the request's deadline, or when the call is cancelled |
//!
//! The user's headers for a host are added to each request here, and their secrets are hidden in each answer.
//!
//! Errors say the cause. The flag that would help is named in `tools::advice`.

mod answer;
mod body;
mod chunks;
mod cidr;
mod client;
mod connection;
mod cookies;
mod deadline;
mod decompress;
mod error;
mod exchange;
mod head;
mod headers;
mod host_header;
mod host_pattern;
mod io_cause;
mod policy;
mod pool;
mod proxy;
mod race;
mod redact;
mod request;
mod resolve;
mod response;
mod route;
mod secret;
mod settings;
mod shared;
mod socket;
mod stream;
mod tls;

pub use answer::Answer;
pub use client::{ACCEPT_JSON, Client, Redeemer};
pub use cookies::CookieJar;
pub(crate) use error::Error;
#[cfg(any(test, feature = "internal"))]
pub use head::rewrite as rewrite_head;
pub use headers::Headers;
pub use host_header::{HeaderUse, HostHeader};
pub use host_pattern::HostPattern;
pub use io_cause::FileLimit;
pub use policy::{Policy, Reason, Refusal, Target, is_loopback};
pub use proxy::refusal::ProxyRefusal;
pub use proxy::setting::{Bypass, Proxies, Proxy, UnusableProxy};
pub use request::{Limits, Request};
pub use response::{Cut, Response};
pub use route::Route;
pub use settings::Settings;
pub use tls::fault::TlsFault;
pub use tls::roots::{ExtraRoots, RootsFault};
