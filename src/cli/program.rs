//! Runs a program: parses its arguments, calls the command, and gives the exit code.

use std::process::ExitCode;

use super::exit::Failure;
use super::parse::{self, Parsed};
use super::table::Program;
use super::{help, output};

const USAGE_EXIT_CODE: u8 = 2;

pub fn run(program: &'static Program) -> ExitCode {
    let result = parse::parse(program, lexopt::Parser::from_env()).and_then(|parsed| match parsed {
        Parsed::Run(invocation) => (invocation.command.run)(&invocation),
        Parsed::Help(None) => output::print(&help::overview(program)),
        Parsed::Help(Some(command)) => output::print(&help::for_command(program, command)),
        Parsed::Version => output::print(&format!("{} {}\n", program.name, env!("CARGO_PKG_VERSION"))),
    });
    match result {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Error(message)) => {
            output::warn(program.name, &message);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            output::warn(program.name, &format!("{message}\nSee `{} --help` for usage.", program.name));
            ExitCode::from(USAGE_EXIT_CODE)
        }
    }
}
