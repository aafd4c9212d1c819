//! From the glyphs of a page to its paragraphs, listings and tables, in reading order.
//!
//! ```text
//! glyphs → fragments → ruled tables → regions (the columns of text) → lines of cells → blocks
//! ```
//!
//! A *fragment* is a run of glyphs that were drawn one after the other, on one baseline and with no wide gap. A *cell* is
//! the text between two wide gaps of a line. Distances are in ems, the size of the type, unless a comment says points.
//! Places decide, and the order of drawing settles what they leave open: most producers draw in the order of reading.

mod bidi;
mod block;
mod blocks;
mod cell;
mod fragment;
mod grid;
mod line;
mod markers;
mod page;
mod paragraphs;
mod regions;
mod rules;
mod script;
mod table;
mod text;

pub use block::{Block, Body, Paragraph, Table};
pub use page::{LinkArea, lay_out};
pub use text::{LINE_END_HYPHEN, Text};
