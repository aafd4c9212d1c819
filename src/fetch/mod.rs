//! [`Fetcher`]: one request through the sentry, the cache, robots.txt, the redirects and a redemption.
//!
//! ```text
//!       ┌──────────────── a recent body in the cache ─────────────────────────┐
//!       │                                                                     ▼
//! URL ──┴▶ sentry ─▶ robots.txt ─▶ guard ─▶ request ─┬─ an ordinary answer ─▶ read ──────┬─▶ Fetched
//!            ▲──────────────── a redirect ───────────┴─ a signal ─▶ redeem, verify, hold ┘
//! ```
//!
//! It returns types. The words, the JSON and the flags are in `tools` and `cli`.

mod cache;
mod chain;
mod challenge;
mod config;
mod download;
mod error;
mod failure;
mod fetched;
mod fetcher;
mod limits;
mod outcome;
mod page;
mod pages;
pub mod protocol;
mod reading;
mod record;
mod redemption;
pub mod redirects;
mod request;
mod robots;
mod scope;
mod wall;

pub use chain::{Hop, LastAnswer, RedirectChain, RedirectError};
pub use config::Config;
pub use error::Error;
pub use fetched::{Disposition, Fetched, Hold};
pub use fetcher::Fetcher;
pub use limits::{Extent, would_read_more};
pub use page::Page;
pub use record::{NoProof, Record};
pub use request::{Freshness, Request, caller_url};
pub use robots::{Disallowed, FAILURE_LIFETIME as ROBOTS_FAILURE_LIFETIME, RobotsFailure};
pub use wall::Wall;
