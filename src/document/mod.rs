//! The text that a reader made of a body, with its sections and metadata, and the part of it that a caller wants.
//!
//! ```text
//! selection → part (which stretch) → a window, the passages that answer a query, or an outline → excerpt
//! ```

pub mod blocks;
#[expect(clippy::module_inception, reason = "the folder holds the type and all that works on it")]
mod document;
mod excerpt;
mod find;
mod fold;
mod identifier;
pub mod json;
mod nearest;
mod note;
mod offsets;
mod outline;
mod paging;
mod part;
mod section;
mod select;
mod selection;
#[cfg(test)]
mod tests;
pub mod visible;
pub mod writer;

pub use document::{Document, Format, Metadata};
pub use excerpt::{Excerpt, ExcerptKind, Fact};
pub use note::{Note, PageFault};
pub use offsets::shortened;
pub use section::{Section, SectionKind};
pub use select::select;
pub use selection::{FIND_CHARS, Paging, Selection};
