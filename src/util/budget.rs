//! Admitting work by the bytes of memory that it needs, so that all calls together stay within a bound.
//!
//! A [`Budget`] has lanes for work of different sizes, so small work never waits behind large. In each lane a
//! [`Reservation`] may grow whenever the *other* reservations fit in the lane's capacity, the oldest first. So:
//!
//! - A lane holds at most its capacity and one more reservation, however large that is.
//! - There is no deadlock: the reservation that grew last can always grow again, and once it ends another can.
//! - Nothing starves: a newcomer is never admitted before an older reservation that could be.
//!
//! That holds while a thread waits only for a budget that comes later in this file than those that it holds. Any other
//! wait for large work must have a deadline. So a call has one reservation of [`WORK`], from its first parse to its reply.
//!
//! A lane may also have a *share*: a smaller capacity for each owner, by the same rule. Other owners pass one that has
//! used its share.

mod lane;

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use super::cancel::Cancel;
use lane::{Claim, Lane, Turn};

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;
/// What a call may keep between two steps without counting it. The number of threads bounds the sum.
const NEGLIGIBLE: usize = 256 * KIB;
/// As a capacity, for a lane that the number of threads already bounds.
const UNLIMITED: usize = usize::MAX;

/// The bodies of requests to our own HTTP server, until they are parsed.
pub static REQUESTS: Budget = Budget { smaller: &REQUEST_LANES, largest: Lane::new(UNLIMITED, 8 * MIB) };
static REQUEST_LANES: [Lane; 1] = [Lane::new(16 * KIB, UNLIMITED)];
/// The bodies of responses, until they are read into documents. Their owner is their origin. One that stalls holds its
/// share and one more body, which at the default 16 MiB leaves room for another origin. Its own large bodies then wait.
pub static DOWNLOADS: Budget =
    Budget { smaller: &DOWNLOAD_LANES, largest: Lane::with_shares(UNLIMITED, 48 * MIB, 31 * MIB) };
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
        self.empty_in(self.lane_for(0), 0)
    }

    /// The same, within the share of `owner`.
    pub fn empty_for(&'static self, owner: &str) -> Reservation {
        let mut hasher = DefaultHasher::new();
        hasher.write(owner.as_bytes());
        self.empty_in(self.lane_for(0), hasher.finish())
    }

    fn empty_in(&'static self, lane: &'static Lane, owner: u64) -> Reservation {
        Reservation { budget: self, lane, claim: Claim { owner, bytes: 0 }, started: None }
    }

    /// Counts memory that is already in use. It does not wait, but large work may have to wait for it.
    pub fn charge(&'static self, bytes: usize) -> Reservation {
        let claim = Claim { bytes, ..Claim::default() };
        self.largest.charge(claim);
        Reservation { budget: self, lane: &self.largest, claim, started: None }
    }
}

/// Bytes of a [`Budget`], given back on drop.
pub struct Reservation {
    budget: &'static Budget,
    lane: &'static Lane,
    claim: Claim,
    /// Its place in its lane's order.
    started: Option<Turn>,
}

impl Reservation {
    /// Waits until the reservation may be `bytes` in all. The wait ends when the call is cancelled or its deadline
    /// comes, and the reservation then keeps what it had.
    pub fn grow_to(&mut self, bytes: usize, cancel: &Cancel) -> Result<(), WaitError> {
        if bytes <= self.claim.bytes {
            return Ok(());
        }
        if bytes > self.lane.most_each {
            let mut larger = self.budget.empty_in(self.budget.lane_for(bytes), self.claim.owner);
            larger.grow_to(bytes, cancel)?;
            *self = larger;
            return Ok(());
        }
        self.lane.take(bytes - self.claim.bytes, self.claim, &mut self.started, cancel)?;
        self.claim.bytes = bytes;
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
        let before = self.claim.bytes;
        self.grow_by(bytes, cancel)?;
        let result = step();
        self.shrink_to(before + kept(&result).min(bytes));
        Ok(result)
    }

    pub fn grow_by(&mut self, bytes: usize, cancel: &Cancel) -> Result<(), WaitError> {
        self.grow_to(self.claim.bytes + bytes, cancel)
    }

    fn shrink_to(&mut self, bytes: usize) {
        if bytes <= NEGLIGIBLE {
            // It starts anew, so that its next small step does not wait in the large lane.
            *self = self.budget.empty_in(self.budget.lane_for(0), self.claim.owner);
        } else {
            self.give_back(self.claim.bytes - bytes);
        }
    }

    fn give_back(&mut self, bytes: usize) {
        if bytes > 0 {
            self.lane.give_back(Claim { bytes, ..self.claim });
            self.claim.bytes -= bytes;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.give_back(self.claim.bytes);
    }
}

impl fmt::Debug for Reservation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Reservation({} bytes)", self.claim.bytes)
    }
}

#[cfg(test)]
mod tests;
