//! What the model is told about each block.
//!
//! No feature depends on the page's address, on the words of its text, or on spaces between them. Class names are read
//! as English, which they are on most pages in any language. The model must be trained again whenever a feature changes.

mod block;
mod body;
pub mod columns;
mod page;
mod surroundings;
mod templates;
mod topic;

use super::stats::PageStats;
pub use body::add as add_first_scores;
use columns::Columns;

/// The features that the page alone gives, for every block that may be content.
pub fn describe(stats: &PageStats) -> Columns {
    let mut columns = Columns::new((0..stats.blocks.len()).filter(|&at| !stats.is_menu_item(at)).collect());
    block::add(stats, &mut columns);
    surroundings::add(stats, &mut columns);
    templates::add(stats, &mut columns);
    topic::add(stats, &mut columns);
    page::add(stats, &mut columns);
    columns
}

/// What tells a page's genre: the mean of each feature over the content that the first pass found, and over all the text.
pub fn summary(stats: &PageStats, scores: &[f32], columns: &Columns) -> Vec<u8> {
    let length = |at: usize| stats.blocks[at].length as f32;
    let own_length = |at: usize| if stats.is_boilerplate(at) { 0.0 } else { length(at) };
    columns.means(|at| length(at) * scores[at]).chain(columns.means(own_length)).collect()
}
