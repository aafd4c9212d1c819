//! Features of the whole page. The values are coarse, so that they cannot single out a page in training.

use super::columns::Columns;
use crate::read::html::select::hints::Hint;
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::{percent, scale};

pub fn add(stats: &PageStats, columns: &mut Columns) {
    let regions = &stats.tree.regions;
    let share_in = |hint| {
        let outermost = regions
            .iter()
            .enumerate()
            .filter(|(at, region)| region.hints.has(hint) && (*at == 0 || !regions[region.parent].all_hints.has(hint)));
        percent(outermost.map(|(_, region)| stats.length.over(&region.blocks)).sum(), stats.length.all()).div_ceil(25)
    };
    let open_graph_type = match stats.open_graph_type {
        Some("article") => 2,
        Some(kind) if kind.contains("product") => 0,
        _ => 1,
    };
    let most_priced = stats.series.list.iter().map(|series| series.priced).max().unwrap_or(0);
    let features = [
        ("prose", scale(stats.prose.all()) / 4),
        ("link_share", percent(stats.links.all(), stats.length.all()) / 15),
        ("prices", scale(stats.prices.all()) / 6),
        ("priced_series", scale(most_priced) / 6),
        ("open_graph_type", open_graph_type),
        ("declares_thread", stats.declared.thread.into()),
        ("declares_product", stats.declared.product.into()),
        ("declares_article", stats.declared.article.into()),
        ("headline_of_title", stats.overlaps[stats.headline].of_title / 25),
        ("headline_length", scale(stats.blocks[stats.headline].length) / 3),
        ("main_share", share_in(Hint::Main)),
        ("article_share", share_in(Hint::Article)),
        ("thread_share", share_in(Hint::Thread)),
        ("comment_share", share_in(Hint::Comment)),
        ("product_share", share_in(Hint::Product)),
    ];
    columns.add_constants("page", features);
}
