//! An MCP client on a child's stdio.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

use super::{PATIENCE, inspector};

pub struct Mcp {
    pub child: Child,
    lines: Receiver<String>,
    /// The tools as listed after the handshake.
    pub tools: Vec<Value>,
}

impl Mcp {
    /// A server to which nothing has been said.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, tools: Vec::new() }
    }

    /// A server after the handshake of 2025-11-25.
    pub fn connect(command: &mut Command) -> Self {
        let mut mcp = Self::spawn(command);
        let client = json!({"name": "test", "version": "1"});
        mcp.request("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}));
        mcp.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        mcp.tools = mcp.request("tools/list", json!({}))["result"]["tools"].as_array().unwrap().clone();
        mcp
    }

    /// The inspector, with `--allow-local`.
    pub fn start(flags: &[&str]) -> Self {
        Self::connect(inspector(flags).arg("--allow-local"))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, message: Value) {
        self.write(format!("{message}\n"));
    }

    /// `None` once the server has closed its stdout.
    pub fn line(&mut self) -> Option<String> {
        self.lines.recv_timeout(PATIENCE).inspect_err(|error| assert_ne!(*error, mpsc::RecvTimeoutError::Timeout)).ok()
    }

    pub fn first_line_of_stderr(&mut self) -> String {
        let (stderr, (sender, line)) = (self.child.stderr.take().unwrap(), mpsc::channel());
        thread::spawn(move || sender.send(BufReader::new(stderr).lines().next()));
        line.recv_timeout(PATIENCE).unwrap().unwrap().unwrap()
    }

    pub fn receive(&mut self) -> Value {
        serde_json::from_str(&self.line().expect("the server has ended")).unwrap()
    }

    /// Sends a request, and gives the next message.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": "only", "method": method, "params": params}));
        let reply = self.receive();
        assert_eq!(reply["id"], "only", "{reply}");
        reply
    }

    /// The report, which must satisfy the tool's output schema; or the text of an `isError` result.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, String> {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let report = Self::report_in(&reply)?;
        let listed = self.tools.iter().find(|listed| listed["name"] == tool).unwrap();
        check_schema(&listed["outputSchema"], &reply["result"]["structuredContent"]);
        Ok(report)
    }

    pub fn report_in(reply: &Value) -> Result<Value, String> {
        let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}"));
        if reply["result"]["isError"] == true { Err(text.to_owned()) } else { Ok(serde_json::from_str(text).unwrap()) }
    }

    pub fn try_fetch(&mut self, url: &str) -> Result<Value, String> {
        self.call("asp_guarded_fetch", json!({ "url": url }))
    }

    #[track_caller]
    pub fn fetch(&mut self, url: &str) -> Value {
        self.try_fetch(url).unwrap()
    }

    /// Starts a fetch, without waiting for its reply.
    pub fn begin_fetch(&mut self, id: usize, url: &str) {
        let params = json!({"name": "asp_guarded_fetch", "arguments": {"url": url}});
        self.send(json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}));
    }
}

impl Drop for Mcp {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The keywords that our output schemas use: `type`, `enum`, `required` and `properties`.
fn check_schema(schema: &Value, value: &Value) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let allows = |allowed: &Value, own: &Value| {
        allowed.is_null() || allowed == own || allowed.as_array().is_some_and(|list| list.contains(own))
    };
    assert!(allows(&schema["type"], &kind.into()) && allows(&schema["enum"], value), "{value} breaks {schema}");
    for name in schema["required"].as_array().into_iter().flatten() {
        assert!(value.get(name.as_str().unwrap()).is_some(), "{name} is missing from {value}");
    }
    for (name, member) in value.as_object().into_iter().flatten() {
        if let Some(schema) = schema["properties"].get(name) {
            check_schema(schema, member);
        }
    }
}
