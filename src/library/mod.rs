//! The face that Rust programs use. Every public method of the crate is promised for good, so they are kept few.
//!
//! It adds builders and readers to the engine's own types, whose fields stay private.

mod config;
mod document;
mod error;
mod request;
mod retrieval;

pub use document::read;
pub use error::Error;
pub use retrieval::Retrieval;
