//! What a page says twice is given once.

use super::choice::{Choice, TALLEST};
use super::kind::PageKind;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::Hint;
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::Totals;

/// How many blocks back the original of a repeated link may be.
const REPEAT_REACH: usize = 8;
/// Less prose than this may be said twice on purpose.
const SHORTEST_COPY: u32 = 300;
/// A template may repeat this many blocks for each of its entries.
const MOST_TEMPLATE_BLOCKS: usize = 5;
/// How many blocks into a card its title may be.
const TITLE_REACH: usize = 3;
/// A shorter line does not tell one card from another.
const SHORTEST_TELLING: u32 = 25;
const SHORTEST_TITLE: u32 = 15;
/// A longer block is not searched for a title.
const LONGEST_LABEL: u32 = 300;

impl Choice<'_> {
    /// Drops the second copy of a card's title, and of a paragraph. Any other line may be a fact about two things, such
    /// as two plans, or the two ways of a flight.
    pub(super) fn drop_echoes(&mut self) {
        let stats = self.stats;
        let mut last_kept = vec![None; self.kept.len()];
        for at in self.all().filter(|&at| stats.copies[at] > 1 && !stats.tree.is_plain) {
            let last = &mut last_kept[stats.same_text[at]];
            if last.is_some_and(|earlier| self.is_echo(earlier, at)) {
                self.kept[at] = false;
            } else if self.kept[at] {
                *last = Some(at);
            }
        }
    }

    fn is_echo(&self, earlier: usize, at: usize) -> bool {
        let stats = self.stats;
        let (first, second) = (&stats.blocks[earlier], &stats.blocks[at]);
        let card = |at: usize| self.member(at).map(|member| member.region);
        let is_title = stats.prices.all() > 0
            && card(at).is_some_and(|card| earlier < stats.tree.regions[card].blocks.start + TITLE_REACH)
            && (first.links > 0 || first.heading_level().or(second.heading_level()).is_some())
            && second.length >= SHORTEST_TITLE;
        let is_paragraph = second.prose_length() > 0
            && stats.heading_runs[earlier] == stats.heading_runs[at]
            && stats.prices.over(&(earlier..at)) == 0
            && !stats.tree.regions[stats.tree.group(at)].is_list;
        (is_title || is_paragraph)
            && !matches!(second.kind, Kind::Code | Kind::Grid)
            && second.links <= first.links
            && card(earlier) == card(at)
            && stats.same_path[earlier] != stats.same_path[at]
            && stats.text(earlier) == stats.text(at)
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
        let regions = &stats.tree.regions;
        let is_copied = |region: &Region| {
            region.height < TALLEST && copies.over(&region.blocks) == kept.over(&region.blocks).max(2)
        };
        for (at, region) in regions.iter().enumerate().filter(|(_, region)| is_copied(region)) {
            // A label and a value may each have been given, and never together.
            let is_telling = |at: usize| self.kept[at] && stats.blocks[at].length >= SHORTEST_TELLING;
            let is_needless_part = || !is_copied(&regions[region.parent]) && !self.is_about_another(region);
            if stats.series.around[at].map_or_else(is_needless_part, |member| member.region == at)
                && region.blocks.clone().any(is_telling)
            {
                self.kept[region.blocks.clone()].fill(false);
            }
        }
    }

    /// Whether a copied part has another heading than its original, or lies beside a price, as a plan's features do.
    fn is_about_another(&self, part: &Region) -> bool {
        let stats = self.stats;
        let heading = |at: usize| stats.same_text[stats.heading_runs[at].start];
        let first = part.blocks.clone().find(|&at| self.kept[at]);
        first.is_some_and(|at| heading(at) != heading(stats.same_text[at]))
            || stats.prices.over(&stats.tree.regions[part.parent].blocks) > stats.prices.over(&part.blocks)
    }

    /// For screen readers, the buttons of a card each name it again. One that adds a number says more, as
    /// does a question or a sold-out button.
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
                    && !stats.text(at).split(stats.text(title)).any(|rest| rest.contains(char::is_numeric))
            };
            self.kept[at] = self.is_wanted_control(at) || self.is_disabled(at) || !card.blocks.clone().any(is_named);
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
                    && !self.is_entry_for(earlier, at)
                    && stats.headings.over(&(earlier + 1..at)) == 0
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

    /// Whether `link` is the entry of a table of contents for `heading`, which starts a section and is no copy.
    fn is_entry_for(&self, link: usize, heading: usize) -> bool {
        let (link, heading) = (&self.stats.blocks[link], &self.stats.blocks[heading]);
        heading.heading_level().is_some()
            && link.heading_level().is_none()
            && (link.jump_length > 0 || self.kind == PageKind::Manual)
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
