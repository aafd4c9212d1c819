//! Walks a tree and tells the Markdown writer what it holds.

mod anchors;
mod code;
mod diagram;
mod formula;
mod images;
mod language;
mod lists;
mod mathml;
mod renderer;
mod replies;
mod table;
mod tabs;
mod tex;

pub use images::{alt_text, icon_link_label};
pub use renderer::render;
