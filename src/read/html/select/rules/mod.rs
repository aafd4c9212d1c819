//! Turns the model's chances into a choice of blocks.
//!
//! The model learned from large pages and is scored by words, so it knows nothing of small pages and does not mind
//! a missing heading or list item. These rules do, and all but those in [`trim`] only add.

mod listings;
mod manuals;
mod plain;
mod text;
mod threads;
mod trim;

use std::ops::Range;

use super::blocks::Kind;
use super::chances::{smooth, threshold};
use super::outline::Totals;
use super::survey::Survey;

/// A block with a higher chance is content even where the page marks it as something else.
const LIKELY: f32 = 0.5;
/// Rules that read a whole region skip one with more levels inside, which keeps their time linear.
const TALLEST: u32 = 8;

/// Which blocks are main content.
pub fn choose(survey: &Survey, chances: &[f32]) -> Vec<bool> {
    let chances = smooth(survey, chances);
    let threshold = threshold(survey, &chances);
    let kept = chances.iter().map(|&chance| chance >= threshold).collect();
    let mut choice = Choice { survey, chances, kept };
    choice.drop_doubtful_furniture();
    choice.drop_leading_links();
    choice.keep_plain_page();
    choice.drop_outlying_links();
    choice.keep_every_post();
    choice.keep_leading_grid();
    choice.keep_every_card();
    choice.keep_index();
    choice.keep_price_and_specifications();
    choice.keep_headline();
    choice.keep_manual_whole();
    choice.keep_manual_to_its_end();
    choice.fill_gaps();
    choice.keep_quotes_and_notes();
    choice.keep_code_and_tables();
    choice.keep_lists_whole();
    choice.keep_labels();
    choice.keep_prose_if_lost();
    choice.keep_headings();
    choice.keep_next_page();
    choice.drop_echoes();
    choice.drop_copies();
    choice.kept
}

struct Choice<'s> {
    survey: &'s Survey<'s>,
    chances: Vec<f32>,
    kept: Vec<bool>,
}

impl Choice<'_> {
    fn all(&self) -> Range<usize> {
        0..self.kept.len()
    }

    fn kept_length(&self) -> Totals {
        Totals::new(self.all().map(|at| if self.kept[at] { self.survey.blocks[at].length } else { 0 }))
    }

    fn is_furniture(&self, block: usize) -> bool {
        self.survey.furniture[self.survey.outline.homes[block]]
    }

    /// Neither furniture, nor mostly links or controls.
    fn is_text(&self, at: usize) -> bool {
        let block = &self.survey.blocks[at];
        !self.is_furniture(at)
            && (block.link_length.max(block.control_length) * 3 < block.length * 2 || block.kind == Kind::Code)
    }

    fn likeliest(&self, blocks: impl Iterator<Item = usize>) -> Option<usize> {
        blocks.max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
    }
}
