//! The documents of the Agent-Shelter Protocol 0.6.2, as types. No I/O.
//!
//! ```text
//! answer ── Signal::detect ──▶ Signal + Ticket ── redemption ──▶ receipt ─┐
//! manifest ── ReceiptKey::from_manifest ──▶ ReceiptKey ── verify ◀────────┘ ──▶ VerifiedReceipt
//! ```

mod level;
mod receipt;
mod signal;
mod ticket;

pub use level::Level;
pub use receipt::{MAX_SIGNED_FIELDS, REQUIRED_FIELDS, ReceiptKey, Unverified, VerifiedReceipt, signed_fields};
pub use signal::{Answer, Signal, declares_envelope, is_terminal_state, url_in_resolution_header};
pub use ticket::{Ticket, ticket_id};

pub const MANIFEST_PATH: &str = "/.well-known/agent-shelter.json";
pub const RESOLVE_PATH: &str = "/api/v1/agent-shelter/resolve";
pub const SIGNAL_TYPE: &str = "/asp/problems/unproductive-retry";
pub const LOOP_STATE: &str = "unproductive-retry-detected";
pub const RECEIPT_STATUS: &str = "RESOLVED_TERMINAL";
/// Where a host cuts `requested_resource_context`.
pub const MAX_CONTEXT_CHARS: usize = 256;
