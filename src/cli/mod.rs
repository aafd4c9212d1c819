//! The command line. Each program is one [`table::Program`], from which come its parser, help, completions and manual.

pub mod agentkind;
mod completions;
mod help;
pub mod inspector;
mod manual;
mod network;
mod output;
mod parse;
mod serve;
mod suggest;
mod table;

use std::io;
use std::process::ExitCode;

use parse::Parsed;
use table::Program;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    /// Something failed, and the output says what.
    Failed = 1,
    /// A check ran, and its answer is no.
    No = 3,
}

impl Exit {
    fn unless_no(is_yes: bool) -> Self {
        if is_yes { Self::Success } else { Self::No }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
enum Failure {
    Usage(String),
    Error(String),
    /// The reader has all it wants.
    ClosedPipe,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::Error(error.to_string()) }
    }
}

type Outcome = Result<Exit, Failure>;

/// A closed pipe ends a command quietly, but must not turn its "no" into success.
fn exit_after(printed: Outcome, exit: Exit) -> Outcome {
    match printed {
        Ok(_) | Err(Failure::ClosedPipe) => Ok(exit),
        failure => failure,
    }
}

fn run(program: &'static Program) -> ExitCode {
    let outcome = parse::parse(program, lexopt::Parser::from_env()).and_then(|parsed| match parsed {
        Parsed::Run(invocation) => (invocation.command.run)(&invocation),
        Parsed::Help(None) => output::print(&help::overview(program)),
        Parsed::Help(Some(command)) => output::print(&help::for_command(program, command)),
        Parsed::Version => output::print(&format!("{} {}\n", program.name, env!("CARGO_PKG_VERSION"))),
    });
    let (message, code) = match outcome {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Error(message)) => (message, 1),
        Err(Failure::Usage(message)) => (format!("{message}\nSee `{} --help` for usage.", program.name), 2),
    };
    output::warn(program.name, &message);
    ExitCode::from(code)
}
