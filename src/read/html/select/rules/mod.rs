//! Turns the model's scores into a choice of blocks.
//!
//! The model learned from large pages and is scored by words, so it knows nothing of small pages and does not mind
//! a missing heading or list item. These rules do, and each one's name says whether it adds or takes away.

mod articles;
mod cards;
mod choice;
mod facts;
mod headlines;
mod kind;
mod listings;
mod manual_parts;
mod manuals;
mod notices;
mod plain;
mod products;
mod repeats;
mod text;
mod threads;
mod trim;

use super::scores::Prediction;
use super::stats::PageStats;
use crate::read::html::dom::Dom;
pub use choice::Choice;
pub use kind::PageKind;
use kind::PageKind::{Article, Listing, Manual, Thread};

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
    discount_notices: ALL,
    drop_leading_links: ALL,
    drop_notices_and_footers: &[Listing],
    drop_controls: &[Listing],
    drop_labels_of_widgets: &[Article],
    keep_plain_page: ALL,
    drop_side_column: ALL,
    drop_outlying_links: ALL,
    drop_menus_beside_listing: &[Listing],
    drop_items_beside_body: &[Article],
    drop_items_after_text: &[Article],
    drop_comments_in_rows: &[Article],
    // Some forums sign a post with its author's name, which the next rule then keeps.
    drop_signatures: &[Thread],
    keep_every_post: &[Thread],
    keep_leading_grid: &[Manual, Article, Listing],
    keep_lost_titles: &[Manual, Article, Listing],
    keep_every_card: &[Manual, Listing],
    drop_reviews: &[Listing],
    keep_facts_of_cards: &[Manual, Listing],
    keep_links_of_cards: &[Listing],
    keep_disabled_buttons: ALL,
    keep_lead: &[Article],
    keep_numbers: &[Article, Listing],
    keep_short_main: &[Article, Listing],
    keep_misnamed_sections: ALL,
    keep_index: ALL,
    keep_price_and_specifications: ALL,
    keep_description: &[Listing],
    keep_headline: ALL,
    keep_short_lead: &[Article],
    keep_manual_whole: &[Manual],
    keep_last_references: &[Manual],
    drop_contents_beside_text: &[Manual, Listing],
    keep_boxes_of_manual: &[Manual],
    keep_controls_of_manual: &[Manual],
    keep_name_of_manual: &[Manual],
    keep_inner_headers: &[Manual],
    fill_gaps: ALL,
    keep_short_lines: &[Article],
    keep_quotes_and_notes: ALL,
    keep_code_and_tables: ALL,
    keep_lists_in_text: &[Article],
    keep_lists_whole: ALL,
    keep_labels: ALL,
    keep_prose_if_lost: ALL,
    keep_headings: ALL,
    // Late, so that a name does not bring in the list or the table beside it.
    keep_authors: &[Thread],
    drop_empty_headings: &[Article],
    keep_next_page: ALL,
    drop_repeated_titles: ALL,
    drop_copies: ALL,
    drop_copied_parts: &[Listing],
    drop_echoes: &[Listing],
    drop_labels_of_buttons: &[Listing],
};

/// Chooses the blocks that are main content.
pub fn choose<'s>(
    dom: &'s Dom,
    stats: &'s PageStats,
    prediction: &Prediction,
    skipped_rule: Option<&str>,
) -> Choice<'s> {
    let mut choice = Choice::new(dom, stats, prediction);
    for rule in RULES.iter().filter(|rule| Some(rule.name) != skipped_rule) {
        rule.apply(&mut choice);
    }
    choice
}
