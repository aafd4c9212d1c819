//! Words and images, and the spaces between them.

use super::{Gap, Writer};
use crate::read::html::markdown::escape::{self, Context};
use crate::read::html::markdown::seam;

impl Writer {
    pub fn start_script(&mut self, opener: &'static str) {
        self.pending_script = opener;
    }

    pub fn end_script(&mut self, closer: &str) {
        if std::mem::take(&mut self.in_script) {
            self.run().push_str(closer);
        }
        (self.after_element, self.pending_script) = (true, "");
    }

    pub fn element_edge(&mut self) {
        if self.after_element && self.code_element.is_none() {
            self.gap(Gap::Seam);
        }
    }

    pub fn styled_edge(&mut self) {
        if self.after_element && self.code_element.is_none() {
            self.gap(Gap::StyledSeam);
        }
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
        let follows_base = self.gap < Gap::Space && (self.last.is_alphanumeric() || self.last == ')');
        let script = if follows_base { self.pending_script } else { "" };
        if self.gap < Gap::Space && script.is_empty() && self.is_parted(word) {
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

    /// Whether `word` is apart from the element that it touches.
    fn is_parted(&self, word: &str) -> bool {
        if self.gap == Gap::None {
            return self.after_element && self.code.is_empty() && seam::starts_sentence(self.last, word);
        }
        let link = self.written.iter().find(|mark| mark.is_link());
        let is_next_link =
            link.is_some_and(|link| !self.wants(link)) && self.wanted.iter().any(|(_, mark)| mark.is_link());
        is_next_link
            || seam::parts_words(self.last, word)
            || (self.gap == Gap::StyledSeam && self.code.is_empty() && seam::parts_styled_words(&self.lines.out, word))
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
}
