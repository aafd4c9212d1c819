//! Words, links and images, and the spaces between them.

use super::escape::{self, Context};
use super::marks::{Mark, SpanId, is_parting_sign};
use super::spacing;
use super::state::{Gap, Writer};
use crate::util::append::append;
use crate::util::scan;

/// The span of a link that starts and ends within one call.
const OWN_SPAN: SpanId = SpanId(usize::MAX);

impl Writer {
    /// Writes `text`, escaped, with each run of white space as one space.
    pub fn text(&mut self, text: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            let trimmed = rest.trim_start();
            if trimmed.len() < rest.len() {
                self.gap(Gap::Space);
            }
            if trimmed.is_empty() {
                return;
            }
            let (word, after) = trimmed.split_at(word_length(trimmed));
            self.word(word, !after.is_empty());
            rest = after;
            // The first word has settled the marks and the start of the line, so plain words after it need only be copied.
            if self.marks.code_span.is_none() {
                let (plain, after) = rest.split_at(escape::plain_words(rest));
                append(&mut self.lines.out, plain);
                self.sections.add_to_title(plain);
                self.last_char = plain.chars().next_back().unwrap_or(self.last_char);
                rest = after;
            }
        }
    }

    /// Writes `text` as a link, or as plain text if there is no `url`.
    pub fn link(&mut self, text: &str, url: Option<&str>) {
        if let Some(url) = url {
            self.start_mark(OWN_SPAN, Mark::link(url));
        }
        self.text(text);
        self.end_span(OWN_SPAN);
    }

    /// Writes TeX as it is, unless a part of it would be read as a link, a tag or code.
    pub fn formula(&mut self, text: &str) {
        self.in_formula = !escape::holds_markup(text);
        self.text(text);
        self.in_formula = false;
    }

    /// Writes an image, or only its `alt` text if there is no `url`.
    pub fn image(&mut self, alt: &str, url: Option<&str>) {
        let code_span = self.marks.code_span.take();
        self.gap(Gap::Space);
        self.prepare();
        let context = Context { in_link: true, ..self.context() };
        if url.is_some() {
            self.markup("![");
        }
        for (index, word) in alt.split_whitespace().enumerate() {
            if index > 0 {
                self.markup(" ");
                self.sections.add_to_title(" ");
            }
            escape::word(&mut self.lines.out, word, false, context);
            self.sections.add_to_title(word);
        }
        if let Some(url) = url {
            self.lines.out.extend(["](", &escape::target(url), ")"]);
        }
        self.marks.markup_end = self.lines.out.len();
        self.marks.code_span = code_span;
        self.gap = Gap::Space;
    }

    /// Gives the words up to [`Self::end_span`] a `mark`.
    pub fn start_mark(&mut self, span: SpanId, mark: Mark) {
        if !(self.in_heading && mark == Mark::Strong) {
            self.marks.start(span, mark);
        }
    }

    /// Makes the words up to [`Self::end_span`] code.
    pub fn start_code(&mut self, span: SpanId) {
        // Spans that touch are joined, since their backticks would run together.
        if self.marks.code_span.is_none() && self.gap >= Gap::Space {
            self.marks.close_code(&mut self.lines.out, self.in_cell);
        }
        self.marks.code_span.get_or_insert(span);
    }

    pub fn end_span(&mut self, span: SpanId) {
        self.marks.end(span);
        self.after_span = true;
    }

    /// Starts a superscript or a subscript, set off by `opener` if it touches a word.
    pub fn start_script(&mut self, opener: &'static str) {
        self.pending.script = opener;
    }

    pub fn end_script(&mut self, closer: &str) {
        if std::mem::take(&mut self.in_script) {
            if !closer.is_empty() {
                self.marks.close_unwanted(&mut self.lines.out, self.in_cell);
            }
            self.run().push_str(closer);
        }
        self.after_span = true;
        self.pending.script = "";
    }

    /// Notes that an element starts. If it touches the one before, `edge` lets their words decide on a space.
    pub fn element_edge(&mut self, edge: Gap) {
        if self.after_span && self.marks.code_span.is_none() {
            self.gap(edge);
        }
    }

    fn word(&mut self, mut word: &str, before_space: bool) {
        let follows_base = self.gap < Gap::Space && (self.last_char.is_alphanumeric() || self.last_char == ')');
        let script = if follows_base { self.pending.script } else { "" };
        if self.gap < Gap::Space && script.is_empty() && self.needs_space_before(word) {
            self.gap = Gap::Space;
        }
        if self.gap < Gap::Space && script.is_empty() {
            word = self.fit_emphasis(word, before_space);
            if word.is_empty() {
                return;
            }
        }
        self.prepare();
        self.in_script |= script.ends_with('(');
        if self.marks.code_span.is_some() {
            self.marks.code.extend([script, word]);
        } else {
            let context = self.context();
            self.markup(script);
            escape::word(&mut self.lines.out, word, before_space, context);
        }
        self.sections.add_to_title(word);
        self.last_char = word.chars().next_back().unwrap_or(' ');
    }

    /// Emphasis that touches a letter outside it must have no punctuation inside it, or it is not read as emphasis.
    /// So that punctuation is written outside. Returns what is left of `word`, which touches the last one.
    fn fit_emphasis<'w>(&mut self, word: &'w str, before_space: bool) -> &'w str {
        let rest = word.trim_start_matches(is_parting_sign);
        let punctuation = &word[..word.len() - rest.len()];
        // Chinese has no space before a name such as `.env`.
        let starts_name = !self.last_char.is_ascii() && punctuation.is_ascii() && !rest.is_empty();
        if word.starts_with(char::is_alphanumeric) {
            self.marks.close_before_letter(&mut self.lines.out, self.in_cell);
        } else if !punctuation.is_empty()
            && !starts_name
            && self.last_char.is_alphanumeric()
            && self.marks.opens_only_emphasis()
        {
            self.marks.close_unwanted(&mut self.lines.out, self.in_cell);
            let context = self.context();
            escape::word(&mut self.lines.out, punctuation, before_space && rest.is_empty(), context);
            self.sections.add_to_title(punctuation);
            self.last_char = punctuation.chars().next_back().unwrap_or(' ');
            self.after_span = false;
            return rest;
        }
        word
    }

    /// Whether `word` is apart from the element that it touches.
    fn needs_space_before(&self, word: &str) -> bool {
        let in_code = !self.marks.code.is_empty();
        if self.gap == Gap::None {
            return self.after_span && !in_code && spacing::starts_sentence(self.last_char, word);
        }
        self.marks.changes_link()
            || spacing::parts_words(self.last_char, word)
            || (self.gap == Gap::StyledEdge && !in_code && spacing::parts_styled_words(&self.lines.out, word))
    }
}

/// Where the first white space of `text` is, or its length.
fn word_length(text: &str) -> usize {
    // As a signed number, a byte beyond ASCII is below the space too.
    let ascii = scan::find(text.as_bytes(), 0, |byte| (byte as i8) <= b' ' as i8);
    text[ascii..].find(char::is_whitespace).map_or(text.len(), |more| ascii + more)
}
