//! Which registry a command reads.

use std::env;

use crate::cli::exit::Failure;
use crate::cli::network;
use crate::cli::table::{Flag, Invocation};
use crate::tools::agentkind::{DISCOVERY_VARIABLE, NoRegistry, Registry, root_url};
use crate::url::Url;

pub const DISCOVERY_URL: Flag =
    Flag::with("discovery-url", "URL", "The registry's host, origin or root URL (default: AGENTKIND_DISCOVERY_URL)");

/// A bad flag is a usage error. A bad or missing variable fails each call instead, so that a server still starts.
pub fn build(invocation: &Invocation) -> Result<Registry, Failure> {
    let root = invocation.one(DISCOVERY_URL, root_url)?.map_or_else(root_from_variable, Ok);
    Ok(Registry::new(network::settings(invocation)?, root))
}

fn root_from_variable() -> Result<Url, NoRegistry> {
    match env::var_os(DISCOVERY_VARIABLE).unwrap_or_default().to_string_lossy().trim() {
        "" => Err(NoRegistry::NotConfigured),
        typed => root_url(typed).map_err(NoRegistry::UnusableVariable),
    }
}
