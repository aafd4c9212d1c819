//! Rules that take away.

use super::choice::{Choice, LIKELY};
use super::kind::PageKind;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::measure::QUESTION_ENDING;
use crate::read::html::select::regions::Region;

/// Links beside less prose than this may be the point of the page.
const SHORTEST_TEXT: u32 = 600;
const LONGEST_LABEL: u32 = 40;
const FEWEST_MENU_LINKS: u32 = 3;
/// How many blocks back the original of a repeated link may be.
const REPEAT_REACH: usize = 8;
/// Less prose than this may be said twice on purpose.
const SHORTEST_COPY: u32 = 300;
/// A template may repeat this many blocks for each of its entries.
const MOST_TEMPLATE_BLOCKS: usize = 5;
/// Not dialogs, which may hold the details of a product.
const NOTICES_AND_FOOTERS: Hints = Hints::of(&[Hint::Consent, Hint::Signup, Hint::Footer]);
const WIDGETS: Hints = Hints::of(&[Hint::Promo, Hint::Share, Hint::Signup]);

impl Choice<'_> {
    /// Where one region has the headline and nearly all the prose, runs of links outside it are menus.
    pub(super) fn drop_outlying_links(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let is_text = |region: &&Region| {
            region.blocks.contains(&stats.headline) && stats.prose.over(&region.blocks) / 9 >= stats.prose.all() / 10
        };
        let Some(text) = regions.iter().rfind(is_text) else { return };
        let prose = stats.prose.over(&text.blocks);
        if prose < SHORTEST_TEXT || stats.links.all() - stats.links.over(&text.blocks) > prose {
            return;
        }
        let is_outside =
            |region: &Region| region.blocks.end <= text.blocks.start || text.blocks.end <= region.blocks.start;
        for region in regions.iter().filter(|region| is_outside(region) && !is_outside(&regions[region.parent])) {
            let blocks = region.blocks.clone();
            let is_menu = blocks.len() > 2
                && stats.links.over(&blocks) / 2 > stats.length.over(&blocks) / 3
                && stats.prose.over(&blocks) == 0;
            if is_menu && !region.all_hints.has_any(Hints::of(&[Hint::Main, Hint::Article])) {
                self.kept[blocks].fill(false);
            }
        }
    }

    /// A line of links above the headline and all prose is a menu or breadcrumbs.
    pub(super) fn drop_leading_links(&mut self) {
        let stats = self.stats;
        for at in (0..stats.headline).take_while(|&at| stats.blocks[at].prose_length() == 0) {
            let block = &stats.blocks[at];
            self.kept[at] &= block.links < FEWEST_MENU_LINKS || block.link_length < block.length - block.length / 5;
        }
    }

    /// The model is seldom sure of a listing, so its threshold is low, and lets in a notice or the small print too.
    pub(super) fn drop_notices_and_footers(&mut self) {
        let tree = self.stats.tree;
        let around_headline = tree.region_of(self.stats.headline).all_hints;
        for at in self.all() {
            if self.kept[at] && self.scores[at] < LIKELY && self.is_boilerplate(at) {
                self.kept[at] = !tree.region_of(at).all_hints.without(around_headline).has_any(NOTICES_AND_FOOTERS);
            }
        }
    }

    /// Amid a text, the label of an advertisement or of a row of buttons scores like the paragraphs around it.
    pub(super) fn drop_labels_of_widgets(&mut self) {
        for (at, block) in self.stats.blocks.iter().enumerate() {
            let is_label = block.length < LONGEST_LABEL && self.stats.tree.region_of(at).hints.has_any(WIDGETS);
            self.kept[at] &= !(is_label && self.is_boilerplate(at));
        }
    }

    /// The threshold of a listing lets in the buttons of cards and filters. One that asks a question opens its answer.
    pub(super) fn drop_controls(&mut self) {
        let stats = self.stats;
        for (at, block) in
            stats.blocks.iter().enumerate().filter(|(_, block)| block.control_length * 3 > block.length * 2)
        {
            let is_wanted =
                block.heading_level().is_some() || stats.endings[at] == QUESTION_ENDING || stats.prices.at(at) > 0;
            self.kept[at] &= is_wanted || self.scores[at] >= LIKELY;
        }
    }

    /// A heading, or a short line that ends in a colon, goes with what it leads to.
    pub(super) fn drop_empty_headings(&mut self) {
        let stats = self.stats;
        let kept_length = self.kept_length();
        for at in (stats.headline + 1..self.kept.len() - 1).filter(|_| !stats.tree.is_plain) {
            let block = &stats.blocks[at];
            let next = &stats.blocks[at + 1];
            let is_label = block.length < LONGEST_LABEL && stats.text(at).ends_with([':', '：']);
            let is_title = (block.heading_level().is_some() || is_label) && block.links == 0;
            let is_empty = match next.heading_level() {
                Some(_) => kept_length.over(&(at + 1..self.kept.len())) == 0,
                None => kept_length.over(&(at + 1..stats.heading_runs[at].end)) == 0,
            };
            self.kept[at] &= !(is_title && is_empty);
        }
    }

    /// Drops the second copy of a title or a link that a page has once for each size of screen.
    pub(super) fn drop_repeated_titles(&mut self) {
        let stats = self.stats;
        for at in self.all().filter(|&at| stats.same_text[at] != at) {
            let block = &stats.blocks[at];
            let is_original = |earlier: usize| {
                self.kept[earlier]
                    && stats.same_text[earlier] == stats.same_text[at]
                    && stats.same_path[earlier] != stats.same_path[at]
                    && stats.blocks[earlier].length == block.length
            };
            let reach = match block.heading_level() {
                _ if block.link_length == block.length => REPEAT_REACH,
                Some(_) => 1,
                None => 0,
            };
            if (at.saturating_sub(reach)..at).any(is_original) {
                self.kept[at] = false;
            }
        }
    }

    /// Drops a long run of blocks that the page has already shown, as for another size of screen.
    pub(super) fn drop_copies(&mut self) {
        let stats = self.stats;
        let tree = self.stats.tree;
        let is_copy = |at: usize| {
            let block = &stats.blocks[at];
            let original = stats.same_text[at];
            original != at
                && (self.kept[original] || !self.kept[at])
                && tree.blocks.text(block) == tree.blocks.text(&stats.blocks[original])
                && block.kind != Kind::Code
                && block.code_length == 0
                && !tree.region_of(at).all_hints.has(Hint::Quote)
        };
        if tree.is_plain {
            return;
        }
        let copies: Vec<_> = self.all().filter(|&at| is_copy(at)).collect();
        // The entries of a manual repeat each other. A second copy of its whole text does not.
        let moved = copies.iter().filter(|&&at| stats.same_path[stats.same_text[at]] != stats.same_path[at]);
        let is_whole_text = moved.map(|&at| stats.blocks[at].prose_length()).sum::<u32>() >= stats.prose.all() / 3;
        if self.kind == PageKind::Manual && (stats.is_generated_manual || !is_whole_text) {
            return;
        }
        for run in copies.chunk_by(|a, b| a + 1 == *b) {
            let prose = run.iter().map(|&at| stats.blocks[at].prose_length());
            let is_moved = run.iter().all(|&at| stats.same_path[stats.same_text[at]] != stats.same_path[at]);
            let in_order =
                run.windows(2).filter(|pair| stats.same_text[pair[0]] + 1 == stats.same_text[pair[1]]).count();
            if prose.sum::<u32>() >= SHORTEST_COPY && (is_moved || in_order >= MOST_TEMPLATE_BLOCKS) {
                run.iter().for_each(|&at| self.kept[at] = false);
            }
        }
    }
}
