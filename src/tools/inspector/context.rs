//! What the calls of one process share.

use super::fetch::history::History;
use crate::fetch::{Config, Fetcher};
use crate::net::Client;
use crate::url::Url;

pub const REFERENCE_NODE: &str = "https://agent-shelter.org";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The origin of a node other than the reference one.
    pub node: Option<Url>,
    /// The default length of a window of content, if the operator gave one.
    pub max_chars: Option<usize>,
}

pub struct Inspector {
    pub(super) options: Options,
    pub(super) fetcher: Fetcher,
    pub(super) history: History,
}

impl Inspector {
    pub fn new(config: Config, options: Options) -> Self {
        Self { options, fetcher: Fetcher::new(config), history: History::default() }
    }

    pub(super) fn client(&self) -> &Client {
        self.fetcher.client()
    }
}
