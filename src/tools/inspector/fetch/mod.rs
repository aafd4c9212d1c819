//! `asp_guarded_fetch`: its arguments, its report, and the words of its finding.

pub mod arguments;
mod call;
mod content;
mod cut;
mod facts;
mod fallback;
mod finding;
mod fragment;
pub mod history;
mod hold;
mod last_held;
pub mod notes;
mod pause;
mod report;
mod self_links;
mod shown;
mod tool;
mod view;

pub use call::FetchReport;
pub use tool::tool;
pub use view::{Face, View};
