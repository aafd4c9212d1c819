//! Fetches public URLs for an AI agent: it reads pages and PDFs as Markdown, refuses private addresses, and stops retry
//! loops outside the agent.
//!
//! ```
//! use asp_mcp_inspector::{Config, Error, Fetcher, Request, Retrieval};
//!
//! /// A tool for a model: what a page says about a question, or why there is no page.
//! fn look_up(fetcher: &Fetcher, url: &str, question: &str) -> Result<String, Error> {
//!     Ok(match fetcher.fetch(&Request::new(url)?)? {
//!         Retrieval::Page(page) if page.is_bot_challenge() => "The site refuses programs.".into(),
//!         Retrieval::Page(page) if page.status() >= 400 => format!("HTTP {}.", page.status()),
//!         Retrieval::Page(page) => page.document().find(question, 4_000).unwrap_or("No match.".into()),
//!         Retrieval::Held { origin, .. } => format!("{origin} will never give this. Stop asking."),
//!         Retrieval::CoolingDown { retry_in, .. } => format!("It keeps failing. Wait {retry_in:?}."),
//!         _ => "It was not requested.".into(),
//!     })
//! }
//!
//! # use std::io::{BufRead, BufReader, Write};
//! # let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
//! # let wiki = listener.local_addr().unwrap().to_string();
//! # std::thread::spawn(move || {
//! #     let (mut stream, _) = listener.accept().unwrap();
//! #     BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
//! #     stream.write_all(b"HTTP/1.0 200 OK\r\ncontent-type: text/html\r\n\r\n<h1>Tides</h1><p>The moon causes tides.")
//! # });
//! // One fetcher serves the whole agent, since it remembers what failed. `wiki` is an internal HOST:PORT.
//! let fetcher = Fetcher::new(Config::default().allow_private(&wiki)?);
//!
//! let answer = look_up(&fetcher, &format!("http://{wiki}/tides"), "What causes tides?")?;
//! assert!(answer.contains("The moon causes tides."));
//!
//! // No other private address is admitted.
//! assert!(matches!(look_up(&fetcher, "https://localhost:1/", "secrets"), Err(Error::Refused(_))));
//! # Ok::<(), Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | fetch a URL | [`Fetcher`], with a [`Config`] and a [`Request`], which gives a [`Retrieval`] or an [`Error`] |
//! | read bytes that you already have | [`read()`], which gives a [`Document`] |
//! | check a stored receipt of the Agent-Shelter Protocol (ASP) | [`verify_receipt`] |
//! | embed one of the two programs | [`run_inspector`], [`run_agentkind`] |
//!
//! What is public here keeps working in every later release, as do the programs' tools, reports, flags and exit codes.
//!
//! # Architecture
//!
//! `cargo doc --document-private-items` shows these modules. An engine returns types, faces put them into words, and
//! plain codecs lie beneath both. Imports point one way:
//!
//! ```text
//! cli, library → tools, node → mcp, fetch → sentry, net, read → asp, document, httpd → codec, url, json, crypto, util
//! ```
//!
//! | Module | Its one job |
//! |---|---|
//! | `cli` | flags, help and printing |
//! | `library` | the public methods and results |
//! | `tools` | the tools of both programs: arguments, wording, reports and their schemas |
//! | `node` | a small ASP host, for the demo and for testing agents |
//! | `mcp` | JSON-RPC and MCP, for any set of tools |
//! | `fetch` | one request through the sentry, the cache, robots.txt, the redirects and a redemption |
//! | `sentry` | may this URL be asked for now? It does no I/O |
//! | `net` | one request, to an address that the guard has checked |
//! | `read` | bytes to a [`Document`], with a reader for each format |
//! | `document` | text with its sections; the Markdown writer; windows, outlines and search |
//! | `asp` | signal, ticket, manifest and receipt |
//! | `httpd` | the loopback server behind `serve --http` and `node` |
//!
//! Types carry the promises:
//!
//! | Type | Promise |
//! |---|---|
//! | `net::policy::Checked` | only the policy makes one, and a connection to a host needs one, or with `--proxy-resolves` a `CheckedName` |
//! | `net::Client` | it can send nothing but GET; only `net::Redeemer` can POST: a ticket, or for `audit` an empty object |
//! | `net::secret::Secret` | it cannot be printed |
//! | `asp::Ticket` | it is bound to the origin that issued it, and each value is sent once |
//! | [`VerifiedReceipt`] | only the verifier makes one, and `terminal-verified` needs one |
//! | `sentry::Permit` | a call's turn at a resource, given back on drop |
//! | `util::budget::Reservation` | a part of the process's memory, given back on drop |
//!
//! All is synchronous: a thread for each call under way. Those threads, and the kept connections, end once the server rests.

#![cfg_attr(not(feature = "internal"), deny(missing_docs, unnameable_types))]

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
mod library;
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

pub use asp::{ReceiptError, VerifiedReceipt, verify_receipt};
pub use document::{Document, Section};
pub use fetch::{Config, Fetcher, Page, Request};
pub use library::{Error, Retrieval, read};

/// Runs `asp-mcp-inspector` with this process's arguments, environment and standard streams.
pub fn run_inspector() -> ExitCode {
    cli::inspector::main()
}

/// Runs `agentkind-mcp` with this process's arguments, environment and standard streams.
pub fn run_agentkind() -> ExitCode {
    cli::agentkind::main()
}
