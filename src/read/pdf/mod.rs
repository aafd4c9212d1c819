//! The text of a PDF, as Markdown. Nothing is rendered, and no image is read. Clauses are those of ISO 32000-2.
//!
//! ```text
//! bytes → file (objects) → content, with font (glyphs and their places) → layout (blocks) → headings → markdown
//! ```
//!
//! A file steers every step, so each pays into one [`budget`], and none recurses on the file's structure.

mod annotations;
mod bookmarks;
mod budget;
mod content;
mod file;
mod font;
mod geometry;
mod headings;
mod hyphens;
mod layout;
mod markdown;
mod metadata;
mod pages;
mod picture;
mod reader;
mod tables;
#[cfg(test)]
mod tests;

pub use budget::memory_needed;
pub use reader::read;
