//! HTML to Markdown.
//!
//! ```text
//! text → dom → layout → select (the main content) → markdown
//! ```

mod byline;
mod date;
pub mod dom;
pub mod embedded;
pub mod forwarding;
pub mod layout;
mod linked_data;
pub mod markdown;
pub mod metadata;
mod offer;
mod page;
mod pager;
pub mod select;

pub use page::read_html;
