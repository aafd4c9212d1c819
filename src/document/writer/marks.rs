//! Emphasis, links and code spans: which the next word needs, and which are open in the output.

use std::rc::Rc;

use super::escape;
use super::lines::Lines;
use crate::util::append::append;

/// The signs that may move out of emphasis, since they most often part two words.
pub fn is_parting_sign(c: char) -> bool {
    matches!(c, ':' | '=' | '/' | ',' | '.' | ';' | '!' | '?' | '：' | '，' | '。' | '；' | '！' | '？')
}

/// Pairs the start of a span with its end. A reader may use any number that no other open span has.
#[derive(Clone, Copy, PartialEq)]
pub struct SpanId(pub usize);

#[derive(Clone, PartialEq)]
pub enum Mark {
    Strong,
    Emphasis,
    Struck,
    /// Made by [`Mark::link`].
    Link(Target),
}

/// A URL that is safe to write between parentheses.
#[derive(Clone, PartialEq)]
pub struct Target(Rc<str>);

impl Mark {
    pub fn link(url: &str) -> Self {
        Self::Link(Target(escape::target(url).into()))
    }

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

#[derive(Default)]
pub struct Marks {
    /// The marks that the next word needs, at most one of a kind.
    wanted: Vec<(SpanId, Mark)>,
    /// The marks that are open in the output.
    written: Vec<Mark>,
    /// The span that makes the next word code.
    pub code_span: Option<SpanId>,
    /// Code is held back until its span ends, since its backticks depend on its text.
    pub code: String,
    /// Where the last markup ends in the output.
    pub markup_end: usize,
}

impl Marks {
    pub fn start(&mut self, span: SpanId, mark: Mark) {
        let is_hidden_by_code = self.code_span.is_some() && !mark.is_link();
        if !is_hidden_by_code && self.wanted.iter().all(|(_, wanted)| wanted.opener() != mark.opener()) {
            self.wanted.push((span, mark));
        }
    }

    pub fn end(&mut self, span: SpanId) {
        self.wanted.retain(|(owner, _)| *owner != span);
        self.code_span.take_if(|owner| *owner == span);
    }

    fn written_link(&self) -> Option<&Mark> {
        self.written.iter().find(|mark| mark.is_link())
    }

    fn wants(&self, mark: &Mark) -> bool {
        self.wanted.iter().any(|(_, wanted)| wanted == mark)
    }

    pub fn is_in_link(&self) -> bool {
        self.written_link().is_some()
    }

    /// Whether the next word is in the same link as the last.
    pub fn continues_link(&self) -> bool {
        self.written_link().is_some_and(|link| self.wants(link))
    }

    /// Whether the next word is in another link than the last.
    pub fn changes_link(&self) -> bool {
        self.is_in_link() && !self.continues_link() && self.wanted.iter().any(|(_, mark)| mark.is_link())
    }

    /// Keeps the link that was just written from being written again on the next line.
    pub fn forget_written_link(&mut self) {
        let Some(Mark::Link(written)) = self.written.iter().find(|mark| mark.is_link()) else { return };
        self.wanted.retain(|(_, mark)| !matches!(mark, Mark::Link(wanted) if Rc::ptr_eq(&wanted.0, &written.0)));
    }

    /// Writes the openers that the next word needs.
    pub fn open_wanted(&mut self, lines: &mut Lines) {
        while let Some((_, mark)) = self.wanted.get(self.written.len()) {
            if let Mark::Link(Target(target)) = mark {
                if !lines.spend(target.len()) {
                    self.wanted.remove(self.written.len());
                    continue;
                }
                // The page's own `!` would make the link an image.
                if lines.out.ends_with('!') {
                    lines.out.pop();
                    lines.out.push_str("\\!");
                }
            }
            append(&mut lines.out, mark.opener());
            self.markup_end = lines.out.len();
            self.written.push(mark.clone());
        }
    }

    /// How many marks the next word shares with the last.
    fn shared(&self) -> usize {
        self.written.iter().zip(&self.wanted).take_while(|(written, (_, wanted))| *written == wanted).count()
    }

    /// Whether emphasis starts with the next word, and no link or code does.
    pub fn opens_only_emphasis(&self) -> bool {
        let new = &self.wanted[self.shared()..];
        !new.is_empty() && self.code_span.is_none() && !new.iter().any(|(_, mark)| mark.is_link())
    }

    /// Markdown does not end emphasis between punctuation and a letter, so this ends it before the punctuation.
    pub fn close_before_letter(&mut self, out: &mut String, in_cell: bool) {
        let shared = self.shared();
        let ending = &self.written[shared..];
        if ending.is_empty() || !self.code.is_empty() || ending.iter().any(Mark::is_link) {
            return;
        }
        let words = out[self.markup_end..].trim_end_matches(is_parting_sign);
        if words.ends_with(char::is_alphanumeric) {
            let punctuation = out.split_off(self.markup_end + words.len());
            self.close_after(shared, out, in_cell);
            out.push_str(&punctuation);
        }
    }

    /// Closes what the next word is not part of.
    pub fn close_unwanted(&mut self, out: &mut String, in_cell: bool) {
        let shared = self.shared();
        if shared < self.written.len().max(self.wanted.len()) || self.code_span.is_none() {
            self.close_after(shared, out, in_cell);
        }
    }

    pub fn close_all(&mut self, out: &mut String, in_cell: bool) {
        self.close_after(0, out, in_cell);
    }

    /// Writes the code that was held back.
    pub fn close_code(&mut self, out: &mut String, in_cell: bool) {
        if !self.code.is_empty() {
            escape::code_span(out, &self.code, in_cell);
            self.code.clear();
            self.markup_end = out.len();
        }
    }

    /// Ends the code span and all but the first `keep` marks.
    fn close_after(&mut self, keep: usize, out: &mut String, in_cell: bool) {
        self.close_code(out, in_cell);
        while self.written.len() > keep {
            match self.written.pop() {
                Some(Mark::Link(Target(target))) => ["](", &target, ")"].into_iter().for_each(|part| append(out, part)),
                mark => append(out, mark.as_ref().map_or("", Mark::opener)),
            }
            self.markup_end = out.len();
        }
    }
}
