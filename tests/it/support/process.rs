//! Running an executable to its end.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

use super::under_test;

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// With an empty environment, as a sandbox would start it.
pub fn command(executable: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(under_test(executable));
    command.args(arguments).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn inspector(arguments: &[&str]) -> Command {
    command(env!("CARGO_BIN_EXE_asp-mcp-inspector"), arguments)
}

pub fn run(arguments: &[&str]) -> Run {
    Run::of(&mut inspector(arguments), "")
}

/// `fetch` with `--allow-local`.
pub fn fetch(url: &str, flags: &[&str]) -> Run {
    run(&[&["--allow-local", "fetch", url], flags].concat())
}

impl Run {
    pub fn of(command: &mut Command, input: impl Into<Vec<u8>>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The report of a run that succeeded quietly.
    #[track_caller]
    pub fn report(&self) -> Value {
        self.report_with_exit(0)
    }

    #[track_caller]
    pub fn report_with_exit(&self, code: i32) -> Value {
        assert_eq!((self.code, self.stderr.as_str()), (code, ""), "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The message of a run that failed, with nothing on stdout.
    #[track_caller]
    pub fn error(&self) -> &str {
        self.error_with_exit(1)
    }

    #[track_caller]
    pub fn error_with_exit(&self, code: i32) -> &str {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{self:?}");
        let (program, message) = self.stderr.split_once(": ").unwrap();
        assert!(matches!(program, "asp-mcp-inspector" | "agentkind-mcp"), "{self:?}");
        message
    }
}
