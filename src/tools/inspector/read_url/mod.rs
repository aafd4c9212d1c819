//! `read_url`: the same engine, guard and sentry as `asp_guarded_fetch`, for those who only want to read.
//!
//! It redeems no ticket, so it is read-only, and clients run it without asking. Its result is text, not a report.

mod text;
mod tool;

pub use tool::tool;
