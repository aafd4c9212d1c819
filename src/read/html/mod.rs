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
pub mod select;
pub mod signposts;
