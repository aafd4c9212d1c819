//! Lays out a page: the text of each angle on its own, the commonest first.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::block::Block;
use super::cell::Sheet;
use super::fragment::{Fragment, fragments};
use super::line::text_lines;
use super::regions::regions;
use super::rules::Rules;
use super::script::is_right_to_left;
use super::{blocks, grid};
use crate::read::pdf::budget::Budget;
use crate::read::pdf::content::{Drawing, Glyph};
use crate::read::pdf::geometry::{Matrix, Point, Rect};
use crate::util::order::Order;

/// What it costs to make a line, a cell and a block of one fragment.
const FRAGMENT_WORK: usize = 256;

/// A place on the page that leads to a URL.
pub struct LinkArea {
    pub rect: Rect,
    pub target: Rc<str>,
}

pub fn lay_out(mut drawing: Drawing, links: &[LinkArea], budget: &Budget) -> Vec<Block> {
    let mut glyphs = std::mem::take(&mut drawing.glyphs);
    let mut counts = BTreeMap::new();
    for run in glyphs.chunk_by(|a, b| a.angle == b.angle) {
        *counts.entry(run[0].angle).or_insert(0) += run.len();
    }
    if counts.len() > 1 {
        glyphs.order_by_key(|glyph| (std::cmp::Reverse(counts[&glyph.angle]), glyph.angle));
    }
    let targets: Vec<Rc<str>> = links.iter().map(|link| link.target.clone()).collect();
    let mut blocks = Vec::new();
    for glyphs in glyphs.chunk_by_mut(|a, b| a.angle == b.angle) {
        let upright = Matrix::upright(glyphs[0].angle);
        // Only the main text is looked at for ruled tables.
        let pieces = if blocks.is_empty() { drawing.rules.as_slice() } else { &[] };
        budget.work.record(32 * pieces.len());
        let rules = Rules::join(pieces.iter().map(|&piece| upright.rect(piece)));
        let mut fragments = grid::split_at_rules(fragments(glyphs), &rules.vertical, glyphs, budget);
        budget.work.record(FRAGMENT_WORK * fragments.len());
        for (index, link) in (0..=u16::MAX).zip(links) {
            mark_link(glyphs, &fragments, upright.rect(link.rect), index, budget);
        }

        let backward = glyphs.iter().filter(|glyph| is_right_to_left(glyph.first)).count();
        let forward = || glyphs.iter().filter(|glyph| glyph.first.is_alphabetic()).count().saturating_sub(backward);
        let is_right_to_left = backward > 0 && backward > forward();
        let sheet = Sheet { glyphs, drawing: &drawing, targets: &targets, is_right_to_left };
        let mut grids = grid::take_tables(&mut fragments, &rules, sheet, budget);
        for mut region in regions(fragments, sheet, budget) {
            blocks::build(&mut text_lines(&mut region, sheet), &mut grids, is_right_to_left, &mut blocks);
        }
    }
    blocks
}

/// Gives the link with this `index` to the glyphs whose middles are in `rect`.
fn mark_link(glyphs: &mut [Glyph], fragments: &[Fragment], rect: Rect, index: u16, budget: &Budget) -> Option<()> {
    budget.work.spend(fragments.len())?;
    for fragment in fragments.iter().filter(|fragment| rect.y_overlap(fragment.rect()) > 0.0) {
        let glyphs = &mut glyphs[fragment.start as usize..fragment.end as usize];
        budget.work.spend(glyphs.len())?;
        for glyph in glyphs {
            if rect.contains(Point { x: glyph.x0.midpoint(glyph.x1), y: glyph.baseline - 0.3 * glyph.size }) {
                glyph.link = Some(index);
            }
        }
    }
    Some(())
}
