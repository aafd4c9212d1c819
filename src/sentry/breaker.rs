//! A circuit breaker for each key of one scope.
//!
//! ```text
//! open ── enough failures in 5 min ──▶ paused ── wait ends ──▶ one probe ── success ──▶ open
//!                                         ▲───── failure: twice the wait ─────┘
//! ```

use std::time::{Duration, Instant};

use super::keys::Key;
use super::outcome::{Cooling, Fault, Scope};
use crate::util::bounded::Bounded;

pub const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
pub const CAPACITY: usize = 4096;
const FAILURE_WINDOW: Duration = Duration::from_secs(5 * 60);
const FIRST_WAIT: Duration = Duration::from_secs(60);
/// A server that is starting will listen in a moment.
const FIRST_WAIT_WHEN_NOT_LISTENING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
struct Pause {
    until: Instant,
    /// What a failed probe doubles. Zero for a pause that the key did not earn itself.
    length: Duration,
    fault: Fault,
}

/// Two maps, so that a flood of single failures cannot push out a pause.
pub struct Breaker {
    scope: Scope,
    /// This many failures begin a pause.
    limit: usize,
    failures: Bounded<Key, Vec<Instant>>,
    pauses: Bounded<Key, Pause>,
}

impl Breaker {
    pub fn new(scope: Scope, limit: usize) -> Self {
        Self { scope, limit, failures: Bounded::new(CAPACITY), pauses: Bounded::new(CAPACITY) }
    }

    pub fn check(&self, key: Key, now: Instant) -> Option<Cooling> {
        let pause = self.pauses.get(&key).filter(|pause| now < pause.until)?;
        Some(Cooling { retry_in: pause.until - now, scope: self.scope, fault: pause.fault, by_request: false })
    }

    /// Whether `key` is paused, or was so lately that its next request is a probe.
    pub fn has_tripped(&self, key: Key, now: Instant) -> bool {
        self.pauses.get(&key).is_some_and(|pause| !pause.length.is_zero() && now <= pause.until + LONGEST_WAIT)
    }

    /// How many more failures would begin a pause.
    pub fn failures_left(&self, key: Key, now: Instant) -> usize {
        if self.has_tripped(key, now) {
            return 1;
        }
        let failures = self.failures.get(&key).into_iter().flatten();
        self.limit - failures.filter(|&&when| now - when <= FAILURE_WINDOW).count()
    }

    pub fn fail(&mut self, key: Key, fault: Fault, now: Instant) {
        // A request that was already under way when the pause began is no probe.
        if self.check(key, now).is_some() {
            return;
        }
        let length = match self.pauses.get(&key) {
            Some(ended) if self.has_tripped(key, now) => LONGEST_WAIT.min(ended.length * 2),
            _ if self.failures_left(key, now) > 1 => return self.count(key, now),
            _ if fault == Fault::NotListening => FIRST_WAIT_WHEN_NOT_LISTENING,
            _ => FIRST_WAIT,
        };
        self.failures.remove(&key);
        self.pauses.insert(key, Pause { until: now + length, length, fault });
    }

    /// Pauses `key` for as long as `cooling` lasts, and counts no failure against it.
    pub fn follow(&mut self, key: Key, cooling: Cooling, now: Instant) {
        let length = self.pauses.get(&key).map_or(Duration::ZERO, |own| own.length);
        self.pauses.insert(key, Pause { until: now + cooling.retry_in, length, fault: cooling.fault });
    }

    pub fn end_pause(&mut self, key: Key) {
        self.pauses.remove(&key);
    }

    pub fn forget_failures(&mut self, key: Key) {
        self.failures.remove(&key);
    }

    pub fn reset(&mut self, key: Key) {
        self.forget_failures(key);
        self.end_pause(key);
    }

    fn count(&mut self, key: Key, now: Instant) {
        let mut failures = self.failures.remove(&key).unwrap_or_default();
        failures.retain(|&when| now - when <= FAILURE_WINDOW);
        failures.push(now);
        self.failures.insert(key, failures);
    }
}
