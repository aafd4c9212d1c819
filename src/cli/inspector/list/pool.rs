//! The threads of a list. Each reads, fetches or prints, whichever the schedule needs next.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::attempt::Worker;
use super::job::Entry;
use super::printer::Printer;
use super::schedule::{Schedule, Step};
use crate::cli::exit::{CommandResult, Failure};
use crate::util::heap;
use crate::util::locks::lock;

/// How long a result may wait for others to share its write. Each write also wakes the reader of the pipe.
const FLUSH_DELAY: Duration = Duration::from_millis(5);

pub type Entries = Box<dyn Iterator<Item = io::Result<Entry>> + Send>;

pub struct Pool {
    worker: Worker,
    state: Mutex<State>,
    /// The schedule lets one thread at a time have each of these two.
    entries: Mutex<Entries>,
    printer: Mutex<Printer>,
    work_appeared: Condvar,
    /// Wakes the thread in [`Pool::run`], for a result or a flush.
    main_needed: Condvar,
}

struct State {
    schedule: Schedule,
    /// A thread whose number is not below this ends.
    threads: usize,
    sleepers: usize,
    needs_flush: bool,
    input_error: Option<io::Error>,
    result: Option<CommandResult>,
}

impl Pool {
    pub fn new(worker: Worker, entries: Entries, schedule: Schedule) -> Arc<Self> {
        Arc::new(Self {
            worker,
            state: Mutex::new(State {
                schedule,
                threads: 0,
                sleepers: 0,
                needs_flush: false,
                input_error: None,
                result: None,
            }),
            entries: Mutex::new(entries),
            printer: Mutex::new(Printer::new()),
            work_appeared: Condvar::new(),
            main_needed: Condvar::new(),
        })
    }

    /// Returns when the list ends or its output fails, even if a thread is still blocked on the input or on a host.
    pub fn run(self: &Arc<Self>, jobs: usize) -> CommandResult {
        // One more than the jobs, so that a wait can end while a thread is blocked on the input.
        if self.start_threads(jobs + 1) == 0 {
            lock(&self.state).threads = 1;
            self.work(0);
        }
        heap::keep_for_reuse();
        let mut state = lock(&self.state);
        loop {
            if let Some(result) = state.result.take() {
                return result;
            }
            state = if state.needs_flush {
                self.flush_soon(state)?
            } else {
                self.main_needed.wait(state).unwrap_or_else(PoisonError::into_inner)
            };
        }
    }

    fn flush_soon<'a>(&'a self, state: MutexGuard<'a, State>) -> Result<MutexGuard<'a, State>, Failure> {
        let waited = self.main_needed.wait_timeout_while(state, FLUSH_DELAY, |state| state.result.is_none());
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        if state.result.is_some() {
            return Ok(state);
        }
        state.needs_flush = false;
        drop(state);
        lock(&self.printer).flush()?;
        Ok(lock(&self.state))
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
                    let expects_more = state.schedule.has_running_jobs();
                    drop(state);
                    let printed = lock(&self.printer).print(&batch, expects_more);
                    let mut state = lock(&self.state);
                    state.schedule.printed(batch);
                    if let Err(failure) = printed {
                        return self.end(state, Some(failure));
                    }
                    if expects_more && !state.needs_flush {
                        state.needs_flush = true;
                        self.main_needed.notify_one();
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
        self.main_needed.notify_one();
    }
}
