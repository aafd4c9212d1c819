//! JSON-RPC and MCP for any set of tools, in five revisions, on stdio and over Streamable HTTP.
//!
//! ```text
//! stdio ──────┐                   ┌─ ping, lists, errors, `Handler::at_once` ─────────┐
//!             ├→ rpc → dispatch ──┤                                                   ├→ the client's `Sink`
//! streamable ─┘                   └─ tool calls → pool → `Handler::call` → `Ledger` ──┘
//! ```
//!
//! The thread that reads a message answers it, unless a tool has to wait for something. So pings and lists overtake
//! calls, and a server that has made no call has no workers.
//!
//! Nothing grows with the number of calls: when the pool's queue is full the reader waits, and so in turn does the client.
//!
//! Up to 2025-11-25 a client agrees on a revision with `initialize`. From 2026-07-28 each request names its own. One
//! process serves both kinds at once; `revision` says which a request is, and `results` how its answer differs.

mod arguments;
mod dispatch;
mod headers;
mod output;
mod pool;
mod replies;
mod results;
mod revision;
mod rpc;
mod stdio;
mod streamable;
#[cfg(test)]
mod tests;
mod tool;

use std::io::{self, Write};

#[allow(unused_imports)]
pub use arguments::{ArgumentError, Arguments};
pub use output::{Output, ToolError};
#[cfg(any(test, feature = "internal"))]
pub use rpc::{Incoming, Message, Reply, parse};
pub use stdio::serve_stdio;
pub use streamable::serve_http;
pub use tool::{Annotations, Handler, Instruction, Kind, Param, Server, Tool};

/// Writes a line on stderr in one piece. Unlike `eprintln!`, it does not panic when the client has closed stderr.
fn log(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
