//! Runs of regions that one template made: the cards of a listing, the posts of a thread, the entries of a manual.

use std::ops::Range;

use super::regions::RegionTree;
use super::totals::Totals;
use crate::util::spare::{Spare, spare};

/// Fewer regions of a kind may be alike by chance.
const FEWEST_MEMBERS: u32 = 3;

/// The regions of several blocks that are on one path.
#[derive(Clone, Default)]
pub struct Series {
    pub members: u32,
    /// The region of its first member.
    pub first: usize,
    /// From the first block of its first member to the last of its last.
    pub span: Range<usize>,
    pub length: u32,
    pub prose: u32,
    /// How many members have a price, a link, an image and a date.
    pub priced: u32,
    pub linked: u32,
    pub pictured: u32,
    pub dated: u32,
}

/// A region's place in a series.
#[derive(Clone, Copy)]
pub struct Member {
    pub region: usize,
    pub series: usize,
}

pub struct AllSeries {
    pub list: Spare<Vec<Series>>,
    /// For each region, the member around it whose series has the most members.
    pub around: Spare<Vec<Option<Member>>>,
}

impl AllSeries {
    /// `same_path` gives the first region on the path of each.
    pub fn new(
        tree: &RegionTree,
        same_path: &[usize],
        [length, prose, prices, links, images, dates]: [&Totals; 6],
    ) -> Self {
        let regions = &tree.regions;
        let mut list = spare!(Vec<Series>);
        let mut around = spare!(Vec<Option<Member>>).with_copies(None, regions.len());
        let mut numbers = spare!(Vec<Option<usize>>).with_copies(None, regions.len());
        for (at, region) in regions.iter().enumerate().skip(1).filter(|(_, region)| region.blocks.len() > 1) {
            let blocks = &region.blocks;
            let number = *numbers[same_path[at]].get_or_insert_with(|| {
                list.push(Series { first: at, span: blocks.clone(), ..Series::default() });
                list.len() - 1
            });
            let series = &mut list[number];
            around[at] = Some(Member { region: at, series: number });
            series.members += 1;
            series.span.end = blocks.end;
            series.length += length.over(blocks);
            series.prose += prose.over(blocks);
            series.priced += prices.over(blocks).min(1);
            series.linked += links.over(blocks).min(1);
            series.pictured += images.over(blocks).min(1);
            series.dated += dates.over(blocks).min(1);
        }
        for (at, region) in regions.iter().enumerate() {
            let size = |member: Option<Member>| member.map_or(0, |member| list[member.series].members);
            let own = size(around[at]);
            let outer = size(around[region.parent]);
            // The parts of a card repeat as often as the card does, or a few times in each. Comments in one of a
            // page's columns are no part of the other columns.
            let is_in_one = around[at].zip(around[region.parent]).is_some_and(|(own, outer)| {
                let span = &list[own.series].span;
                let holder = &regions[outer.region].blocks;
                holder.start <= span.start && span.end <= holder.end
            });
            if own < FEWEST_MEMBERS || (own <= 4 * outer && !is_in_one) {
                around[at] = around[region.parent];
            }
        }
        Self { list, around }
    }
}
