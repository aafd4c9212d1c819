//! An article has one body.

use std::ops::Range;

use super::choice::Choice;
use crate::read::html::select::hints::Hint;
use crate::read::html::select::series::Series;
use crate::read::html::select::totals::percent;

/// Prose that scores within this of the page's best is surely of its body.
const SURE_MARGIN: f32 = 0.08;
/// A page whose best prose scores less has no clear body.
const LEAST_BEST: f32 = 0.7;
/// Less sure prose than this may be the introduction to what follows it.
const SHORTEST_BODY: u32 = 250;
/// How many of the items beside a body must have a date or a link, in percent.
const MOST_ITEMS: u32 = 75;
/// A teaser links its title, and a chapter a word or two.
const SHORTEST_TITLE: u32 = 15;
/// Longer items are chapters.
const LONGEST_ITEM: u32 = 700;

impl Choice<'_> {
    /// Comments and teasers are runs of short items, each with a date or a link, outside the region of the surest prose.
    pub(super) fn drop_items_beside_body(&mut self) {
        let stats = self.stats;
        let Some(body) = self.body() else { return };
        let body_hints =
            stats.tree.region_of(body.start).all_hints.with(stats.tree.region_of(stats.headline).all_hints);
        let is_items = |series: &Series, score: f32| {
            let most = |count: u32| u32::from(percent(count, series.members)) >= MOST_ITEMS;
            // The entries of a reference have links too, and score higher than teasers.
            let has_titles = stats.links.over(&series.span) >= series.members * SHORTEST_TITLE;
            let is_apart = series.span.end <= body.start || body.end <= series.span.start;
            (most(series.dated) || (most(series.linked) && has_titles && score < LEAST_BEST))
                && is_apart
                && series.length / series.members <= LONGEST_ITEM
        };
        for at in (0..stats.headline.min(body.start)).chain(body.end..self.kept.len()) {
            let member = stats.series.around[stats.tree.block_regions[at]];
            let is_item = member.is_some_and(|member| is_items(&stats.series.list[member.series], self.scores[at]));
            let is_comment = stats.tree.region_of(at).all_hints.without(body_hints).has(Hint::Comment);
            self.kept[at] &= !is_item && !is_comment;
        }
    }

    /// The blocks of the innermost region that holds all the surest prose.
    pub(super) fn body(&self) -> Option<Range<usize>> {
        let stats = self.stats;
        let prose = || self.all().filter(|&at| stats.blocks[at].prose_length() > 0);
        let best = prose().map(|at| self.scores[at]).reduce(f32::max).filter(|&best| best >= LEAST_BEST)?;
        let sure: Vec<_> = prose().filter(|&at| self.scores[at] >= best - SURE_MARGIN).collect();
        if sure.iter().map(|&at| stats.blocks[at].length).sum::<u32>() < SHORTEST_BODY {
            return None;
        }
        let holds_all = |blocks: &Range<usize>| blocks.contains(&sure[0]) && blocks.contains(&sure[sure.len() - 1]);
        let regions = stats.tree.regions.iter().map(|region| region.blocks.clone());
        regions.filter(|blocks| blocks.len() > 1).rfind(holds_all)
    }
}
