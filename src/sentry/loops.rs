//! The rules for loops that change their URL: with a cache buster, or from one path of a host to the next.

use std::time::{Duration, Instant};

use super::breaker::{Breaker, CAPACITY};
use super::keys::{Key, Keys};
use super::outcome::{Cooling, Fault, Scope};
use crate::util::bounded::Bounded;

const PATH_FAILURES: usize = 5;
const ORIGIN_REFUSALS: usize = 8;
/// This many different URLs in a row that an origin does not have are guesses.
const GUESSES: usize = 5;
/// How long a burst of calls waits to learn how an origin answers. A slow host then gets them all.
const PATIENCE_WITH_NEW_ORIGIN: Duration = Duration::from_millis(250);
const PATIENCE_WITH_FAILING_ORIGIN: Duration = Duration::from_secs(5);

/// How many requests an origin may have under way, so that a burst cannot outrun the count of its refusals.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub requests: usize,
    /// A call that has waited this long goes anyway.
    pub patience: Duration,
}

/// A run of "not found" on one origin.
struct Misses {
    count: usize,
    last: Key,
}

pub struct Loops {
    paths: Breaker,
    origins: Breaker,
    /// A URL stays here for good; a path or an origin until it fails.
    successes: Bounded<(Scope, Key), ()>,
    /// The paths that have succeeded with parameters which may select a resource, under the key that leaves those out.
    working_paths: Bounded<Key, ()>,
    /// For each origin, the paths whose refusals were counted together although unknown parameters differed.
    presumed_loops: Bounded<Key, Vec<Key>>,
    misses: Bounded<Key, Misses>,
}

impl Loops {
    pub fn new() -> Self {
        Self {
            paths: Breaker::new(Scope::Path, PATH_FAILURES),
            origins: Breaker::new(Scope::Origin, ORIGIN_REFUSALS),
            successes: Bounded::new(2 * CAPACITY),
            working_paths: Bounded::new(CAPACITY),
            presumed_loops: Bounded::new(CAPACITY),
            misses: Bounded::new(CAPACITY),
        }
    }

    pub fn check(&self, keys: &Keys, now: Instant) -> Option<Cooling> {
        if self.has_succeeded(keys) {
            return None;
        }
        let pauses = [
            self.paths.check(keys.resource, now),
            self.paths.check(keys.likely_resource, now),
            self.paths.check(keys.identifiers, now),
            self.origins.check(keys.origin, now),
        ];
        pauses.into_iter().flatten().max_by_key(|cooling| cooling.retry_in)
    }

    /// `None` where there is no reason for a limit.
    pub fn allowance(&self, keys: &Keys, now: Instant) -> Option<Allowance> {
        if self.successes.get(&(Scope::Origin, keys.origin)).is_some() || self.has_succeeded(keys) {
            return None;
        }
        let requests = self.origins.failures_left(keys.origin, now);
        let patience =
            if requests == ORIGIN_REFUSALS { PATIENCE_WITH_NEW_ORIGIN } else { PATIENCE_WITH_FAILING_ORIGIN };
        Some(Allowance { requests, patience })
    }

    pub fn succeed(&mut self, keys: &Keys) {
        for path in self.presumed_loops.remove(&keys.origin).unwrap_or_default() {
            self.paths.forget_failures(path);
        }
        self.paths.reset(keys.resource);
        self.paths.reset(keys.likely_resource);
        self.paths.reset(keys.identifiers);
        self.origins.reset(keys.origin);
        self.misses.remove(&keys.origin);
        self.successes.insert((Scope::Url, keys.url), ());
        self.successes.insert((Scope::Path, keys.likely_resource), ());
        self.successes.insert((Scope::Origin, keys.origin), ());
        if keys.likely_resource != keys.identifiers {
            self.working_paths.insert(keys.identifiers, ());
        }
        if keys.resource != keys.likely_resource {
            self.working_paths.insert(keys.likely_resource, ());
        }
    }

    /// Counts a failure against the path. `is_probe` says that the URL was already known to fail.
    pub fn fail_path(&mut self, keys: &Keys, fault: Fault, is_probe: bool, now: Instant) {
        self.successes.remove(&(Scope::Path, keys.likely_resource));
        let path = self.path_at_fault(keys, fault);
        if path == keys.identifiers && path != keys.likely_resource {
            self.presume_loop(keys.origin, path);
        }
        if !is_probe || self.paths.has_tripped(path, now) {
            self.paths.fail(path, fault, now);
        }
    }

    /// Counts a failure against the origin, if it is a refusal. Call it before [`Self::fail_path`].
    pub fn fail_origin(&mut self, keys: &Keys, fault: Fault, is_probe: bool, now: Instant) {
        if !fault.is_refusal() {
            // The origin answers questions again.
            return self.origins.end_pause(keys.origin);
        }
        self.successes.remove(&(Scope::Origin, keys.origin));
        // The probes of one bad URL or path say nothing new about the rest of its origin.
        let is_probe = is_probe || self.paths.has_tripped(keys.identifiers, now);
        if !is_probe || self.origins.has_tripped(keys.origin, now) {
            self.origins.fail(keys.origin, fault, now);
        }
    }

    /// Counts a "not found", and says whether the caller is guessing.
    pub fn miss(&mut self, keys: &Keys) -> bool {
        let count = match self.misses.get(&keys.origin) {
            Some(misses) if misses.last == keys.likely_resource => misses.count,
            Some(misses) => misses.count + 1,
            None => 1,
        };
        self.misses.insert(keys.origin, Misses { count, last: keys.likely_resource });
        count >= GUESSES
    }

    /// The widest key whose URLs would probably all fail in this way.
    fn path_at_fault(&self, keys: &Keys, fault: Fault) -> Key {
        let works = |path| self.working_paths.get(&path).is_some();
        if fault.is_refusal() && !works(keys.identifiers) {
            // An unknown parameter rarely decides a refusal, unless other values work.
            keys.identifiers
        } else if fault.is_not_found() && works(keys.likely_resource) {
            // `t=7` was found and `t=8` is not, so `t` is an id.
            keys.resource
        } else {
            keys.likely_resource
        }
    }

    /// A loop has no success in it, so the next one on `origin` ends the count of `path`.
    fn presume_loop(&mut self, origin: Key, path: Key) {
        let mut paths = self.presumed_loops.remove(&origin).unwrap_or_default();
        if paths.len() < ORIGIN_REFUSALS && !paths.contains(&path) {
            paths.push(path);
        }
        self.presumed_loops.insert(origin, paths);
    }

    fn has_succeeded(&self, keys: &Keys) -> bool {
        let own = [(Scope::Url, keys.url), (Scope::Path, keys.likely_resource)];
        own.iter().any(|key| self.successes.get(key).is_some())
    }
}
