//! Features of the blocks that one template made, taken together.

use super::columns::{Columns, Shared};
use crate::read::html::select::measure::{self, mix};
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::{class_sums, first_equal, percent, scale};
use crate::util::spare::{Spare, spare};

/// Sums over the blocks on one path.
#[derive(Clone, Copy, Default)]
struct Path {
    blocks: u32,
    groups: u32,
    last_group: usize,
    length: u32,
    prose: u32,
    links: u32,
    repeats: u32,
    sentences: u32,
    capitals: u32,
    in_title: u32,
    /// How far the lengths are from their mean.
    spread: u32,
}

/// The paragraphs of an article are on one path and in one group. Comments are on one path too, but each in its own group.
pub fn add(stats: &PageStats, columns: &mut Columns) {
    let blocks = stats.blocks;
    let paths = paths(stats);
    let most_prose = paths.iter().map(|path| path.prose).max().unwrap_or(0);
    let describe = |at: usize| {
        let path = &paths[at];
        [
            ("blocks", scale(path.blocks)),
            ("groups", scale(path.groups)),
            ("blocks_per_group", scale(4 * path.blocks / path.groups)),
            ("mean_length", scale(path.length / path.blocks)),
            ("length_spread", percent(path.spread / 2, path.length)),
            ("page_share", percent(path.length, stats.length.all())),
            ("prose_to_best", percent(path.prose, most_prose)),
            ("link_share", percent(path.links, path.length)),
            ("repeat_share", percent(path.repeats, path.blocks)),
            ("sentence_share", percent(path.sentences, path.blocks)),
            ("capitals", (path.capitals / path.blocks) as u8),
            ("in_title", (path.in_title / path.blocks) as u8),
        ]
    };
    let shared = Shared::new(blocks.len(), |at| stats.same_path[at] == at, describe);
    columns.add_shared("path", &shared, |at| stats.same_path[at]);

    // A template's own words, such as the label before a date, start each of its blocks.
    let start = |at: usize| mix(measure::start_fingerprint(stats.text(at)), stats.same_path[at] as u64);
    let alike = class_sums(&first_equal((0..blocks.len()).map(start)), |_| 1);
    columns.add("path", |at| {
        let path = &paths[stats.same_path[at]];
        [
            ("same_starts", scale(alike[at])),
            ("same_start_share", percent(alike[at], path.blocks)),
            ("length_to_mean", scale(8 * blocks[at].length / (path.length / path.blocks))),
        ]
    });

    let own_prose = stats.group_sums(|at| blocks[at].prose_length());
    let most_prose = own_prose.iter().copied().max().unwrap_or(0);
    columns.add("siblings", |at| {
        let prose = own_prose[stats.tree.group(at)];
        [("prose", scale(prose)), ("prose_to_best", percent(prose, most_prose)), ("copies", scale(stats.copies[at]))]
    });
}

/// The sums of each path are at its first block.
fn paths(stats: &PageStats) -> Spare<Vec<Path>> {
    let mut paths = spare!(Vec<Path>).with_copies(Path::default(), stats.blocks.len());
    for (at, (block, &first)) in stats.blocks.iter().zip(stats.same_path.iter()).enumerate() {
        let path = &mut paths[first];
        let group = stats.tree.group(at);
        let characters = &stats.characters[at];
        path.blocks += 1;
        path.groups += u32::from(at == first || path.last_group != group);
        path.last_group = group;
        path.length += block.length;
        path.prose += block.prose_length();
        path.links += block.link_length;
        path.repeats += u32::from(stats.copies[at] > 1);
        path.sentences += u32::from(stats.endings[at] >= measure::SENTENCE_ENDING);
        path.capitals += u32::from(percent(characters.capitals, characters.all));
        path.in_title += u32::from(stats.overlaps[at].in_title);
    }
    for (block, &first) in stats.blocks.iter().zip(stats.same_path.iter()) {
        let path = &mut paths[first];
        path.spread += block.length.abs_diff(path.length / path.blocks);
    }
    paths
}
