//! May this URL be asked for now? No I/O; the clock is passed in.
//!
//! A call takes a [`Permit`] and asks it before each hop. Calls for one resource wait for the first, since its answer may
//! be a signal that holds the resource for them all; if it is an ordinary one, they all go at once.

mod cooldown;
mod flight;
pub mod robots;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cooldown::Cooldowns;
pub use cooldown::{Cooling, Outcome};
use flight::{CallId, Flights};

use crate::url::Url;
use crate::util::bounded::Bounded;
use crate::util::clock::Clock;
use crate::util::locks::lock;

const MAX_HOLDS: usize = 1024;
/// How often a waiting call looks whether it is still wanted.
const WAKE_INTERVAL: Duration = Duration::from_millis(100);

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
    clock: Clock,
    calls: AtomicU64,
}

struct State<R, E> {
    holds: Bounded<String, Arc<R>>,
    cooldowns: Option<Cooldowns>,
    flights: Flights<E>,
}

impl<R, E: Clone> Sentry<R, E> {
    pub fn new(with_cooldowns: bool, clock: Clock) -> Self {
        let cooldowns = with_cooldowns.then(Cooldowns::new);
        let state = Mutex::new(State { holds: Bounded::new(MAX_HOLDS), cooldowns, flights: Flights::new() });
        Self { state, flight_ended: Condvar::new(), clock, calls: AtomicU64::new(0) }
    }

    /// The record of a held resource, without waiting for anything.
    pub fn held(&self, url: &Url) -> Option<Arc<R>> {
        self.lock().holds.get(&url.key()).cloned()
    }

    pub fn permit(&self) -> Permit<'_, R, E> {
        Permit { sentry: self, call: self.calls.fetch_add(1, Ordering::Relaxed), hops: Vec::new() }
    }

    fn cooling(&self, state: &State<R, E>, url: &Url) -> Option<Cooling> {
        state.cooldowns.as_ref()?.check(url, self.clock.now())
    }

    fn lock(&self) -> MutexGuard<'_, State<R, E>> {
        lock(&self.state)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State<R, E>>) -> MutexGuard<'a, State<R, E>> {
        self.flight_ended.wait_timeout(state, WAKE_INTERVAL).unwrap_or_else(PoisonError::into_inner).0
    }
}

/// One call's turn at the resources that it asks for, given back on drop.
pub struct Permit<'a, R, E> {
    sentry: &'a Sentry<R, E>,
    call: CallId,
    hops: Vec<(Url, String)>,
}

impl<R, E: Clone> Permit<'_, R, E> {
    /// Waits until `url` may be requested, or says why it may not.
    pub fn ask(&mut self, url: &Url, is_wanted: impl Fn() -> bool) -> Result<(), Stop<R, E>> {
        let (key, mut state) = (url.key(), self.sentry.lock());
        loop {
            let stop = (state.holds.get(&key).cloned().map(Stop::Held))
                .or_else(|| self.sentry.cooling(&state, url).map(Stop::Cooling))
                .or_else(|| state.flights.take_failure(self.call).map(Stop::Failed))
                .or_else(|| (!is_wanted()).then_some(Stop::Unwanted));
            if let Some(stop) = stop {
                state.flights.give_up_waiting(self.call);
                if let (Stop::Cooling(cooling), Some(first), Some(cooldowns)) =
                    (&stop, self.first_before(&key), &mut state.cooldowns)
                    && !cooling.by_request
                {
                    cooldowns.follow(first, *cooling, self.sentry.clock.now());
                }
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

    /// Gives a failure that took long to the calls that wait behind this one, so that they do not queue up to repeat it.
    pub fn share_failure(&self, error: &E) {
        let mut state = self.sentry.lock();
        self.hops.iter().for_each(|(_, key)| state.flights.share_failure(key, error));
    }

    /// Records how the request for `url` ended. Gives any pause that began.
    pub fn finish(self, url: &Url, outcome: Outcome) -> Option<Cooling> {
        let (own_key, mut state) = (url.key(), self.sentry.lock());
        // After a failure the waiting calls go one by one, so that a cool-down can spare the rest.
        if !outcome.is_failure() || state.cooldowns.is_none() {
            self.hops.iter().for_each(|(_, key)| state.flights.release_waiters(key));
        }
        let (cooldowns, now) = (state.cooldowns.as_mut()?, self.sentry.clock.now());
        if !outcome.is_failure() {
            self.hops.iter().for_each(|(hop, _)| cooldowns.clear(hop));
            return None;
        }
        cooldowns.record(url, outcome, now);
        // A URL that redirects to a failure has failed for its caller, and is the one that a loop asks for again.
        let first = self.first_before(&own_key);
        if let Some(first) = first {
            cooldowns.record(first, outcome.without_retry_after(), now);
        }
        cooldowns.check(url, now).or_else(|| cooldowns.check(first?, now))
    }

    /// The caller's URL, if it redirected to another resource.
    fn first_before(&self, key: &str) -> Option<&Url> {
        self.hops.first().filter(|(_, own)| own != key).map(|(url, _)| url)
    }
}

impl<R, E> Drop for Permit<'_, R, E> {
    fn drop(&mut self) {
        let mut state = lock(&self.sentry.state);
        self.hops.iter().for_each(|(_, key)| state.flights.end(self.call, key));
        drop(state);
        self.sentry.flight_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(page: usize) -> Url {
        Url::parse(&format!("https://a.example/{page}")).unwrap()
    }

    fn fail(sentry: &Sentry<usize, ()>, url: &Url) -> Result<Option<Cooling>, Stop<usize, ()>> {
        let mut permit = sentry.permit();
        permit.ask(url, || true)?;
        Ok(permit.finish(url, Outcome::Unfinished))
    }

    #[test]
    fn the_oldest_hold_goes_first_and_no_cool_down_evicts_one() {
        let sentry = Sentry::new(true, Clock::system());
        for page in 0..=MAX_HOLDS {
            sentry.permit().hold(&[url(page).key(), url(page.max(1)).key()], &Arc::new(page));
        }
        for page in (2_000..7_000).flat_map(|page| [page; 3]) {
            fail(&sentry, &url(page)).unwrap();
        }
        assert_eq!([0, 1, 2].map(|page| sentry.held(&url(page)).map(|record| *record)), [None, Some(0), Some(2)]);
    }

    #[test]
    fn a_waiting_call_ends_when_unwanted_or_with_the_failure_it_waited_for() {
        let sentry = Sentry::<usize, &str>::new(true, Clock::system());
        let mut leader = sentry.permit();
        leader.ask(&url(0), || true).unwrap();
        let looks = AtomicU64::new(0);
        assert_eq!(sentry.permit().ask(&url(0), || looks.fetch_add(1, Ordering::Relaxed) == 0), Err(Stop::Unwanted));
        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| sentry.permit().ask(&url(0), || looks.fetch_add(1, Ordering::Relaxed) > 0));
            // It looks and begins to wait under one lock.
            while looks.load(Ordering::Relaxed) < 3 {
                std::thread::yield_now();
            }
            leader.share_failure(&"timed out");
            assert_eq!(waiter.join().unwrap(), Err(Stop::Failed("timed out")));
        });
    }

    #[test]
    fn a_probe_goes_out_when_the_clock_says_so() {
        let time = crate::util::clock::ManualClock::default();
        let sentry = Sentry::new(true, time.clock());
        let cooling =
            |seconds| Cooling { retry_in: Duration::from_secs(seconds), last_status: None, by_request: false };

        assert_eq!([(); 3].map(|()| fail(&sentry, &url(0))), [Ok(None), Ok(None), Ok(Some(cooling(60)))]);
        time.advance(Duration::from_secs(59));
        assert_eq!(fail(&sentry, &url(0)), Err(Stop::Cooling(cooling(1))));
        let mut detour = sentry.permit();
        detour.ask(&url(1), || true).unwrap();
        assert_eq!(detour.ask(&url(0), || true), Err(Stop::Cooling(cooling(1))));
        drop(detour);
        assert_eq!(fail(&sentry, &url(1)), Err(Stop::Cooling(cooling(1))));
        time.advance(Duration::from_secs(1));
        assert_eq!(fail(&sentry, &url(1)), Ok(None), "a URL that only led to a pause starts with no strike");
        assert_eq!(fail(&sentry, &url(0)), Ok(Some(cooling(120))));
    }
}
