//! [`Sentry`] and [`Permit`]: the holds, the pauses and the calls under way, behind one lock.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::cooldown::{Cooldowns, Pauses};
use super::flight::{CallId, Flights};
use super::holds::Holds;
use super::keys::{Key, KeyMaker, Keys};
use super::outcome::{Cooling, Fault, Outcome, Verdict};
use crate::url::Url;
use crate::util::clock::Clock;
use crate::util::locks::lock;

/// How often a waiting call looks whether it is still wanted.
const WAKE_INTERVAL: Duration = Duration::from_millis(50);

/// Why no request may go out. `R` is the record that a hold keeps, and `E` the error of a request.
#[derive(Debug, PartialEq)]
pub enum Stop<R, E> {
    Held(Arc<R>),
    Cooling(Cooling),
    /// The call that this one waited for failed with this error.
    Failed(E),
    Unwanted,
}

pub struct Sentry<R, E> {
    state: Mutex<State<R, E>>,
    flight_ended: Condvar,
    key_maker: KeyMaker,
    clock: Clock,
    calls: AtomicU64,
}

struct State<R, E> {
    holds: Holds<R>,
    cooldowns: Option<Cooldowns>,
    flights: Flights<Key, E>,
    /// The origin of each request under way, while that origin has an allowance.
    counted_requests: Vec<(CallId, Key)>,
    /// How many calls wait on the condition variable. Waking nobody would still cost a system call.
    sleepers: usize,
}

impl<R, E: Clone> Sentry<R, E> {
    pub fn new(pauses: Pauses, clock: Clock) -> Self {
        let state = State {
            holds: Holds::new(),
            cooldowns: Cooldowns::new(pauses),
            flights: Flights::new(),
            counted_requests: Vec::new(),
            sleepers: 0,
        };
        Self {
            state: Mutex::new(state),
            flight_ended: Condvar::new(),
            key_maker: KeyMaker::new(clock.clone()),
            clock,
            calls: AtomicU64::new(0),
        }
    }

    /// The record of a held resource, without waiting for anything.
    pub fn held(&self, url: &Url) -> Option<Arc<R>> {
        let keys = self.key_maker.keys(url);
        lock(&self.state).holds.get(&keys)
    }

    /// The same for URLs that differ only in their cache busters.
    pub fn resource_key(&self, url: &Url) -> Key {
        self.key_maker.keys(url).likely_resource
    }

    pub fn permit(&self) -> Permit<'_, R, E> {
        Permit { sentry: self, call: self.calls.fetch_add(1, Ordering::Relaxed), hops: Vec::new() }
    }

    fn wait<'a>(&self, mut state: MutexGuard<'a, State<R, E>>) -> MutexGuard<'a, State<R, E>> {
        state.sleepers += 1;
        let woken = self.flight_ended.wait_timeout(state, WAKE_INTERVAL);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }
}

/// One call's turn at the resources that it asks for, given back on drop.
pub struct Permit<'a, R, E> {
    sentry: &'a Sentry<R, E>,
    call: CallId,
    hops: Vec<Keys>,
}

impl<R, E: Clone> Permit<'_, R, E> {
    /// Waits until `url` may be requested, or says why it may not.
    pub fn ask(&mut self, url: &Url, is_wanted: impl Fn() -> bool) -> Result<(), Stop<R, E>> {
        let keys = self.sentry.key_maker.keys(url);
        // Real time, since a caller's own clock may stand still.
        let asked_at = Instant::now();
        let mut state = lock(&self.sentry.state);
        state.counted_requests.retain(|&(call, _)| call != self.call);
        loop {
            let now = self.sentry.clock.now();
            if let Some(stop) = self.reason_to_stop(&mut state, &keys, now, &is_wanted) {
                state.flights.give_up_waiting(self.call);
                self.note_redirect_into(&stop, &mut state, &keys, now);
                return Err(stop);
            }
            let allowance = state.cooldowns.as_ref().and_then(|cooldowns| cooldowns.allowance(&keys, now));
            let has_room = allowance.is_none_or(|allowance| {
                let under_way = state.counted_requests.iter().filter(|&&(_, origin)| origin == keys.origin);
                under_way.count() < allowance.requests || asked_at.elapsed() >= allowance.patience
            });
            if has_room && state.flights.try_start(self.call, keys.flight()) {
                if allowance.is_some() {
                    state.counted_requests.push((self.call, keys.origin));
                }
                drop(state);
                self.hops.push(keys);
                return Ok(());
            }
            state = self.sentry.wait(state);
        }
    }

    /// After a signal from the last hop: waits until this call is the one to redeem, or gives the record of the one that was.
    pub fn claim_redemption(&mut self) -> Result<(), Arc<R>> {
        let Some(last) = self.hops.last() else { return Ok(()) };
        let mut state = lock(&self.sentry.state);
        state.counted_requests.retain(|&(call, _)| call != self.call);
        loop {
            if let Some(record) = state.holds.get(last) {
                self.hold_hops_as_aliases(&mut state, &record);
                return Err(record);
            }
            if state.flights.try_redeem(self.call, last.flight()) {
                return Ok(());
            }
            state = self.sentry.wait(state);
        }
    }

    /// Holds `urls`. For each of `routes`, it also holds every call to that path whose query names the same URLs.
    pub fn hold(self, urls: &[Url], routes: &[Url], record: &Arc<R>) {
        let key_maker = &self.sentry.key_maker;
        let mut state = lock(&self.sentry.state);
        for url in urls {
            state.holds.add(&key_maker.keys(url), record);
        }
        for targets in routes.iter().filter_map(|route| key_maker.keys(route).targets) {
            state.holds.add_alias(targets, record);
        }
    }

    /// Gives a failure that took long to the calls that wait behind this one, so that they do not queue up to repeat it.
    pub fn share_failure(&self, error: &E) {
        let mut state = lock(&self.sentry.state);
        for hop in &self.hops {
            state.flights.share_failure(hop.flight(), error);
        }
    }

    /// Records how the last hop ended.
    pub fn finish(self, outcome: Outcome) -> Verdict {
        let (Some(first), Some(last)) = (self.hops.first(), self.hops.last()) else { return Verdict::default() };
        let mut state = lock(&self.sentry.state);
        let State { cooldowns, flights, .. } = &mut *state;
        // After a failure the waiting calls go one by one, so that a pause can spare the rest.
        if let (Outcome::Failure { fault, retry_after }, Some(cooldowns)) = (outcome, &mut *cooldowns) {
            // The last hop of a chain that is too long may be fine by itself.
            let last = if fault == Fault::BadRedirect { first } else { last };
            return cooldowns.fail(first, last, fault, retry_after, self.sentry.clock.now());
        }
        for hop in &self.hops {
            flights.release_waiters(hop.flight());
            if let Some(cooldowns) = cooldowns {
                cooldowns.succeed(hop);
            }
        }
        Verdict::default()
    }

    fn reason_to_stop(
        &self,
        state: &mut State<R, E>,
        keys: &Keys,
        now: Instant,
        is_wanted: impl Fn() -> bool,
    ) -> Option<Stop<R, E>> {
        if let Some(record) = state.holds.get(keys) {
            return Some(Stop::Held(record));
        }
        if let Some(cooling) = state.cooldowns.as_ref().and_then(|cooldowns| cooldowns.check(keys, now)) {
            return Some(Stop::Cooling(cooling));
        }
        if let Some(error) = state.flights.take_failure(self.call) {
            return Some(Stop::Failed(error));
        }
        (!is_wanted()).then_some(Stop::Unwanted)
    }

    /// A URL that redirects into a hold or a pause shares it, or a loop would still send its first hop each time.
    fn note_redirect_into(&self, stop: &Stop<R, E>, state: &mut State<R, E>, stopped: &Keys, now: Instant) {
        let Some(first) = self.hops.first().filter(|first| first.url != stopped.url) else { return };
        match (stop, &mut state.cooldowns) {
            (Stop::Held(record), _) => self.hold_hops_as_aliases(state, record),
            (Stop::Cooling(cooling), Some(cooldowns)) => cooldowns.follow(first, *cooling, now),
            _ => {}
        }
    }

    fn hold_hops_as_aliases(&self, state: &mut State<R, E>, record: &Arc<R>) {
        for hop in &self.hops {
            state.holds.add_alias(hop.resource, record);
        }
    }
}

impl<R, E> Drop for Permit<'_, R, E> {
    fn drop(&mut self) {
        let mut state = lock(&self.sentry.state);
        for hop in &self.hops {
            state.flights.end(self.call, hop.flight());
        }
        state.counted_requests.retain(|&(call, _)| call != self.call);
        let has_sleepers = state.sleepers > 0;
        drop(state);
        if has_sleepers {
            self.sentry.flight_ended.notify_all();
        }
    }
}
