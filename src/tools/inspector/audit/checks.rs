//! The list of checks made, and how a check says that it did not pass.

use serde_json::{Value, json};

use crate::asp::Level;
use crate::net;
use crate::tools::inspector::report::{clip, sentence};

/// Each holds the reason, as a clause.
#[derive(Clone, Debug)]
pub enum Fault {
    Failed(String),
    Skipped(String),
}

/// A check that passes may give what later checks need.
pub type Outcome<T = ()> = Result<T, Fault>;

impl From<net::Error> for Fault {
    fn from(error: net::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

pub fn require(holds: bool, otherwise: impl Into<String>) -> Outcome {
    if holds { Ok(()) } else { Err(Fault::Failed(otherwise.into())) }
}

pub fn skip<T>(reason: &str) -> Outcome<T> {
    Err(Fault::Skipped(reason.to_owned()))
}

/// Runs `check` on what an earlier check gave.
pub fn given<'a, T, U>(earlier: &'a Outcome<T>, check: impl FnOnce(&'a T) -> Outcome<U>) -> Outcome<U> {
    earlier.as_ref().map_err(Fault::clone).and_then(check)
}

struct Check {
    level: Level,
    id: &'static str,
    /// What a pass shows.
    claim: &'static str,
    fault: Option<Fault>,
}

#[derive(Default)]
pub struct Checks(Vec<Check>);

impl Checks {
    pub fn add(&mut self, level: Level, id: &'static str, claim: &'static str, outcome: Outcome) {
        self.0.push(Check { level, id, claim, fault: outcome.err() });
    }

    /// Adds a check that others build on. If it failed they are skipped, so that one fault is one failure.
    pub fn add_prerequisite<T>(
        &mut self,
        level: Level,
        id: &'static str,
        claim: &'static str,
        outcome: Outcome<T>,
    ) -> Outcome<T> {
        self.add(level, id, claim, given(&outcome, |_| Ok(())));
        outcome.map_err(|fault| match fault {
            Fault::Failed(_) => Fault::Skipped(format!("not checked, since {id} failed")),
            skipped => skipped,
        })
    }

    pub fn failures(&self) -> impl Iterator<Item = (Level, &'static str)> {
        let failed = self.0.iter().filter(|check| matches!(check.fault, Some(Fault::Failed(_))));
        failed.map(|check| (check.level, check.id))
    }

    pub fn to_json(&self) -> Value {
        let shown = self.0.iter().map(|check| {
            let (result, detail) = match &check.fault {
                None => ("pass", check.claim),
                Some(Fault::Failed(reason)) => ("fail", reason.as_str()),
                Some(Fault::Skipped(reason)) => ("skip", reason.as_str()),
            };
            json!({ "id": check.id, "level": check.level.short_name(), "result": result, "detail": sentence(clip(detail)) })
        });
        shown.collect()
    }
}
