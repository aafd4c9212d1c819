//! May this URL be asked for now? No I/O; the clock is passed in.
//!
//! A call takes a [`Permit`] and asks it before each hop. Calls for one resource wait for the first, since its answer may
//! be a signal that holds the resource for them all; if it is an ordinary one, they all go at once.

mod cooldown;
mod flight;
pub mod robots;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use cooldown::Cooldowns;
pub use cooldown::{Cooling, Outcome};
use flight::{CallId, Flights};

use crate::bounded::Bounded;
use crate::url::Url;

const MAX_HOLDS: usize = 1024;

/// Why no request may go out. `R` is the record that a hold keeps.
#[derive(Debug, PartialEq)]
pub enum Stop<R> {
    Held(Arc<R>),
    Cooling(Cooling),
}

pub struct Sentry<R> {
    state: Mutex<State<R>>,
    flight_ended: Condvar,
    clock: Box<dyn Fn() -> Instant + Send + Sync>,
    calls: AtomicU64,
}

struct State<R> {
    holds: Bounded<String, Arc<R>>,
    cooldowns: Option<Cooldowns>,
    flights: Flights,
}

impl<R> Sentry<R> {
    pub fn new(with_cooldowns: bool, clock: impl Fn() -> Instant + Send + Sync + 'static) -> Self {
        let cooldowns = with_cooldowns.then(Cooldowns::new);
        let state = Mutex::new(State { holds: Bounded::new(MAX_HOLDS), cooldowns, flights: Flights::default() });
        Self { state, flight_ended: Condvar::new(), clock: Box::new(clock), calls: AtomicU64::new(0) }
    }

    /// The record of a held resource, without waiting for anything.
    pub fn held(&self, url: &Url) -> Option<Arc<R>> {
        self.lock().holds.get(&url.key()).cloned()
    }

    pub fn permit(&self) -> Permit<'_, R> {
        Permit { sentry: self, call: self.calls.fetch_add(1, Ordering::Relaxed), hops: Vec::new() }
    }

    fn cooling(&self, state: &State<R>, url: &Url) -> Option<Cooling> {
        state.cooldowns.as_ref()?.check(url, (self.clock)())
    }

    fn lock(&self) -> MutexGuard<'_, State<R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State<R>>) -> MutexGuard<'a, State<R>> {
        self.flight_ended.wait(state).unwrap_or_else(PoisonError::into_inner)
    }
}

/// One call's turn at the resources that it asks for, given back on drop.
pub struct Permit<'a, R> {
    sentry: &'a Sentry<R>,
    call: CallId,
    hops: Vec<(Url, String)>,
}

impl<R> Permit<'_, R> {
    /// Waits until `url` may be requested, or says why it may not.
    pub fn ask(&mut self, url: &Url) -> Result<(), Stop<R>> {
        let (key, mut state) = (url.key(), self.sentry.lock());
        loop {
            let held = state.holds.get(&key).cloned().map(Stop::Held);
            if let Some(stop) = held.or_else(|| self.sentry.cooling(&state, url).map(Stop::Cooling)) {
                state.flights.give_up_waiting(self.call);
                return Err(stop);
            }
            if state.flights.try_start(self.call, &key) {
                self.hops.push((url.clone(), key));
                return Ok(());
            }
            state = self.sentry.wait(state);
        }
    }

    /// After a signal from the last hop: waits until this call is the one to redeem, or gives the record of the one that was.
    pub fn claim_redemption(&mut self) -> Result<(), Arc<R>> {
        let Some((_, key)) = self.hops.last() else { return Ok(()) };
        let mut state = self.sentry.lock();
        loop {
            if let Some(record) = state.holds.get(key) {
                return Err(Arc::clone(record));
            }
            if state.flights.try_redeem(self.call, key) {
                return Ok(());
            }
            state = self.sentry.wait(state);
        }
    }

    /// A resource that is already held keeps its first record.
    pub fn hold(self, keys: &[String], record: &Arc<R>) {
        let mut state = self.sentry.lock();
        for key in keys {
            if state.holds.get(key).is_none() {
                state.holds.insert(key.clone(), Arc::clone(record));
            }
        }
    }

    /// Records how the request for `url` ended; the other hops redirected, and so succeeded. Gives any pause that began.
    pub fn finish(self, url: &Url, outcome: Outcome) -> Option<Cooling> {
        let (own_key, mut state) = (url.key(), self.sentry.lock());
        // After a failure the waiting calls go one by one, so that a cool-down can spare the rest.
        if !outcome.is_failure() || state.cooldowns.is_none() {
            self.hops.iter().for_each(|(_, key)| state.flights.wave_on(key));
        }
        let cooldowns = state.cooldowns.as_mut()?;
        self.hops.iter().filter(|(_, key)| *key != own_key).for_each(|(hop, _)| cooldowns.clear(hop));
        cooldowns.record(url, outcome, (self.sentry.clock)());
        self.sentry.cooling(&state, url).filter(|_| outcome.is_failure())
    }
}

impl<R> Drop for Permit<'_, R> {
    fn drop(&mut self) {
        let mut state = self.sentry.lock();
        self.hops.iter().for_each(|(_, key)| state.flights.end(self.call, key));
        drop(state);
        self.sentry.flight_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn url(page: usize) -> Url {
        Url::parse(&format!("https://a.example/{page}")).unwrap()
    }

    fn fail(sentry: &Sentry<usize>, url: &Url) -> Result<Option<Cooling>, Stop<usize>> {
        let mut permit = sentry.permit();
        permit.ask(url)?;
        Ok(permit.finish(url, Outcome::Unfinished))
    }

    #[test]
    fn the_oldest_hold_goes_first_and_no_cool_down_evicts_one() {
        let sentry = Sentry::new(true, Instant::now);
        for page in 0..=MAX_HOLDS {
            sentry.permit().hold(&[url(page).key(), url(page.max(1)).key()], &Arc::new(page));
        }
        for page in (2_000..7_000).flat_map(|page| [page; 3]) {
            fail(&sentry, &url(page)).unwrap();
        }
        assert_eq!([0, 1, 2].map(|page| sentry.held(&url(page)).map(|record| *record)), [None, Some(0), Some(2)]);
    }

    #[test]
    fn a_probe_goes_out_when_the_clock_says_so() {
        let (start, seconds) = (Instant::now(), Arc::new(AtomicU64::new(0)));
        let elapsed = Arc::clone(&seconds);
        let sentry = Sentry::new(true, move || start + Duration::from_secs(elapsed.load(Ordering::Relaxed)));
        let cooling =
            |seconds| Cooling { retry_in: Duration::from_secs(seconds), last_status: None, by_request: false };

        assert_eq!([(); 3].map(|()| fail(&sentry, &url(0))), [Ok(None), Ok(None), Ok(Some(cooling(60)))]);
        seconds.store(59, Ordering::Relaxed);
        assert_eq!(fail(&sentry, &url(0)), Err(Stop::Cooling(cooling(1))));
        seconds.store(60, Ordering::Relaxed);
        assert_eq!(fail(&sentry, &url(0)), Ok(Some(cooling(120))));
    }
}
