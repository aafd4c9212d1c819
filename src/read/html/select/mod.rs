//! Finds the main content.
//!
//! The page is cut into [`blocks`], grouped by a [`regions`] tree. A small [`model`] gives each block its score of being
//! content, from its [`features`]. [`rules`] turn the scores into a choice that leaves no list, thread or small page
//! broken.

mod blocks;
mod boilerplate;
mod columns;
mod features;
mod hints;
#[cfg(feature = "internal")]
pub mod inspect;
mod measure;
pub mod model;
mod nodes;
mod regions;
mod rules;
mod scores;
mod series;
mod stats;
mod text_parts;

use super::layout::Layout;
use crate::document::Note;
use crate::read::html::dom::{ROOT, Tag};
use blocks::Blocks;

use hints::{Hint, Hints};
use regions::RegionTree;
use stats::PageStats;

/// A page with more blocks is nearly all content, and is not worth the model's time and memory.
const MOST_BLOCKS: usize = 30_000;
/// To leave out more prose than this, and than a quarter of what is kept, is worth a remark.
const MUCH_PROSE: u32 = 1500;
const MARKS: Hints = Hints::of(&[Hint::Main, Hint::Article, Hint::Thread, Hint::Comment, Hint::Post]);

/// What finds the main content. Only the trainer uses another than [`Extractor::SHIPPED`].
#[derive(Clone, Copy)]
pub struct Extractor<'e> {
    pub model: &'e [u8],
}

impl Extractor<'_> {
    pub const SHIPPED: Self = Self { model: model::TRAINED };
}

pub struct MainContent {
    /// For each node, whether it is or holds main content.
    pub kept: Vec<bool>,
    /// How much text that is, leaving out boilerplate that was kept for want of anything better.
    pub length: usize,
    /// Which prose was left out, if any is worth a remark.
    pub note: Option<Note>,
}

pub fn main_content(layout: &Layout, title: &str, extractor: Extractor) -> MainContent {
    let dom = &layout.dom;
    let Some(blocks) = Blocks::new(layout, MOST_BLOCKS) else {
        let is_landmark = |id| matches!(dom.tag(id), Tag::Nav | Tag::Footer);
        let is_small = |id| dom.descendants(id).len() < dom.node_count() / 2;
        let kept = (ROOT..dom.node_count()).map(|id| !(is_landmark(id) && is_small(id))).collect();
        return MainContent { kept, length: usize::MAX, note: None };
    };
    let tree = RegionTree::new(dom, blocks);
    let stats = PageStats::new(dom, title, &tree);
    // The rules keep a plain page with no such marks whole, and the model would be most of the cost of reading it.
    let is_unmarked =
        !stats.boilerplate.contains(&true) && !tree.regions.iter().any(|region| region.hints.has_any(MARKS));
    let scores = if tree.is_plain() && is_unmarked {
        vec![1.0; stats.blocks.len()]
    } else {
        model::predict(extractor.model, &stats.features(dom))
    };
    let chosen = rules::choose(&stats, &scores);
    let is_own = |at: usize| !stats.boilerplate[tree.block_regions[at]] && !tree.region_of(at).hints.has(Hint::Nav);
    let own = (0..chosen.len()).filter(|&at| chosen[at] && is_own(at));
    let prose_where = |is_chosen: bool| -> u32 {
        let blocks = (0..chosen.len()).filter(|&at| chosen[at] == is_chosen && is_own(at));
        blocks.filter(|&at| stats.same_text[at] == at).map(|at| stats.blocks[at].prose_length()).sum()
    };
    MainContent {
        note: (prose_where(false) > MUCH_PROSE.max(prose_where(true) / 4)).then_some(Note::OmitsProse {
            comments: false,
            reviews: false,
            teasers: false,
            other: true,
        }),
        kept: nodes::kept_nodes(dom, &stats, &chosen),
        length: own.map(|at| stats.blocks[at].length as usize).sum(),
    }
}
