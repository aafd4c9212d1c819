//! What the calls of one process share.

use crate::fetch::{Config, Fetcher};
use crate::net::Client;
use crate::url::Url;

pub const REFERENCE_NODE: &str = "https://agent-shelter.org";

#[derive(Clone, Debug)]
pub struct Options {
    /// The origin of a node other than the reference one.
    pub node: Option<Url>,
    /// The default length of a window of content.
    pub max_chars: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { node: None, max_chars: 20_000 }
    }
}

pub struct Inspector {
    pub(super) options: Options,
    pub(super) fetcher: Fetcher,
}

impl Inspector {
    pub fn new(config: Config, options: Options) -> Self {
        Self { options, fetcher: Fetcher::new(config) }
    }

    pub(super) fn client(&self) -> &Client {
        self.fetcher.client()
    }
}
