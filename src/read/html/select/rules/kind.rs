//! What kind of page this is, which decides the rules that apply to it.

use crate::read::html::select::blocks::{Block, Kind};
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::model::Genre;
use crate::read::html::select::stats::PageStats;

/// A text with this many blocks that have code is technical.
const FEWEST_TECHNICAL: usize = 3;
/// Without code, only its size tells a manual or a statute from a page that sells something.
const LONG_PROSE: u32 = 30_000;
/// What a site has around an article or an offer, and a document that stands alone has not.
const SITE_MARKS: Hints = Hints::of(&[
    Hint::Share,
    Hint::Promo,
    Hint::Comment,
    Hint::Signup,
    Hint::Consent,
    Hint::Thread,
    Hint::Post,
    Hint::News,
]);
const POSTS: Hints = Hints::of(&[Hint::Post, Hint::Thread]);

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum PageKind {
    /// Documentation, or any document with no site around it. None of its body can be spared.
    Manual,
    Thread,
    Article,
    Listing,
}

impl PageKind {
    /// Judges by what the page declares, by the `genre` that the model sees, and by the blocks that it `kept`.
    pub fn of(stats: &PageStats, genre: Genre, kept: &[bool]) -> Self {
        match genre {
            _ if stats.is_generated_manual => Self::Manual,
            _ if stats.declared.thread => Self::Thread,
            Genre::Thread if has_site(stats) || stats.dates.all() > 1 => Self::Thread,
            _ if is_manual(stats, kept) => Self::Manual,
            Genre::Thread => Self::Thread,
            Genre::Article if is_all_posts(stats, kept) => Self::Thread,
            Genre::Article => Self::Article,
            Genre::Listing => Self::Listing,
        }
    }
}

pub fn has_site(stats: &PageStats) -> bool {
    stats.declared.article
        || stats.declared.product
        || stats.open_graph_type.is_some()
        || stats.tree.regions.iter().any(|region| region.hints.has_any(SITE_MARKS))
}

/// Whether nearly all that was kept is in a series of parts that the page calls posts.
fn is_all_posts(stats: &PageStats, kept: &[bool]) -> bool {
    let is_in_post = |&at: &usize| {
        let member = stats.series.around[stats.tree.block_regions[at]];
        member.is_some_and(|member| stats.tree.regions[member.region].hints.has_any(POSTS))
    };
    let kept_blocks = || (0..kept.len()).filter(|&at| kept[at]);
    let length = |at: usize| stats.blocks[at].length;
    let all: u32 = kept_blocks().map(length).sum();
    kept_blocks().filter(is_in_post).map(length).sum::<u32>() > all - all / 10
}

/// A technical or very long text with no date under its headline, or a text with next to nothing around it.
fn is_manual(stats: &PageStats, kept: &[bool]) -> bool {
    let kept_blocks =
        || (0..kept.len()).filter(|&at| kept[at] && !stats.is_boilerplate(at)).map(|at| &stats.blocks[at]);
    let has_code = |block: &&Block| block.kind == Kind::Code || block.code_length > 0;
    let is_technical = kept_blocks().filter(has_code).count() >= FEWEST_TECHNICAL;
    let is_long = kept_blocks().map(Block::prose_length).sum::<u32>() >= LONG_PROSE && !stats.declared.article;
    if has_site(stats) {
        return (is_technical || is_long) && !stats.has_dated_headline();
    }
    let kept_length: u32 = kept_blocks().map(|block| block.length).sum();
    let own_blocks = (0..kept.len()).filter(|&at| !stats.is_boilerplate(at));
    let own_length: u32 = own_blocks.map(|at| stats.blocks[at].length).sum();
    is_technical || is_long || kept_length >= own_length - own_length / 5
}
