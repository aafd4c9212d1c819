//! Walks a tree and tells the Markdown writer what it holds.

mod anchors;
mod code;
mod formula;
mod images;
mod renderer;
mod table;

pub use images::alt_text;
pub use renderer::render;
