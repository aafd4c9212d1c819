//! Features of how a block lies to what the page says it is about, and of what the text around it is like.

use super::columns::{Columns, Shared};
use crate::read::html::select::measure::{QUESTION_ENDING, SENTENCE_ENDING};
use crate::read::html::select::stats::{PageStats, SURROUNDINGS};
use crate::read::html::select::totals::{Totals, offset, percent, scale};

/// A block quotes the description if the share of each that is in the other multiply to this, in percent of percent.
const LEAST_QUOTED: u32 = 1500;

pub fn add(stats: &PageStats, columns: &mut Columns) {
    add_headline(stats, columns);
    add_description(stats, columns);
    add_texture(stats, columns);
}

fn add_headline(stats: &PageStats, columns: &mut Columns) {
    let tree = stats.tree;
    let common = tree.common_with(&(stats.headline..stats.headline + 1));
    columns.add("headline", |at| {
        let common = &tree.regions[common[tree.block_regions[at]]];
        let length = stats.length.over(&common.blocks);
        [
            ("levels_up", scale(tree.region_of(stats.headline).depth - common.depth)),
            ("common_length", scale(length)),
            ("common_page_share", percent(length, stats.length.all())),
            ("length_between", scale(stats.length.before(at).abs_diff(stats.length.before(stats.headline)))),
        ]
    });
}

/// The description is most often the start of the main text. These are 0 where no block quotes it.
fn add_description(stats: &PageStats, columns: &mut Columns) {
    let tree = stats.tree;
    let likeness =
        |&at: &usize| u32::from(stats.overlaps[at].in_description) * u32::from(stats.overlaps[at].of_description);
    let quote = (0..stats.blocks.len()).rev().max_by_key(likeness).unwrap_or(0);
    let is_quoted = u8::from(likeness(&quote) >= LEAST_QUOTED);
    let common = tree.common_with(&(quote..quote + 1));
    columns.add("description", |at| {
        let length = stats.length.over(&tree.regions[common[tree.block_regions[at]]].blocks);
        [
            ("distance", is_quoted * offset(quote as u32, at as u32)),
            ("common_page_share", is_quoted * (1 + percent(length, stats.length.all()))),
            ("is_on_path", is_quoted * (1 + u8::from(stats.same_path[at] == stats.same_path[quote]))),
        ]
    });
}

fn add_texture(stats: &PageStats, columns: &mut Columns) {
    let regions = &stats.tree.regions;
    let blocks = || stats.blocks.iter().enumerate();
    let in_description =
        Totals::new(blocks().map(|(at, block)| block.length * u32::from(stats.overlaps[at].in_description) / 100));
    let repeated = Totals::new(blocks().map(|(at, block)| block.length * u32::from(stats.copies[at] > 1)));
    let sentences =
        Totals::new(blocks().map(|(at, block)| block.length * u32::from(stats.endings[at] >= SENTENCE_ENDING)));
    let questions = Totals::new(stats.endings.iter().map(|&ending| u32::from(ending == QUESTION_ENDING)));
    let describe = |at: usize| {
        let blocks = &regions[at].blocks;
        let length = stats.length.over(blocks);
        [
            ("in_description", percent(in_description.over(blocks), length)),
            ("repeat_share", percent(repeated.over(blocks), length)),
            ("sentence_share", percent(sentences.over(blocks), length)),
            ("questions", percent(questions.over(blocks), blocks.len() as u32)),
            ("prices", percent(stats.prices.over(blocks), blocks.len() as u32)),
            ("first_heading", stats.blocks[blocks.start].heading_level().map_or(0, |level| 7 - level)),
        ]
    };
    let shared = Shared::new(regions.len(), |at| regions[at].blocks.len() > 1, describe);
    for (level, group) in SURROUNDINGS.into_iter().enumerate() {
        if matches!(group, "group" | "sizable" | "widest") {
            columns.add_shared(group, &shared, |at| stats.surroundings[at][level] as usize);
        }
    }
}
