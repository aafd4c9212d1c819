//! HTML to Markdown.
//!
//! ```text
//! text → dom → layout → select (the main content) → markdown
//! ```

pub mod dom;
pub mod embedded;
pub mod layout;
pub mod markdown;
pub mod metadata;
mod page;
pub mod select;
pub mod signposts;

pub use page::read_html;
