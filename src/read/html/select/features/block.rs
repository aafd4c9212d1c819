//! Features of a block itself, of its place in the page, and of the blocks next to it.

use std::ops::Range;

use super::columns::{Columns, Feature, Shared};
use crate::read::html::select::blocks::{Block, Kind};
use crate::read::html::select::measure::{self, Characters};
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::{offset, percent, scale};

/// How many blocks before and after a block are summed up for it.
const WINDOW: usize = 6;

pub fn add(stats: &PageStats, columns: &mut Columns) {
    columns.add("markup", |at| markup(stats, at));
    columns.add("text", |at| text(stats, at));
    columns.add("position", |at| position(stats, at));
    let count = stats.blocks.len();
    let runs = Shared::new(count, |at| stats.heading_runs[at].start == at, |at| heading_run(stats, at));
    columns.add_shared("heading", &runs, |at| stats.heading_runs[at].start);
    let briefs = Shared::new(count + 1, |at| at < count, |at| brief(stats, at));
    for (group, step) in [("before", -1), ("after", 1)] {
        columns.add_shared(group, &briefs, |at| at.wrapping_add_signed(step).min(count));
    }
    columns.add("window_before", |at| window(stats, at.saturating_sub(WINDOW)..at));
    columns.add("window_after", |at| window(stats, at + 1..at + 1 + WINDOW));
}

fn markup(stats: &PageStats, at: usize) -> [Feature; 14] {
    let block = &stats.blocks[at];
    let share = |part| percent(part, block.length);
    let joint = |next: usize| match next < stats.blocks.len() {
        true => scale(stats.tree.shared_with_previous(next).blocks.len() as u32),
        false => u8::MAX,
    };
    [
        ("kind", kind(block)),
        ("is_boilerplate", stats.is_boilerplate(at).into()),
        ("length", scale(block.length)),
        ("link_share", share(block.link_length)),
        ("bold_share", share(block.bold_length)),
        ("italic_share", share(block.italic_length)),
        ("code_share", share(block.code_length)),
        ("control_share", share(block.control_length)),
        ("links", scale(block.links)),
        ("images", scale(block.images)),
        ("line_breaks", scale(block.line_breaks)),
        ("depth", scale(stats.tree.region_of(at).depth)),
        ("joint_before", joint(at)),
        ("joint_after", joint(at + 1)),
    ]
}

fn text(stats: &PageStats, at: usize) -> [Feature; 13] {
    let text = stats.text(at);
    let counts: &Characters = &stats.characters[at];
    let overlap = &stats.overlaps[at];
    [
        ("opening", measure::opening(text)),
        ("ending", stats.endings[at]),
        ("is_dated", stats.dates.at(at) as u8),
        ("digits", percent(counts.digits, counts.all)),
        ("capitals", percent(counts.capitals, counts.all)),
        ("pauses", scale(counts.pauses)),
        ("separators", scale(counts.separators)),
        ("copyrights", scale(counts.copyrights)),
        ("in_title", overlap.in_title),
        ("of_title", overlap.of_title),
        ("in_description", overlap.in_description),
        ("of_description", overlap.of_description),
        ("since_copy", scale((at - stats.same_text[at]) as u32)),
    ]
}

fn position(stats: &PageStats, at: usize) -> [Feature; 11] {
    let prose_before = stats.prose.before(at);
    let from_headline = stats.headline.min(at)..at;
    [
        ("by_blocks", percent(at as u32, stats.blocks.len() as u32)),
        ("by_length", percent(stats.length.before(at), stats.length.all())),
        ("by_prose", percent(prose_before, stats.prose.all())),
        ("prose_before", scale(prose_before)),
        ("prose_after", scale(stats.prose.all() - stats.prose.before(at + 1))),
        ("blocks_from_headline", offset(stats.headline as u32, at as u32)),
        ("prose_from_headline", offset(stats.prose.before(stats.headline), prose_before)),
        ("links_from_headline", scale(stats.links.over(&from_headline))),
        ("dates_from_headline", scale(stats.dates.over(&from_headline))),
        ("fields_from_headline", scale(stats.fields.over(&from_headline))),
        ("blocks_from_heading", scale((at - stats.heading_runs[at].start) as u32)),
    ]
}

/// The heading `at`, and what follows it up to the next.
fn heading_run(stats: &PageStats, at: usize) -> [Feature; 7] {
    let run = &stats.heading_runs[at];
    let heading = &stats.blocks[at];
    let length = stats.length.over(run);
    [
        ("kind", kind(heading)),
        ("length", scale(heading.length)),
        ("link_share", percent(heading.link_length, heading.length)),
        ("in_title", stats.overlaps[at].in_title),
        ("run_length", scale(length)),
        ("run_link_share", percent(stats.links.over(run), length)),
        ("run_prose_share", percent(stats.prose.over(run), length)),
    ]
}

fn brief(stats: &PageStats, at: usize) -> [Feature; 3] {
    let block = &stats.blocks[at];
    [("kind", kind(block)), ("length", scale(block.length)), ("link_share", percent(block.link_length, block.length))]
}

fn window(stats: &PageStats, blocks: Range<usize>) -> [Feature; 2] {
    [
        ("link_share", percent(stats.links.over(&blocks), stats.length.over(&blocks))),
        ("dates", stats.dates.over(&blocks) as u8),
    ]
}

fn kind(block: &Block) -> u8 {
    match block.kind {
        Kind::Code => 1,
        Kind::Grid => 2,
        Kind::Text => 3,
        Kind::Heading(level) => 10 - level,
    }
}
