//! The threads of a list. Each reads, fetches or prints, whichever the schedule needs next.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use super::attempt::Worker;
use super::job::Entry;
use super::printer::Printer;
use super::schedule::{Schedule, Step};
use crate::cli::exit::{CommandResult, Failure};
use crate::util::locks::lock;

pub type Entries = Box<dyn Iterator<Item = io::Result<Entry>> + Send>;

pub struct Pool {
    worker: Worker,
    state: Mutex<State>,
    /// The schedule lets one thread at a time have each of these two.
    entries: Mutex<Entries>,
    printer: Mutex<Printer>,
    work_appeared: Condvar,
    list_ended: Condvar,
}

struct State {
    schedule: Schedule,
    /// A thread whose number is not below this ends.
    threads: usize,
    sleepers: usize,
    input_error: Option<io::Error>,
    result: Option<CommandResult>,
}

impl Pool {
    pub fn new(worker: Worker, entries: Entries, schedule: Schedule) -> Arc<Self> {
        Arc::new(Self {
            worker,
            state: Mutex::new(State { schedule, threads: 0, sleepers: 0, input_error: None, result: None }),
            entries: Mutex::new(entries),
            printer: Mutex::new(Printer::new()),
            work_appeared: Condvar::new(),
            list_ended: Condvar::new(),
        })
    }

    /// Returns when the list ends or its output fails, even if a thread is still blocked on the input or on a host.
    pub fn run(self: &Arc<Self>, jobs: usize) -> CommandResult {
        // One more than the jobs, so that a wait can end while a thread is blocked on the input.
        if self.start_threads(jobs + 1) == 0 {
            lock(&self.state).threads = 1;
            self.work(0);
        }
        let mut state = lock(&self.state);
        loop {
            if let Some(result) = state.result.take() {
                return result;
            }
            state = self.list_ended.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Gives how many threads work. Short of threads, it gives half of them back, since requests need some too.
    fn start_threads(self: &Arc<Self>, wanted: usize) -> usize {
        let mut state = lock(&self.state);
        let spawn = |number| {
            let pool = Arc::clone(self);
            thread::Builder::new().spawn(move || pool.work(number)).ok()
        };
        let mut handles: Vec<_> = (0..wanted).map_while(spawn).collect();
        let kept = if handles.len() < wanted { handles.len() / 2 } else { wanted };
        state.threads = kept;
        drop(state);
        for surplus in handles.drain(kept..) {
            _ = surplus.join();
        }
        kept
    }

    fn work(&self, number: usize) {
        let mut state = lock(&self.state);
        while number < state.threads {
            state = match state.schedule.next(Instant::now()) {
                Step::Run(job, buffer) => {
                    self.leave(state);
                    let attempt = self.worker.attempt(&job.entry, buffer);
                    let mut state = lock(&self.state);
                    state.schedule.finish(job, attempt, Instant::now());
                    state
                }
                Step::Read => {
                    self.leave(state);
                    self.read()
                }
                Step::Print(batch) => {
                    drop(state);
                    let printed = lock(&self.printer).print(&batch);
                    let mut state = lock(&self.state);
                    state.schedule.printed(batch);
                    if let Err(failure) = printed {
                        return self.end(state, Some(failure));
                    }
                    state
                }
                Step::Sleep(until) => self.sleep(state, until),
                Step::End => return self.end(state, None),
            };
        }
    }

    /// Unlocks before a step that may block. While all jobs are busy it wakes nobody, and so makes no system call.
    fn leave(&self, state: MutexGuard<State>) {
        let has_idle_job = state.sleepers > 1;
        let is_needed = has_idle_job || (state.sleepers == 1 && state.schedule.has_postponed_work());
        drop(state);
        if is_needed {
            self.work_appeared.notify_one();
        }
    }

    fn read(&self) -> MutexGuard<'_, State> {
        let entry = lock(&self.entries).next().transpose();
        let mut state = lock(&self.state);
        match entry {
            Ok(entry) => state.schedule.add(entry),
            Err(error) => {
                state.input_error = Some(error);
                state.schedule.add(None);
            }
        }
        state
    }

    fn sleep<'a>(&self, mut state: MutexGuard<'a, State>, until: Option<Instant>) -> MutexGuard<'a, State> {
        state.sleepers += 1;
        state = match until.map(|until| until.saturating_duration_since(Instant::now())) {
            Some(time) => self.work_appeared.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0,
            None => self.work_appeared.wait(state).unwrap_or_else(PoisonError::into_inner),
        };
        state.sleepers -= 1;
        state
    }

    fn end(&self, mut state: MutexGuard<State>, output_failure: Option<Failure>) {
        let exit = lock(&self.printer).end();
        let input_error = state.input_error.take();
        let input_failure = input_error.map(|error| Failure::Error(format!("cannot read standard input: {error}")));
        state.result = Some(output_failure.or(input_failure).map_or(Ok(exit), Err));
        state.threads = 0;
        self.list_ended.notify_one();
    }
}
