//! The jobs that wait for the end of a pause that their host asked for.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use super::job::{Job, Wait};
use crate::url::Url;

/// A URL that is told this often to come back later is reported with that answer.
const MAX_REFUSALS: usize = 5;
/// After this many refusals a URL is asked for alone, so that others cannot use up the host's allowance again.
const REFUSALS_BEFORE_GOING_ALONE: usize = 2;

struct Queue {
    jobs: BTreeMap<usize, Job>,
    until: Instant,
    /// When the origin began to ask for pauses, if it has given nothing else since.
    stalled_since: Option<Instant>,
    /// The index of a job that is being asked for alone.
    running_alone: Option<usize>,
}

pub struct Waits {
    max_wait: Duration,
    by_origin: HashMap<String, Queue>,
}

impl Queue {
    fn has_stalled_for(&self, time: Duration, now: Instant) -> bool {
        self.stalled_since.is_some_and(|since| now - since >= time)
    }

    /// The index of the job whose turn it is, once the pause is over.
    fn next(&self) -> Option<usize> {
        self.jobs.keys().next().copied().filter(|_| self.running_alone.is_none())
    }
}

impl Waits {
    pub fn new(max_wait: Duration) -> Self {
        Self { max_wait, by_origin: HashMap::new() }
    }

    pub fn has_jobs(&self) -> bool {
        self.by_origin.values().any(|queue| !queue.jobs.is_empty())
    }

    /// Puts a new job behind those that already wait for its origin, or gives it back if none do.
    pub fn queue_if_paused(&mut self, mut job: Job) -> Option<Job> {
        if self.by_origin.is_empty() {
            return Some(job);
        }
        let Ok(origin) = Url::parse_typed(&job.entry.text).map(|url| url.origin_key()) else { return Some(job) };
        let Some(queue) = self.by_origin.get_mut(&origin) else { return Some(job) };
        job.awaited_origin = Some(origin);
        queue.jobs.insert(job.index, job);
        None
    }

    /// Takes a job that has run. It keeps the job if `wait` is worth waiting for, and otherwise gives it back.
    pub fn settle(&mut self, mut job: Job, wait: Option<Wait>, now: Instant) -> Option<Job> {
        let awaited = job.awaited_origin.take();
        if let Some(queue) = awaited.as_ref().and_then(|origin| self.by_origin.get_mut(origin)) {
            queue.running_alone.take_if(|index| *index == job.index);
            queue.stalled_since.take_if(|_| wait.is_none());
        }
        let job = match wait {
            Some(wait) if self.is_worth_waiting(&job, &wait, now) => self.keep(job, wait, now),
            _ => Some(job),
        };
        if let Some(origin) = awaited {
            self.forget_if_unused(&origin, now);
        }
        job
    }

    /// The first job in input order that may run now, if `is_admitted` says so of its index.
    pub fn take_ready(&mut self, now: Instant, is_admitted: impl Fn(usize) -> bool) -> Option<Job> {
        let ready = self.by_origin.values_mut().filter(|queue| queue.until <= now && queue.next().is_some());
        let queue = ready.min_by_key(|queue| queue.next())?;
        let index = queue.next().filter(|&index| is_admitted(index))?;
        let job = queue.jobs.remove(&index)?;
        if job.refusals >= REFUSALS_BEFORE_GOING_ALONE {
            queue.running_alone = Some(index);
        }
        Some(job)
    }

    /// When the next pause ends.
    pub fn next_end(&self, now: Instant) -> Option<Instant> {
        self.by_origin.values().map(|queue| queue.until).filter(|&until| until > now).min()
    }

    fn is_worth_waiting(&self, job: &Job, wait: &Wait, now: Instant) -> bool {
        let queue = self.by_origin.get(&wait.origin);
        let is_hopeless = queue.is_some_and(|queue| queue.has_stalled_for(self.max_wait, now));
        !self.max_wait.is_zero() && wait.time <= self.max_wait && job.refusals < MAX_REFUSALS && !is_hopeless
    }

    fn keep(&mut self, mut job: Job, wait: Wait, now: Instant) -> Option<Job> {
        job.awaited_origin = Some(wait.origin.clone());
        let empty = || Queue { jobs: BTreeMap::new(), until: now, stalled_since: None, running_alone: None };
        let queue = self.by_origin.entry(wait.origin).or_insert_with(empty);
        queue.until = queue.until.max(now + wait.time);
        queue.stalled_since.get_or_insert(now);
        queue.jobs.insert(job.index, job);
        None
    }

    /// An origin that used up the wait is remembered, so that the rest of its URLs do not wait again.
    fn forget_if_unused(&mut self, origin: &str, now: Instant) {
        let is_unused = |queue: &Queue| {
            queue.jobs.is_empty() && queue.running_alone.is_none() && !queue.has_stalled_for(self.max_wait, now)
        };
        if self.by_origin.get(origin).is_some_and(is_unused) {
            self.by_origin.remove(origin);
        }
    }
}
