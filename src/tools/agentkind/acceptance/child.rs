//! An MCP client of this executable's own server.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};

use super::failure::Failure;

pub struct Child {
    process: process::Child,
    stdin: ChildStdin,
    lines: Receiver<String>,
    patience: Duration,
    last_id: u64,
}

impl Child {
    /// A server after its handshake. `patience` is how long any reply may take.
    pub fn start(flags: impl IntoIterator<Item: AsRef<OsStr>>, patience: Duration) -> Result<Self, Failure> {
        let mut child = Self::spawn(flags, patience).map_err(|error| Failure::Start(error.into()))?;
        let client = json!({"name": "acceptance", "version": env!("CARGO_PKG_VERSION")});
        child.request(
            "initialize",
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}),
        )?;
        child.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(child)
    }

    fn spawn(flags: impl IntoIterator<Item: AsRef<OsStr>>, patience: Duration) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        let mut process = command.arg("serve").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let stdin = process.stdin.take().expect("it is piped");
        let stdout = process.stdout.take().expect("it is piped");
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { process, stdin, lines, patience, last_id: 0 })
    }

    /// The `result` of the reply.
    pub fn request(&mut self, method: &'static str, params: Value) -> Result<Value, Failure> {
        self.last_id += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))?;
        let line = self.lines.recv_timeout(self.patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Failure::NoAnswerInTime(method),
            RecvTimeoutError::Disconnected => Failure::Ended(method),
        })?;
        let reply = serde_json::from_str::<Value>(&line).ok().filter(|reply| reply["id"] == self.last_id);
        let result = reply.and_then(|mut reply| reply.get_mut("result").map(Value::take));
        result.ok_or(Failure::OtherAnswer { method, line })
    }

    fn send(&mut self, message: &Value) -> Result<(), Failure> {
        let line = format!("{message}\n");
        self.stdin.write_all(line.as_bytes()).map_err(|error| Failure::Write(error.into()))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
