//! The module as a whole, with toy tools that do what no real one can be made to: panic, or wait to be let go.

mod calls;
mod lines;

use std::io::{self, BufRead, BufReader, Cursor, PipeWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Annotations, Arguments, Handler, Instruction, Kind, Output, Param, Server, Tool, ToolError, stdio};
use crate::util::budget::Reservation;
use crate::util::cancel::Cancel;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

const INSTRUCTIONS: &[Instruction] = &[
    Instruction { tools: &["absent", "echo"], text: "Echo." },
    Instruction { tools: &["absent"], text: "Never." },
    Instruction { tools: &[], text: "Always." },
];

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Holds calls of the tool `wait` until it is opened, and counts them.
#[derive(Default)]
struct Gate {
    is_open: AtomicBool,
    entered: AtomicUsize,
    cancelled: AtomicUsize,
}

impl Gate {
    fn open(&self) {
        self.is_open.store(true, SeqCst);
    }

    #[track_caller]
    fn expect(&self, entered: usize, cancelled: usize) {
        eventually(|| (self.entered.load(SeqCst), self.cancelled.load(SeqCst)) == (entered, cancelled));
    }
}

impl Handler for Arc<Gate> {
    fn call(&self, _: &Arguments, cancel: &Cancel, _: &mut Reservation) -> Result<Output, ToolError> {
        self.entered.fetch_add(1, SeqCst);
        eventually(|| self.is_open.load(SeqCst) || cancel.is_cancelled());
        self.cancelled.fetch_add(cancel.is_cancelled().into(), SeqCst);
        Ok(json!({"waited": true}).into())
    }

    fn host(&self, arguments: &Arguments) -> Option<String> {
        arguments.text("host").unwrap().map(str::to_owned)
    }

    fn at_once(&self, arguments: &Arguments) -> Option<Output> {
        arguments.flag("held").unwrap().map(|_| json!({"waited": false}).into())
    }
}

fn toy_server(gate: &Arc<Gate>) -> Server {
    let tool = |name, params, handler| Tool {
        name,
        title: "Toy",
        description: "A toy.".to_owned(),
        params,
        output_schema: Some(json!({"type": "object"}).to_string()),
        annotations: Annotations { read_only: true, idempotent: false, open_world: true },
        handler,
    };
    let param = |name, kind, required| Param { name, kind, required, description: "It.".to_owned() };
    let params = vec![param("it", Kind::Text, true), param("n", Kind::Count, false), param("f", Kind::Flag, false)];
    let echo = |arguments: &Arguments, _: &Cancel| {
        let text = arguments.text_or_json("it").ok_or("No `it`.")?;
        Ok(serde_json::from_str(&text).unwrap_or_else(|_| Value::from(text)))
    };
    let give = |arguments: &Arguments, _: &Cancel| {
        let text = "x".repeat(arguments.count("n")?.unwrap_or(1));
        let image = Output::Image { text: text.clone(), media_type: "image/png".to_owned(), bytes: b"PNG!".to_vec() };
        Ok(if arguments.flag("f")? == Some(true) { image } else { Output::Text(text) })
    };
    let give_params = vec![param("n", Kind::Count, false), param("f", Kind::Flag, false)];
    let tools = vec![
        tool("echo", params, Box::new(echo) as Box<dyn Handler>),
        tool(
            "wait",
            vec![param("held", Kind::Flag, false), param("host", Kind::Text, false)],
            Box::new(Arc::clone(gate)),
        ),
        tool(
            "panic",
            Vec::new(),
            Box::new(|_: &Arguments, _: &Cancel| -> Result<Output, ToolError> { panic!("on purpose") }),
        ),
        Tool { output_schema: None, ..tool("give", give_params, Box::new(give)) },
    ];
    Server { name: "toy", instructions: INSTRUCTIONS, tools, structured: true, verbose: false, time_limit: PATIENCE }
}

fn request(id: usize, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

fn call(id: usize, tool: &str, arguments: Value) -> Value {
    request(id, "tools/call", json!({"name": tool, "arguments": arguments}))
}

/// Everything that the toy server says to this input, by the time that it returns.
fn replies_to(input: Vec<u8>) -> Vec<Value> {
    let (output, server_output) = io::pipe().unwrap();
    let server = thread::spawn(|| stdio::serve(toy_server(&Arc::default()), Cursor::new(input), server_output));
    let replies = BufReader::new(output).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    server.join().unwrap().unwrap();
    replies
}

/// A conversation with the toy server.
struct Session {
    gate: Arc<Gate>,
    input: PipeWriter,
    replies: Receiver<Value>,
}

impl Session {
    fn start() -> Self {
        Self::with_time_limit(PATIENCE)
    }

    fn with_time_limit(time_limit: Duration) -> Self {
        let gate = Arc::default();
        let server = Server { time_limit, ..toy_server(&gate) };
        let (server_input, input) = io::pipe().unwrap();
        let (output, server_output) = io::pipe().unwrap();
        let (sender, replies) = mpsc::channel();
        thread::spawn(|| stdio::serve(server, server_input, server_output));
        let mut lines = BufReader::new(output).lines();
        thread::spawn(move || lines.try_for_each(|line| sender.send(serde_json::from_str(&line.unwrap()).unwrap())));
        Self { gate, input, replies }
    }

    fn send(&self, message: Value) {
        (&self.input).write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    fn ask(&self, message: Value) -> Value {
        self.send(message);
        self.replies.recv_timeout(PATIENCE).unwrap()
    }

    /// Ends the input, opens the gate, and gives the replies that are left.
    fn finish(self) -> Vec<Value> {
        drop(self.input);
        self.gate.open();
        self.replies.iter().collect()
    }
}

fn sorted_ids(replies: &[Value]) -> Vec<u64> {
    let mut ids: Vec<_> = replies.iter().map(|reply| reply["id"].as_u64().unwrap()).collect();
    ids.sort_unstable();
    ids
}
