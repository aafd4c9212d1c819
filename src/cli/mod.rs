//! The command line. Each program is one [`table::Program`], from which come its parser, help, completions and manual.

pub mod agentkind;
mod completions;
mod exit;
mod help;
mod indent;
pub mod inspector;
mod manual;
mod network;
mod output;
mod parse;
mod program;
mod serve;
mod suggest;
mod table;
