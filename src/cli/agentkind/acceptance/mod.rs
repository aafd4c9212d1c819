//! `acceptance`: the real server, driven over stdio as a client would drive it.
//!
//! `checks` judges any [`checks::Rig`]. The real one is three children of this executable: one on the configured
//! registry, and two on a `decoy` registry on loopback, where requests can be watched and made to fail.

mod checks;
mod child;
mod decoy;

use std::ffi::OsString;
use std::time::Duration;

use serde_json::Value;

use super::exit_after;
use crate::cli::parse::Invocation;
use crate::cli::{Exit, Outcome, network, output};
use checks::{Rig, Seen, Target};
use child::Child;
use decoy::Decoy;

/// Two documents, each behind as many redirects as are followed.
const MOST_REQUESTS_OF_A_CALL: u32 = 12;
const TIME_TO_START: Duration = Duration::from_secs(30);

pub fn run(invocation: &Invocation) -> Outcome {
    // Here a bad flag is a usage error. In a child it would be nine failures.
    super::build(invocation)?;
    let patience = network::settings(invocation)?.timeout * MOST_REQUESTS_OF_A_CALL + TIME_TO_START;
    let decoy = Decoy::start()?;
    let mut children = Children {
        configured: Child::start(shared_flags(invocation), patience),
        stalled: Child::start(decoy.flags_to_stall(), patience),
        watched: Child::start(decoy.flags_to_watch(), patience),
        decoy,
    };
    let results = checks::run(&mut children);
    let mut lines = String::new();
    for (name, result) in &results {
        lines += &format!("{name}={}\n", if result.is_ok() { "PASS" } else { "FAIL" });
        if let Err(reason) = result {
            output::warn(invocation.program.name, &format!("{name}: {reason}"));
        }
    }
    let has_passed = results.iter().all(|(_, result)| result.is_ok());
    exit_after(output::print(&lines), if has_passed { Exit::Success } else { Exit::Failed })
}

/// The registry and network flags as they were given. The child inherits the variables.
fn shared_flags(invocation: &Invocation) -> Vec<OsString> {
    let mut arguments = Vec::new();
    for &flag in invocation.program.shared.iter().flat_map(|group| group.flags) {
        for value in invocation.values(flag) {
            arguments.push(format!("--{}", flag.name).into());
            arguments.extend(flag.value.map(|_| value.to_owned()));
        }
    }
    arguments
}

/// A child that could not start fails the checks that need it.
struct Children {
    configured: Result<Child, String>,
    stalled: Result<Child, String>,
    watched: Result<Child, String>,
    decoy: Decoy,
}

impl Rig for Children {
    fn request(&mut self, target: Target, method: &str, params: Value) -> Result<Value, String> {
        let child = match target {
            Target::Configured => &mut self.configured,
            Target::Stalled => &mut self.stalled,
            Target::Watched => &mut self.watched,
        };
        child.as_mut().map_err(|cause| cause.clone())?.request(method, params)
    }

    fn take_seen(&mut self) -> Vec<Seen> {
        self.decoy.take_seen()
    }
}
