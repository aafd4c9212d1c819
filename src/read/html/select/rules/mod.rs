//! Turns the model's scores into a choice of blocks.
//!
//! The model learned from large pages and is scored by words, so it knows nothing of small pages and does not mind
//! a missing heading or list item. These rules do, and all but those in [`trim`] only add.

mod choice;
mod listings;
mod manuals;
mod plain;
mod text;
mod threads;
mod trim;

use super::scores::{smooth, threshold};
use super::stats::PageStats;
use choice::Choice;

/// Which blocks are main content.
pub fn choose(stats: &PageStats, scores: &[f32]) -> Vec<bool> {
    let scores = smooth(stats, scores);
    let threshold = threshold(stats, &scores);
    let kept = scores.iter().map(|&score| score >= threshold).collect();
    let mut choice = Choice { stats, scores, kept };
    choice.drop_doubtful_boilerplate();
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
    choice.drop_repeated_titles();
    choice.drop_copies();
    choice.kept
}
