//! Writes words with their emphasis and links. Markup and white space wait for a word, so none is left empty.

use std::rc::Rc;

use super::escape::{self, Context};
use super::lines::{Container, Lines};
use super::seam;
use crate::page::html::{NodeId, ROOT};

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

#[derive(Clone, PartialEq)]
pub enum Mark {
    Strong,
    Emphasis,
    Struck,
    Link(Rc<str>),
}

impl Mark {
    fn opener(&self) -> &'static str {
        match self {
            Self::Strong => "**",
            Self::Emphasis => "*",
            Self::Struck => "~~",
            Self::Link(_) => "[",
        }
    }

    fn is_link(&self) -> bool {
        matches!(self, Self::Link(_))
    }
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

    pub fn finish(mut self) -> String {
        self.close_marks(0);
        self.lines.out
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

    pub fn start_mark(&mut self, element: NodeId, mark: Mark) {
        let is_redundant = self.in_heading && mark == Mark::Strong || self.code_element.is_some() && !mark.is_link();
        if !is_redundant && self.wanted.iter().all(|(_, wanted)| wanted.opener() != mark.opener()) {
            self.wanted.push((element, mark));
        }
    }

    pub fn start_code(&mut self, element: NodeId) {
        // Spans that touch are joined, since their backticks would run together.
        if self.code_element.is_none() && self.gap >= Gap::Space {
            self.close_marks(self.written.len());
        }
        self.code_element.get_or_insert(element);
    }

    pub fn start_script(&mut self, opener: &'static str) {
        self.pending_script = opener;
    }

    pub fn end_script(&mut self, closer: &str) {
        if std::mem::take(&mut self.in_script) {
            self.run().push_str(closer);
        }
        (self.after_element, self.pending_script) = (true, "");
    }

    pub fn set_definition(&mut self, is_pending: bool) {
        self.pending_definition = is_pending && !self.in_cell;
    }

    pub fn styled_edge(&mut self) {
        if self.after_element && self.code_element.is_none() {
            self.gap(Gap::StyledSeam);
        }
    }

    pub fn element_edge(&mut self) {
        if self.after_element && self.code_element.is_none() {
            self.gap(Gap::Seam);
        }
    }

    pub fn end_inline(&mut self, element: NodeId) {
        self.wanted.retain(|(owner, _)| *owner != element);
        self.code_element.take_if(|owner| *owner == element);
        self.after_element = true;
    }

    pub fn formula(&mut self, text: &str) {
        self.in_formula = true;
        self.text(text);
        self.in_formula = false;
    }

    pub fn text(&mut self, text: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            let word = rest.trim_start();
            if word.len() < rest.len() {
                self.gap(Gap::Space);
            }
            let end = word.find(char::is_whitespace).unwrap_or(word.len());
            if end > 0 {
                self.word(&word[..end], end < word.len());
            }
            rest = &word[end..];
            // The first word has settled the marks and the start of the line, so plain words after it need only be copied.
            if end > 0 && self.code_element.is_none() {
                let (plain, after) = rest.split_at(escape::plain_words(rest));
                self.lines.out.push_str(plain);
                (self.last, rest) = (plain.chars().next_back().unwrap_or(self.last), after);
            }
        }
    }

    fn word(&mut self, word: &str, before_space: bool) {
        let first = word.chars().next().unwrap_or(' ');
        let follows_base = self.gap < Gap::Space && (self.last.is_alphanumeric() || self.last == ')');
        let script = if follows_base { self.pending_script } else { "" };
        if matches!(self.gap, Gap::Seam | Gap::StyledSeam) && script.is_empty() && self.is_parted(first, word) {
            self.gap = Gap::Space;
        }
        self.prepare();
        self.in_script |= script.ends_with('(');
        if self.code_element.is_some() {
            self.code.extend([script, word]);
        } else {
            let context = self.context();
            self.lines.out.push_str(script);
            escape::word(&mut self.lines.out, word, before_space, context);
        }
        self.last = word.chars().next_back().unwrap_or(' ');
    }

    /// Whether `word`, which starts with `first`, is apart from the element that it touches.
    fn is_parted(&self, first: char, word: &str) -> bool {
        let link = self.written.iter().find(|mark| mark.is_link());
        let is_next_link =
            link.is_some_and(|link| !self.wants(link)) && self.wanted.iter().any(|(_, mark)| mark.is_link());
        is_next_link
            || seam::parts_words(self.last, first)
            || (self.gap == Gap::StyledSeam && self.code.is_empty() && seam::parts_styled_words(&self.lines.out, word))
    }

    /// Where the current run of text goes.
    fn run(&mut self) -> &mut String {
        if self.code.is_empty() { &mut self.lines.out } else { &mut self.code }
    }

    pub fn image(&mut self, alt: &str, target: Option<&str>) {
        let code_element = self.code_element.take();
        self.gap(Gap::Space);
        self.prepare();
        let context = Context { in_link: true, ..self.context() };
        let out = &mut self.lines.out;
        out.push_str(if target.is_some() { "![" } else { "" });
        for word in alt.split_whitespace() {
            escape::word(out, word, false, context);
            out.push(' ');
        }
        out.pop();
        out.extend(target.into_iter().flat_map(|target| ["](", target, ")"]));
        (self.code_element, self.gap) = (code_element, Gap::Space);
    }

    pub fn task_box(&mut self, checked: bool) {
        self.text(if checked { "[x] " } else { "[ ] " });
    }

    pub fn fence(&mut self, code: &str, language: &str) {
        if code.trim().is_empty() {
            return;
        }
        if self.in_cell {
            self.gap(Gap::Space);
            let outer = self.code_element.replace(ROOT);
            self.text(code);
            (self.code_element, self.gap) = (outer, Gap::Space);
            return self.close_marks(self.written.len());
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

    fn wants(&self, mark: &Mark) -> bool {
        self.wanted.iter().any(|(_, wanted)| wanted == mark)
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

    fn open_marks(&mut self) {
        while let Some((_, mark)) = self.wanted.get(self.written.len()) {
            if let Mark::Link(target) = mark {
                if !self.lines.spend(target.len()) {
                    self.wanted.remove(self.written.len());
                    continue;
                }
                // The page's own `!` would make the link an image.
                if self.lines.out.ends_with('!') {
                    self.lines.out.insert(self.lines.out.len() - 1, '\\');
                }
            }
            self.lines.out.push_str(mark.opener());
            self.written.push(mark.clone());
        }
    }

    /// Ends the code span and all but the first `keep` marks.
    fn close_marks(&mut self, keep: usize) {
        if !self.code.is_empty() {
            escape::code_span(&mut self.lines.out, &self.code, self.in_cell);
            self.code.clear();
        }
        while self.written.len() > keep {
            match self.written.pop() {
                Some(Mark::Link(target)) => self.lines.out.extend(["](", &target, ")"]),
                mark => self.lines.out.extend(mark.as_ref().map(Mark::opener)),
            }
        }
    }
}
