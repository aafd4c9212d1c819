//! A text needs its headings, its code, its tables and all of each list.

use std::ops::Range;

use super::choice::{Choice, LIKELY, TALLEST};
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};

const LONGEST_LINE: u32 = 40;
/// A longer link is the title of another text.
const LONGEST_LINKED_WORD: u32 = 16;
const TEXT_MARKS: Hints = Hints::of(&[Hint::Link, Hint::Text, Hint::Title, Hint::Body, Hint::Content, Hint::Picture]);
const PANELS: Hints = Hints::of(&[Hint::Panel, Hint::Details]);

impl Choice<'_> {
    /// Keeps a quotation or a note that follows kept text in a region that is mostly kept.
    pub(super) fn keep_quotes_and_notes(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let kept_length = self.kept_length();
        for quote in regions.iter().filter(|region| region.hints.has(Hint::Quote) && !stats.declared.thread) {
            let around = &regions[quote.parent];
            let start = quote.blocks.start;
            let text = around.blocks.start..start;
            let follows_text =
                start > 0 && self.kept[start - 1] && kept_length.over(&text) > stats.length.over(&text) / 2;
            if follows_text && !around.all_hints.has(Hint::Quote) {
                quote.blocks.clone().for_each(|at| self.kept[at] |= !self.is_boilerplate(at));
            }
        }
    }

    /// Keeps a plain paragraph among kept ones, however short it is.
    pub(super) fn fill_gaps(&mut self) {
        let tree = self.stats.tree;
        let kept_length = self.kept_length();
        for at in
            self.all().filter(|&at| tree.region_of(at).hints.has(Hint::Paragraph) && self.stats.same_text[at] == at)
        {
            let group = &tree.regions[tree.group(at)].blocks;
            let is_between = kept_length.over(&(group.start..at)) > 0 && kept_length.over(&(at + 1..group.end)) > 0;
            let is_dense = kept_length.over(group) / 3 >= self.stats.length.over(group) / 4;
            let is_prose = self.stats.blocks[at].prose_length() > 0 && self.scores[at] > LIKELY / 2.0;
            self.kept[at] |= (is_between || is_prose) && is_dense && !self.is_boilerplate(at);
        }
    }

    /// Keeps a word or a sign that stands between two paragraphs of one text, unless its markup says what else it is.
    pub(super) fn keep_short_lines(&mut self) {
        let stats = self.stats;
        let tree = stats.tree;
        for at in 1..self.kept.len().saturating_sub(1) {
            let block = &stats.blocks[at];
            let is_beside = |other: usize| self.kept[other] && tree.group(other) == tree.group(at);
            let hints = || tree.hints_within(at, &tree.regions[tree.group(at)]);
            let is_unmarked = || hints().without(TEXT_MARKS).is_empty() && !self.is_boilerplate(at);
            // Its class may be `promo-code` or `share-price`.
            let states_a_number =
                || stats.characters[at].digits > 0 && block.links == 0 && hints().has(Hint::Paragraph);
            let stays = is_beside(at - 1)
                && is_beside(at + 1)
                && stats.prose.over(&(at - 1..at + 2)) > 0
                && block.length <= if block.links == 0 { LONGEST_LINE } else { LONGEST_LINKED_WORD }
                && block.control_length + block.jump_length == 0
                && stats.copies[at] == 1
                && (is_unmarked() || states_a_number());
            self.kept[at] |= stays;
        }
    }

    pub(super) fn keep_code_and_tables(&mut self) {
        let kept_length = self.kept_length();
        for at in self.all() {
            let is_near_content = kept_length.over(&(at.saturating_sub(2)..at + 3)) > 0;
            let is_whole =
                matches!(self.stats.blocks[at].kind, Kind::Code | Kind::Grid) && self.stats.same_text[at] == at;
            self.kept[at] |= is_whole && is_near_content && self.is_text(at);
        }
    }

    /// Keeps a list of words, not of links, that stands among kept paragraphs.
    pub(super) fn keep_lists_in_text(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let kept_length = self.kept_length();
        for list in regions.iter().filter(|region| region.is_list && region.height < TALLEST) {
            let blocks = &list.blocks;
            let around = &regions[list.parent].blocks;
            let has_text = |blocks: Range<usize>| kept_length.over(&blocks) > stats.length.over(&blocks) / 2;
            let is_among_text = has_text(around.start..blocks.start) && has_text(blocks.end..around.end);
            if is_among_text && stats.links.over(blocks) < stats.length.over(blocks) / 3 {
                blocks.clone().for_each(|at| self.kept[at] |= !self.is_boilerplate(at));
            }
        }
    }

    /// A list that is kept has all its items. An item of several blocks, such as a product's card, needs only its best.
    pub(super) fn keep_lists_whole(&mut self) {
        let regions = &self.stats.tree.regions;
        let kept_length = self.kept_length();
        let headline = self.stats.headline;
        let mut is_whole = vec![false; regions.len()];
        for (at, region) in regions.iter().enumerate().skip(1) {
            let length = kept_length.over(&region.blocks);
            let parent = &regions[region.parent];
            let is_flat = region.height == 1;
            // Breadcrumbs may end with the headline.
            let is_trail = region.blocks.end == headline + 1 && length == self.stats.blocks[headline].length;
            is_whole[at] = region.is_list
                && !is_trail
                && length > 0
                && length >= self.stats.length.over(&region.blocks) / if is_flat { 8 } else { 3 };
            // A list inside an item that is kept goes with it.
            is_whole[at] |= region.is_list
                && is_whole[parent.parent]
                && region.blocks.start == parent.blocks.start + 1
                && self.kept[parent.blocks.start]
                && !self.stats.boilerplate[at];
            if is_whole[region.parent] && parent.is_list && length == 0 && region.height < TALLEST {
                let best = self.likeliest(region.blocks.clone());
                best.into_iter().for_each(|best| self.kept[best] = true);
            }
        }
        // A list of one item has no region of its own.
        for at in 1..self.kept.len().saturating_sub(1) {
            let region = self.stats.tree.region_of(at);
            let is_item = region.is_list && region.blocks.len() == 1;
            self.kept[at] |= is_item && self.kept[at - 1] && self.kept[at + 1] && self.is_text(at);
        }
    }

    /// Keeps the line that opens a panel whose text is kept, such as the question above an answer.
    pub(super) fn keep_labels(&mut self) {
        let stats = self.stats;
        let kept_length = self.kept_length();
        for at in self.all() {
            let block = &stats.blocks[at];
            let panel = &stats.tree.regions[stats.tree.group(at)];
            let is_label =
                panel.blocks.start == at && panel.all_hints.has_any(PANELS) && block.link_length == block.jump_length;
            let is_open = kept_length.over(&(at + 1..at + 2)) > 0
                && kept_length.over(&panel.blocks) > stats.length.over(&panel.blocks) / 2;
            self.kept[at] |= is_label && is_open && !self.is_boilerplate(at);
        }
    }

    /// Keeps each heading that leads to something kept.
    pub(super) fn keep_headings(&mut self) {
        let stats = self.stats;
        let mut next_kept: Option<usize> = None;
        for at in self.all().rev() {
            if let (Some(level), Some(next)) = (stats.blocks[at].heading_level(), next_kept) {
                let is_under =
                    stats.heading_runs[at].end + usize::from(stats.blocks[next].heading_level() > Some(level)) > next;
                let is_beside = stats.tree.regions[stats.tree.group(at)].blocks.contains(&next);
                self.kept[at] |=
                    is_under && (is_beside || next == at + 1) && next <= at + 3 && !self.is_boilerplate(at);
            }
            next_kept = if self.kept[at] { Some(at) } else { next_kept };
        }
    }
}
