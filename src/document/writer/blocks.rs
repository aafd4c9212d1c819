//! Headings, paragraphs, code blocks, tables and the sections that they make.

use super::escape;
use super::sections::{SectionId, Until};
use super::state::{Gap, Table, Writer};
use crate::document::section::SectionKind;

const DEEPEST_HEADING: u8 = 6;
const SHORTEST_FENCE: usize = 3;
const EMPTY_CELL: &str = " |";
const DELIMITER_CELL: &str = " --- |";

/// Paragraphs and headings.
impl Writer {
    /// Writes `text` as a paragraph of its own.
    pub fn paragraph(&mut self, text: &str) {
        self.gap(Gap::Paragraph);
        self.text(text);
        self.gap(Gap::Paragraph);
    }

    /// Writes an HTML comment as a block. `text` is the reader's own: the source's text cannot look like this.
    pub fn comment(&mut self, text: &str) {
        self.gap(Gap::Paragraph);
        self.prepare();
        self.lines.out.extend(["<!-- ", text, " -->"]);
        self.gap(Gap::Paragraph);
    }

    /// Makes the words up to [`Self::end_heading`] a heading. Its section runs to the next of the same rank.
    pub fn start_heading(&mut self, level: u8) -> SectionId {
        self.start_heading_of(SectionKind::Heading, level)
    }

    /// As [`Self::start_heading`], for a section of another `kind`. An anchor has no title, and ends no section.
    pub fn start_heading_of(&mut self, kind: SectionKind, level: u8) -> SectionId {
        let level = level.clamp(1, DEEPEST_HEADING);
        self.gap(Gap::Paragraph);
        self.in_heading = true;
        // A cell cannot hold a heading.
        if self.in_cell {
            return self.start_anchor();
        }
        self.pending.heading_level = Some(level);
        self.sections.end_title();
        if kind == SectionKind::Anchor {
            return self.start_anchor();
        }
        let section = self.sections.start(kind, level, Until::SameRank);
        self.sections.start_title(section);
        section
    }

    pub fn end_heading(&mut self) {
        self.pending.heading_level = None;
        self.in_heading = false;
        self.sections.end_title();
        self.gap(Gap::Paragraph);
    }

    pub fn is_in_heading(&self) -> bool {
        self.in_heading
    }

    /// A horizontal rule, if there is text on both sides of it.
    pub fn rule(&mut self) {
        self.pending.rule = !self.in_cell && !self.lines.out.is_empty();
    }

    /// Whether the next line describes the term on the line before.
    pub fn set_description(&mut self, is_pending: bool) {
        self.pending.description = is_pending && !self.in_cell;
    }
}

/// Sections that no heading makes. They write nothing.
impl Writer {
    /// Starts a section on the line of the next word. It lasts until [`Self::end_section`], or to the end of the text.
    ///
    /// A `level` of 0 is one below that of the heading or the definition around it.
    pub fn start_section(&mut self, kind: SectionKind, level: u8) -> SectionId {
        self.sections.start(kind, level, Until::Ended)
    }

    /// Ends `section` with the current line. If it has no word, its anchors lead to whatever follows.
    pub fn end_section(&mut self, section: SectionId) {
        self.sections.end(section);
    }

    /// Starts a section with no title that runs to the next heading, or joins the one that starts with it.
    pub fn start_anchor(&mut self) -> SectionId {
        self.sections.start(SectionKind::Anchor, 0, Until::AnyHeading)
    }

    /// Lets a URL fragment, without its `#`, name `section`.
    pub fn add_anchor(&mut self, section: SectionId, anchor: &str) {
        self.sections.add_anchor(section, anchor);
    }

    /// Forgets the anchors that wait for a word, because what they lead to is left out.
    pub fn drop_waiting_anchors(&mut self) {
        self.sections.drop_waiting_anchors();
    }

    /// Makes the words up to [`Self::end_title`] the title of `section`.
    pub fn start_title(&mut self, section: SectionId) {
        self.sections.start_title(section);
    }

    pub fn end_title(&mut self) {
        self.sections.end_title();
    }

    /// Gives `section` a title that is not made of the words that follow.
    pub fn set_title(&mut self, section: SectionId, title: &str) {
        self.sections.set_title(section, title);
    }

    /// The section whose title is being written.
    pub fn titling(&self) -> Option<SectionId> {
        self.sections.titling()
    }

    /// The section whose title was the last thing written.
    pub fn last_titled(&self) -> Option<SectionId> {
        self.sections.last_titled()
    }

    /// Puts the sections that start before `definition` ends one level below it.
    pub fn nest_under(&mut self, definition: SectionId) {
        self.sections.nest_under(definition);
    }
}

/// Code blocks.
impl Writer {
    /// Writes `code` exactly. `language` may be empty.
    pub fn code_block(&mut self, code: &str, language: &str) {
        self.code_block_with(code, language, |_, _| {});
    }

    /// As [`Self::code_block`]. `before_line` gets each line's index, and may start and end sections there.
    pub fn code_block_with(&mut self, code: &str, language: &str, mut before_line: impl FnMut(&mut Self, usize)) {
        if code.trim().is_empty() {
            return;
        }
        if self.in_cell {
            return self.code_in_cell(code);
        }
        let fence = escape::backticks(code, SHORTEST_FENCE);
        let depth = self.start_block(code.split('\n').count() + 2);
        self.sections.place(self.lines.line_start);
        self.lines.out.extend(fence.clone().chain(language.chars()));
        for (index, line) in code.split('\n').enumerate() {
            before_line(self, index);
            if line.is_empty() {
                self.lines.blank(depth);
            } else {
                self.next_line(depth);
                self.sections.place(self.lines.line_start);
                self.markup(line);
            }
        }
        self.next_line(depth);
        self.lines.out.extend(fence);
    }

    /// A row must stay on one line, so each line of `code` is a span, with its indentation.
    fn code_in_cell(&mut self, code: &str) {
        self.marks.close_code(&mut self.lines.out, true);
        self.gap(Gap::Space);
        self.prepare();
        let lines = code.lines().map(str::trim_end).filter(|line| !line.is_empty());
        for (index, line) in lines.enumerate() {
            if index > 0 {
                self.markup("<br>");
            }
            escape::code_span(&mut self.lines.out, line, true);
        }
        self.gap = Gap::Space;
    }

    /// Starts a block of `count` lines, and returns how many containers indent them.
    fn start_block(&mut self, count: usize) -> usize {
        self.close_marks();
        self.gap = Gap::Paragraph;
        self.pending.heading_level = None;
        self.pending.rule = false;
        self.start_lines(true, count)
    }

    fn next_line(&mut self, depth: usize) {
        self.sections.end_line(self.lines.out.len());
        self.lines.next(depth);
    }
}

/// Tables. The first row is the header.
impl Writer {
    /// Starts a table in which `filled` cells have text. Each row is a [`Self::start_row`], its cells and an
    /// [`Self::end_row`].
    pub fn start_table(&mut self, width: usize, height: usize, filled: usize) {
        let empty = width.saturating_mul(height).saturating_sub(filled);
        let is_aligned = self.spend(empty.saturating_mul(EMPTY_CELL.len()));
        let depth = self.start_block(height + 1);
        self.sections.place(self.lines.line_start);
        self.table = Table { width, depth, is_aligned, ..Table::default() };
    }

    pub fn start_row(&mut self) {
        if self.table.finished_rows > 0 {
            self.next_line(self.table.depth);
        }
        self.table.next_column = 0;
        self.markup("|");
    }

    /// Makes the words up to [`Self::end_cell`] the cell in `column`. Columns that were passed over stay empty.
    pub fn start_cell(&mut self, column: usize) {
        self.fill_to(column);
        self.table.next_column = column + 1;
        self.in_cell = true;
        self.gap = Gap::Space;
        self.text_start = self.lines.out.len();
    }

    pub fn end_cell(&mut self) {
        self.close_marks();
        self.in_cell = false;
        self.pending.bullet = false;
        self.gap = Gap::Paragraph;
        self.markup(" |");
    }

    pub fn end_row(&mut self) {
        self.fill_to(self.table.width);
        if self.table.finished_rows == 0 {
            self.next_line(self.table.depth);
            self.markup("|");
            self.lines.out.extend(std::iter::repeat_n(DELIMITER_CELL, self.table.width));
        }
        self.table.finished_rows += 1;
    }

    fn fill_to(&mut self, column: usize) {
        if self.table.is_aligned || self.table.finished_rows == 0 {
            let empty = column.saturating_sub(self.table.next_column);
            self.lines.out.extend(std::iter::repeat_n(EMPTY_CELL, empty));
        }
    }
}
