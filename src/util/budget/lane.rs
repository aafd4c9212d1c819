//! The reservations of one range of sizes, and whose turn it is to grow.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{UNLIMITED, WaitError};
use crate::util::cancel::Cancel;
use crate::util::locks::lock;

/// The order in which reservations first asked a lane for bytes.
pub type Turn = u64;

/// What a reservation has of a lane.
#[derive(Clone, Copy, Default)]
pub struct Claim {
    /// The hash of what it is for, such as a host.
    pub owner: u64,
    pub bytes: usize,
}

pub struct Lane {
    /// The largest reservation that it takes, in bytes.
    pub most_each: usize,
    capacity: usize,
    /// The capacity for the reservations of one owner.
    share: usize,
    pub usage: Mutex<Usage>,
    changed: Condvar,
}

pub struct Usage {
    pub bytes: usize,
    /// The sum for each owner that has bytes. Empty unless the lane has shares.
    pub by_owner: Vec<Claim>,
    turns: Turn,
    /// What each waiting reservation already has.
    pub waiting: BTreeMap<Turn, Claim>,
}

impl Lane {
    pub const fn new(most_each: usize, capacity: usize) -> Self {
        Self::with_shares(most_each, capacity, UNLIMITED)
    }

    pub const fn with_shares(most_each: usize, capacity: usize, share: usize) -> Self {
        let usage = Usage { bytes: 0, by_owner: Vec::new(), turns: 0, waiting: BTreeMap::new() };
        Self { most_each, capacity, share, usage: Mutex::new(usage), changed: Condvar::new() }
    }

    /// Waits until a reservation that has `held` may take `more`. It gets a `turn` if it has none yet.
    pub fn take(&self, more: usize, held: Claim, turn: &mut Option<Turn>, cancel: &Cancel) -> Result<(), WaitError> {
        let mut usage = lock(&self.usage);
        let turn = *turn.get_or_insert_with(|| {
            usage.turns += 1;
            usage.turns
        });
        if !self.admits(&usage, turn, held) {
            usage = self.wait(usage, turn, held, cancel)?;
        }
        self.count(&mut usage, Claim { bytes: more, ..held });
        Ok(())
    }

    /// Takes bytes with no wait.
    pub fn charge(&self, claim: Claim) {
        self.count(&mut lock(&self.usage), claim);
    }

    pub fn give_back(&self, Claim { owner, bytes }: Claim) {
        let mut usage = lock(&self.usage);
        usage.bytes -= bytes;
        usage.by_owner.retain_mut(|sum| {
            sum.bytes -= if sum.owner == owner { bytes } else { 0 };
            sum.bytes > 0
        });
        self.wake(&usage);
    }

    fn count(&self, usage: &mut Usage, Claim { owner, bytes }: Claim) {
        usage.bytes += bytes;
        match usage.by_owner.iter_mut().find(|sum| sum.owner == owner) {
            Some(sum) => sum.bytes += bytes,
            None if self.share == UNLIMITED => {}
            None => usage.by_owner.push(Claim { owner, bytes }),
        }
    }

    fn admits(&self, usage: &Usage, turn: Turn, held: Claim) -> bool {
        let others_fit = |own: Claim| {
            usage.bytes - own.bytes <= self.capacity
                && usage.by_owner.iter().all(|sum| sum.owner != own.owner || sum.bytes - own.bytes <= self.share)
        };
        others_fit(held) && !usage.waiting.range(..turn).any(|(_, &older)| others_fit(older))
    }

    /// Returns with the lock held, so that the caller takes its bytes before anyone else looks.
    fn wait<'l>(
        &self,
        mut usage: MutexGuard<'l, Usage>,
        turn: Turn,
        held: Claim,
        cancel: &Cancel,
    ) -> Result<MutexGuard<'l, Usage>, WaitError> {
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
