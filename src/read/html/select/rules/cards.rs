//! A card needs its title, its facts and a link to follow.

use super::choice::{Choice, POSSIBLE};
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::class_sums;

pub const MOST_CARD_BLOCKS: usize = 24;
const LONGEST_FACT: u32 = 40;

impl<'s> Choice<'s> {
    /// Where most cards of a kind are content, each is.
    pub(super) fn keep_every_card(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let kept_length = self.kept_length();
        let peers = &stats.peers;
        let kept_peers = class_sums(&stats.same_region_path, |at| u32::from(kept_length.over(&regions[at].blocks) > 0));
        for (at, card) in regions.iter().enumerate() {
            let is_card =
                peers[at] >= 4 && (2..=MOST_CARD_BLOCKS).contains(&card.blocks.len()) && !stats.boilerplate[at];
            if is_card && kept_peers[at] * 3 >= peers[at] * 2 {
                self.keep_card(card);
            }
        }
    }

    /// Keeps a card's best block, its price, and a link to follow.
    pub(super) fn keep_card(&mut self, card: &Region) {
        let stats = self.stats;
        let prices = card.blocks.clone().filter(|&at| stats.prices.over(&(at..at + 1)) > 0);
        for best in [self.likeliest(prices), self.likeliest(card.blocks.clone())].into_iter().flatten() {
            self.kept[best] = true;
        }
        let links = card.blocks.clone().filter(|&at| stats.blocks[at].link_length > stats.blocks[at].jump_length);
        if !links.clone().any(|at| self.kept[at])
            && let Some(link) = self.likeliest(links)
        {
            self.kept[link] = true;
        }
    }

    /// A card that is kept has its title, what other cards keep in the same place, and its own numbers.
    pub(super) fn keep_facts_of_cards(&mut self) {
        let stats = self.stats;
        let kept_length = self.kept_length();
        let on_path = class_sums(&stats.same_path, |_| 1);
        let kept_on_path = class_sums(&stats.same_path, |at| u32::from(self.kept[at]));
        for at in self.all() {
            let Some(card) = self.card_around(at).filter(|_| !self.kept[at]) else { continue };
            let block = &stats.blocks[at];
            let is_title = at == card.blocks.start
                && stats.copies[at] == 1
                && (block.heading_level().is_some() || (self.is_control(at) && !self.is_boilerplate(at)));
            let is_number =
                stats.characters[at].digits > 0 && block.length < LONGEST_FACT && stats.copies[at] < on_path[at];
            let is_fact = is_number || kept_on_path[at] * 3 >= on_path[at];
            self.kept[at] = kept_length.over(&card.blocks) * 2 > stats.length.over(&card.blocks)
                && (is_title || (is_fact && self.is_text(at) && self.scores[at] > POSSIBLE));
        }
    }

    /// A card whose text is kept leads somewhere, even if a class makes its title look like an item of a menu.
    pub(super) fn keep_links_of_cards(&mut self) {
        let stats = self.stats;
        let kept_length = self.kept_length();
        let is_link = |&at: &usize| stats.blocks[at].link_length > stats.blocks[at].jump_length;
        for at in self.all().filter(is_link).filter(|&at| stats.copies[at] == 1) {
            if let Some(card) = self.card_around(at).map(|card| &card.blocks)
                && kept_length.over(card) * 2 > stats.length.over(card)
                && !card.clone().filter(is_link).any(|link| self.kept[link])
            {
                self.kept[at] = true;
            }
        }
    }

    pub(super) fn card_around(&self, block: usize) -> Option<&'s Region> {
        let stats = self.stats;
        let member = self.member(block)?;
        Some(&stats.tree.regions[member.region]).filter(|card| card.blocks.len() <= MOST_CARD_BLOCKS)
    }
}
