//! Views of JSON that walk its text and build no values. Text that is cut or invalid gives what it can.

pub mod pointer;
mod shape;
mod text;
pub mod walk;

pub use shape::shape;
pub use text::{compact, is_valid, is_valid_or_cut, unescaped};
