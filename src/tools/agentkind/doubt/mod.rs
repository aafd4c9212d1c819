//! The ways in which a registry says, or may be saying, that something is not official.
//!
//! Registries have no schema, so this fails closed by kind. A flag that is true, a status, a pointer to something else
//! and another place that has the address must each be known to be harmless, at any depth. What only describes is
//! harmless. `fixtures/agentkind/README.md` gives the rules as a registry's author needs them.

mod judge;
mod member;
mod mentions;
mod name;
mod reason;
mod shape;
mod vocabulary;
mod walk;

pub use judge::{Judge, Scope};
pub use mentions::Search;
pub use reason::{Certainty, Doubt};
pub use walk::doubt_in;
