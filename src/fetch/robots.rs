//! Reading each origin's robots.txt once.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use super::chain::RedirectChain;
use super::error::Error;
use super::redirects::{Interruption, Plan};
use crate::net::{self, Client, Cut, Limits, Response};
use crate::sentry::robots::Rules;
use crate::url::Url;
use crate::util::bounded::Bounded;
use crate::util::cancel::Cancel;
use crate::util::clock::Clock;
use crate::util::locks::lock;

/// RFC 9309 asks that at least 500 KiB be read.
const MAX_BYTES: usize = 512 * 1024;
const LOCK_RETRY: Duration = Duration::from_millis(2);
const ORIGINS: usize = 128;
/// RFC 9309 allows a day.
const RULES_LIFETIME: Duration = Duration::from_secs(60 * 60);
pub const FAILURE_LIFETIME: Duration = Duration::from_secs(60);

pub enum Disallowed {
    /// The line that forbids the URL.
    Rule(String),
    /// robots.txt could not be had, which forbids everything for now.
    Unreachable(RobotsFailure),
}

#[derive(Clone, Debug)]
pub enum RobotsFailure {
    Request(net::Error),
    Status(u16),
    Cut(Cut),
}

struct Entry {
    until: Instant,
    rules: Result<Rules, RobotsFailure>,
}

/// Each origin has its own lock, so that calls for it share one request and delay no others.
type Slot = Arc<Mutex<Option<Entry>>>;

pub struct Robots {
    slots: Mutex<Bounded<String, Slot>>,
    clock: Clock,
}

impl Robots {
    pub fn new(clock: Clock) -> Self {
        Self { slots: Mutex::new(Bounded::new(ORIGINS)), clock }
    }

    pub fn check(&self, client: &Client, url: &Url, cancel: &Cancel) -> Result<Option<Disallowed>, Error> {
        let slot = self.slot(url);
        // Past its deadline, a call goes on alone, and its own request then times out.
        let mut shared = wait_for(&slot, cancel);
        let mut unshared = None;
        let slot = shared.as_deref_mut().unwrap_or(&mut unshared);
        let entry = match slot.take().filter(|entry| self.clock.now() < entry.until) {
            Some(entry) => entry,
            None => self.download(client, url, cancel)?,
        };
        Ok(match &slot.insert(entry).rules {
            Ok(rules) => rules.forbidding(url).map(Disallowed::Rule),
            Err(failure) => Some(Disallowed::Unreachable(failure.clone())),
        })
    }

    fn slot(&self, url: &Url) -> Slot {
        let key = url.origin_key();
        let mut slots = lock(&self.slots);
        let slot = slots.remove(&key).unwrap_or_default();
        slots.insert(key, Arc::clone(&slot));
        slot
    }

    fn download(&self, client: &Client, url: &Url, cancel: &Cancel) -> Result<Entry, Error> {
        let settings = client.settings();
        let mut plan = Plan::new(client, &[("accept", "text/plain, */*;q=0.1")], cancel);
        plan.limits = Limits::new(settings.max_bytes.max(MAX_BYTES), settings.timeout);
        let mut chain = RedirectChain::default();
        let rules = match plan.follow(&url.at("/robots.txt"), &mut chain, |_| Ok::<(), Infallible>(())) {
            Ok(response) => rules_in(&response, &settings.user_agent),
            // Section 2.3.1.2: a file that redirects too far counts as missing.
            Err(Interruption::Redirect(_)) => Ok(Rules::default()),
            Err(Interruption::Cancelled) => return Err(Error::Cancelled),
            Err(Interruption::Request(failed)) if is_the_hosts_doing(&failed.error, &chain) => {
                Err(RobotsFailure::Request(failed.error))
            }
            // The guard would refuse the page for the same reason.
            Err(Interruption::Request(failed)) => return Err(Error::Request(failed.error)),
        };
        let lifetime = if rules.is_ok() { RULES_LIFETIME } else { FAILURE_LIFETIME };
        Ok(Entry { until: self.clock.now() + lifetime, rules })
    }
}

/// A redirect to a URL that is refused is, too. A shortage of our own never is.
fn is_the_hosts_doing(error: &net::Error, chain: &RedirectChain) -> bool {
    error.was_attempted() || (chain.answers > 0 && !matches!(error, net::Error::OutOfFiles(_)))
}

/// Locks `slot`, unless the call is cancelled or out of time first.
fn wait_for<'a>(slot: &'a Slot, cancel: &Cancel) -> Option<MutexGuard<'a, Option<Entry>>> {
    loop {
        match slot.try_lock() {
            Ok(guard) => return Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => {}
        }
        let next_try = Instant::now() + LOCK_RETRY;
        if cancel.is_cancelled() || cancel.cap(next_try) < next_try {
            return None;
        }
        thread::sleep(LOCK_RETRY);
    }
}

fn rules_in(response: &Response, user_agent: &str) -> Result<Rules, RobotsFailure> {
    let text = String::from_utf8_lossy(&response.body[..response.body.len().min(MAX_BYTES)]);
    let is_whole = response.cut.is_none() && response.body.len() <= MAX_BYTES;
    match (response.status, response.cut) {
        (500.., _) => Err(RobotsFailure::Status(response.status)),
        (300.., _) => Ok(Rules::default()),
        (_, Some(cut)) if cut.is_failure() => Err(RobotsFailure::Cut(cut)),
        _ if is_whole => Ok(Rules::parse(&text, user_agent)),
        // Half a line would be another rule than the site wrote.
        _ => Ok(Rules::parse(&text[..text.rfind(['\n', '\r']).unwrap_or(0)], user_agent)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancelled_call_stops_waiting_for_the_call_that_downloads() {
        let slot = Slot::default();
        let cancel = Cancel::default();
        let downloading = wait_for(&slot, &cancel);
        assert!(downloading.is_some());
        thread::scope(|scope| {
            let waiting = scope.spawn(|| wait_for(&slot, &cancel).is_some());
            cancel.cancel();
            assert!(!waiting.join().unwrap());
        });
    }
}
