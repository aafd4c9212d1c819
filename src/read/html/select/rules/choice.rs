//! The choice of blocks that the rules work on.

use std::ops::Range;

use super::kind::PageKind;
use crate::read::html::dom::Dom;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::Totals;

/// A block with a higher score is content even where the page marks it as something else.
pub const LIKELY: f32 = 0.5;
/// Rules that read a whole region skip one with more levels inside, which keeps their time linear.
pub const TALLEST: u32 = 8;

pub struct Choice<'s> {
    pub dom: &'s Dom<'s>,
    pub stats: &'s PageStats<'s>,
    pub kind: PageKind,
    pub scores: Vec<f32>,
    pub kept: Vec<bool>,
}

impl Choice<'_> {
    pub fn all(&self) -> Range<usize> {
        0..self.kept.len()
    }

    pub fn kept_length(&self) -> Totals {
        Totals::new(self.all().map(|at| if self.kept[at] { self.stats.blocks[at].length } else { 0 }))
    }

    pub fn is_boilerplate(&self, block: usize) -> bool {
        self.stats.is_boilerplate(block)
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
