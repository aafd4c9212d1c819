//! Turns the model's scores into a choice of blocks.
//!
//! The model learned from large pages and is scored by words, so it knows nothing of small pages and does not mind
//! a missing heading or list item. These rules do, and each one's name says whether it adds or takes away.

mod articles;
mod choice;
mod kind;
mod listings;
mod manuals;
mod plain;
mod text;
mod threads;
mod trim;

use super::scores::{Prediction, discount_notices, smooth, threshold};
use super::stats::PageStats;
use crate::read::html::dom::Dom;
use choice::Choice;
use kind::PageKind::{self, Article, Listing, Manual, Thread};

pub struct Rule {
    pub name: &'static str,
    /// The kinds of page that it is for.
    kinds: &'static [PageKind],
    change: fn(&mut Choice),
}

impl Rule {
    pub fn apply(&self, choice: &mut Choice) {
        if self.kinds.contains(&choice.kind) {
            (self.change)(choice);
        }
    }
}

macro_rules! rules {
    ($($rule:ident: $kinds:expr,)*) => {
        &[$(Rule { name: stringify!($rule), kinds: $kinds, change: |choice| choice.$rule() },)*]
    };
}

const ALL: &[PageKind] = &[Manual, Thread, Article, Listing];

/// In the order in which they apply.
pub const RULES: &[Rule] = rules! {
    drop_leading_links: ALL,
    drop_notices_and_footers: &[Listing],
    drop_controls: &[Listing],
    drop_labels_of_widgets: &[Article],
    keep_plain_page: ALL,
    drop_outlying_links: ALL,
    drop_items_beside_body: &[Article],
    drop_items_after_text: &[Article],
    keep_every_post: &[Thread],
    keep_leading_grid: &[Manual, Article, Listing],
    keep_lost_titles: &[Manual, Article, Listing],
    keep_every_card: &[Manual, Listing],
    keep_index: ALL,
    keep_price_and_specifications: ALL,
    keep_headline: ALL,
    keep_manual_whole: &[Manual],
    fill_gaps: ALL,
    keep_short_lines: &[Article],
    keep_quotes_and_notes: ALL,
    keep_code_and_tables: ALL,
    keep_lists_in_text: &[Article],
    keep_lists_whole: ALL,
    keep_labels: ALL,
    keep_prose_if_lost: ALL,
    keep_headings: ALL,
    drop_empty_headings: &[Article],
    keep_next_page: ALL,
    drop_repeated_titles: ALL,
    drop_copies: ALL,
};

/// The blocks whose scores alone make them content.
pub fn first_choice<'s>(dom: &'s Dom, stats: &'s PageStats, prediction: &Prediction) -> Choice<'s> {
    let mut scores = smooth(stats, &prediction.scores);
    discount_notices(stats, &mut scores);
    let threshold = threshold(stats, &scores, prediction.genre);
    let kept: Vec<_> = scores.iter().map(|&score| score >= threshold).collect();
    Choice { dom, stats, kind: PageKind::of(stats, prediction.genre, &kept), scores, kept }
}

/// Which blocks are main content.
pub fn choose(dom: &Dom, stats: &PageStats, prediction: &Prediction, skipped_rule: Option<&str>) -> Vec<bool> {
    let mut choice = first_choice(dom, stats, prediction);
    for rule in RULES.iter().filter(|rule| Some(rule.name) != skipped_rule) {
        rule.apply(&mut choice);
    }
    choice.kept
}
