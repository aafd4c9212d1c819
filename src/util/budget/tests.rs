use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::*;
use crate::testing::seeded::Rng;
use crate::util::locks::lock;

const CAPACITY: usize = 100;

fn budget() -> &'static Budget {
    budget_with(Lane::new(UNLIMITED, CAPACITY))
}

fn budget_with(largest: Lane) -> &'static Budget {
    let smaller = Box::leak(Box::new([Lane::new(10, UNLIMITED)]));
    Box::leak(Box::new(Budget { smaller, largest }))
}

impl Budget {
    fn reserve(&'static self, bytes: usize, cancel: &Cancel) -> Result<Reservation, WaitError> {
        let mut reservation = self.empty();
        reservation.grow_to(bytes, cancel)?;
        Ok(reservation)
    }
}

fn await_waiters(budget: &Budget, count: usize) {
    while lock(&budget.largest.usage).waiting.len() != count {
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
fn an_owner_that_has_used_its_share_waits_and_another_passes_it() {
    let budget = budget_with(Lane::with_shares(UNLIMITED, CAPACITY, 50));
    let soon = Cancel::default().with_deadline(Instant::now() + Duration::from_secs(5));
    let reserve = |owner: &str| {
        let mut reservation = budget.empty_for(owner);
        reservation.grow_to(30, &soon).map(|()| reservation)
    };
    let stalled = ["slow"; 2].map(|owner| reserve(owner).unwrap());
    thread::scope(|scope| {
        let third = scope.spawn(|| reserve("slow").is_ok());
        await_waiters(budget, 1);
        assert!(reserve("quick").is_ok() && !third.is_finished());
        drop(stalled);
        assert!(third.join().unwrap());
    });
    assert!(lock(&budget.largest.usage).by_owner.is_empty());
}

#[test]
fn a_step_keeps_only_its_result_and_never_waits_for_its_own_bytes() {
    let budget = budget();
    let used = || lock(&budget.largest.usage).bytes;
    let soon = Cancel::default().with_deadline(Instant::now() + Duration::from_secs(5));
    let mut memory = budget.empty();
    assert_eq!(memory.run(9 * MIB, &soon, used, |_| NEGLIGIBLE), Ok(9 * MIB));
    assert_eq!(used(), 0);
    assert_eq!(memory.run(9 * MIB, &soon, used, |_| MIB), Ok(9 * MIB));
    assert_eq!(memory.run(2 * MIB, &soon, used, |_| 0), Ok(3 * MIB));
    assert_eq!(used(), MIB);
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
    assert_eq!(lock(&budget.largest.usage).bytes, CAPACITY + 1);
}

#[test]
fn reservations_that_grow_side_by_side_all_finish_within_the_bound() {
    const LARGEST: usize = 300;
    let budget = budget_with(Lane::with_shares(UNLIMITED, CAPACITY, CAPACITY / 2));
    let grow_many = |seed| {
        let mut rng = Rng::new(seed);
        let patient = Cancel::default().with_deadline(Instant::now() + Duration::from_secs(60));
        for _ in 0..20 {
            let mut reservation = budget.empty_for(["a", "b", "c"][rng.below(3)]);
            for bytes in (1..=rng.below(LARGEST)).step_by(1 + rng.below(40)) {
                reservation.grow_to(bytes, &patient).unwrap();
                assert!(lock(&budget.largest.usage).bytes <= CAPACITY + LARGEST);
                thread::yield_now();
            }
        }
    };
    thread::scope(|scope| (1..=8).for_each(|seed| _ = scope.spawn(move || grow_many(seed))));
    assert_eq!(lock(&budget.largest.usage).bytes, 0);
    assert_eq!(lock(&budget.smaller[0].usage).bytes, 0);
}
