//! Writes words with their emphasis and links. Markup and white space wait for a word, so none is left empty.

mod marks;
mod words;

use std::rc::Rc;

use super::Markdown;
use super::escape::{self, Context};
use super::lines::{Container, Lines};
use crate::read::html::dom::NodeId;
pub use marks::Mark;

/// What separates the next word from the last. The widest that was asked for wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// One element ended and another began, which a style sheet may show apart.
    Seam,
    /// The same, where the second has a class or a style.
    StyledSeam,
    Space,
    Line,
    Paragraph,
}

pub struct Writer {
    lines: Lines,
    line_start: usize,
    gap: Gap,
    /// The marks that the next word needs, at most one of a kind, each with the element that asked for it.
    wanted: Vec<(NodeId, Mark)>,
    /// The marks that are open in the output.
    written: Vec<Mark>,
    /// The element that makes the next word code.
    code_element: Option<NodeId>,
    /// A code span is held back until its end, since its backticks depend on its text.
    code: String,
    /// The level of a heading that has no word yet.
    pending_heading: Option<u8>,
    pending_rule: bool,
    in_heading: bool,
    in_cell: bool,
    after_element: bool,
    in_formula: bool,
    /// What sets off a superscript or a subscript that has no word yet.
    pending_script: &'static str,
    /// A bracket that [`Self::pending_script`] opened is not yet closed.
    in_script: bool,
    pending_definition: bool,
    /// The last character of page text.
    last: char,
}

impl Writer {
    pub fn new(allowance: usize) -> Self {
        Self {
            lines: Lines::new(allowance),
            line_start: 0,
            gap: Gap::Paragraph,
            wanted: Vec::new(),
            written: Vec::new(),
            code_element: None,
            code: String::new(),
            pending_heading: None,
            pending_rule: false,
            in_heading: false,
            in_cell: false,
            after_element: false,
            in_formula: false,
            pending_script: "",
            in_script: false,
            pending_definition: false,
            last: ' ',
        }
    }

    pub fn finish(mut self) -> Markdown {
        self.close_marks(0);
        Markdown { text: self.lines.out, lacks_markup: self.lines.has_run_out }
    }

    /// Whether `bytes` more of markup may be written. They are then counted.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.lines.spend(bytes)
    }

    pub fn gap(&mut self, gap: Gap) {
        let gap = if self.in_cell && gap > Gap::Space { Gap::Space } else { gap };
        if gap > self.gap {
            self.gap = gap;
        }
    }

    pub fn line_break(&mut self) {
        let is_one_line = self.in_heading || self.written.iter().any(|mark| mark.is_link() && self.wants(mark));
        self.gap(match self.gap {
            _ if is_one_line => Gap::Space,
            Gap::Line => Gap::Paragraph,
            _ => Gap::Line,
        });
    }

    pub fn rule(&mut self) {
        self.pending_rule = !self.in_cell && !self.lines.out.is_empty();
    }

    pub fn open(&mut self, container: Container) {
        self.lines.open(container);
    }

    pub fn close(&mut self) {
        self.lines.close();
        self.gap(Gap::Paragraph);
    }

    pub fn start_heading(&mut self, level: u8) {
        (self.pending_heading, self.in_heading) = ((!self.in_cell).then_some(level), true);
    }

    pub fn end_heading(&mut self) {
        (self.pending_heading, self.in_heading) = (None, false);
        self.gap(Gap::Paragraph);
    }

    pub fn is_in_heading(&self) -> bool {
        self.in_heading
    }

    pub fn set_definition(&mut self, is_pending: bool) {
        self.pending_definition = is_pending && !self.in_cell;
    }

    /// Where the current run of text goes.
    fn run(&mut self) -> &mut String {
        if self.code.is_empty() { &mut self.lines.out } else { &mut self.code }
    }

    pub fn fence(&mut self, code: &str, language: &str) {
        if code.trim().is_empty() {
            return;
        }
        if self.in_cell {
            return self.code_in_cell(code);
        }
        let fence = escape::backticks(code, 3);
        let depth = self.start_lines(code.split('\n').count() + 2);
        self.lines.out.extend(fence.clone().chain(language.chars()));
        for line in code.split('\n') {
            if line.is_empty() {
                self.lines.blank(depth)
            } else {
                self.lines.next(depth)
            }
            self.lines.out.push_str(line);
        }
        self.lines.next(depth);
        self.lines.out.extend(fence);
    }

    /// A row must stay on one line, so each line of `code` is a span, with its indentation.
    fn code_in_cell(&mut self, code: &str) {
        self.close_marks(self.written.len());
        self.gap(Gap::Space);
        self.prepare();
        for (number, line) in code.lines().map(str::trim_end).filter(|line| !line.is_empty()).enumerate() {
            self.markup(if number > 0 { "<br>" } else { "" });
            escape::code_span(&mut self.lines.out, line, true);
        }
        self.gap = Gap::Space;
    }

    /// Starts a block of `count` lines, and returns the depth for [`Self::next_row`].
    pub fn start_lines(&mut self, count: usize) -> usize {
        self.close_marks(0);
        (self.gap, self.pending_heading, self.pending_rule) = (Gap::Paragraph, None, false);
        self.lines.start(true, count)
    }

    pub fn next_row(&mut self, depth: usize) {
        self.lines.next(depth);
    }

    pub fn markup(&mut self, markup: &str) {
        self.lines.out.push_str(markup);
    }

    pub fn start_cell(&mut self) {
        (self.in_cell, self.gap, self.line_start) = (true, Gap::Space, self.lines.out.len());
    }

    pub fn end_cell(&mut self) {
        self.close_marks(0);
        (self.in_cell, self.gap) = (false, Gap::Paragraph);
    }

    fn context(&self) -> Context {
        Context {
            in_link: self.written.iter().any(Mark::is_link),
            in_cell: self.in_cell,
            in_formula: self.in_formula,
            line_start: self.line_start,
        }
    }

    /// Writes all that must come before the next word.
    fn prepare(&mut self) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        (self.after_element, self.pending_script) = (false, "");
        if gap >= Gap::Line {
            self.start_line(gap);
        }
        let shared =
            self.written.iter().zip(&self.wanted).take_while(|(written, (_, wanted))| *written == wanted).count();
        if shared < self.written.len().max(self.wanted.len()) || self.code_element.is_none() {
            self.close_marks(shared);
        }
        if gap == Gap::Space {
            self.run().push(' ');
        }
        self.open_marks();
    }

    fn start_line(&mut self, gap: Gap) {
        // A link around several blocks is written on the first of them, and on headings.
        if let Some(link) = self.written.iter().find(|mark| mark.is_link() && self.pending_heading.is_none()) {
            self.wanted
                .retain(|(_, wanted)| !matches!((wanted, link), (Mark::Link(a), Mark::Link(b)) if Rc::ptr_eq(a, b)));
        }
        self.close_marks(0);
        if std::mem::take(&mut self.pending_rule) && self.lines.is_between_blocks() {
            self.lines.start(true, 1);
            self.markup("---");
        }
        let is_definition = std::mem::take(&mut self.pending_definition) && !self.lines.out.is_empty();
        self.lines.start(gap == Gap::Paragraph && !is_definition, 1);
        self.markup(if is_definition { ": " } else { "" });
        self.line_start = self.lines.out.len();
        if let Some(level) = self.pending_heading.take() {
            self.markup(&"###### "[6 - usize::from(level)..]);
        }
    }
}
