//! A text needs its headings, its code, its tables and all of each list.

use super::{Choice, TALLEST};
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};

const PANELS: Hints = Hints::of(&[Hint::Panel, Hint::Details]);

impl Choice<'_> {
    pub(super) fn keep_headline(&mut self) {
        let headline = self.survey.headline;
        self.kept[headline] |= self.survey.blocks[headline].heading_level() == Some(1) && !self.is_furniture(headline);
    }

    /// Keeps a quotation or a note that follows kept text in a region that is mostly kept.
    pub(super) fn keep_quotes_and_notes(&mut self) {
        let (survey, regions, kept) = (self.survey, &self.survey.outline.regions, self.kept_length());
        for quote in regions.iter().filter(|region| region.hints.has(Hint::Quote) && !survey.declared.thread) {
            let (around, start) = (&regions[quote.parent], quote.blocks.start);
            let text = around.blocks.start..start;
            let follows_text = start > 0 && self.kept[start - 1] && kept.over(&text) > survey.length.over(&text) / 2;
            if follows_text && !around.all_hints.has(Hint::Quote) {
                quote.blocks.clone().for_each(|at| self.kept[at] |= !self.is_furniture(at));
            }
        }
    }

    /// Keeps a plain paragraph among kept ones, however short it is.
    pub(super) fn fill_gaps(&mut self) {
        let (outline, kept) = (self.survey.outline, self.kept_length());
        for at in self.all() {
            let group = &outline.regions[outline.group(at)].blocks;
            let is_between = kept.over(&(group.start..at)) > 0 && kept.over(&(at + 1..group.end)) > 0;
            let is_dense = kept.over(group) / 3 >= self.survey.length.over(group) / 4;
            let is_paragraph = outline.home(at).hints.has(Hint::Paragraph) && self.survey.same_text[at] == at;
            let is_prose = self.survey.blocks[at].prose_length() > 0;
            self.kept[at] |= (is_between || is_prose) && is_dense && is_paragraph && !self.is_furniture(at);
        }
    }

    pub(super) fn keep_code_and_tables(&mut self) {
        let kept = self.kept_length();
        for at in self.all() {
            let is_near_content = kept.over(&(at.saturating_sub(2)..at + 3)) > 0;
            let is_whole =
                matches!(self.survey.blocks[at].kind, Kind::Code | Kind::Grid) && self.survey.same_text[at] == at;
            self.kept[at] |= is_whole && is_near_content && self.is_text(at);
        }
    }

    /// A list that is kept has all its items. An item of several blocks, such as a product's card, needs only its best.
    pub(super) fn keep_lists_whole(&mut self) {
        let (regions, kept) = (&self.survey.outline.regions, self.kept_length());
        let mut is_whole = vec![false; regions.len()];
        for (at, region) in regions.iter().enumerate().skip(1) {
            let (length, parent) = (kept.over(&region.blocks), &regions[region.parent]);
            let is_flat = region.height == 1;
            is_whole[at] = region.is_list
                && length > 0
                && length >= self.survey.length.over(&region.blocks) / if is_flat { 8 } else { 3 };
            // A list inside an item that is kept goes with it.
            is_whole[at] |= region.is_list
                && is_whole[parent.parent]
                && region.blocks.start == parent.blocks.start + 1
                && self.kept[parent.blocks.start]
                && !self.survey.furniture[at];
            if is_whole[region.parent] && parent.is_list && length == 0 && region.height < TALLEST {
                let best = self.likeliest(region.blocks.clone());
                best.into_iter().for_each(|best| self.kept[best] = true);
            }
        }
    }

    /// Keeps the line that opens a panel whose text is kept, such as the question above an answer.
    pub(super) fn keep_labels(&mut self) {
        let (survey, kept) = (self.survey, self.kept_length());
        for at in self.all() {
            let (block, panel) = (&survey.blocks[at], &survey.outline.regions[survey.outline.group(at)]);
            let is_label =
                panel.blocks.start == at && panel.all_hints.has_any(PANELS) && block.link_length == block.jump_length;
            let is_open =
                kept.over(&(at + 1..at + 2)) > 0 && kept.over(&panel.blocks) > survey.length.over(&panel.blocks) / 2;
            self.kept[at] |= is_label && is_open && !self.is_furniture(at);
        }
    }

    /// Keeps each heading that leads to something kept.
    pub(super) fn keep_headings(&mut self) {
        let survey = self.survey;
        let mut next_kept: Option<usize> = None;
        for at in self.all().rev() {
            if let (Some(level), Some(next)) = (survey.blocks[at].heading_level(), next_kept) {
                let is_under =
                    survey.sections[at].end + usize::from(survey.blocks[next].heading_level() > Some(level)) > next;
                let is_beside = survey.outline.regions[survey.outline.group(at)].blocks.contains(&next);
                self.kept[at] |= is_under && (is_beside || next == at + 1) && next <= at + 3 && !self.is_furniture(at);
            }
            next_kept = if self.kept[at] { Some(at) } else { next_kept };
        }
    }
}
