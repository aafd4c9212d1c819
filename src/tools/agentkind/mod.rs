//! The tools of `agentkind-mcp`, which say whether an address is a registry's official contract.
//!
//! ```text
//! tools ─→ registry: the root, then one document ─→ contracts: entries ─→ select: one entry ─→ verdict
//! ```
//!
//! A wrong "true" costs money, so a [`doubt`] at any step ends in "unknown". Of the tools, only `registry` does I/O, and all
//! that it holds is a [`crate::net::Client`], which can send nothing but GET.

pub mod acceptance;
mod contracts;
mod difference;
mod doubt;
mod entry;
mod error;
mod place;
mod registry;
mod resource;
mod select;
pub mod tools;
mod verdict;

pub use error::{DISCOVERY_VARIABLE, NoRegistry};
pub use registry::{Registry, root_url};
pub use resource::Resource;
pub use select::Hints;
pub use verdict::Verdict;

pub const NAME: &str = "agentkind-mcp";
