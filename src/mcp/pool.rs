//! Worker threads that exist only while there is work, behind a bounded queue.
//!
//! Each job belongs to a group, such as the host that it will ask. A group may use only some of the workers, so jobs
//! that wait on one host leave workers for the others.
//!
//! A job that is handed to another thread waits for it to wake. So the thread that reads a job from a [`Source`] runs it
//! too, and an idle worker takes over the reading: the leader/followers pattern.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::util::locks::lock;
use crate::util::spare;

#[derive(Clone, Copy)]
pub struct Limits {
    pub workers: usize,
    pub workers_per_group: usize,
    /// The bytes that the jobs may hold while they wait. One job may always wait, whatever its size.
    pub queued_bytes: usize,
    /// How long a worker with nothing to do lives on.
    pub linger: Duration,
}

pub struct Job {
    /// Names the job to [`Pool::withdraw`].
    pub id: u64,
    pub group: String,
    pub bytes: usize,
    /// Must not panic.
    pub run: Box<dyn FnOnce() + Send>,
}

/// Where jobs come from. One thread at a time reads it.
pub trait Source: Send {
    /// Waits for the next job. `None` if there will be no more.
    fn next_job(&mut self) -> Option<Job>;

    /// Whether more has arrived already.
    fn has_more(&self) -> bool;
}

/// What a thread does next.
enum Turn {
    Read(Box<dyn Source>),
    Run(Job),
}

pub struct Pool {
    limits: Limits,
    state: Mutex<State>,
    has_work: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    /// The jobs that wait only for a worker.
    ready: VecDeque<Job>,
    /// The groups that have a job.
    groups: HashMap<String, Group>,
    /// Left for an idle worker by the thread that has taken that worker's place.
    source: Option<Box<dyn Source>>,
    queued_bytes: usize,
    /// The thread that reads a source is not among them. When it swaps with one, their number stays the same.
    workers: usize,
    idle_workers: usize,
    blocked_senders: usize,
}

#[derive(Default)]
struct Group {
    /// How many of its jobs are ready or running.
    admitted: usize,
    /// Its other jobs.
    backlog: VecDeque<Job>,
}

impl State {
    /// Takes a place in a group, if one is free.
    fn admit(&mut self, name: &str, limits: Limits) -> bool {
        let group = self.groups.entry(name.to_owned()).or_default();
        let is_free = group.admitted < limits.workers_per_group;
        group.admitted += usize::from(is_free);
        is_free
    }

    /// Passes the place of an admitted job to the next of its group.
    fn release(&mut self, name: &str) {
        let Some(group) = self.groups.get_mut(name) else { return };
        match group.backlog.pop_front() {
            Some(next) => self.ready.push_back(next),
            None if group.admitted > 1 => group.admitted -= 1,
            None => _ = self.groups.remove(name),
        }
    }
}

impl Pool {
    pub fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, state: Mutex::default(), has_work: Condvar::new(), has_room: Condvar::new() })
    }

    /// Starts the jobs of a group in the order given. Waits while the queue is full, which slows a fast sender and
    /// drops nothing.
    pub fn submit(self: &Arc<Self>, job: Job) {
        self.enqueue(self.wait_for_room(job.bytes), job);
    }

    /// Submits each job of `source`. It may return before the last, since other threads can take over the reading.
    pub fn submit_all(self: &Arc<Self>, source: Box<dyn Source>) {
        self.take_turns(Some(Turn::Read(source)), self.limits.linger);
    }

    fn enqueue(self: &Arc<Self>, mut state: MutexGuard<'_, State>, job: Job) {
        state.queued_bytes += job.bytes;
        if !state.admit(&job.group, self.limits) {
            return state.groups.entry(job.group.clone()).or_default().backlog.push_back(job);
        }
        state.ready.push_back(job);
        let needs_worker = state.ready.len() > state.idle_workers && state.workers < self.limits.workers;
        state.workers += usize::from(needs_worker);
        drop(state);
        if needs_worker { self.start_worker() } else { self.has_work.notify_one() }
    }

    /// Takes a job out of the queue, unless it has started.
    pub fn withdraw(&self, id: u64) -> Option<Job> {
        let take = |jobs: &mut VecDeque<Job>| jobs.remove(jobs.iter().position(|job| job.id == id)?);
        let mut state = lock(&self.state);
        let job = match take(&mut state.ready) {
            Some(job) => {
                state.release(&job.group);
                job
            }
            None => state.groups.values_mut().find_map(|group| take(&mut group.backlog))?,
        };
        self.make_room(&mut state, &job);
        Some(job)
    }

    fn wait_for_room(&self, bytes: usize) -> MutexGuard<'_, State> {
        let is_full =
            |state: &mut State| state.queued_bytes > 0 && state.queued_bytes + bytes > self.limits.queued_bytes;
        let mut state = lock(&self.state);
        state.blocked_senders += 1;
        state = self.has_room.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner);
        state.blocked_senders -= 1;
        state
    }

    fn make_room(&self, state: &mut State, leaving: &Job) {
        state.queued_bytes -= leaving.bytes;
        if state.blocked_senders > 0 {
            self.has_room.notify_all();
        }
    }

    /// The new worker is already counted.
    fn start_worker(self: &Arc<Self>) {
        let pool = Arc::clone(self);
        if thread::Builder::new().spawn(move || pool.work(pool.limits.linger)).is_ok() {
            return;
        }
        // The system has no thread to give. The job waits for a worker, and if there is none, this thread stands in.
        let mut state = lock(&self.state);
        if state.workers > 1 {
            state.workers -= 1;
        } else {
            drop(state);
            self.work(Duration::ZERO);
        }
    }

    fn work(self: &Arc<Self>, linger: Duration) {
        self.take_turns(self.wait_for_turn(lock(&self.state), linger), linger);
    }

    fn take_turns(self: &Arc<Self>, mut next: Option<Turn>, linger: Duration) {
        while let Some(turn) = next {
            next = match turn {
                Turn::Read(source) => self.read(source).map(Turn::Run),
                Turn::Run(job) => {
                    (job.run)();
                    let mut state = lock(&self.state);
                    state.release(&job.group);
                    self.wait_for_turn(state, linger)
                }
            };
        }
    }

    /// Submits jobs until the source ends, or until it is left to an idle worker. This thread then runs the job returned.
    fn read(self: &Arc<Self>, mut source: Box<dyn Source>) -> Option<Job> {
        loop {
            let job = source.next_job()?;
            let mut state = self.wait_for_room(job.bytes);
            // The reading must not wait, and no job may overtake another. A burst is read sooner by one thread.
            let may_swap = state.idle_workers > 0 && state.ready.is_empty() && !source.has_more();
            if may_swap && state.admit(&job.group, self.limits) {
                state.source = Some(source);
                drop(state);
                self.has_work.notify_one();
                return Some(job);
            }
            self.enqueue(state, job);
        }
    }

    /// `None` if nothing came within `linger`. The thread is then no longer a worker.
    fn wait_for_turn(&self, mut state: MutexGuard<'_, State>, linger: Duration) -> Option<Turn> {
        state.idle_workers += 1;
        let has_nothing = |state: &mut State| state.ready.is_empty() && state.source.is_none();
        state = self.has_work.wait_timeout_while(state, linger, has_nothing).unwrap_or_else(PoisonError::into_inner).0;
        state.idle_workers -= 1;
        if let Some(source) = state.source.take() {
            return Some(Turn::Read(source));
        }
        if let Some(job) = state.ready.pop_front() {
            self.make_room(&mut state, &job);
            return Some(Turn::Run(job));
        }
        state.workers -= 1;
        if state.workers == 0 {
            spare::release_all();
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc};

    use super::*;
    use crate::mcp::tests::{PATIENCE, eventually};

    const LIMITS: Limits =
        Limits { workers: 4, workers_per_group: 4, queued_bytes: 100, linger: Duration::from_millis(5) };

    fn job(id: u64, group: &str, run: impl FnOnce() + Send + 'static) -> Job {
        Job { id, group: group.to_owned(), bytes: 1, run: Box::new(run) }
    }

    #[test]
    fn workers_come_with_the_work_and_go_after_it() {
        let pool = Pool::new(LIMITS);
        for _ in 0..3 {
            assert_eq!(lock(&pool.state).workers, 0);
            let together = Arc::new(Barrier::new(4));
            let (done, finished) = mpsc::channel();
            for id in 0..12 {
                let together = Arc::clone(&together);
                let done = done.clone();
                pool.submit(job(id, &id.to_string(), move || done.send(together.wait()).unwrap()));
                assert!(lock(&pool.state).workers <= 4);
            }
            (0..12).for_each(|_| _ = finished.recv_timeout(PATIENCE).unwrap());
            eventually(|| lock(&pool.state).workers == 0);
            assert!(lock(&pool.state).groups.is_empty());
        }
    }

    #[test]
    fn a_full_queue_slows_the_sender_and_keeps_the_order() {
        let pool = Pool::new(Limits { workers: 1, workers_per_group: 2, queued_bytes: 8, linger: Duration::ZERO });
        let (done, finished) = mpsc::channel();
        for id in 0..2000 {
            let done = done.clone();
            pool.submit(Job { bytes: 1 + id as usize % 8, ..job(id, "", move || done.send(id).unwrap()) });
            assert!(lock(&pool.state).queued_bytes <= 8);
        }
        assert!((0..2000).all(|id| finished.recv_timeout(PATIENCE) == Ok(id)));
    }

    #[test]
    fn a_busy_group_holds_up_no_other_and_a_withdrawn_job_never_runs() {
        let pool = Pool::new(Limits { workers_per_group: 1, ..LIMITS });
        let (let_go, held) = mpsc::channel::<()>();
        let (done, finished) = mpsc::channel();
        pool.submit(job(0, "slow", move || _ = held.recv()));
        for (id, group) in [(1, "slow"), (2, "slow"), (3, "quick")] {
            let done = done.clone();
            pool.submit(job(id, group, move || done.send(id).unwrap()));
        }
        assert_eq!(finished.recv_timeout(PATIENCE), Ok(3));
        assert!(pool.withdraw(1).is_some() && pool.withdraw(3).is_none());
        drop(let_go);
        assert_eq!(finished.recv_timeout(PATIENCE), Ok(2));
        assert_eq!(lock(&pool.state).queued_bytes, 0);
    }

    impl Source for mpsc::Receiver<Job> {
        fn next_job(&mut self) -> Option<Job> {
            self.recv().ok()
        }

        fn has_more(&self) -> bool {
            false
        }
    }

    #[test]
    fn the_thread_that_reads_a_job_runs_it_and_the_reading_goes_on() {
        let pool = Pool::new(Limits { workers_per_group: 1, linger: PATIENCE, ..LIMITS });
        let (jobs, source) = mpsc::channel();
        let (done, finished) = mpsc::channel();
        let send = |id, group, held: Option<mpsc::Receiver<()>>| {
            let done = done.clone();
            let run = move || {
                done.send((id, thread::current().id())).unwrap();
                held.map(|held| held.recv());
            };
            jobs.send(job(id, group, run)).unwrap();
        };
        let next = || finished.recv_timeout(PATIENCE).unwrap();
        let shared = Arc::clone(&pool);
        let reader = thread::spawn(move || shared.submit_all(Box::new(source))).thread().id();

        send(0, "slow", None);
        assert_ne!(next(), (0, reader));
        eventually(|| lock(&pool.state).idle_workers == 1);
        let (let_go, held) = mpsc::channel();
        send(1, "slow", Some(held));
        assert_eq!(next(), (1, reader));

        for id in [2, 4] {
            send(id, "slow", None);
            send(id + 1, "quick", None);
            assert_eq!(next().0, id + 1);
            eventually(|| lock(&pool.state).idle_workers == 1);
        }
        drop(let_go);
        assert_eq!([next().0, next().0], [2, 4]);
        eventually(|| lock(&pool.state).idle_workers == 2);
        let state = lock(&pool.state);
        assert_eq!((state.workers, state.queued_bytes, state.groups.len()), (2, 0, 0));
    }
}
