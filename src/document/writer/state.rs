//! The writer's state, and what it puts between one word and the next.

use super::escape::Context;
use super::lines::{Container, Lines};
use super::markdown::Markdown;
use super::marks::Marks;
use super::sections::Sections;
use crate::util::append::append;

/// Link targets, indentation and empty cells may add this much, and the source's length, to the output.
const BASE_ALLOWANCE: usize = 128 * 1024;
/// The short links of an index grow many times over when they are made absolute, so there is more for those.
const LINK_GROWTH: usize = 16;
const MOST_LINK_ALLOWANCE: usize = 1024 * 1024;
/// This many sections are recorded, and one more for every [`SOURCE_BYTES_PER_SECTION`].
const BASE_SECTIONS: usize = 16 * 1024;
const SOURCE_BYTES_PER_SECTION: usize = 64;

/// What separates the next word from the last. The widest that was asked for wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// One element ended and another began, which a style sheet may show apart.
    Edge,
    /// The same, where the second has a class or a style.
    StyledEdge,
    Space,
    /// Between two cells of a row that is not written as a table.
    Tab,
    Line,
    Paragraph,
}

/// Markup that is written only if a word follows.
#[derive(Default)]
pub(super) struct Pending {
    pub heading_level: Option<u8>,
    pub rule: bool,
    /// The `: ` before a one-line description of a term.
    pub description: bool,
    /// What parts two items of a list in a cell, which has only one line.
    pub bullet: bool,
    /// What sets off a superscript or a subscript.
    pub script: &'static str,
}

/// The table that is being written.
#[derive(Default)]
pub(super) struct Table {
    pub width: usize,
    /// How many containers indent its rows.
    pub depth: usize,
    /// Empty cells are written, which keeps the others in their columns.
    pub is_aligned: bool,
    pub finished_rows: usize,
    pub next_column: usize,
}

/// Writes Markdown. The text that it is given must have no invisible characters.
pub struct Writer {
    pub(super) lines: Lines,
    pub(super) marks: Marks,
    pub(super) sections: Sections,
    pub(super) pending: Pending,
    pub(super) table: Table,
    pub(super) gap: Gap,
    /// Where the text of the current line or cell starts, after its indentation.
    pub(super) text_start: usize,
    pub(super) in_heading: bool,
    pub(super) in_cell: bool,
    pub(super) in_formula: bool,
    /// The bracket of a superscript or a subscript is open.
    pub(super) in_script: bool,
    /// A span ended after the last word.
    pub(super) after_span: bool,
    /// The last character of the source's own text.
    pub(super) last_char: char,
}

impl Writer {
    /// `source_length` bounds the markup and the sections, so that a small source cannot make a huge document.
    pub fn new(source_length: usize) -> Self {
        let link_allowance = MOST_LINK_ALLOWANCE.min(source_length.saturating_mul(LINK_GROWTH));
        Self {
            lines: Lines::new(BASE_ALLOWANCE + source_length + link_allowance),
            marks: Marks::default(),
            sections: Sections::new(BASE_SECTIONS + source_length / SOURCE_BYTES_PER_SECTION),
            pending: Pending::default(),
            table: Table::default(),
            gap: Gap::Paragraph,
            text_start: 0,
            in_heading: false,
            in_cell: false,
            in_formula: false,
            in_script: false,
            after_span: false,
            last_char: ' ',
        }
    }

    pub fn finish(mut self) -> Markdown {
        self.close_marks();
        let sections = self.sections.finish(self.lines.out.len());
        Markdown { text: self.lines.out.into_owned(), sections, lacks_markup: self.lines.has_run_out }
    }

    /// Whether no word has been written.
    pub fn is_empty(&self) -> bool {
        self.lines.out.is_empty() && self.marks.code.is_empty()
    }

    /// Whether `bytes` more of markup may be written. They are then counted.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.lines.spend(bytes)
    }

    /// Asks for at least this `gap` before the next word.
    pub fn gap(&mut self, gap: Gap) {
        let gap = if self.in_cell && gap > Gap::Space { Gap::Space } else { gap };
        if gap > self.gap {
            self.gap = gap;
        }
    }

    /// Starts a new line. Two in a row start a paragraph.
    pub fn line_break(&mut self) {
        self.gap(match self.gap {
            _ if self.in_heading || self.marks.continues_link() => Gap::Space,
            Gap::Line => Gap::Paragraph,
            _ => Gap::Line,
        });
    }

    /// Starts a quote, a list or an item, which lasts until [`Self::close`].
    pub fn open(&mut self, container: Container) {
        self.gap(Gap::Paragraph);
        self.pending.bullet |= self.in_cell && matches!(container, Container::Item(_)) && self.has_text_in_cell();
        self.lines.open(container);
    }

    pub fn close(&mut self) {
        self.lines.close();
        self.pending.bullet = false;
        self.gap(Gap::Paragraph);
    }

    fn has_text_in_cell(&self) -> bool {
        self.lines.out.len() > self.text_start || !self.marks.code.is_empty()
    }

    pub(super) fn markup(&mut self, markup: &str) {
        append(&mut self.lines.out, markup);
    }

    pub(super) fn close_marks(&mut self) {
        self.marks.close_all(&mut self.lines.out, self.in_cell);
    }

    /// Where the current run of text goes.
    pub(super) fn run(&mut self) -> &mut String {
        if self.marks.code.is_empty() { &mut self.lines.out } else { &mut self.marks.code }
    }

    pub(super) fn context(&self) -> Context {
        Context {
            in_link: self.marks.is_in_link(),
            in_cell: self.in_cell,
            in_formula: self.in_formula,
            line_start: self.text_start,
        }
    }

    /// Writes all that must come before the next word.
    pub(super) fn prepare(&mut self) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.after_span = false;
        self.pending.script = "";
        if gap >= Gap::Line {
            self.start_text_line(gap);
        }
        self.sections.place(self.lines.line_start);
        if gap >= Gap::Space {
            self.sections.add_to_title(" ");
        }
        self.marks.close_unwanted(&mut self.lines.out, self.in_cell);
        if std::mem::take(&mut self.pending.bullet) {
            self.run().push_str(" •");
        }
        match gap {
            Gap::Space => self.run().push(' '),
            Gap::Tab => self.run().push('\t'),
            _ => {}
        }
        self.marks.open_wanted(&mut self.lines);
    }

    fn start_text_line(&mut self, gap: Gap) {
        // A link around several blocks is written on the first of them, and on headings.
        if self.pending.heading_level.is_none() {
            self.marks.forget_written_link();
        }
        self.close_marks();
        if std::mem::take(&mut self.pending.rule) && self.lines.is_between_blocks() {
            self.start_lines(true, 1);
            self.markup("---");
        }
        let is_description = std::mem::take(&mut self.pending.description) && !self.lines.out.is_empty();
        self.start_lines(gap == Gap::Paragraph && !is_description, 1);
        if is_description {
            self.markup(": ");
        }
        self.text_start = self.lines.out.len();
        if let Some(level) = self.pending.heading_level.take() {
            self.lines.out.extend(std::iter::repeat_n('#', level.into()));
            self.markup(" ");
        }
    }

    /// Starts the first of `count` lines, after a blank one if `apart`, and returns how many containers indent them.
    pub(super) fn start_lines(&mut self, apart: bool, count: usize) -> usize {
        self.sections.end_line(self.lines.out.len());
        self.lines.start(apart, count)
    }
}
