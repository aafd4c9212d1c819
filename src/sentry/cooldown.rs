//! Which failures count against what, and which pause a URL meets.

use std::time::{Duration, Instant};

use super::breaker::{Breaker, CAPACITY, LONGEST_WAIT};
use super::keys::{Key, Keys};
use super::loops::{Allowance, Loops};
use super::outcome::{Cooling, Fault, Scope, Verdict};
use crate::util::bounded::Bounded;

const URL_FAILURES: usize = 3;

/// Which pauses a sentry makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pauses {
    None,
    /// For a list, which is no loop: a URL that keeps failing, and an origin that asks for one.
    ForList,
    /// Also a path that keeps failing, and an origin that refuses everything.
    ForAgent,
}

/// A pause that a host asked for.
struct Requested {
    until: Instant,
    fault: Fault,
}

pub struct Cooldowns {
    urls: Breaker,
    requested: Bounded<Key, Requested>,
    /// `None` for a list.
    loops: Option<Loops>,
}

impl Cooldowns {
    pub fn new(pauses: Pauses) -> Option<Self> {
        (pauses != Pauses::None).then(|| Self {
            urls: Breaker::new(Scope::Url, URL_FAILURES),
            requested: Bounded::new(CAPACITY),
            loops: (pauses == Pauses::ForAgent).then(Loops::new),
        })
    }

    /// The longest pause that covers a URL.
    pub fn check(&self, keys: &Keys, now: Instant) -> Option<Cooling> {
        let pauses = [
            self.urls.check(keys.url, now),
            self.loops.as_ref().and_then(|loops| loops.check(keys, now)),
            self.requested_pause(keys, now),
        ];
        pauses.into_iter().flatten().max_by_key(|cooling| cooling.retry_in)
    }

    pub fn allowance(&self, keys: &Keys, now: Instant) -> Option<Allowance> {
        self.loops.as_ref()?.allowance(keys, now)
    }

    pub fn succeed(&mut self, keys: &Keys) {
        self.urls.reset(keys.url);
        if let Some(loops) = &mut self.loops {
            loops.succeed(keys);
        }
    }

    /// Records that the call for `first` ended with a failure of `last`. They are the same if nothing redirected.
    pub fn fail(
        &mut self,
        first: &Keys,
        last: &Keys,
        fault: Fault,
        retry_after: Option<Duration>,
        now: Instant,
    ) -> Verdict {
        // A burst that meets a rate limit is one refusal, however many of its requests were under way.
        let was_under_way = self.requested_pause(last, now).is_some();
        if let Some(asked) = retry_after {
            self.pause_on_request(last.origin, fault, now + asked.min(LONGEST_WAIT));
        }
        // A list waits as it is told to, and bounds its own retries.
        let is_list_waiting = self.loops.is_none() && retry_after.is_some();
        if !was_under_way && !is_list_waiting {
            self.count_failure(first, last, fault, now);
        }
        let is_guessing = fault.is_not_found() && self.loops.as_mut().is_some_and(|loops| loops.miss(first));
        Verdict { cooling: self.check(last, now).or_else(|| self.check(first, now)), retry_after, is_guessing }
    }

    /// Records that the call for `first` was redirected into a pause.
    pub fn follow(&mut self, first: &Keys, cooling: Cooling, now: Instant) {
        if cooling.by_request && self.loops.is_none() {
            return;
        }
        let is_probe = self.urls.has_tripped(first.url, now);
        self.urls.follow(first.url, cooling, now);
        if let Some(loops) = self.loops.as_mut().filter(|_| !cooling.by_request) {
            loops.fail_origin(first, cooling.fault, is_probe, now);
            loops.fail_path(first, cooling.fault, is_probe, now);
        }
    }

    fn count_failure(&mut self, first: &Keys, last: &Keys, fault: Fault, now: Instant) {
        if let Some(loops) = &mut self.loops {
            let is_probe = self.urls.has_tripped(last.url, now);
            // Only the origin that refused: a link shortener is not to blame for where it leads.
            loops.fail_origin(last, fault, is_probe, now);
            loops.fail_path(last, fault, is_probe, now);
            if first.identifiers != last.identifiers {
                loops.fail_path(first, fault, self.urls.has_tripped(first.url, now), now);
            }
        }
        self.urls.fail(last.url, fault, now);
        // A URL that redirects to a failure has failed for its caller, and is the one that a loop asks for again.
        if first.url != last.url {
            self.urls.fail(first.url, fault, now);
        }
    }

    fn requested_pause(&self, keys: &Keys, now: Instant) -> Option<Cooling> {
        let pause = self.requested.get(&keys.origin).filter(|pause| now < pause.until)?;
        Some(Cooling { retry_in: pause.until - now, scope: Scope::Origin, fault: pause.fault, by_request: true })
    }

    fn pause_on_request(&mut self, origin: Key, fault: Fault, until: Instant) {
        if self.requested.get(&origin).is_none_or(|current| current.until < until) {
            self.requested.insert(origin, Requested { until, fault });
        }
    }
}
