//! Finds the main content.
//!
//! The page is cut into [`blocks`], grouped by an [`outline`]. A small [`model`] gives each block its chance of being
//! content, from its [`features`]. [`rules`] turn the chances into a choice that leaves no list, thread or small page
//! broken.

pub mod blocks;
mod chances;
mod columns;
mod features;
mod furniture;
mod hints;
mod measure;
pub mod model;
mod nodes;
pub mod outline;
mod rules;
mod sections;
mod series;
pub mod survey;

use super::layout::Layout;
use crate::read::html::dom::{ROOT, Tag};
use blocks::Blocks;

use hints::{Hint, Hints};
use outline::Outline;
use survey::Survey;

/// A page with more blocks is nearly all content, and is not worth the model's time and memory.
const MOST_BLOCKS: usize = 30_000;
/// To leave out more prose than this, and than a quarter of what is kept, is worth a remark.
const MUCH_PROSE: u32 = 1500;
const MARKS: Hints = Hints::of(&[Hint::Main, Hint::Article, Hint::Thread, Hint::Comment, Hint::Post]);

pub struct MainContent {
    /// For each node, whether it is or holds main content.
    pub kept: Vec<bool>,
    /// How much text that is, leaving out furniture that was kept for want of anything better.
    pub length: usize,
    /// Much prose outside the furniture was left out.
    pub omits_prose: bool,
}

pub fn main_content(layout: &Layout, title: &str, model: &[u8]) -> MainContent {
    let dom = &layout.dom;
    let Some(blocks) = Blocks::new(layout, MOST_BLOCKS) else {
        let is_landmark = |id| matches!(dom.tag(id), Tag::Nav | Tag::Footer);
        let is_small = |id| dom.descendants(id).len() < dom.node_count() / 2;
        let kept = (ROOT..dom.node_count()).map(|id| !(is_landmark(id) && is_small(id))).collect();
        return MainContent { kept, length: usize::MAX, omits_prose: false };
    };
    let outline = Outline::new(dom, blocks);
    let survey = Survey::new(dom, title, &outline);
    // The rules keep a plain page with no such marks whole, and the model would be most of the cost of reading it.
    let is_unmarked =
        !survey.furniture.contains(&true) && !outline.regions.iter().any(|region| region.hints.has_any(MARKS));
    let chances = if outline.is_plain() && is_unmarked {
        vec![1.0; survey.blocks.len()]
    } else {
        model::predict(model, &survey.features(dom))
    };
    let chosen = rules::choose(&survey, &chances);
    let is_own = |at: usize| !survey.furniture[outline.homes[at]] && !outline.home(at).hints.has(Hint::Nav);
    let own = (0..chosen.len()).filter(|&at| chosen[at] && is_own(at));
    let prose_where = |is_chosen: bool| -> u32 {
        let blocks = (0..chosen.len()).filter(|&at| chosen[at] == is_chosen && is_own(at));
        blocks.filter(|&at| survey.same_text[at] == at).map(|at| survey.blocks[at].prose_length()).sum()
    };
    MainContent {
        omits_prose: prose_where(false) > MUCH_PROSE.max(prose_where(true) / 4),
        kept: nodes::kept_nodes(dom, &survey, &chosen),
        length: own.map(|at| survey.blocks[at].length as usize).sum(),
    }
}
