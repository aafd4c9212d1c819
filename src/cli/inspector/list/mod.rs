//! `fetch` for many URLs: several at once, printed in input order, in bounded memory.
//!
//! ```text
//! lines ─▶ find ─▶ schedule ─▶ attempt ─▶ schedule ─▶ printer
//!                     ▲─── waits ◀── Retry-After ─┘
//! ```
//!
//! [`schedule`] decides what happens next and does no I/O. The threads of [`pool`] each do whatever it says, so no line is
//! handed from one thread to another.

mod attempt;
mod find;
mod job;
mod lines;
mod marks;
mod pool;
mod printer;
mod rows;
mod run;
mod schedule;
mod waits;

pub use attempt::Worker;
pub use run::{FLAGS, Limits, STDIN, run};
