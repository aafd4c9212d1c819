//! A small HTTP/1.1 server for loopback, with a thread for each connection.
//!
//! ```text
//! listen: accept ─→ connection: wait ─→ parse: head ─→ parse: body ─→ handler ─→ response
//!                                ↑            └──── a `Refusal` ────→ answer, close   │
//!                                └────────────────── keep-alive ──────────────────────┘
//! ```
//!
//! Only `listen` and `connection` touch sockets. `parse` reads from any buffer, and every size that a client chooses has
//! a cap there; every wait has a deadline in `connection`.

mod connection;
mod deadline;
mod listen;
mod parse;
mod request;
mod response;
#[cfg(test)]
mod tests;

pub use deadline::is_timeout;
pub use listen::Listener;
pub use parse::is_token;
#[cfg(any(test, feature = "internal"))]
pub use parse::request as parse_request;
pub use request::Request;
pub use response::{Refusal, Response};
