//! The documents of the Agent-Shelter Protocol 0.6.2, as types. No I/O.
//!
//! A host that will never give a resource sends a *signal*. The signal may carry a *ticket*, which is redeemed once for a
//! *receipt*. The host's *manifest* publishes the key that signs its receipts.
//!
//! ```text
//! answer ── Signal::detect ──▶ Signal ──▶ Ticket ── redemption ──▶ Receipt ─┐
//! Manifest ──▶ ReceiptKey ── check_signature ◀──────────────────────────────┘
//!                                   └─▶ SignedFields ── into_terminal ──▶ VerifiedReceipt
//! ```
//!
//! [`verify_receipt`] takes those steps for a receipt that was saved.
//!
//! The structs borrow a host's JSON text, and build no value of it.

mod error;
mod key;
mod level;
mod manifest;
mod protocol;
mod receipt;
pub mod saved;
mod signal;
mod ticket;
mod trusted_key;
mod verify;

pub use error::Unverified;
pub use key::{ReceiptKey, signed_fields};
pub use level::Level;
pub use manifest::{IngressRoute, Manifest, PublishedKey};
pub use protocol::*;
pub use receipt::{Receipt, VerifiedReceipt};
pub use signal::{Answer, ProblemDetails, Signal, is_terminal_state, url_in_resolution_header};
pub use ticket::{Ticket, ticket_id};
pub use trusted_key::TrustedKey;
pub use verify::{ReceiptError, verify_receipt};
