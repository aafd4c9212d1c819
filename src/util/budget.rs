//! Admitting work by the bytes of memory that it needs, so that all calls together stay within a bound.
//!
//! A [`Budget`] has lanes for work of different sizes, so small work never waits behind large. In each lane a
//! [`Reservation`] may grow whenever the *other* reservations fit in the lane's capacity, the oldest first. So:
//!
//! - A lane holds at most its capacity and one more reservation, however large that is.
//! - There is no deadlock: the reservation that grew last can always grow again, and once it ends any other can.
//! - Nothing starves: a newcomer is never admitted before an older reservation that waits.
//!
//! That holds while a thread waits only for a budget that comes later in this file than those that it holds. Any other
//! wait for large work must have a deadline. So a call has one reservation of [`WORK`], from its first parse to its reply.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::cancel::Cancel;
use super::locks::lock;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;
/// What a call may keep between two steps without counting it. The number of threads bounds the sum.
const NEGLIGIBLE: usize = 256 * KIB;
/// As a capacity, for a lane that the number of threads already bounds.
const UNLIMITED: usize = usize::MAX;

/// The bodies of requests to our own HTTP server, until they are parsed.
pub static REQUESTS: Budget = Budget { smaller: &REQUEST_LANES, largest: Lane::new(UNLIMITED, 8 * MIB) };
static REQUEST_LANES: [Lane; 1] = [Lane::new(16 * KIB, UNLIMITED)];
/// The bodies of responses, until they are read into documents.
pub static DOWNLOADS: Budget = Budget { smaller: &DOWNLOAD_LANES, largest: Lane::new(UNLIMITED, 48 * MIB) };
/// The second takes nearly any page. The 32 calls of one host cannot fill it, however long that host stalls.
static DOWNLOAD_LANES: [Lane; 2] = [Lane::new(256 * KIB, UNLIMITED), Lane::new(1280 * KIB, 40 * MIB)];
/// What parsing, searching and writing a reply need, and large replies until they are sent.
pub static WORK: Budget = Budget { smaller: &WORK_LANES, largest: Lane::new(UNLIMITED, 48 * MIB) };
static WORK_LANES: [Lane; 1] = [Lane::new(8 * MIB, 24 * MIB)];

pub struct Budget {
    /// The smallest first.
    smaller: &'static [Lane],
    largest: Lane,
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
    fn lane_for(&self, bytes: usize) -> &Lane {
        self.smaller.iter().find(|lane| bytes <= lane.most_each).unwrap_or(&self.largest)
    }

    /// A reservation of nothing, to be grown.
    pub fn empty(&'static self) -> Reservation {
        Reservation { budget: self, lane: self.lane_for(0), bytes: 0, started: None }
    }

    /// Counts memory that is already in use. It does not wait, but large work may have to wait for it.
    pub fn charge(&'static self, bytes: usize) -> Reservation {
        lock(&self.largest.usage).bytes += bytes;
        Reservation { budget: self, lane: &self.largest, bytes, started: None }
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
    /// Waits until the reservation may be `bytes` in all. The wait ends when the call is cancelled or its deadline
    /// comes, and the reservation then keeps what it had.
    pub fn grow_to(&mut self, bytes: usize, cancel: &Cancel) -> Result<(), WaitError> {
        if bytes <= self.bytes {
            return Ok(());
        }
        if bytes > self.lane.most_each {
            let mut larger = Self { budget: self.budget, lane: self.budget.lane_for(bytes), bytes: 0, started: None };
            larger.grow_to(bytes, cancel)?;
            *self = larger;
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

    /// Waits for `bytes` more, runs `step`, and then keeps only as many of them as `kept` says that its result takes.
    pub fn run<T>(
        &mut self,
        bytes: usize,
        cancel: &Cancel,
        step: impl FnOnce() -> T,
        kept: impl FnOnce(&T) -> usize,
    ) -> Result<T, WaitError> {
        let before = self.bytes;
        self.grow_by(bytes, cancel)?;
        let result = step();
        self.shrink_to(before + kept(&result).min(bytes));
        Ok(result)
    }

    pub fn grow_by(&mut self, bytes: usize, cancel: &Cancel) -> Result<(), WaitError> {
        self.grow_to(self.bytes + bytes, cancel)
    }

    fn shrink_to(&mut self, bytes: usize) {
        if bytes <= NEGLIGIBLE {
            // It starts anew, so that its next small step does not wait in the large lane.
            *self = self.budget.empty();
        } else {
            self.give_back(self.bytes - bytes);
        }
    }

    fn give_back(&mut self, bytes: usize) {
        if bytes > 0 {
            let mut usage = lock(&self.lane.usage);
            usage.bytes -= bytes;
            self.bytes -= bytes;
            self.lane.wake(&usage);
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.give_back(self.bytes);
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
    /// The largest reservation that it takes, in bytes.
    most_each: usize,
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
    const fn new(most_each: usize, capacity: usize) -> Self {
        let usage = Usage { bytes: 0, turns: 0, waiting: BTreeMap::new() };
        Self { most_each, capacity, usage: Mutex::new(usage), changed: Condvar::new() }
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
mod tests;
