//! Worker threads that exist only while there is work, behind a bounded queue.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::util::locks::lock;

#[derive(Clone, Copy)]
pub struct Limits {
    pub workers: usize,
    /// The total weight of the jobs that may wait. One job may always wait, whatever its weight.
    pub queue: usize,
    /// How long a worker with nothing to do lives on.
    pub linger: Duration,
}

pub struct Pool {
    limits: Limits,
    state: Mutex<State>,
    has_work: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Job>,
    weight: usize,
    workers: usize,
    idle: usize,
}

struct Job {
    weight: usize,
    run: Box<dyn FnOnce() + Send>,
}

impl Pool {
    pub fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, state: Mutex::default(), has_work: Condvar::new(), has_room: Condvar::new() })
    }

    /// Starts jobs in the order given. Waits while the queue is full, which slows a fast sender and drops nothing.
    /// A job must not panic.
    pub fn submit(self: &Arc<Self>, weight: usize, run: impl FnOnce() + Send + 'static) {
        let is_full = |state: &mut State| !state.queue.is_empty() && state.weight + weight > self.limits.queue;
        let mut state = self.has_room.wait_while(lock(&self.state), is_full).unwrap_or_else(PoisonError::into_inner);
        state.queue.push_back(Job { weight, run: Box::new(run) });
        state.weight += weight;
        let needs_worker = state.queue.len() > state.idle && state.workers < self.limits.workers;
        state.workers += usize::from(needs_worker);
        drop(state);
        self.has_work.notify_one();

        if needs_worker {
            let pool = Arc::clone(self);
            if thread::Builder::new().spawn(move || pool.work(pool.limits.linger)).is_err() {
                // The system has no thread to give, so this one stands in until the queue is empty.
                self.work(Duration::ZERO);
            }
        }
    }

    fn work(&self, linger: Duration) {
        while let Some(job) = self.next_job(linger) {
            self.has_room.notify_all();
            (job.run)();
        }
    }

    /// `None` retires the worker.
    fn next_job(&self, linger: Duration) -> Option<Job> {
        let mut state = lock(&self.state);
        state.idle += 1;
        let waited = self.has_work.wait_timeout_while(state, linger, |state| state.queue.is_empty());
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.idle -= 1;
        let job = state.queue.pop_front();
        match &job {
            Some(job) => state.weight -= job.weight,
            None => state.workers -= 1,
        }
        job
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc};

    use super::*;
    use crate::mcp::tests::{PATIENCE, eventually};

    #[test]
    fn workers_come_with_the_work_and_go_after_it() {
        let pool = Pool::new(Limits { workers: 4, queue: 100, linger: Duration::from_millis(5) });
        for _ in 0..3 {
            assert_eq!(lock(&pool.state).workers, 0);
            let together = Arc::new(Barrier::new(4));
            let (done, finished) = mpsc::channel();
            for _ in 0..12 {
                let (together, done) = (Arc::clone(&together), done.clone());
                pool.submit(1, move || done.send(together.wait()).unwrap());
                assert!(lock(&pool.state).workers <= 4);
            }
            (0..12).for_each(|_| _ = finished.recv_timeout(PATIENCE).unwrap());
            eventually(|| lock(&pool.state).workers == 0);
        }
    }

    #[test]
    fn a_full_queue_slows_the_sender_and_keeps_the_order() {
        let pool = Pool::new(Limits { workers: 1, queue: 6, linger: Duration::ZERO });
        let (done, finished) = mpsc::channel();
        for job in 0..2000 {
            let done = done.clone();
            pool.submit(job % 9, move || done.send(job).unwrap());
            let state = lock(&pool.state);
            assert!(state.weight <= 6 || state.queue.len() == 1);
        }
        assert!((0..2000).all(|job| finished.recv_timeout(PATIENCE) == Ok(job)));
    }
}
