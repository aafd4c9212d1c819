//! JSON-RPC and MCP for any set of tools, in five revisions, on stdio and over Streamable HTTP.
//!
//! ```text
//! stdio ──────┐                   ┌─ ping, lists, errors ──────────────────────┐
//!             ├→ rpc → dispatch ──┤          ┌─ `Handler::at_once` ────────────┼→ the client's `Sink`
//! streamable ─┘                   └─ calls ──┴─ pool → `Handler::call` ────────┘
//! ```
//!
//! A message is answered before the next is read, unless a tool has to wait for something. Such a call goes to the
//! [`pool`], and the reading goes on. So pings and lists overtake calls, and a server that has made no call has no workers.
//!
//! Nothing grows with the number of calls. When the pool's queue is full the reader waits, and so in turn does the client.
//! Large replies count against [`crate::util::budget::WORK`] until they are sent. `batch` and `log` have caps of their own.
//!
//! Up to 2025-11-25 a client agrees on a revision with `initialize`. From 2026-07-28 each request names its own. One
//! process serves both kinds at once; `revision` says which a request is, and `results` how its answer differs.

mod arguments;
mod batch;
mod calls;
mod dispatch;
mod headers;
mod log;
mod memory;
mod output;
mod pending;
mod pool;
mod reply;
mod results;
mod revision;
mod rpc;
mod stdio;
mod streamable;
#[cfg(test)]
mod tests;
mod tool;

pub use arguments::Arguments;
pub use memory::reserve_reply;
pub use output::{Output, ToolError};
pub use stdio::serve_stdio;
pub use streamable::serve_http;
pub use tool::{Annotations, Handler, Instruction, Kind, Param, Server, Tool};
#[cfg(any(test, feature = "internal"))]
pub use {
    reply::Reply,
    rpc::{Incoming, Message, parse},
};
