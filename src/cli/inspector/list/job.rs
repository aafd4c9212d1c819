//! One entry of a list, on its way from the input to the output.

use std::time::Duration;

use super::find::LineError;
use crate::cli::exit::Exit;

pub struct Entry {
    /// The URL; or the whole line, if it has an error.
    pub text: String,
    pub error: Option<LineError>,
}

pub struct Job {
    /// Its place in the list, from 0.
    pub index: usize,
    pub entry: Entry,
    /// How often a host has answered it with "ask again later".
    pub refusals: usize,
    /// The last such answer. It is printed if a pause keeps the URL from being asked for again.
    pub last_refusal: Option<Done>,
    /// The origin for which it has waited.
    pub awaited_origin: Option<String>,
}

/// What a job puts on stdout and on stderr.
#[derive(Clone)]
pub struct Done {
    /// UTF-8.
    pub output: Vec<u8>,
    pub warning: Option<String>,
    pub exit: Exit,
    /// Whether a pause kept its URL from being requested.
    pub was_skipped: bool,
}

/// A pause that a host asked for.
pub struct Wait {
    pub origin: String,
    pub time: Duration,
}

pub struct Attempt {
    /// What to print, unless the job is tried again.
    pub done: Done,
    pub wait: Option<Wait>,
}
