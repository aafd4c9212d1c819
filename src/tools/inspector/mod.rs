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
mod context;
mod declaration;
pub mod doctor;
pub mod fetch;
mod manifest;
pub mod names;
mod probe;
mod report;
mod schemas;
pub mod tools;
pub mod verify;

pub use context::{Inspector, Options, REFERENCE_NODE};
pub use names::NAME;

use crate::url::{Url, UrlError};

fn caller_url(text: &str, parse: fn(&str) -> Result<Url, UrlError>) -> Result<Url, String> {
    crate::fetch::caller_url(text, parse).map_err(|error| error.to_string())
}
