//! Content streams (clauses 8 and 9): runs a page's operators, and notes which glyphs and rules they draw where.

mod cursor;
mod drawing;
mod interpreter;
mod marked;
mod paths;
mod streams;
mod text;

pub use drawing::{Drawing, Glyph};
pub use interpreter::{Interpreter, Shared};
