//! How a command ends.

use std::io;

use crate::fetch;
use crate::tools::advice;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// Something failed, and the output says what.
    Failed = 1,
    /// A check ran, and its answer is no.
    No = 3,
}

impl Exit {
    pub fn unless_no(is_yes: bool) -> Self {
        if is_yes { Self::Success } else { Self::No }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The arguments are wrong. The text is ready to print.
    Usage(String),
    /// The work failed. The text is ready to print.
    Error(String),
    /// Whoever reads stdout has closed it, as `head` does.
    ClosedPipe,
}

impl From<fetch::Error> for Failure {
    fn from(error: fetch::Error) -> Self {
        Self::Error(advice::fetch_error(error))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::Error(error.to_string()) }
    }
}

pub type CommandResult = Result<Exit, Failure>;

/// A closed pipe ends a command quietly, but must not turn its "no" into success.
pub fn exit_after(printed: CommandResult, exit: Exit) -> CommandResult {
    match printed {
        Ok(_) | Err(Failure::ClosedPipe) => Ok(exit),
        failure => failure,
    }
}
