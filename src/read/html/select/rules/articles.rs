//! An article has one body.

use std::ops::Range;

use super::choice::{Choice, MUCH_OF_TITLE};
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
/// Longer items are chapters.
const LONGEST_ITEM: u32 = 700;

impl Choice<'_> {
    /// Comments and teasers are runs of short items, each with a date or a link, outside the region of the surest prose.
    pub(super) fn drop_items_beside_body(&mut self) {
        let stats = self.stats;
        let Some(body) = self.body() else { return };
        let is_items = |series: &Series| {
            percent(series.dated.max(series.linked), series.members) as u32 >= MOST_ITEMS
                && series.length / series.members <= LONGEST_ITEM
        };
        for at in (0..stats.headline.min(body.start)).chain(body.end..self.kept.len()) {
            let member = stats.series.around[stats.tree.block_regions[at]];
            self.kept[at] &= !member.is_some_and(|member| is_items(&stats.series.list[member.series]));
        }
    }

    /// The blocks of the innermost region that holds all the surest prose.
    fn body(&self) -> Option<Range<usize>> {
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

    /// A page that scrolls on has the next articles after its own, each whole and made by the same template.
    pub(super) fn drop_further_articles(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let headline = stats.headline;
        let is_own = |&at: &usize| regions[at].hints.has(Hint::Article) && regions[at].blocks.contains(&headline);
        let Some(own) = (0..regions.len()).rfind(is_own) else { return };
        if stats.overlaps[headline].of_title < MUCH_OF_TITLE || stats.prose.over(&regions[own].blocks) == 0 {
            return;
        }
        let rank = stats.blocks[headline].kind;
        let mut next = regions[own].blocks.end;
        for region in regions.iter().filter(|region| region.hints.has(Hint::Article)) {
            if region.blocks.start >= next {
                next = region.blocks.end;
                if stats.blocks[region.blocks.clone()].iter().any(|block| block.kind == rank) {
                    self.kept[region.blocks.clone()].fill(false);
                }
            }
        }
    }
}
