//! The sums and relations of a page that both the features and the rules need.

use std::ops::Range;

use super::blocks::Block;
use super::boilerplate;
use super::columns::percent;
use super::hints::Hint;
use super::measure::{self, Characters, Shingles};
use super::regions::{RegionTree, Totals, class_sums, first_equal};
use super::series::AllSeries;
use crate::read::html::dom::{Dom, Tag};
use crate::read::html::embedded::{self, Declared};
use crate::read::html::metadata;

pub struct PageStats<'o> {
    pub tree: &'o RegionTree,
    pub blocks: &'o [Block],
    pub length: Totals,
    pub links: Totals,
    pub prose: Totals,
    pub headings: Totals,
    pub images: Totals,
    pub fields: Totals,
    pub prices: Totals,
    pub characters: Vec<Characters>,
    /// How much of each block is in the title and the description, and how much of those is in it.
    pub overlaps: Vec<[u8; 4]>,
    /// The block that is most like the page's main heading.
    pub headline: usize,
    /// For each block, the first with the same text, and the first on the same path.
    pub same_text: Vec<usize>,
    pub same_path: Vec<usize>,
    /// For each region, the first on the same path.
    pub same_region_path: Vec<usize>,
    /// For each region, how many are on its path.
    pub peers: Vec<u32>,
    /// For each region, whether it is [`boilerplate`].
    pub boilerplate: Vec<bool>,
    pub declared: Declared,
    /// The block of a pager that links to the next page.
    pub next_page: Option<usize>,
    pub series: AllSeries,
    /// For each block, the run from the last heading up to the next.
    pub heading_runs: Vec<Range<usize>>,
}

impl<'o> PageStats<'o> {
    /// The tree must have a block.
    pub fn new(dom: &Dom, title: &str, tree: &'o RegionTree) -> Self {
        let blocks = &tree.blocks.list[..];
        let totals = |value: fn(&Block) -> u32| Totals::new(blocks.iter().map(value));
        let texts = || blocks.iter().map(|block| tree.blocks.text(block));
        let characters: Vec<_> = texts().map(Characters::count).collect();
        let description = metadata::description(dom) + embedded::description(dom);
        let title = Shingles::new(title);
        let description = Shingles::new(&description);
        let overlaps: Vec<_> = texts().map(|text| overlap(text, &title, &description)).collect();
        let length = totals(|block| block.length);
        let prose = totals(Block::prose_length);
        let links = totals(|block| block.link_length);
        let headline = headline(blocks, &overlaps);
        let images = totals(|block| block.images);
        let prices = Totals::new(characters.iter().map(|counts| u32::from(counts.currencies > 0 && counts.all < 60)));
        let same_region_path = first_equal(tree.regions.iter().map(|region| region.path));
        let declared = Declared::new(dom);
        Self {
            series: AllSeries::new(tree, &same_region_path, [&length, &prose, &prices, &links, &images]),
            tree,
            blocks,
            headings: totals(|block| block.heading_level().is_some().into()),
            images,
            fields: totals(|block| block.fields),
            prices,
            boilerplate: boilerplate::find(tree, &same_region_path, [&length, &links, &prose], headline),
            declared,
            next_page: next_page(dom, tree),
            peers: class_sums(&same_region_path, |_| 1),
            same_region_path,
            same_text: first_equal(texts().map(measure::fingerprint)),
            same_path: first_equal((0..blocks.len()).map(|block| tree.region_of(block).path)),
            heading_runs: heading_runs(blocks),
            headline,
            links,
            prose,
            length,
            characters,
            overlaps,
        }
    }
}

fn overlap(text: &str, title: &Shingles, description: &Shingles) -> [u8; 4] {
    let (all, [in_title, in_description]) = Shingles::shared(text, [title, description]);
    [
        percent(in_title, all),
        percent(in_title, title.count()),
        percent(in_description, all),
        percent(in_description, description.count()),
    ]
}

fn headline(blocks: &[Block], overlaps: &[[u8; 4]]) -> usize {
    let likeness = |at: &usize| {
        let rank = blocks[*at].heading_level().map_or(0, |level| if level == 1 { 6000 } else { 1000 });
        let linked = u32::from(percent(blocks[*at].link_length, blocks[*at].length));
        10_000 + rank + u32::from(overlaps[*at][0]) * u32::from(overlaps[*at][1]) - 15 * linked
    };
    (0..blocks.len()).rev().max_by_key(likeness).unwrap_or(0)
}

fn next_page(dom: &Dom, tree: &RegionTree) -> Option<usize> {
    let leads_on = |id| dom.tag(id) == Tag::A && dom.attribute(id, "rel") == Some("next");
    let mut blocks = tree.blocks.list.iter().enumerate();
    blocks.rposition(|(at, block)| tree.region_of(at).all_hints.has(Hint::Pager) && block.nodes.clone().any(leads_on))
}

fn heading_runs(blocks: &[Block]) -> Vec<Range<usize>> {
    let mut runs = Vec::with_capacity(blocks.len());
    for run in blocks.chunk_by(|_, next| next.heading_level().is_none()) {
        let range = runs.len()..runs.len() + run.len();
        runs.resize(range.end, range);
    }
    runs
}
