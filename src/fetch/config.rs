//! What holds for every request of one fetcher.

use crate::net::Settings;
use crate::sentry::Pauses;
use crate::util::clock::Clock;

#[derive(Clone, Debug)]
pub struct Config {
    pub network: Settings,
    /// Whether the size limit of `network` also binds a request that needs the whole body.
    pub fixes_max_bytes: bool,
    /// The same for its time limit.
    pub fixes_timeout: bool,
    pub cools_down: bool,
    /// Whether the URLs come from a list, whose failures are no sign of a loop.
    pub serves_a_list: bool,
    pub obeys_robots: bool,
    pub redeems: bool,
    /// Whether to keep bodies for later calls, which a one-shot command never gets.
    pub caches: bool,
    pub clock: Clock,
}

impl Config {
    pub fn with_network(network: Settings) -> Self {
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
