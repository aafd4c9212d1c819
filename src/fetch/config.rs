//! What holds for every request of one fetcher.

use crate::net::Settings;
use crate::util::clock::Clock;

#[derive(Clone, Debug)]
pub struct Config {
    pub network: Settings,
    pub cools_down: bool,
    pub obeys_robots: bool,
    pub redeems: bool,
    /// Whether to keep pages for later calls, which a one-shot command never gets.
    pub caches: bool,
    pub clock: Clock,
}

impl Config {
    pub fn with_network(network: Settings) -> Self {
        Self { network, cools_down: true, obeys_robots: false, redeems: true, caches: false, clock: Clock::system() }
    }
}
