//! The tools of both programs: their arguments, wording, reports and schemas.

pub mod advice;
pub mod agentkind;
pub mod inspector;
pub mod table;
