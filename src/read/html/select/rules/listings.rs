//! A listing needs every item.

use super::cards::MOST_CARD_BLOCKS;
use super::choice::Choice;
use super::kind::PageKind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::series::Series;

const FEWEST_GRID_CARDS: u32 = 8;
/// With more content before it, a grid is not the main content.
const LONGEST_INTRODUCTION: u32 = 600;
/// A text that is more times as long as the titles under it is the point of its page.
const TITLES_PER_INTRODUCTION: u32 = 6;
/// A longer link names another text.
const LONGEST_PAGER: u32 = 40;
const AROUND_OFFERS: Hints =
    Hints::of(&[Hint::Nav, Hint::Dialog, Hint::Footer, Hint::Aside, Hint::Menu, Hint::Related]);

impl Choice<'_> {
    /// The cards right under the title of a page that is no product or article are what it lists.
    pub(super) fn keep_leading_grid(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let kept_length = self.kept_length();
        // A news item is as short as an introduction, but has a date, and the model is sure of it.
        let is_news = self.kind == PageKind::Article && stats.has_dated_headline() && self.body().is_some();
        if stats.declared.product || stats.declared.article || stats.declared.thread || is_news {
            return;
        }
        let title =
            (0..stats.headline).find(|&at| stats.blocks[at].heading_level() == Some(1)).unwrap_or(stats.headline);
        let is_grid = |series: &Series| {
            let most = |count: u32| count * 4 >= series.members * 3;
            let is_offer = most(series.priced) && !regions[series.first].all_hints.has_any(AROUND_OFFERS);
            series.members >= FEWEST_GRID_CARDS
                && most(series.linked)
                && (is_offer || (most(series.pictured) && !stats.boilerplate[series.first]))
                && title < series.span.start
                && kept_length.over(&(0..series.span.start)) <= LONGEST_INTRODUCTION
        };
        let grids = stats.series.list.iter().filter(|series| is_grid(series));
        let Some(grid) = grids.rev().max_by_key(|series| series.length) else { return };
        for (card, _) in regions.iter().zip(stats.same_region_path.iter()).filter(|(card, first)| {
            **first == stats.same_region_path[grid.first] && card.blocks.len() <= MOST_CARD_BLOCKS
        }) {
            self.keep_card(card);
        }
    }

    /// The model takes the cards of a front page for teasers. Their titles stay if they outweigh all that was kept,
    /// or if the page says that it is no article.
    pub(super) fn keep_lost_titles(&mut self) {
        let stats = self.stats;
        let is_listing = self.kind == PageKind::Listing;
        let is_undated_site = stats.open_graph_type == Some("website") && !stats.has_dated_headline();
        if stats.declared.product || stats.declared.article || !(is_listing || is_undated_site || stats.is_front_page) {
            return;
        }
        let is_title = |&at: &usize| {
            let block = &stats.blocks[at];
            block.heading_level().is_some()
                && block.link_length == block.length
                && stats.same_text[at] == at
                && stats.series.around[stats.tree.block_regions[at]].is_some()
                && !self.is_boilerplate(at)
        };
        let lost: Vec<_> = self.all().filter(|&at| !self.kept[at]).filter(is_title).collect();
        let lost_length: u32 = lost.iter().map(|&at| stats.blocks[at].length).sum();
        let longest_introduction = lost_length * if is_undated_site { TITLES_PER_INTRODUCTION } else { 1 };
        if lost.len() >= FEWEST_GRID_CARDS as usize
            && (stats.is_front_page || longest_introduction > self.kept_length().all())
        {
            lost.into_iter().for_each(|at| self.kept[at] = true);
        }
    }

    /// A listing or a thread goes on where its pager says. What follows an article is another one.
    pub(super) fn keep_next_page(&mut self) {
        let stats = self.stats;
        if let Some(next) = stats.next_page.filter(|_| stats.declared.thread || !stats.declared.article) {
            self.kept[next] |= stats.blocks[next].length <= LONGEST_PAGER;
        }
    }

    /// Where a list of links is much of what the page marks as its main part, the page is an index.
    pub(super) fn keep_index(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let is_main = |region: &&Region| region.hints.has(Hint::Main) && region.blocks.contains(&stats.headline);
        let Some(main) = regions.iter().rfind(is_main) else { return };
        let is_index = |list: &&Region| {
            list.is_list
                && list.blocks.start > stats.headline
                && list.blocks.end <= main.blocks.end
                && stats.length.over(&list.blocks) / 2 > stats.length.over(&main.blocks) / 5
                && list.blocks.clone().take(8).all(|at| stats.blocks[at].links > 0)
        };
        if let Some(index) = regions.iter().find(is_index) {
            index.blocks.clone().for_each(|at| self.kept[at] |= !self.is_boilerplate(at));
        }
    }
}
