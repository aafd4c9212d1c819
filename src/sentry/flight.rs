//! Which call is asking for which resource, and who waits for whom.

use std::collections::HashMap;

pub type CallId = u64;

struct Flight {
    owner: CallId,
    /// Its owner met a signal and is redeeming. Such a call waits for nobody, so waiting for it is always safe.
    is_redeeming: bool,
}

struct Waiter {
    key: String,
    /// The resource has answered in the ordinary way since this call began to wait.
    is_waved_on: bool,
    /// What went wrong, slowly, for the call that this one waited for.
    failure: Option<String>,
}

#[derive(Default)]
pub struct Flights {
    by_key: HashMap<String, Flight>,
    waiters: HashMap<CallId, Waiter>,
}

impl Flights {
    /// Whether `call` may ask for `key` now. If not, it counts as waiting until it tries again or gives up.
    pub fn try_start(&mut self, call: CallId, key: &str) -> bool {
        let is_waved_on = self.waiters.remove(&call).is_some_and(|waiter| waiter.is_waved_on);
        let Some(flight) = self.by_key.get(key) else {
            self.by_key.insert(key.to_owned(), Flight { owner: call, is_redeeming: false });
            return true;
        };
        let may_start = (is_waved_on && !flight.is_redeeming) || self.leads_to(flight.owner, call);
        if !may_start {
            self.waiters.insert(call, Waiter { key: key.to_owned(), is_waved_on, failure: None });
        }
        may_start
    }

    /// Whether `call` is now the one to redeem for `key`.
    pub fn try_redeem(&mut self, call: CallId, key: &str) -> bool {
        let is_free = !self.by_key.get(key).is_some_and(|flight| flight.is_redeeming);
        if is_free {
            self.by_key.insert(key.to_owned(), Flight { owner: call, is_redeeming: true });
        }
        is_free
    }

    /// Lets the calls that wait for `key` go all at once, and not one after the other.
    pub fn wave_on(&mut self, key: &str) {
        self.waiters.values_mut().filter(|waiter| waiter.key == key).for_each(|waiter| waiter.is_waved_on = true);
    }

    /// Ends the wait of the calls for `key` with this failure, which they would only repeat.
    pub fn share_failure(&mut self, key: &str, message: &str) {
        let waiting = self.waiters.values_mut().filter(|waiter| waiter.key == key);
        waiting.for_each(|waiter| waiter.failure = Some(message.to_owned()));
    }

    pub fn take_failure(&mut self, call: CallId) -> Option<String> {
        self.waiters.get_mut(&call)?.failure.take()
    }

    pub fn give_up_waiting(&mut self, call: CallId) {
        self.waiters.remove(&call);
    }

    pub fn end(&mut self, call: CallId, key: &str) {
        if self.by_key.get(key).is_some_and(|flight| flight.owner == call) {
            self.by_key.remove(key);
        }
    }

    /// Whether `from` is `to` or waits for it, directly or not. Then `to` must not wait for `from`.
    fn leads_to(&self, from: CallId, to: CallId) -> bool {
        let awaited = |call: &CallId| Some(self.by_key.get(&self.waiters.get(call)?.key)?.owner);
        std::iter::successors(Some(from), awaited).take(self.waiters.len() + 1).any(|call| call == to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiters_go_one_by_one_unless_waved_on() {
        for waved_on in [false, true] {
            let mut flights = Flights::default();
            assert_eq!([1, 2, 3].map(|call| flights.try_start(call, "a")), [true, false, false]);
            if waved_on {
                flights.wave_on("a");
            }
            flights.end(1, "a");
            assert_eq!([2, 3].map(|call| flights.try_start(call, "a")), [true, waved_on]);
        }
    }

    #[test]
    fn the_call_that_would_close_a_circle_does_not_wait() {
        let mut flights = Flights::default();
        assert_eq!([(1, "a"), (2, "b"), (3, "c")].map(|(call, key)| flights.try_start(call, key)), [true; 3]);
        assert_eq!(
            [(1, "b"), (2, "c"), (3, "a")].map(|(call, key)| flights.try_start(call, key)),
            [false, false, true]
        );
    }

    #[test]
    fn one_call_redeems_and_nobody_passes_it() {
        let mut flights = Flights::default();
        assert_eq!([1, 2].map(|call| flights.try_start(call, "a")), [true, false]);
        flights.wave_on("a");
        assert_eq!([3, 1].map(|call| flights.try_redeem(call, "a")), [true, false]);
        flights.end(1, "a");
        assert!(!flights.try_start(2, "a"));
    }
}
