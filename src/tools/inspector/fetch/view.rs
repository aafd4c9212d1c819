//! Which part of a page a caller wants, and in which form.

use crate::read::Mode;

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub mode: Mode,
    pub start_index: usize,
    pub max_length: usize,
}

impl View {
    /// `raw` outranks `full`.
    pub fn mode_for(raw: bool, full: bool) -> Mode {
        match (raw, full) {
            (true, _) => Mode::Raw,
            (_, true) => Mode::Full,
            _ => Mode::Main,
        }
    }
}
