//! What a list does next. It keeps the input's order and bounds memory, with no I/O and no threads.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::job::{Attempt, Done, Entry, Job};
use super::waits::Waits;

const MIB: usize = 1 << 20;
/// No job starts, but the first in order, while this much output waits or is expected from the running jobs.
const THROTTLE_BYTES: usize = 64 * MIB;
/// Jobs that started before any size was known can pass that. Beyond this, a result is dropped and fetched again later.
const MAX_WAITING_BYTES: usize = 128 * MIB;
/// The most input that is kept, while jobs wait for a pause and the list reads on to find other origins.
const MAX_INPUT_BYTES: usize = 16 * MIB;
/// Charged for what surrounds the text of an entry.
const ENTRY_OVERHEAD: usize = 256;
/// Otherwise the list reads this many entries for each job past a slow one.
const LOOKAHEAD_PER_JOB: usize = 128;
/// And this many past a write that blocks, since nobody may want the rest.
const LOOKAHEAD_PER_JOB_WHILE_PRINTING: usize = 8;
/// An output buffer up to this size is used again.
const MAX_SPARE_BYTES: usize = 64 * 1024;
/// The expected size of a result falls by this part with each smaller one.
const SIZE_DECAY: usize = 8;

pub enum Step {
    /// Print these, and give them to [`Schedule::printed`].
    Print(Vec<Done>),
    /// Run the job with this empty buffer, and give the result to [`Schedule::finish`].
    Run(Job, Vec<u8>),
    /// Give the next entry to [`Schedule::add`].
    Read,
    /// Nothing can be done until another step ends, or until this time.
    Sleep(Option<Instant>),
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Idle,
    BeingRead,
    Ended,
}

/// An entry that has been read and not yet printed.
struct Slot {
    input_bytes: usize,
    done: Option<Done>,
}

pub struct Schedule {
    jobs: usize,
    running: usize,
    input: Input,
    is_printing: bool,
    /// The index of the first slot.
    first: usize,
    slots: VecDeque<Slot>,
    /// Jobs that wait for nothing but room, in input order.
    ready: VecDeque<Job>,
    waits: Waits,
    input_bytes: usize,
    waiting_bytes: usize,
    expected_bytes: usize,
    spare_buffers: Vec<Vec<u8>>,
    spare_batch: Vec<Done>,
}

impl Schedule {
    pub fn new(jobs: usize, max_wait: Duration) -> Self {
        Self {
            jobs,
            running: 0,
            input: Input::Idle,
            is_printing: false,
            first: 0,
            slots: VecDeque::new(),
            ready: VecDeque::new(),
            waits: Waits::new(max_wait),
            input_bytes: 0,
            waiting_bytes: 0,
            expected_bytes: 0,
            spare_buffers: Vec::new(),
            spare_batch: Vec::new(),
        }
    }

    pub fn next(&mut self, now: Instant) -> Step {
        if !self.is_printing && self.slots.front().is_some_and(|slot| slot.done.is_some()) {
            return Step::Print(self.take_printable());
        }
        if self.running >= self.jobs {
            return Step::Sleep(None);
        }
        if let Some(job) = self.take_job(now) {
            self.running += 1;
            return Step::Run(job, self.spare_buffers.pop().unwrap_or_default());
        }
        if self.input == Input::Idle && self.may_read_on() {
            self.input = Input::BeingRead;
            return Step::Read;
        }
        let has_ended = self.input == Input::Ended && self.slots.is_empty() && !self.is_printing;
        if has_ended { Step::End } else { Step::Sleep(self.waits.next_end(now)) }
    }

    /// Whether there is room to run a job that has been put off, now or when its time comes.
    pub fn has_postponed_work(&self) -> bool {
        self.running < self.jobs && (!self.ready.is_empty() || self.waits.has_jobs())
    }

    pub fn has_running_jobs(&self) -> bool {
        self.running > 0
    }

    /// `None` ends the input.
    pub fn add(&mut self, entry: Option<Entry>) {
        self.input = if entry.is_some() { Input::Idle } else { Input::Ended };
        let Some(entry) = entry else { return };
        let input_bytes = entry.text.len() + ENTRY_OVERHEAD;
        let job =
            Job { index: self.first + self.slots.len(), entry, refusals: 0, last_refusal: None, awaited_origin: None };
        self.input_bytes += input_bytes;
        self.slots.push_back(Slot { input_bytes, done: None });
        self.ready.extend(self.waits.queue_if_paused(job));
    }

    pub fn finish(&mut self, mut job: Job, attempt: Attempt, now: Instant) {
        let Attempt { done, wait } = attempt;
        self.running -= 1;
        if wait.is_some() && !done.was_skipped {
            self.keep_refusal(&mut job, &done);
        }
        let Some(mut job) = self.waits.settle(job, wait, now) else { return self.recycle(done.output) };
        let mut done = job.last_refusal.take().filter(|_| done.was_skipped).unwrap_or(done);
        done.was_skipped &= job.refusals == 0;

        let bytes = done.output.capacity();
        self.expected_bytes = bytes.max(self.expected_bytes - self.expected_bytes / SIZE_DECAY);
        let is_too_much = bytes > MAX_SPARE_BYTES && self.waiting_bytes + bytes > MAX_WAITING_BYTES;
        if is_too_much && job.index != self.first {
            let place = self.ready.partition_point(|other| other.index < job.index);
            return self.ready.insert(place, job);
        }
        self.waiting_bytes += bytes;
        self.slots[job.index - self.first].done = Some(done);
    }

    pub fn printed(&mut self, mut batch: Vec<Done>) {
        for done in batch.drain(..) {
            self.waiting_bytes -= done.output.capacity();
            self.recycle(done.output);
        }
        self.spare_batch = batch;
        self.is_printing = false;
    }

    /// It is charged as input, which bounds how many are kept.
    fn keep_refusal(&mut self, job: &mut Job, refusal: &Done) {
        job.refusals += 1;
        if refusal.output.len() <= MAX_SPARE_BYTES {
            self.slots[job.index - self.first].input_bytes += refusal.output.len();
            self.input_bytes += refusal.output.len();
            job.last_refusal = Some(refusal.clone());
        }
    }

    fn take_printable(&mut self) -> Vec<Done> {
        let mut batch = std::mem::take(&mut self.spare_batch);
        while let Some(done) = self.slots.front_mut().and_then(|slot| slot.done.take()) {
            self.input_bytes -= self.slots.pop_front().map_or(0, |slot| slot.input_bytes);
            self.first += 1;
            batch.push(done);
        }
        self.is_printing = true;
        batch
    }

    /// The first job in order needs no room, since only its end can make any.
    fn take_job(&mut self, now: Instant) -> Option<Job> {
        let has_room = self.has_room();
        let first = self.first;
        let is_admitted = |index| has_room || index == first;
        let waited = self.waits.take_ready(now, is_admitted);
        waited.or_else(|| if is_admitted(self.ready.front()?.index) { self.ready.pop_front() } else { None })
    }

    fn has_room(&self) -> bool {
        self.waiting_bytes + self.running * self.expected_bytes < THROTTLE_BYTES
    }

    fn may_read_on(&self) -> bool {
        let is_near = |per_job| self.slots.len() < per_job * self.jobs;
        let is_wanted = if self.is_printing {
            is_near(LOOKAHEAD_PER_JOB_WHILE_PRINTING)
        } else {
            is_near(LOOKAHEAD_PER_JOB) || self.waits.has_jobs()
        };
        is_wanted && self.has_room() && self.input_bytes < MAX_INPUT_BYTES
    }

    fn recycle(&mut self, mut buffer: Vec<u8>) {
        if buffer.capacity() <= MAX_SPARE_BYTES
            && self.spare_buffers.len() < LOOKAHEAD_PER_JOB_WHILE_PRINTING * self.jobs
        {
            buffer.clear();
            self.spare_buffers.push(buffer);
        }
    }
}

#[cfg(test)]
mod tests;
