//! Features of the regions around a block.

use super::columns::{Columns, Feature, Shared};
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::stats::{PageStats, SURROUNDINGS};
use crate::read::html::select::totals::{offset, percent, scale};
use crate::util::spare::spare;

/// The narrowness of a region that is the whole page is 1, and that of a tiny one is this.
const NARROWEST: u8 = 21;
/// What tends to follow the end of a text.
const ENDINGS: [(&str, Hints); 5] = [
    ("past_comments", Hints::of(&[Hint::Comment])),
    ("past_reviews", Hints::of(&[Hint::Review])),
    ("past_related", Hints::of(&[Hint::Related])),
    ("past_footer", Hints::of(&[Hint::Footer, Hint::Bottom])),
    ("past_credits", Hints::of(&[Hint::Share, Hint::Author, Hint::Taxonomy])),
];

pub fn add(stats: &PageStats, columns: &mut Columns) {
    add_hints(stats, columns);
    add_regions(stats, columns);
    columns.add("series", |at| series(stats, at));
}

/// For each hint, how narrow the nearest region with it is: `sidebar` on a wrapper of the whole page says little.
fn add_hints(stats: &PageStats, columns: &mut Columns) {
    let regions = &stats.tree.regions;
    let narrowness = |region: &Region| {
        let share = stats.length.over(&region.blocks) as f32 / stats.length.all() as f32;
        NARROWEST - (share.sqrt() * f32::from(NARROWEST - 1)) as u8
    };
    let is_scored = |region: &&Region| region.blocks.len() > 1 || !stats.is_menu_item(region.blocks.start);
    let runs = regions.iter().filter(is_scored).flat_map(|region| {
        let narrowness = narrowness(region);
        region.hints.indices().map(move |hint| (hint, region.blocks.clone(), narrowness))
    });
    columns.add_runs("hint", Hint::NAMES, runs);

    // A class on the article itself, such as `has-comments`, marks no ending.
    let mut past_headline = spare!(Vec<Hints>).with_copies(Hints::default(), regions.len());
    for (at, region) in regions.iter().enumerate().filter(|(_, region)| region.blocks.start > stats.headline) {
        past_headline[at] = past_headline[region.parent].with(region.hints);
    }
    let mut counts = [0; ENDINGS.len()];
    let mut scaled = [0; ENDINGS.len()];
    let count = |&region: &usize| {
        let before = scaled;
        for at in (0..ENDINGS.len()).filter(|&at| past_headline[region].has_any(ENDINGS[at].1)) {
            counts[at] += 1;
            scaled[at] = scale(counts[at]);
        }
        before
    };
    let marked: Vec<_> = stats.tree.block_regions.iter().map(count).collect();
    columns.add::<{ ENDINGS.len() }>("position", |block| std::array::from_fn(|at| (ENDINGS[at].0, marked[block][at])));
}

fn add_regions(stats: &PageStats, columns: &mut Columns) {
    let regions = &stats.tree.regions;
    let is_used = stats.regions_around(columns.blocks());
    let shared = Shared::new(regions.len(), |at| is_used[at], |at| region(stats, at));
    for (level, group) in SURROUNDINGS.into_iter().enumerate() {
        columns.add_shared(group, &shared, |at| stats.surroundings[at][level] as usize);
        if !matches!(group, "group" | "sizable") {
            continue;
        }
        columns.add(group, |at| {
            let blocks = &regions[stats.surroundings[at][level] as usize].blocks;
            [("place", percent(stats.length.over(&(blocks.start..at)), stats.length.over(blocks)))]
        });
    }
}

fn region(stats: &PageStats, at: usize) -> [Feature; 13] {
    let region = &stats.tree.regions[at];
    let blocks = &region.blocks;
    let length = stats.length.over(blocks);
    let prose = stats.prose.over(blocks);
    let count = blocks.len() as u32;
    let nearest_to_headline = stats.headline.clamp(blocks.start, blocks.end - 1);
    [
        ("length", scale(length)),
        ("mean_length", scale(length / count)),
        ("page_share", percent(length, stats.length.all())),
        ("link_share", percent(stats.links.over(blocks), length)),
        ("prose_share", percent(prose, length)),
        ("page_prose_share", percent(prose, stats.prose.all())),
        ("headings", percent(stats.headings.over(blocks), count)),
        ("images", percent(stats.images.over(blocks), count)),
        ("fields", percent(stats.fields.over(blocks), count)),
        ("dates", percent(stats.dates.over(blocks), count)),
        ("children", scale(region.children)),
        ("peers", scale(stats.peers[at])),
        ("from_headline", offset(stats.headline as u32, nearest_to_headline as u32)),
    ]
}

fn series(stats: &PageStats, at: usize) -> [Feature; 11] {
    let member = stats.series.around[stats.tree.block_regions[at]];
    let none = Default::default();
    let series = member.map_or(&none, |member| &stats.series.list[member.series]);
    let member_start = member.map_or(at, |member| stats.tree.regions[member.region].blocks.start);
    let lead = stats.headline.min(series.span.start)..series.span.start;
    [
        ("members", scale(series.members)),
        ("place_in_member", scale((at - member_start) as u32)),
        ("mean_length", scale(series.length / series.members.max(1))),
        ("page_share", percent(series.length, stats.length.all())),
        ("page_prose_share", percent(series.prose, stats.prose.all())),
        ("priced", percent(series.priced, series.members)),
        ("linked", percent(series.linked, series.members)),
        ("pictured", percent(series.pictured, series.members)),
        ("dated", percent(series.dated, series.members)),
        ("prose_before", scale(stats.prose.over(&lead))),
        ("from_headline", member.map_or(0, |_| offset(stats.headline as u32, series.span.start as u32))),
    ]
}
