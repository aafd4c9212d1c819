//! A small ASP node of level 2, on loopback, for the demo and for testing agents. It keeps no record.
//!
//! ```text
//! /v1/reader, /v1/relay, /base64/…, a repeat on /headers ─▶ ingress ─▶ tickets.issue ─▶ the signal
//! /api/v1/agent-shelter/resolve ─▶ redemption ─▶ tickets.redeem ─▶ a signed receipt, or a problem
//! ```

mod ingress;
mod manifest;
mod message;
mod problem;
mod redemption;
mod routes;
mod scrub;
mod state;
mod tickets;

pub use state::{DEFAULT_TICKET_LIFETIME, Node};
