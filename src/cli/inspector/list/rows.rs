//! The rows of a list, and their cells. A row is a line, unless a quoted cell has line breaks.

use std::collections::VecDeque;
use std::io;
use std::iter::Fuse;

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// A quote that stays open for more lines than this is taken to be text.
const MAX_LINES_IN_ROW: usize = 64;

pub struct Rows<I> {
    lines: Fuse<I>,
    /// Lines that were read in search of a closing quote.
    ahead: VecDeque<io::Result<String>>,
}

impl<I: Iterator<Item = io::Result<String>>> Rows<I> {
    pub fn new(lines: I) -> Self {
        Self { lines: lines.fuse(), ahead: VecDeque::new() }
    }

    /// `first` with the lines that follow, up to the one that ends its last cell. `None` if there is none.
    fn joined(&mut self, first: &str) -> Option<String> {
        let mut row = first.to_owned();
        for index in 0..MAX_LINES_IN_ROW {
            if index == self.ahead.len() {
                self.ahead.push_back(self.lines.next()?);
            }
            let line = self.ahead[index].as_ref().ok()?;
            row.extend([" ", line]);
            if line.contains('"') && !ends_in_open_cell(&row) {
                self.ahead.drain(..=index);
                return Some(row);
            }
        }
        None
    }
}

impl<I: Iterator<Item = io::Result<String>>> Iterator for Rows<I> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.lines.next())?;
        Some(line.map(|line| {
            let goes_on = !line.starts_with('#') && ends_in_open_cell(&line);
            if goes_on { self.joined(&line).unwrap_or(line) } else { line }
        }))
    }
}

/// The first of the marks that separate cells, from the surest, that `row` has.
pub fn delimiter_in(row: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter))
}

/// The cells of a row, each with any quotes that it has.
pub fn cells(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    split_outside_quotes(row, move |c| c == delimiter)
}

fn ends_in_open_cell(row: &str) -> bool {
    let is_open = |cell: &str| cell.trim_start().starts_with('"') && cell.matches('"').count() % 2 == 1;
    let delimiters = if row.contains('\t') { &['\t'][..] } else { &DELIMITERS };
    row.contains('"') && split_outside_quotes(row, |c| delimiters.contains(&c)).last().is_some_and(is_open)
}

fn split_outside_quotes(row: &str, is_delimiter: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let mut is_at_start = true;
    let mut opened_with_quote = false;
    row.split(move |c: char| {
        // A quote within a plain cell, as in `27" screen`, opens nothing.
        opened_with_quote |= is_at_start && c == '"';
        is_quoted ^= opened_with_quote && c == '"';
        let ends_cell = is_delimiter(c) && !is_quoted;
        opened_with_quote &= !ends_cell;
        is_at_start = ends_cell || (is_at_start && c == ' ');
        ends_cell
    })
}
