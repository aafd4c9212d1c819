//! The tools of `asp-mcp-inspector`, and their reports.
//!
//! | Module | Tool or command |
//! |---|---|
//! | [`fetch`] | `asp_guarded_fetch`, the only one that asks the sentry |
//! | [`manifest`], [`probe`] | the three inspection tools: one request each |
//! | [`verify`] | a saved receipt against a key that the caller names |
//! | [`audit`] | whether a host meets the level that it declares |
//! | [`doctor`] | which step of a request fails, and the flag that mends it |

mod audit;
pub mod doctor;
pub mod fetch;
mod manifest;
mod probe;
mod report;
mod schemas;
pub mod tools;
pub mod verify;

use fetch::{Record, RobotsCache, Snapshots};

use crate::net::{self, Client, MAX_URL_CHARS, Redeemer};
use crate::sentry::Sentry;
use crate::url::{Url, UrlError};
use crate::util::clock::Clock;

pub const NAME: &str = "asp-mcp-inspector";
pub const REFERENCE_NODE: &str = "https://agent-shelter.org";

#[derive(Clone, Debug)]
pub struct Options {
    /// The origin of a node other than the reference one.
    pub node: Option<Url>,
    /// The default length of a page of content.
    pub max_chars: usize,
    pub cools_down: bool,
    pub obeys_robots: bool,
    pub redeems: bool,
    /// Whether to keep long pages for later calls, which a one-shot command never gets.
    pub keeps_snapshots: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            node: None,
            max_chars: 20_000,
            cools_down: true,
            obeys_robots: false,
            redeems: true,
            keeps_snapshots: false,
        }
    }
}

/// All that the calls of one process share.
pub struct Inspector {
    options: Options,
    redeemer: Redeemer,
    sentry: Sentry<Record, String>,
    snapshots: Snapshots,
    robots: RobotsCache,
}

impl Inspector {
    pub fn new(settings: net::Settings, options: Options) -> Self {
        Self {
            redeemer: Redeemer::new(settings),
            sentry: Sentry::new(options.cools_down, Clock::system()),
            snapshots: Snapshots::default(),
            robots: RobotsCache::default(),
            options,
        }
    }

    fn client(&self) -> &Client {
        self.redeemer.client()
    }
}

/// Reads a URL that a caller gave, with `parse` as one of [`Url`]'s two ways.
fn caller_url(text: &str, parse: fn(&str) -> Result<Url, UrlError>) -> Result<Url, String> {
    if text.trim().chars().count() > MAX_URL_CHARS {
        return Err(format!("the URL is longer than {MAX_URL_CHARS} characters"));
    }
    parse(text.trim()).map_err(|error| error.to_string())
}
