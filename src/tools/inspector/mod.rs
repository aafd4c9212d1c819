//! The tools of `asp-mcp-inspector`, and their reports.
//!
//! | Module | Tool or command |
//! |---|---|
//! | [`fetch`] | `asp_guarded_fetch`, which asks the sentry |
//! | [`read_url`] | the same engine as a read-only tool with a plain result |
//! | [`manifest`], [`probe`] | the three inspection tools: one request each |
//! | [`verify`] | a saved receipt against a key that the caller names |
//! | [`audit`] | whether a host meets the level that it declares |
//! | [`doctor`] | which step of a request fails, and the flag that mends it |

mod audit;
mod context;
mod declaration;
pub mod doctor;
pub mod fetch;
mod host_json;
mod manifest;
pub mod names;
mod node_answer;
mod probe;
mod read_url;
mod report;
pub mod tools;
pub mod verify;

pub use context::{Inspector, Options, REFERENCE_NODE};
pub use names::NAME;
