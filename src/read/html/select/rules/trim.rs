//! Rules that take away.

use std::ops::Range;

use super::choice::{Choice, LIKELY};
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::measure::QUESTION_ENDING;
use crate::read::html::select::regions::Region;

/// Links beside less prose than this may be the point of the page.
const SHORTEST_TEXT: u32 = 600;
const LONGEST_LABEL: u32 = 40;
const FEWEST_MENU_LINKS: u32 = 3;
const POPUPS: Hints = Hints::of(&[Hint::Dialog, Hint::Popup]);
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
        self.drop_menus_outside(&text.blocks);
    }

    fn drop_menus_outside(&mut self, text: &Range<usize>) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let is_outside = |region: &Region| region.blocks.end <= text.start || text.end <= region.blocks.start;
        for region in regions.iter().filter(|region| is_outside(region) && !is_outside(&regions[region.parent])) {
            let blocks = region.blocks.clone();
            let is_menu = blocks.len() > 2
                && stats.links.over(&blocks) / 2 > stats.length.over(&blocks) / 3
                && stats.prose.over(&blocks) + stats.prices.over(&blocks) == 0;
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

    /// The model is seldom sure of a listing, so its threshold is low, and lets in a notice, a dialog or the small print too.
    pub(super) fn drop_notices_and_footers(&mut self) {
        let stats = self.stats;
        for at in self.all() {
            if self.kept[at] && self.scores[at] < LIKELY && self.is_boilerplate(at) {
                let hints = self.own_hints(at);
                // A dialog may hold the details of a product, or explain a term. No note would name its prose.
                let group = &stats.tree.regions[stats.tree.group(at)].blocks;
                let explains = stats.prose.over(group) > 0 && stats.fields.over(&(group.start..group.end + 1)) == 0;
                let is_popup = hints.has_any(POPUPS) && !self.is_product() && !explains;
                self.kept[at] = !self.is_in_notice(at) && !hints.has(Hint::Footer) && !is_popup;
            }
        }
    }

    /// In a listing, runs of links outside the region with the headline and all that is likely are menus.
    pub(super) fn drop_menus_beside_listing(&mut self) {
        let stats = self.stats;
        let likely = || self.all().filter(|&at| self.scores[at] >= LIKELY || at == stats.headline);
        if let (Some(first), Some(last)) = (likely().next(), likely().next_back())
            && likely().count() > FEWEST_MENU_LINKS as usize
            && let Some(listing) = stats.tree.group_around(&(first..last + 1))
        {
            self.drop_menus_outside(&listing);
        }
    }

    /// Amid a text, the label of an advertisement or of a row of buttons scores like the paragraphs around it.
    pub(super) fn drop_labels_of_widgets(&mut self) {
        for (at, block) in self.stats.blocks.iter().enumerate() {
            let is_label = block.length < LONGEST_LABEL && self.stats.tree.region_of(at).hints.has_any(WIDGETS);
            self.kept[at] &= !(is_label && self.is_boilerplate(at));
        }
    }

    /// The threshold of a listing lets in the buttons of cards and filters.
    pub(super) fn drop_controls(&mut self) {
        for at in self.all() {
            self.kept[at] &= !self.is_control(at) || self.is_wanted_control(at) || self.scores[at] >= LIKELY;
        }
    }

    /// A button may be a heading, ask a question that it opens the answer to, or give a price.
    pub(super) fn is_wanted_control(&self, at: usize) -> bool {
        let stats = self.stats;
        stats.blocks[at].heading_level().is_some() || stats.endings[at] == QUESTION_ENDING || stats.prices.at(at) > 0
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
}
