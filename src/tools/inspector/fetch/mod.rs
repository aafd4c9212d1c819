//! `asp_guarded_fetch`: its arguments, its report, and the words of its finding.

mod call;
mod finding;
mod hold;
mod notes;
mod pause;
mod report;
mod tool;
mod view;

pub use call::FetchReport;
pub use tool::tool;
pub use view::View;
