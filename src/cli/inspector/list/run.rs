//! The flags of a list, and its start.

use std::io::{self, BufReader};
use std::time::Duration;

use super::attempt::Worker;
use super::job::Entry;
use super::lines;
use super::pool::{Entries, Pool};
use super::schedule::Schedule;
use crate::cli::exit::{CommandResult, Failure};
use crate::cli::table::{Flag, Group, Invocation};
use crate::util::blocking::Blocking;

const DEFAULT_JOBS: usize = 8;
const MAX_JOBS: usize = 256;
const DEFAULT_MAX_WAIT: Duration = Duration::from_secs(60);
const LONGEST_MAX_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
/// The operand that stands for the lines of stdin.
pub const STDIN: &str = "-";

const JOBS: Flag = Flag::with("jobs", "N", "How many URLs at once (default: 8)");
const MAX_WAIT: Flag =
    Flag::with("max-wait", "SECONDS", "How long to wait for a host that sends Retry-After (default: 60)");
pub const FLAGS: Group = Group { title: "List options", flags: &[JOBS, MAX_WAIT] };

pub struct Limits {
    jobs: usize,
    max_wait: Duration,
}

impl Limits {
    pub fn of(invocation: &Invocation) -> Result<Self, Failure> {
        let seconds = |text: &str| {
            let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.filter(|&time| time <= LONGEST_MAX_WAIT)
                .ok_or(format!("give seconds from 0 to {}", LONGEST_MAX_WAIT.as_secs()))
        };
        Ok(Self {
            jobs: invocation.number(JOBS, 1..=MAX_JOBS)?.unwrap_or(DEFAULT_JOBS),
            max_wait: invocation.one(MAX_WAIT, seconds)?.unwrap_or(DEFAULT_MAX_WAIT),
        })
    }
}

pub fn run(worker: Worker, operands: Vec<String>, limits: &Limits) -> CommandResult {
    let reads_stdin = operands.iter().any(|operand| operand == STDIN);
    let jobs = if reads_stdin { limits.jobs } else { limits.jobs.min(operands.len()) };
    let entries = Box::new(operands.into_iter().flat_map(entries_of));
    Pool::new(worker, entries, Schedule::new(jobs, limits.max_wait)).run(jobs)
}

fn entries_of(operand: String) -> Entries {
    if operand == STDIN {
        Box::new(lines::entries(BufReader::new(Blocking(io::stdin()))))
    } else {
        Box::new(std::iter::once(Ok(Entry { text: operand, error: None })))
    }
}
