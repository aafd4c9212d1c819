//! A manual needs every entry, however long it is.

use super::Choice;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::outline::{Region, Totals};

/// A text with this many blocks that have code is a manual.
const FEWEST_TECHNICAL: u32 = 3;
const FEWEST_SECTIONS: usize = 3;
/// Without code, only its size tells a manual or a statute from a page that sells something.
const LONG_PROSE: u32 = 30_000;
const WHOLE_TEXTS: Hints = Hints::of(&[Hint::Main, Hint::Article]);
/// What may follow a text in its container and be no part of it.
const AFTERWORDS: Hints = Hints::of(&[Hint::Comment, Hint::Form, Hint::Author, Hint::Contact]);

impl Choice<'_> {
    /// A manual has signatures, notes and links among its paragraphs, and none of them can be spared.
    pub(super) fn keep_manual_whole(&mut self) {
        let (survey, kept) = (self.survey, self.kept_length());
        let technical = self.kept_technical();
        let is_manual = |region: &&Region| {
            let length = kept.over(&region.blocks);
            technical.over(&region.blocks) >= FEWEST_TECHNICAL
                && length > kept.all() / 2
                && length / 2 >= survey.length.over(&region.blocks) / 3
        };
        let Some(manual) = survey.outline.regions.iter().find(is_manual).filter(|_| !survey.declared.thread) else {
            return;
        };
        for at in manual.blocks.clone() {
            let is_between = kept.over(&(manual.blocks.start..at)) > 0 && kept.over(&(at..manual.blocks.end)) > 0;
            self.kept[at] |= is_between && !self.is_furniture(at) && survey.blocks[at].control_length == 0;
        }
    }

    /// The model tires of a long manual. Once several sections are kept, so is the rest of their container.
    pub(super) fn keep_manual_to_its_end(&mut self) {
        let (survey, outline, kept) = (self.survey, self.survey.outline, self.kept_length());
        let Some(mut manual) = outline.regions.iter().rfind(|region| kept.over(&region.blocks) / 3 > kept.all() / 4)
        else {
            return;
        };
        let opens_kept_section = |&at: &usize| {
            let section = &survey.sections[at];
            section.start == at && kept.over(section) > survey.length.over(section) / 2
        };
        let is_long = survey.prose.over(&manual.blocks) >= LONG_PROSE && !survey.declared.article;
        if survey.declared.thread
            || (!is_long && self.kept_technical().over(&manual.blocks) < FEWEST_TECHNICAL)
            || manual.blocks.clone().filter(opens_kept_section).count() < FEWEST_SECTIONS
        {
            return;
        }
        let Some(first) = manual.blocks.clone().find(|&at| self.kept[at]) else { return };
        let section = survey.sections[first].start;
        let start = if manual.blocks.contains(&section) && survey.blocks[section].heading_level().is_some() {
            section
        } else {
            first
        };
        // What was kept may be one chapter, with more beside it.
        while manual.all_hints.has_any(WHOLE_TEXTS)
            && !manual.hints.has_any(WHOLE_TEXTS)
            && !manual.blocks.contains(&survey.headline)
        {
            manual = &outline.regions[manual.parent];
        }
        for at in start..manual.blocks.end {
            let block = &survey.blocks[at];
            let is_afterword = outline.home(at).all_hints.without(manual.all_hints).has_any(AFTERWORDS);
            self.kept[at] |= !self.is_furniture(at) && !is_afterword && block.control_length * 2 < block.length;
        }
    }

    /// Counts the kept blocks that have code.
    fn kept_technical(&self) -> Totals {
        let blocks = self.survey.blocks;
        let is_technical = |at: usize| self.kept[at] && (blocks[at].kind == Kind::Code || blocks[at].code_length > 0);
        Totals::new(self.all().map(|at| u32::from(is_technical(at))))
    }
}
