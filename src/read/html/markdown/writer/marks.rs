//! Emphasis, links and code spans.

use std::rc::Rc;

use super::{Gap, Writer};
use crate::read::html::dom::NodeId;
use crate::read::html::markdown::escape;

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

    pub(super) fn is_link(&self) -> bool {
        matches!(self, Self::Link(_))
    }
}

impl Writer {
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

    pub fn end_inline(&mut self, element: NodeId) {
        self.wanted.retain(|(owner, _)| *owner != element);
        self.code_element.take_if(|owner| *owner == element);
        self.after_element = true;
    }

    pub(super) fn wants(&self, mark: &Mark) -> bool {
        self.wanted.iter().any(|(_, wanted)| wanted == mark)
    }

    pub(super) fn open_marks(&mut self) {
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
    pub(super) fn close_marks(&mut self, keep: usize) {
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
