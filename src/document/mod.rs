//! The text that a reader made of a body, with its sections and metadata. Nothing here knows a source format.

#[expect(clippy::module_inception, reason = "the folder holds the type and all that works on it")]
mod document;
mod note;
mod section;
pub mod visible;
pub mod window;
pub mod writer;

pub use document::{Document, Format, Metadata};
pub use note::Note;
pub use section::{Section, SectionKind};
