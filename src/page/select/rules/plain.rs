//! Pages too small for the model to judge.

use super::Choice;
use crate::page::select::hints::{Hint, Hints};

impl Choice<'_> {
    /// Keeps all of a plain page but its furniture, and the links before and after its text.
    pub(super) fn keep_plain_page(&mut self) {
        let outline = self.survey.outline;
        if !outline.is_plain() {
            return;
        }
        let is_marked = |at: usize| outline.home(at).all_hints.has_any(Hints::of(&[Hint::Main, Hint::Article]));
        let has_main = self.all().any(|at| is_marked(at) && self.kept[at] && !self.is_furniture(at));
        let has_body = self.all().any(|at| !self.is_furniture(at));
        let text: u32 = self.all().filter(|&at| self.is_text(at)).map(|at| self.survey.blocks[at].length).sum();
        let first_text = self.all().find(|&at| self.is_text(at)).filter(|_| text > 200).unwrap_or(0);
        for at in self.all() {
            self.kept[at] = match self.is_furniture(at) {
                true => !has_body || (self.kept[at] && self.survey.blocks[at].prose_length() > text),
                false if has_main => {
                    self.kept[at] || is_marked(at) || (self.is_text(at) && self.survey.blocks[at].prose_length() > 0)
                }
                false => at >= first_text,
            };
        }
    }
}
