//! Features of the regions around a block, and of the blocks that the same template made.

use super::columns::{Columns, Feature, Shared};
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::stats::{PageStats, SURROUNDINGS};
use crate::read::html::select::totals::{Totals, class_sums, offset, percent, scale};

/// The narrowness of a region that is the whole page is 1, and that of a tiny one is this.
const NARROWEST: u8 = 21;
/// What tends to follow the end of a text.
const ENDINGS: [(&str, Hints); 4] = [
    ("past_comments", Hints::of(&[Hint::Comment])),
    ("past_related", Hints::of(&[Hint::Related])),
    ("past_footer", Hints::of(&[Hint::Footer, Hint::Bottom])),
    ("past_credits", Hints::of(&[Hint::Share, Hint::Author, Hint::Taxonomy])),
];

pub fn add(stats: &PageStats, columns: &mut Columns) {
    add_paths(stats, columns);
    add_hints(stats, columns);
    add_regions(stats, columns);
    columns.add("series", |at| series(stats, at));
}

/// The paragraphs of an article are on one path and in one group. Comments are on one path too, but each in its own group.
fn add_paths(stats: &PageStats, columns: &mut Columns) {
    let blocks = stats.blocks;
    let on_path = |value: &dyn Fn(usize) -> u32| class_sums(&stats.same_path, value);
    let copies = class_sums(&stats.same_text, |_| 1);
    let count = on_path(&|_| 1);
    let length = on_path(&|at| blocks[at].length);
    let prose = on_path(&|at| blocks[at].prose_length());
    let links = on_path(&|at| blocks[at].link_length);
    let repeats = on_path(&|at| u32::from(copies[at] > 1));
    let groups = groups_on_path(stats);
    let most_prose = prose.iter().copied().max().unwrap_or(0);
    let path = |at: usize| {
        [
            ("blocks", scale(count[at])),
            ("groups", scale(groups[at])),
            ("blocks_per_group", scale(4 * count[at] / groups[at])),
            ("mean_length", scale(length[at] / count[at])),
            ("page_share", percent(length[at], stats.length.all())),
            ("prose_to_best", percent(prose[at], most_prose)),
            ("link_share", percent(links[at], length[at])),
            ("repeat_share", percent(repeats[at], count[at])),
        ]
    };
    let paths = Shared::new(blocks.len(), |at| stats.same_path[at] == at, path);
    columns.add_shared("path", &paths, |at| stats.same_path[at]);

    let own_prose = stats.group_sums(|at| blocks[at].prose_length());
    let most_prose = own_prose.iter().copied().max().unwrap_or(0);
    columns.add("siblings", |at| {
        let prose = own_prose[stats.tree.group(at)];
        [("prose", scale(prose)), ("prose_to_best", percent(prose, most_prose)), ("copies", scale(copies[at]))]
    });
}

/// For the first block on each path, how many groups have blocks on that path.
fn groups_on_path(stats: &PageStats) -> Vec<u32> {
    let mut groups = vec![0; stats.blocks.len()];
    let mut last_group = vec![usize::MAX; stats.blocks.len()];
    for (at, &first) in stats.same_path.iter().enumerate() {
        let group = stats.tree.group(at);
        groups[first] += u32::from(last_group[first] != group);
        last_group[first] = group;
    }
    groups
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
    let mut past_headline = vec![Hints::default(); regions.len()];
    for (at, region) in regions.iter().enumerate().filter(|(_, region)| region.blocks.start > stats.headline) {
        past_headline[at] = past_headline[region.parent].with(region.hints);
    }
    for (name, hints) in ENDINGS {
        let is_marked = |&region: &usize| u32::from(past_headline[region].has_any(hints));
        let marked = Totals::new(stats.tree.block_regions.iter().map(is_marked));
        columns.add("position", |at| [(name, scale(marked.before(at)))]);
    }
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

fn series(stats: &PageStats, at: usize) -> [Feature; 12] {
    let member = stats.series.around[stats.tree.block_regions[at]];
    let none = Default::default();
    let series = member.map_or(&none, |member| &stats.series.list[member.series]);
    let member_start = member.map_or(at, |member| stats.tree.regions[member.region].blocks.start);
    let lead = stats.headline.min(series.span.start)..series.span.start;
    [
        ("members", scale(series.members)),
        ("rank", scale(member.map_or(0, |member| member.rank))),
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
