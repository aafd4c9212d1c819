//! Admitting work by the bytes of memory that it needs, so that all calls together stay within a bound.
//!
//! A [`Budget`] has a lane for small work and one for large, so small work never waits behind large. In each lane a
//! [`Reservation`] may grow whenever the *other* reservations fit in the lane's capacity, the oldest first. So:
//!
//! - A lane holds at most its capacity and one more reservation, however large that is.
//! - There is no deadlock: the reservation that grew last can always grow again, and once it ends any other can.
//! - Nothing starves: a newcomer is never admitted before an older reservation that waits.
//!
//! That holds while a thread waits only for a budget that comes later in this file than those that it holds. Any other
//! wait for large work must have a deadline.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::cancel::Cancel;
use super::locks::lock;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;
/// For a lane that the number of threads already bounds.
const UNLIMITED: usize = usize::MAX;

/// The bodies of requests to our own HTTP server, until they are parsed.
pub static REQUESTS: Budget = Budget::new(Limits { small_up_to: 16 * KIB, small: UNLIMITED, large: 8 * MIB });
/// The bodies of responses, until they are read into documents.
pub static DOWNLOADS: Budget = Budget::new(Limits { small_up_to: 256 * KIB, small: UNLIMITED, large: 48 * MIB });
/// What parsing and searching need while they run, and large replies until they are sent.
pub static WORK: Budget = Budget::new(Limits { small_up_to: 8 * MIB, small: 24 * MIB, large: 48 * MIB });

/// All in bytes.
struct Limits {
    /// The largest reservation that counts as small.
    small_up_to: usize,
    /// The capacity of each lane.
    small: usize,
    large: usize,
}

pub struct Budget {
    small_up_to: usize,
    small: Lane,
    large: Lane,
}

/// Why a wait for memory ended without it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaitError {
    Cancelled,
    TimedOut,
}

impl fmt::Display for WaitError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cancelled => "the call was cancelled",
            Self::TimedOut => "the call's time ran out while other large calls used the memory; send fewer at once",
        })
    }
}

impl std::error::Error for WaitError {}

impl Budget {
    const fn new(limits: Limits) -> Self {
        Self { small_up_to: limits.small_up_to, small: Lane::new(limits.small), large: Lane::new(limits.large) }
    }

    /// A reservation of nothing, to be grown.
    pub fn empty(&'static self) -> Reservation {
        Reservation { budget: self, lane: &self.small, bytes: 0, started: None }
    }

    /// Waits for `bytes`, until the call is cancelled or its deadline comes.
    pub fn reserve(&'static self, bytes: usize, cancel: &Cancel) -> Result<Reservation, WaitError> {
        let mut reservation = self.empty();
        reservation.grow_to(bytes, cancel)?;
        Ok(reservation)
    }

    /// Counts memory that is already in use. It does not wait, but large work may have to wait for it.
    pub fn charge(&'static self, bytes: usize) -> Reservation {
        lock(&self.large.usage).bytes += bytes;
        Reservation { budget: self, lane: &self.large, bytes, started: None }
    }
}

/// Bytes of a [`Budget`], given back on drop.
pub struct Reservation {
    budget: &'static Budget,
    lane: &'static Lane,
    bytes: usize,
    /// Its place in its lane's order.
    started: Option<Turn>,
}

impl Reservation {
    /// Waits until the reservation may be `bytes` in all. It never shrinks, and keeps what it had if the wait fails.
    pub fn grow_to(&mut self, bytes: usize, cancel: &Cancel) -> Result<(), WaitError> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let is_in_small_lane = std::ptr::eq(self.lane, &self.budget.small);
        if is_in_small_lane && bytes > self.budget.small_up_to {
            let mut large = Self { budget: self.budget, lane: &self.budget.large, bytes: 0, started: None };
            large.grow_to(bytes, cancel)?;
            *self = large;
            return Ok(());
        }
        let mut usage = lock(&self.lane.usage);
        let turn = *self.started.get_or_insert_with(|| usage.next_turn());
        if !self.lane.admits(&usage, turn, self.bytes) {
            drop(usage);
            usage = self.lane.wait(turn, self.bytes, cancel)?;
        }
        usage.bytes += bytes - self.bytes;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > 0 {
            let mut usage = lock(&self.lane.usage);
            usage.bytes -= self.bytes;
            self.lane.wake(&usage);
        }
    }
}

impl fmt::Debug for Reservation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Reservation({} bytes)", self.bytes)
    }
}

/// The order in which reservations first asked a lane for bytes.
type Turn = u64;

struct Lane {
    capacity: usize,
    usage: Mutex<Usage>,
    changed: Condvar,
}

struct Usage {
    bytes: usize,
    turns: Turn,
    /// The bytes that each waiting reservation already has.
    waiting: BTreeMap<Turn, usize>,
}

impl Usage {
    fn next_turn(&mut self) -> Turn {
        self.turns += 1;
        self.turns
    }
}

impl Lane {
    const fn new(capacity: usize) -> Self {
        let usage = Usage { bytes: 0, turns: 0, waiting: BTreeMap::new() };
        Self { capacity, usage: Mutex::new(usage), changed: Condvar::new() }
    }

    fn admits(&self, usage: &Usage, turn: Turn, held: usize) -> bool {
        let others_fit = |own: usize| usage.bytes - own <= self.capacity;
        others_fit(held) && !usage.waiting.range(..turn).any(|(_, &older)| others_fit(older))
    }

    /// Returns with the lock held, so that the caller takes its bytes before anyone else looks.
    fn wait(&self, turn: Turn, held: usize, cancel: &Cancel) -> Result<MutexGuard<'_, Usage>, WaitError> {
        let mut usage = lock(&self.usage);
        usage.waiting.insert(turn, held);
        let result = loop {
            let now = Instant::now();
            let pause = cancel.cap(now + Cancel::POLL_INTERVAL).saturating_duration_since(now);
            if self.admits(&usage, turn, held) {
                break Ok(());
            } else if cancel.is_cancelled() {
                break Err(WaitError::Cancelled);
            } else if pause.is_zero() {
                break Err(WaitError::TimedOut);
            }
            usage = self.changed.wait_timeout(usage, pause).unwrap_or_else(PoisonError::into_inner).0;
        };
        usage.waiting.remove(&turn);
        // Those behind this one may be next now.
        self.wake(&usage);
        result.map(|()| usage)
    }

    fn wake(&self, usage: &Usage) {
        // Notifying costs a system call even when nobody waits.
        if !usage.waiting.is_empty() {
            self.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::testing::seeded::Rng;

    const CAPACITY: usize = 100;

    fn budget() -> &'static Budget {
        Box::leak(Box::new(Budget::new(Limits { small_up_to: 10, small: UNLIMITED, large: CAPACITY })))
    }

    fn await_waiters(budget: &Budget, count: usize) {
        while lock(&budget.large.usage).waiting.len() != count {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn large_work_goes_in_order_and_small_work_passes_it() {
        let budget = budget();
        let never = Cancel::default();
        let first = budget.reserve(1000, &never).unwrap();
        let (admitted, order) = mpsc::channel();
        thread::scope(|scope| {
            for (ahead, bytes) in [900, 101, 500, 102].into_iter().enumerate() {
                let admitted = admitted.clone();
                scope.spawn(move || {
                    let _memory = budget.reserve(bytes, &Cancel::default()).unwrap();
                    admitted.send(bytes).unwrap();
                });
                await_waiters(budget, ahead + 1);
            }
            budget.reserve(10, &never).unwrap();
            assert!(order.try_recv().is_err());
            drop(first);
        });
        assert_eq!(order.try_iter().collect::<Vec<_>>(), [900, 101, 500, 102]);
    }

    #[test]
    fn a_wait_ends_on_cancel_and_at_the_deadline() {
        let budget = budget();
        let _reply = budget.charge(CAPACITY + 1);
        let cancel = Cancel::default();
        thread::scope(|scope| {
            let waiter = scope.spawn(|| budget.reserve(50, &cancel).err());
            await_waiters(budget, 1);
            cancel.cancel();
            assert_eq!(waiter.join().unwrap(), Some(WaitError::Cancelled));
        });
        let soon = Cancel::default().with_deadline(Instant::now() + Duration::from_millis(5));
        assert_eq!(budget.reserve(50, &soon).err(), Some(WaitError::TimedOut));
        assert_eq!(lock(&budget.large.usage).bytes, CAPACITY + 1);
    }

    #[test]
    fn reservations_that_grow_side_by_side_all_finish_within_the_bound() {
        const LARGEST: usize = 300;
        let budget = budget();
        let grow_many = |seed| {
            let mut rng = Rng::new(seed);
            let patient = Cancel::default().with_deadline(Instant::now() + Duration::from_secs(60));
            for _ in 0..20 {
                let mut reservation = budget.empty();
                for bytes in (1..=rng.below(LARGEST)).step_by(1 + rng.below(40)) {
                    reservation.grow_to(bytes, &patient).unwrap();
                    assert!(lock(&budget.large.usage).bytes <= CAPACITY + LARGEST);
                    thread::yield_now();
                }
            }
        };
        thread::scope(|scope| (1..=8).for_each(|seed| _ = scope.spawn(move || grow_many(seed))));
        assert_eq!(lock(&budget.large.usage).bytes, 0);
        assert_eq!(lock(&budget.small.usage).bytes, 0);
    }
}
