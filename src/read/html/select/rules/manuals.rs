//! A manual needs every entry, however long it is.

use super::choice::Choice;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::{Region, Totals};

/// A text with this many blocks that have code is a manual.
const FEWEST_TECHNICAL: u32 = 3;
const FEWEST_SECTIONS: usize = 3;
/// Without code, only its size tells a manual or a statute from a page that sells something.
const LONG_PROSE: u32 = 30_000;
const WHOLE_TEXTS: Hints = Hints::of(&[Hint::Main, Hint::Article]);
/// What may follow a text in its container and be no part of it.
const APPENDAGES: Hints = Hints::of(&[Hint::Comment, Hint::Form, Hint::Author, Hint::Contact]);

impl Choice<'_> {
    /// A manual has signatures, notes and links among its paragraphs, and none of them can be spared.
    pub(super) fn keep_manual_whole(&mut self) {
        let stats = self.stats;
        let kept = self.kept_length();
        let technical = self.kept_technical();
        let is_manual = |region: &&Region| {
            let length = kept.over(&region.blocks);
            technical.over(&region.blocks) >= FEWEST_TECHNICAL
                && length > kept.all() / 2
                && length / 2 >= stats.length.over(&region.blocks) / 3
        };
        let Some(manual) = stats.tree.regions.iter().find(is_manual).filter(|_| !stats.declared.thread) else {
            return;
        };
        for at in manual.blocks.clone() {
            let is_between = kept.over(&(manual.blocks.start..at)) > 0 && kept.over(&(at..manual.blocks.end)) > 0;
            self.kept[at] |= is_between && !self.is_boilerplate(at) && stats.blocks[at].control_length == 0;
        }
    }

    /// Scores fall towards the end of a long manual, since many training texts stop early. Once several sections are kept, so is the rest of their container.
    pub(super) fn keep_manual_to_its_end(&mut self) {
        let stats = self.stats;
        let tree = self.stats.tree;
        let kept = self.kept_length();
        let Some(mut manual) = tree.regions.iter().rfind(|region| kept.over(&region.blocks) / 3 > kept.all() / 4)
        else {
            return;
        };
        let opens_kept_section = |&at: &usize| {
            let section = &stats.heading_runs[at];
            section.start == at && kept.over(section) > stats.length.over(section) / 2
        };
        let is_long = stats.prose.over(&manual.blocks) >= LONG_PROSE && !stats.declared.article;
        if stats.declared.thread
            || (!is_long && self.kept_technical().over(&manual.blocks) < FEWEST_TECHNICAL)
            || manual.blocks.clone().filter(opens_kept_section).count() < FEWEST_SECTIONS
        {
            return;
        }
        let Some(first) = manual.blocks.clone().find(|&at| self.kept[at]) else { return };
        let section = stats.heading_runs[first].start;
        let start = if manual.blocks.contains(&section) && stats.blocks[section].heading_level().is_some() {
            section
        } else {
            first
        };
        // What was kept may be one chapter, with more beside it.
        while manual.all_hints.has_any(WHOLE_TEXTS)
            && !manual.hints.has_any(WHOLE_TEXTS)
            && !manual.blocks.contains(&stats.headline)
        {
            manual = &tree.regions[manual.parent];
        }
        for at in start..manual.blocks.end {
            let block = &stats.blocks[at];
            let is_afterword = tree.region_of(at).all_hints.without(manual.all_hints).has_any(APPENDAGES);
            self.kept[at] |= !self.is_boilerplate(at) && !is_afterword && block.control_length * 2 < block.length;
        }
    }

    /// Counts the kept blocks that have code.
    fn kept_technical(&self) -> Totals {
        let blocks = self.stats.blocks;
        let is_technical = |at: usize| self.kept[at] && (blocks[at].kind == Kind::Code || blocks[at].code_length > 0);
        Totals::new(self.all().map(|at| u32::from(is_technical(at))))
    }
}
