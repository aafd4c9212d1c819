//! [`Fetcher`]: one request through the sentry, the cache, robots.txt, the redirects and a redemption.
//!
//! ```text
//! URL ─▶ sentry ─▶ robots.txt ─▶ guard ─▶ request ─┬─ a signal ─▶ redeem, verify, hold ─┬─▶ Fetched
//!          ▲──────────────── a redirect ───────────┴─ anything else ─▶ read ────────────┘
//! ```
//!
//! It returns types. The words, the JSON and the flags are in `tools` and `cli`.

mod chain;
mod challenge;
mod config;
mod error;
mod fetched;
mod fetcher;
mod outcome;
mod page;
pub mod protocol;
mod record;
mod redemption;
pub mod redirects;
mod request;
mod robots;
mod scope;
mod snapshots;
mod wall;

pub use chain::{Hop, LastAnswer};
pub use config::Config;
pub use error::Error;
pub use fetched::{Disposition, Fetched, Hold};
pub use fetcher::Fetcher;
pub use page::Page;
pub use record::{NoProof, Record};
pub use request::{Request, caller_url};
pub use robots::{Disallowed, FAILURE_LIFETIME as ROBOTS_FAILURE_LIFETIME, RobotsFailure};
pub use wall::Wall;
