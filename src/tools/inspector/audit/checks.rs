//! The list of checks made, and how a check says that it did not pass.

use crate::asp::Level;
use crate::net;
use crate::tools::advice;

/// Each holds the reason, as a clause for the report.
#[derive(Clone, Debug)]
pub enum Fault {
    Failed(String),
    Skipped(String),
}

/// A check that passes may give what later checks need.
pub type Checked<T = ()> = Result<T, Fault>;

impl From<net::Error> for Fault {
    fn from(error: net::Error) -> Self {
        Self::Failed(advice::request_error(&error))
    }
}

pub fn failed(reason: impl ToString) -> Fault {
    Fault::Failed(reason.to_string())
}

pub fn require(holds: bool, otherwise: impl ToString) -> Checked {
    if holds { Ok(()) } else { Err(failed(otherwise)) }
}

pub fn skip<T>(reason: &str) -> Checked<T> {
    Err(Fault::Skipped(reason.to_owned()))
}

/// What an earlier check gave, for `?` in a later one.
pub fn given<T>(earlier: &Checked<T>) -> Checked<&T> {
    earlier.as_ref().map_err(Fault::clone)
}

pub struct Check {
    pub level: Level,
    pub id: &'static str,
    /// What a pass shows.
    pub claim: &'static str,
    pub fault: Option<Fault>,
}

#[derive(Default)]
pub struct Checks(Vec<Check>);

impl Checks {
    pub fn add(&mut self, level: Level, id: &'static str, claim: &'static str, result: Checked) {
        self.0.push(Check { level, id, claim, fault: result.err() });
    }

    /// Adds a check that others build on. If it failed they are skipped, so that one fault is one failure.
    pub fn add_prerequisite<T>(
        &mut self,
        level: Level,
        id: &'static str,
        claim: &'static str,
        result: Checked<T>,
    ) -> Checked<T> {
        self.add(level, id, claim, given(&result).map(drop));
        result.map_err(|fault| match fault {
            Fault::Failed(_) => Fault::Skipped(format!("not checked, since {id} failed")),
            skipped => skipped,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Check> {
        self.0.iter()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.iter().filter(|check| matches!(check.fault, Some(Fault::Failed(_))))
    }
}
