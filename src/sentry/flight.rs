//! Which call is asking for which resource, and who waits for whom.

use std::collections::HashMap;
use std::hash::Hash;

pub type CallId = u64;

struct Flight {
    owner: CallId,
    /// Its owner met a signal and is redeeming. Such a call waits for nobody, so waiting for it is always safe.
    is_redeeming: bool,
}

struct Waiter<K, E> {
    key: K,
    /// The resource has answered in the ordinary way since this call began to wait.
    is_released: bool,
    /// What went wrong, slowly, for the call that this one waited for.
    failure: Option<E>,
}

/// `K` names a resource, and `E` is the error of a request.
pub struct Flights<K, E> {
    by_key: HashMap<K, Flight>,
    waiters: HashMap<CallId, Waiter<K, E>>,
}

impl<K: Copy + Eq + Hash, E> Flights<K, E> {
    pub fn new() -> Self {
        Self { by_key: HashMap::new(), waiters: HashMap::new() }
    }

    /// Whether `call` may ask for `key` now. If not, it counts as waiting until it tries again or gives up.
    pub fn try_start(&mut self, call: CallId, key: K) -> bool {
        let is_released = self.waiters.remove(&call).is_some_and(|waiter| waiter.is_released);
        let Some(flight) = self.by_key.get(&key) else {
            self.by_key.insert(key, Flight { owner: call, is_redeeming: false });
            return true;
        };
        let may_start = (is_released && !flight.is_redeeming) || self.leads_to(flight.owner, call);
        if !may_start {
            self.waiters.insert(call, Waiter { key, is_released, failure: None });
        }
        may_start
    }

    /// Whether `call` is now the one to redeem for `key`.
    pub fn try_redeem(&mut self, call: CallId, key: K) -> bool {
        let is_free = !self.by_key.get(&key).is_some_and(|flight| flight.is_redeeming);
        if is_free {
            self.by_key.insert(key, Flight { owner: call, is_redeeming: true });
        }
        is_free
    }

    /// Lets the calls that wait for `key` go all at once, and not one after the other.
    pub fn release_waiters(&mut self, key: K) {
        self.waiters.values_mut().filter(|waiter| waiter.key == key).for_each(|waiter| waiter.is_released = true);
    }

    /// Ends the wait of the calls for `key` with this failure, which they would only repeat.
    pub fn share_failure(&mut self, key: K, error: &E)
    where
        E: Clone,
    {
        let waiting = self.waiters.values_mut().filter(|waiter| waiter.key == key);
        waiting.for_each(|waiter| waiter.failure = Some(error.clone()));
    }

    pub fn take_failure(&mut self, call: CallId) -> Option<E> {
        self.waiters.get_mut(&call)?.failure.take()
    }

    pub fn give_up_waiting(&mut self, call: CallId) {
        self.waiters.remove(&call);
    }

    pub fn end(&mut self, call: CallId, key: K) {
        if self.by_key.get(&key).is_some_and(|flight| flight.owner == call) {
            self.by_key.remove(&key);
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
    fn waiters_go_one_by_one_unless_released() {
        for released in [false, true] {
            let mut flights = Flights::<_, ()>::new();
            assert_eq!([1, 2, 3].map(|call| flights.try_start(call, "a")), [true, false, false]);
            if released {
                flights.release_waiters("a");
            }
            flights.end(1, "a");
            assert_eq!([2, 3].map(|call| flights.try_start(call, "a")), [true, released]);
        }
    }

    #[test]
    fn the_call_that_would_close_a_circle_does_not_wait() {
        let mut flights = Flights::<_, ()>::new();
        assert_eq!([(1, "a"), (2, "b"), (3, "c")].map(|(call, key)| flights.try_start(call, key)), [true; 3]);
        assert_eq!(
            [(1, "b"), (2, "c"), (3, "a")].map(|(call, key)| flights.try_start(call, key)),
            [false, false, true]
        );
    }

    #[test]
    fn one_call_redeems_and_nobody_passes_it() {
        let mut flights = Flights::<_, ()>::new();
        assert_eq!([1, 2].map(|call| flights.try_start(call, "a")), [true, false]);
        flights.release_waiters("a");
        assert_eq!([3, 1].map(|call| flights.try_redeem(call, "a")), [true, false]);
        flights.end(1, "a");
        assert!(!flights.try_start(2, "a"));
    }
}
