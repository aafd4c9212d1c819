//! The text that a reader made of a body.

pub mod visible;
