//! What holds for every request of one fetcher.

use crate::net::Settings;
use crate::sentry::Pauses;
use crate::util::clock::Clock;

/// The settings of a [`Fetcher`](crate::Fetcher).
///
/// By default it reaches only public hosts, over https and with no proxy. It reads no proxy variables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    pub(crate) network: Settings,
    /// Whether the size limit of `network` also binds a request that needs the whole body.
    pub(crate) fixes_max_bytes: bool,
    /// The same for its time limit.
    pub(crate) fixes_timeout: bool,
    pub(crate) cools_down: bool,
    /// Whether the URLs come from a list, whose failures are no sign of a loop.
    pub(crate) serves_a_list: bool,
    pub(crate) obeys_robots: bool,
    pub(crate) redeems: bool,
    /// Whether to keep bodies for later calls, which a one-shot command never gets.
    pub(crate) caches: bool,
    pub(crate) clock: Clock,
}

impl Config {
    pub(crate) fn with_network(network: Settings) -> Self {
        Self {
            network,
            fixes_max_bytes: false,
            fixes_timeout: false,
            cools_down: true,
            serves_a_list: false,
            obeys_robots: false,
            redeems: true,
            caches: false,
            clock: Clock::system(),
        }
    }

    pub(super) fn pauses(&self) -> Pauses {
        match self.cools_down {
            true if self.serves_a_list => Pauses::ForList,
            true => Pauses::ForAgent,
            false => Pauses::None,
        }
    }
}
