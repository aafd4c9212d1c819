//! Features for the second pass: where the first pass puts the content, and how each block lies to it.
//!
//! A block's *content* is its length times its score. The *core* is the group whose own blocks have the most content,
//! and the *body* is the region that best matches all the content. In an article they are much the same, and what lies
//! apart from them is a comment or a teaser. In a thread or a listing the core is one item of many. The *lead* is the
//! group where the text under the headline gets going.

use std::ops::Range;

use super::columns::{Columns, Feature, Shared};
use crate::read::html::select::stats::{PageStats, SURROUNDINGS};
use crate::read::html::select::totals::{Totals, class_sums, offset, percent, scale};

/// Content is counted in this many parts of a letter.
const UNIT: u32 = 16;
/// How many blocks before and after a block are summed up for it.
const NEAR: usize = 3;
const FAR: usize = 12;
/// The lead is where this much content after the headline ends, which passes over a byline or a caption.
const LEAD: u32 = 250;
/// Prose with a higher score is taken as content, to measure gaps from.
const SURE: f32 = 0.6;

struct FirstPass<'p> {
    stats: &'p PageStats<'p>,
    scores: &'p [f32],
    content: Totals,
}

/// `scores` has one for every block of the page.
pub fn add(stats: &PageStats, scores: &[f32], columns: &mut Columns) {
    let content = stats.blocks.iter().zip(scores).map(|(block, score)| ((block.length * UNIT) as f32 * score) as u32);
    let pass = FirstPass { stats, scores, content: Totals::new(content) };
    columns.add("score", |at| pass.nearby(at));
    pass.add_gaps(columns);
    pass.add_regions(columns);
    pass.add_paths(columns);
    pass.add_core_and_body(columns);
    pass.add_lead(columns);
}

impl FirstPass<'_> {
    /// The mean score of `blocks`, by length.
    #[inline]
    fn mean(&self, blocks: &Range<usize>) -> u8 {
        percent(self.content.over(blocks), self.stats.length.over(blocks) * UNIT)
    }

    fn share(&self, content: u32) -> u8 {
        percent(content, self.content.all())
    }

    /// How much of `blocks` is not content.
    #[inline]
    fn noise(&self, blocks: &Range<usize>) -> u32 {
        self.stats.length.over(blocks).saturating_sub(self.content.over(blocks) / UNIT)
    }

    fn nearby(&self, at: usize) -> [Feature; 7] {
        let before = self.content.before(at);
        [
            ("own", (self.scores[at] * 255.0) as u8),
            ("near_before", self.mean(&(at.saturating_sub(NEAR)..at))),
            ("near_after", self.mean(&(at + 1..at + 1 + NEAR))),
            ("far_before", self.mean(&(at.saturating_sub(FAR)..at))),
            ("far_after", self.mean(&(at + 1..at + 1 + FAR))),
            ("heading_run", self.mean(&self.stats.heading_runs[at])),
            ("share_before", self.share(before)),
        ]
    }

    /// What lies between a block and the nearest sure prose on either side.
    fn add_gaps(&self, columns: &mut Columns) {
        let blocks = self.stats.blocks;
        let is_sure = |&at: &usize| self.scores[at] > SURE && blocks[at].prose_length() > 0;
        let sure: Vec<_> = (0..blocks.len()).filter(is_sure).collect();
        let ranks = Totals::new((0..blocks.len()).map(|at| u32::from(is_sure(&at))));
        let gap = |at: usize, other: Option<&usize>| {
            let between = other.map(|&other| at.min(other) + 1..at.max(other));
            [
                ("blocks", between.as_ref().map_or(u8::MAX, |between| scale(between.len() as u32))),
                ("noise", between.as_ref().map_or(u8::MAX, |between| scale(self.noise(between)))),
            ]
        };
        columns.add("gap_before", |at| gap(at, sure.get((ranks.before(at) as usize).wrapping_sub(1))));
        columns.add("gap_after", |at| gap(at, sure.get(ranks.before(at + 1) as usize)));
    }

    fn add_regions(&self, columns: &mut Columns) {
        let regions = &self.stats.tree.regions;
        let region = |at: usize| {
            let blocks = &regions[at].blocks;
            [("score", self.mean(blocks)), ("content_share", self.share(self.content.over(blocks)))]
        };
        let shared = Shared::new(regions.len(), |_| true, region);
        for (level, group) in SURROUNDINGS.into_iter().enumerate() {
            columns.add_shared(group, &shared, |at| self.stats.surroundings[at][level] as usize);
        }
        columns.add("series", |at| {
            let member = self.stats.series.around[self.stats.tree.block_regions[at]];
            let span = member.map_or(0..0, |member| self.stats.series.list[member.series].span.clone());
            [
                ("score", self.mean(&span)),
                ("content_share", self.share(self.content.over(&span))),
                ("content_before", scale(self.content.before(span.start) / UNIT)),
            ]
        });
    }

    fn add_paths(&self, columns: &mut Columns) {
        let stats = self.stats;
        let content = class_sums(&stats.same_path, |at| self.content.at(at));
        let length = class_sums(&stats.same_path, |at| stats.blocks[at].length);
        let most = content.iter().copied().max().unwrap_or(0);
        columns.add("path", |at| {
            [
                ("score", percent(content[at], length[at] * UNIT)),
                ("first_score", (self.scores[stats.same_path[at]] * 100.0) as u8),
                ("content_share", self.share(content[at])),
                ("content_to_best", percent(content[at], most)),
            ]
        });
        let share_where = |is_counted: &dyn Fn(usize) -> bool| {
            self.share((0..stats.blocks.len()).filter(|&at| is_counted(at)).map(|at| self.content.at(at)).sum()) / 10
        };
        let series = |at: usize| stats.series.around[stats.tree.block_regions[at]];
        let is_dated = |series: usize| stats.series.list[series].dated * 2 > stats.series.list[series].members;
        let features = [
            ("content", scale(self.content.all() / UNIT) / 3),
            ("best_path_share", self.share(most) / 10),
            ("sure_share", share_where(&|at| self.scores[at] > SURE)),
            ("content_in_prose", share_where(&|at| stats.blocks[at].prose_length() > 0)),
            ("content_in_series", share_where(&|at| series(at).is_some())),
            ("content_in_posts", share_where(&|at| series(at).is_some_and(|member| is_dated(member.series)))),
        ];
        columns.add_constants("page", features);
    }

    fn add_core_and_body(&self, columns: &mut Columns) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let own_content = stats.group_sums(|at| self.content.at(at));
        let core = (0..regions.len()).max_by_key(|&at| own_content[at]).unwrap_or(0);
        // The F1 that a region would have as the answer.
        let fit = |at: usize| {
            let blocks = &regions[at].blocks;
            2.0 * self.content.over(blocks) as f32 / (stats.length.over(blocks) * UNIT + self.content.all()) as f32
        };
        let body = (0..regions.len()).max_by_key(|&at| fit(at).to_bits()).unwrap_or(0);
        columns.add("siblings", |at| {
            let content = own_content[stats.tree.group(at)];
            [("content_share", self.share(content)), ("content_to_best", percent(content, own_content[core]))]
        });
        self.add_relation("core", core, columns);
        self.add_relation("body", body, columns);
        let features = [
            ("core_share", self.share(own_content[core]) / 10),
            ("core_peers", scale(stats.peers[core]) / 3),
            ("body_fit", (fit(body) * 15.0) as u8),
        ];
        columns.add_constants("page", features);
    }

    /// An article's lead is the one of its kind. In a thread or a listing the same template makes what follows it.
    fn add_lead(&self, columns: &mut Columns) {
        let stats = self.stats;
        let skipped = self.content.before(stats.headline + 1);
        let goal = skipped + (LEAD * UNIT).min((self.content.all() - skipped) / 4);
        let lead = (0..stats.blocks.len()).find(|&at| self.content.before(at + 1) > goal).unwrap_or(stats.headline);
        let group = stats.tree.group(lead);
        let blocks = &stats.tree.regions[group].blocks;
        let series = |at: usize| stats.series.around[stats.tree.block_regions[at]].map(|member| member.series);
        self.add_relation("lead", group, columns);
        columns.add("lead", |at| [("is_on_path", u8::from(stats.same_path[at] == stats.same_path[lead]))]);
        let features = [
            ("lead_score", self.mean(blocks) / 10),
            ("lead_content", scale(self.content.over(blocks) / UNIT) / 3),
            ("lead_peers", scale(stats.peers[group]) / 3),
            ("lead_is_in_series", u8::from(series(lead).is_some())),
            ("lead_from_headline", scale(lead.abs_diff(stats.headline) as u32) / 3),
        ];
        columns.add_constants("page", features);
    }

    /// How each block lies to the region `target`, in the tree and in the text.
    fn add_relation(&self, group: &'static str, target: usize, columns: &mut Columns) {
        let tree = self.stats.tree;
        let inside = &tree.regions[target].blocks;
        let common = tree.common_with(inside);
        columns.add(group, |at| {
            let common = &tree.regions[common[tree.block_regions[at]]];
            let nearest = at.clamp(inside.start, inside.end - 1);
            let between = at.min(nearest)..at.max(nearest);
            [
                ("distance", offset(nearest as u32, at as u32)),
                ("noise_between", scale(self.noise(&between))),
                ("levels_up", scale(tree.regions[target].depth - common.depth)),
                ("common_score", self.mean(&common.blocks)),
                ("common_page_share", percent(self.stats.length.over(&common.blocks), self.stats.length.all())),
            ]
        });
    }
}
