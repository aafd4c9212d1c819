//! The `acceptance` command: its flags and its nine lines.

use std::ffi::OsString;

use super::setup::build;
use crate::cli::exit::{CommandResult, Exit, exit_after};
use crate::cli::table::Invocation;
use crate::cli::{network, output};
use crate::tools::agentkind::acceptance;

pub fn run(invocation: &Invocation) -> CommandResult {
    // Here a bad flag is a usage error. In a child it would be nine failures.
    build(invocation)?;
    let results = acceptance::run(shared_flags(invocation), network::settings(invocation)?.timeout)?;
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
