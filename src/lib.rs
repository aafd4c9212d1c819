//! A fetch tool for AI agents, and a registry checker, both served over MCP.
//!
//! The stable interface is that of the two programs: their tools, reports, flags and exit codes. The library offers their
//! entry points, so that another binary can embed them. `cargo doc --document-private-items` shows the rest.
//!
//! # Architecture
//!
//! Imports point one way. Only `net` and `http` open sockets; `sentry`, `asp`, `page` and the last group do no I/O of
//! their own.
//!
//! ```text
//! bin → cli → inspector, agentkind, node → mcp, sentry, net → asp, page → http → url, json, crypto, gzip, small helpers
//! ```
//!
//! | Module | Its one job |
//! |---|---|
//! | `cli` | flags, help and printing |
//! | `inspector` | the tools of `asp-mcp-inspector`, and their reports |
//! | `agentkind` | the tools of `agentkind-mcp` |
//! | `node` | a small ASP node, for the demo and for testing agents |
//! | `mcp` | JSON-RPC and MCP, for any set of tools |
//! | `sentry` | may this URL be asked for now? |
//! | `net` | guarded requests |
//! | `asp` | the protocol's documents |
//! | `page` | bytes to Markdown |
//! | `http` | the loopback server behind `serve --http` and `node` |
//!
//! Types carry the promises:
//!
//! | Type | Promise |
//! |---|---|
//! | `net::policy::Checked` | only the policy makes one, and a connection to a host needs one, or with `--proxy-resolves` a `CheckedName` |
//! | `net::Client` | it can send nothing but GET; only `net::Redeemer` can POST: a ticket, or for `audit` an empty object |
//! | `asp::Ticket` | it is bound to the origin that issued it, and each value is sent once |
//! | `asp::VerifiedReceipt` | only the verifier makes one, and `terminal-verified` needs one |
//! | `sentry::Permit` | a call's turn at a resource, given back on drop |
//!
//! All is synchronous: a thread for each call under way. Those threads, and the kept connections, end once the server rests.

#![cfg_attr(not(feature = "internal"), deny(missing_docs))]

mod asp;
mod cli;
mod codec;
mod crypto;
mod document;
mod fetch;
mod httpd;
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal;
mod json;
mod mcp;
mod net;
mod node;
mod read;
mod sentry;
#[cfg(any(test, feature = "internal"))]
mod testing;
mod tools;
mod url;
mod util;

use std::process::ExitCode;

/// Runs `asp-mcp-inspector` with this process's arguments, environment and standard streams.
pub fn run_inspector() -> ExitCode {
    cli::inspector::main()
}

/// Runs `agentkind-mcp` with this process's arguments, environment and standard streams.
pub fn run_agentkind() -> ExitCode {
    cli::agentkind::main()
}
