//! The flags that configure an [`Inspector`], which several commands share.

use std::fmt;

use crate::cli::exit::Failure;
use crate::cli::network;
use crate::cli::table::{Flag, Group, Invocation};
use crate::fetch::Config;
use crate::tools::inspector::{Inspector, Options, REFERENCE_NODE};
use crate::url::{Url, UrlError};

pub const NODE: Flag =
    Flag::with("node", "ORIGIN", "For manifest, echo and reader (default: https://agent-shelter.org)");
const MAX_CHARS: Flag = Flag::with("max-chars", "N", "The default length of a page of content (default: 20000)");
const ROBOTS: Flag = Flag::switch("robots", "Obey robots.txt");
const NO_COOLDOWN: Flag = Flag::switch("no-cooldown", "Never pause a URL, path or origin that keeps failing");
const NO_REDEEM: Flag = Flag::switch("no-redeem", "Hold on a signal, but redeem nothing and read no manifest");

pub const SENTRY_FLAGS: Group = Group { title: "Sentry options", flags: &[MAX_CHARS, ROBOTS, NO_COOLDOWN, NO_REDEEM] };

pub fn options(invocation: &Invocation) -> Result<Options, Failure> {
    Ok(Options {
        node: invocation.one(NODE, bare_origin)?.filter(|node| node.origin_key() != REFERENCE_NODE),
        max_chars: invocation.number(MAX_CHARS, 1..=usize::MAX)?,
    })
}

pub fn config(invocation: &Invocation) -> Result<Config, Failure> {
    let mut config = Config::with_network(network::settings(invocation)?);
    config.fixes_max_bytes = invocation.has(network::MAX_BYTES);
    config.fixes_timeout = invocation.has(network::TIMEOUT);
    config.cools_down = !invocation.has(NO_COOLDOWN);
    config.obeys_robots = invocation.has(ROBOTS);
    config.redeems = !invocation.has(NO_REDEEM);
    Ok(config)
}

pub fn build(invocation: &Invocation) -> Result<Inspector, Failure> {
    Ok(Inspector::new(config(invocation)?, options(invocation)?))
}

/// Why a text is not a bare origin.
enum OriginError {
    Url(UrlError),
    HasPath(Url),
}

impl fmt::Display for OriginError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url(error) => error.fmt(f),
            Self::HasPath(url) => write!(f, "give a bare origin with no path or query, like {}", url.origin()),
        }
    }
}

fn bare_origin(text: &str) -> Result<Url, OriginError> {
    let url = Url::parse_typed(text).map_err(OriginError::Url)?;
    if url == url.at("/") { Ok(url) } else { Err(OriginError::HasPath(url)) }
}
