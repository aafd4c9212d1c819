//! What the trainer in `tests/extraction` needs to know about a page.

use super::blocks::Blocks;
use super::regions::RegionTree;
use super::stats::PageStats;
use crate::read::html::layout::Layout;
use crate::read::html::{dom, metadata};

/// One block of a page, as the model sees it.
pub struct Example {
    pub text: String,
    /// Equal for blocks that the same tags and classes lead to.
    pub path: u64,
    pub features: Vec<u8>,
}

/// The blocks of a page, in order.
pub fn examples(html: &str) -> Vec<Example> {
    let layout = Layout::new(dom::parse(html));
    let Some(blocks) = Blocks::new(&layout, usize::MAX) else { return Vec::new() };
    let tree = RegionTree::new(&layout.dom, blocks);
    let title = metadata::title(&layout).unwrap_or_default();
    let columns = PageStats::new(&layout.dom, &title, &tree).features(&layout.dom);
    let example = |at: usize| Example {
        text: tree.blocks.text(&tree.blocks.list[at]).to_owned(),
        path: tree.region_of(at).path,
        features: (0..columns.count()).map(|feature| columns.column(feature)[at]).collect(),
    };
    (0..columns.blocks()).map(example).collect()
}
