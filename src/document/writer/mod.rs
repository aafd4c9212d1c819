//! The Markdown writer that every reader drives. It escapes text, and records sections as it writes.
//!
//! A reader says what it meets, in order: a heading starts, here is text, a paragraph ends. Markup and white space are
//! held back until a word follows, so an empty heading, link or list item leaves no trace.
//!
//! [`Writer`] has its methods in three files: `state` (gaps and lines), `blocks` (headings, code, tables and
//! sections) and `words` (text, links and images).

mod blocks;
mod escape;
mod lines;
mod markdown;
mod marks;
mod sections;
mod spacing;
mod state;
#[cfg(test)]
mod tests;
mod words;

pub use lines::Container;
pub use markdown::Markdown;
pub use marks::{Mark, SpanId};
pub use sections::SectionId;
pub use state::{Gap, Writer};
