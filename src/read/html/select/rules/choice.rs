//! The choice of blocks that the rules work on.

use std::ops::Range;

use super::kind::PageKind;
use crate::read::html::dom::Dom;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::Hints;
use crate::read::html::select::model::Genre;
use crate::read::html::select::regions::Region;
use crate::read::html::select::scores::{Prediction, smooth, threshold};
use crate::read::html::select::series::Member;
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::Totals;

/// A block with a higher score is content even where the page marks it as something else.
pub const LIKELY: f32 = 0.5;
/// The model is sure that a block with a higher score is content.
pub const SURE: f32 = 0.8;
/// The model is sure that a block with a lower score is not content.
pub const POSSIBLE: f32 = 0.1;
/// Rules that read a whole region skip one with more levels inside, which keeps their time linear.
pub const TALLEST: u32 = 8;

pub struct Choice<'s> {
    pub dom: &'s Dom<'s>,
    pub stats: &'s PageStats<'s>,
    genre: Genre,
    pub kind: PageKind,
    pub scores: Vec<f32>,
    pub kept: Vec<bool>,
}

impl<'s> Choice<'s> {
    /// The blocks whose scores alone make them content.
    pub fn new(dom: &'s Dom, stats: &'s PageStats, prediction: &Prediction) -> Self {
        let scores = smooth(stats, &prediction.scores);
        let mut choice =
            Self { dom, stats, genre: prediction.genre, kind: PageKind::Article, scores, kept: Vec::new() };
        choice.choose_by_scores();
        choice
    }

    pub fn choose_by_scores(&mut self) {
        let threshold = threshold(self.stats, &self.scores, self.genre);
        self.kept = self.scores.iter().map(|&score| score >= threshold).collect();
        self.kind = PageKind::of(self.stats, self.genre, &self.kept);
    }

    pub fn all(&self) -> Range<usize> {
        0..self.kept.len()
    }

    pub fn kept_length(&self) -> Totals {
        self.stats.kept_length(&self.kept)
    }

    pub fn is_boilerplate(&self, block: usize) -> bool {
        self.stats.is_boilerplate(block)
    }

    /// The hints around a block that are not around the headline too.
    pub fn own_hints(&self, block: usize) -> Hints {
        let tree = self.stats.tree;
        tree.region_of(block).all_hints.without(tree.region_of(self.stats.headline).all_hints)
    }

    /// The innermost region with the headline and nearly all that is kept.
    pub fn own_text(&self) -> &'s Region {
        let tree = self.stats.tree;
        let kept_length = self.kept_length();
        let mut region = tree.region_of(self.stats.headline);
        while region.depth > 0 && kept_length.over(&region.blocks) < kept_length.all() - kept_length.all() / 20 {
            region = &tree.regions[region.parent];
        }
        region
    }

    /// The member of a series, such as a card or a post, that a block is in.
    pub fn member(&self, block: usize) -> Option<Member> {
        self.stats.series.around[self.stats.tree.block_regions[block]]
    }

    pub fn is_product(&self) -> bool {
        self.stats.declared.product || self.stats.open_graph_type == Some("product")
    }

    pub fn is_control(&self, at: usize) -> bool {
        let block = &self.stats.blocks[at];
        block.control_length * 3 > block.length * 2
    }

    /// Neither boilerplate, nor mostly links or controls.
    pub fn is_text(&self, at: usize) -> bool {
        let block = &self.stats.blocks[at];
        !self.is_boilerplate(at)
            && (block.link_length.max(block.control_length) * 3 < block.length * 2 || block.kind == Kind::Code)
    }

    pub fn likeliest(&self, blocks: impl Iterator<Item = usize>) -> Option<usize> {
        blocks.max_by(|&a, &b| self.scores[a].total_cmp(&self.scores[b]))
    }
}
