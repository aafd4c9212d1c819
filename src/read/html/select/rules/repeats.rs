//! What a page says twice is given once.

use super::choice::{Choice, TALLEST};
use super::kind::PageKind;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::Hint;
use crate::read::html::select::totals::Totals;

/// How many blocks back the original of a repeated link may be.
const REPEAT_REACH: usize = 8;
/// Less prose than this may be said twice on purpose.
const SHORTEST_COPY: u32 = 300;
/// A template may repeat this many blocks for each of its entries.
const MOST_TEMPLATE_BLOCKS: usize = 5;
/// A shorter line is a value, which means something else under another label.
const SHORTEST_ECHO: u32 = 40;
/// A shorter line does not tell one card from another.
const SHORTEST_TELLING: u32 = 25;
const SHORTEST_TITLE: u32 = 15;
/// A longer block is not searched for a title.
const LONGEST_LABEL: u32 = 300;

impl Choice<'_> {
    /// Drops a line that a shop repeats within its card, and a repeated sentence that is in no card. What several
    /// cards say alike is a fact about each.
    pub(super) fn drop_echoes(&mut self) {
        let stats = self.stats;
        let is_shop = stats.prices.all() > 0;
        let card = |choice: &Self, at: usize| choice.member(at).map(|member| member.region);
        let mut last_kept = vec![None; self.kept.len()];
        for at in self.all().filter(|&at| stats.copies[at] > 1 && !stats.tree.is_plain) {
            let block = &stats.blocks[at];
            let is_echo = |earlier: usize| {
                let is_moved = stats.same_path[earlier] != stats.same_path[at];
                let is_needless = if card(self, at).is_some() {
                    let shortest = if is_moved { SHORTEST_TITLE } else { SHORTEST_ECHO };
                    is_shop && card(self, at) == card(self, earlier) && block.length >= shortest
                } else {
                    is_moved && block.length >= SHORTEST_ECHO
                };
                is_needless && stats.text(earlier) == stats.text(at)
            };
            let last = &mut last_kept[stats.same_text[at]];
            if !matches!(block.kind, Kind::Code | Kind::Grid) && last.is_some_and(is_echo) {
                self.kept[at] = false;
            } else if self.kept[at] {
                *last = Some(at);
            }
        }
    }

    /// Drops a whole card, or a part that is in no card, if other markup has given all its lines already.
    pub(super) fn drop_copied_parts(&mut self) {
        let stats = self.stats;
        let is_copy = |at: usize| {
            let original = stats.same_text[at];
            stats.same_path[original] != stats.same_path[at]
                && self.kept[original]
                && stats.text(original) == stats.text(at)
        };
        if stats.tree.is_plain {
            return;
        }
        let kept = Totals::new(self.kept.iter().map(|&is_kept| u32::from(is_kept)));
        let copies = Totals::new(self.all().map(|at| u32::from(self.kept[at] && is_copy(at))));
        if copies.all() < 2 {
            return;
        }
        for (at, region) in stats.tree.regions.iter().enumerate().filter(|(_, region)| region.height < TALLEST) {
            // A label and a value may each have been given, and never together.
            let is_telling = |at: usize| self.kept[at] && stats.blocks[at].length >= SHORTEST_TELLING;
            let count = copies.over(&region.blocks);
            if count > 1
                && count == kept.over(&region.blocks)
                && stats.series.around[at].is_none_or(|member| member.region == at)
                && region.blocks.clone().any(is_telling)
            {
                self.kept[region.blocks.clone()].fill(false);
            }
        }
    }

    /// For screen readers, the buttons of a card each name it again. A price or a sold-out button says more.
    pub(super) fn drop_labels_of_buttons(&mut self) {
        let stats = self.stats;
        for at in self.all() {
            let block = &stats.blocks[at];
            let is_button = self.kept[at] && self.is_control(at) && block.length <= LONGEST_LABEL;
            let Some(card) = self.card_around(at).filter(|_| is_button) else { continue };
            let is_named = |title: usize| {
                self.kept[title]
                    && (SHORTEST_TITLE..block.length).contains(&stats.blocks[title].length)
                    && stats.text(at).contains(stats.text(title))
            };
            self.kept[at] = stats.prices.at(at) > 0 || self.is_disabled(at) || !card.blocks.clone().any(is_named);
        }
    }

    /// Drops the second copy of a title or a link that a page has once for each size of screen. Two cards may have
    /// the same one.
    pub(super) fn drop_repeated_titles(&mut self) {
        let stats = self.stats;
        for at in self.all().filter(|&at| stats.same_text[at] != at) {
            let block = &stats.blocks[at];
            let is_original = |earlier: usize| {
                self.kept[earlier]
                    && stats.same_text[earlier] == stats.same_text[at]
                    && stats.same_path[earlier] != stats.same_path[at]
                    && stats.blocks[earlier].length == block.length
                    && self
                        .member(earlier)
                        .zip(self.member(at))
                        .is_none_or(|(first, second)| first.region == second.region)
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
