//! The sums and relations of a page that both the features and the rules need.

use std::ops::Range;

use super::blocks::Block;
use super::boilerplate;
use super::generator;
use super::hints::{Hint, Hints};
use super::measure::{self, Characters, Shingles};
use super::regions::RegionTree;
use super::series::AllSeries;
use super::totals::{Totals, class_sums, first_equal, numbers, percent, places};
use crate::read::html::dom::{Dom, Tag};
use crate::read::html::embedded::{self, Declared};
use crate::read::html::metadata;
use crate::util::spare::{Spare, spare};

/// The five regions that describe where a block is: three close ones, a sizable one, and the widest under half of the page.
pub const SURROUNDINGS: [&str; 5] = ["group", "parent", "grandparent", "sizable", "widest"];
/// A region with this much text is large enough to judge by its own numbers.
const SIZABLE: u32 = 600;
/// A longer block is more than a price, a byline or an item of a menu.
const LONGEST_PRICE: u32 = 60;
const LONGEST_BYLINE: u32 = 120;
const LONGEST_MENU_ITEM: u32 = 60;
const NAVIGATION: Hints = Hints::of(&[Hint::Nav, Hint::Menu, Hint::Footer]);
const MENUS: Hints = Hints::of(&[Hint::Nav, Hint::Menu, Hint::Footer, Hint::Bottom, Hint::Header, Hint::Top]);
/// How many blocks from its headline an article's date may be.
const BYLINE_REACH: usize = 4;
/// How many blocks after a headline its text may start.
const HEADLINE_REACH: usize = 16;

/// How much of a block is in the title and the description, and how much of those is in it, in percent.
pub struct Overlap {
    pub in_title: u8,
    pub of_title: u8,
    pub in_description: u8,
    pub of_description: u8,
}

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
    /// Counts the short blocks that have a date or a time.
    pub dates: Totals,
    pub characters: Spare<Vec<Characters>>,
    /// For each block, its [`measure::ending`].
    pub endings: Vec<u8>,
    pub overlaps: Vec<Overlap>,
    /// The block that is most like the page's main heading.
    pub headline: usize,
    /// For each block, the first with the same text, and the first on the same path.
    pub same_text: Spare<Vec<usize>>,
    pub same_path: Spare<Vec<usize>>,
    /// For each block, how many have its text.
    pub copies: Vec<u32>,
    /// For each region, the first on the same path.
    pub same_region_path: Spare<Vec<usize>>,
    /// For each region, how many are on its path.
    pub peers: Vec<u32>,
    /// For each region, whether it is [`boilerplate`].
    pub boilerplate: Vec<bool>,
    pub declared: Declared,
    pub open_graph_type: Option<&'o str>,
    pub is_generated_manual: bool,
    pub is_front_page: bool,
    /// The block of a pager that links to the next page.
    pub next_page: Option<usize>,
    pub series: AllSeries,
    /// For each block, the run from the last heading up to the next.
    pub heading_runs: Spare<Vec<Range<usize>>>,
    /// For each block, its [`SURROUNDINGS`].
    pub surroundings: Spare<Vec<[u32; 5]>>,
}

impl<'o> PageStats<'o> {
    /// The tree must have a block.
    pub fn new(dom: &Dom<'o>, title: &str, tree: &'o RegionTree) -> Self {
        let blocks = &tree.blocks.list[..];
        let texts = || blocks.iter().map(|block| tree.blocks.text(block));
        // What a link in a menu says does not matter, and is slow to measure.
        let is_in_menu = |at: usize| is_short_link(&blocks[at]) && tree.region_of(at).all_hints.has_any(NAVIGATION);
        let own_texts = || texts().enumerate().map(|(at, text)| if is_in_menu(at) { "" } else { text });
        let characters = spare!(Vec<Characters>).with(own_texts().map(Characters::count));
        let description = metadata::description(dom) + embedded::description(dom);
        let shingles = Shingles::new([title, &description]);
        let overlaps: Vec<_> = own_texts().map(|text| overlap(text, &shingles)).collect();
        let length = Totals::new(blocks.iter().map(|block| block.length));
        let prose = Totals::new(blocks.iter().map(Block::prose_length));
        let links = Totals::new(blocks.iter().map(|block| block.link_length));
        let headline = headline(tree, &overlaps, &prose);
        let images = Totals::new(blocks.iter().map(|block| block.images));
        let prices =
            Totals::new(characters.iter().map(|counts| u32::from(counts.currencies > 0 && counts.all < LONGEST_PRICE)));
        let is_dated = |(block, counts): (&Block, &Characters)| {
            counts.digits > 2 && block.length < LONGEST_BYLINE && measure::is_dated(tree.blocks.text(block))
        };
        let dates = Totals::new(blocks.iter().zip(&*characters).map(is_dated).map(u32::from));
        let same_region_path = first_equal(tree.regions.iter().map(|region| region.path));
        let same_text = first_equal(texts().map(measure::fingerprint));
        let declared = Declared::new(dom);
        Self {
            series: AllSeries::new(tree, &same_region_path, [&length, &prose, &prices, &links, &images, &dates]),
            tree,
            blocks,
            headings: Totals::new(blocks.iter().map(|block| block.heading_level().is_some().into())),
            images,
            fields: Totals::new(blocks.iter().map(|block| block.fields)),
            prices,
            dates,
            surroundings: surroundings(tree, &length),
            boilerplate: boilerplate::find(tree, &same_region_path, [&length, &links, &prose], headline),
            declared,
            open_graph_type: metadata::meta(dom, &["og:type"]),
            is_generated_manual: generator::is_for_manuals(dom),
            is_front_page: is_front_page(dom),
            next_page: next_page(dom, tree),
            peers: class_sums(&same_region_path, |_| 1),
            same_region_path,
            copies: class_sums(&same_text, |_| 1),
            same_text,
            endings: own_texts().map(measure::ending).collect(),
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

    #[inline]
    pub fn text(&self, block: usize) -> &str {
        self.tree.blocks.text(&self.blocks[block])
    }

    pub fn is_boilerplate(&self, block: usize) -> bool {
        self.boilerplate[self.tree.block_regions[block]]
    }

    /// A short link in a menu. Many pages have more of these than of all other blocks, and they need no model.
    pub fn is_menu_item(&self, at: usize) -> bool {
        is_short_link(&self.blocks[at]) && self.is_boilerplate(at) && self.tree.region_of(at).all_hints.has_any(MENUS)
    }

    /// Whether there is a date near the headline, as an article has.
    pub fn has_dated_headline(&self) -> bool {
        self.dates.over(&(self.headline.saturating_sub(BYLINE_REACH)..self.headline + BYLINE_REACH + 1)) > 0
    }

    /// The lengths of the blocks that are `kept`.
    pub fn kept_length(&self, kept: &[bool]) -> Totals {
        Totals::new(self.blocks.iter().zip(kept).map(|(block, &is_kept)| block.length * u32::from(is_kept)))
    }

    /// For each region, the sum of `value` over the blocks whose group it is.
    pub fn group_sums(&self, value: impl Fn(usize) -> u32) -> Spare<Vec<u32>> {
        let mut sums = numbers().with_copies(0, self.tree.regions.len());
        (0..self.blocks.len()).for_each(|at| sums[self.tree.group(at)] += value(at));
        sums
    }

    /// For each region, whether it is among the surroundings of one of `blocks`.
    pub fn regions_around(&self, blocks: &[usize]) -> Vec<bool> {
        let mut is_around = vec![false; self.tree.regions.len()];
        blocks.iter().flat_map(|&at| self.surroundings[at]).for_each(|region| is_around[region as usize] = true);
        is_around
    }
}

fn is_short_link(block: &Block) -> bool {
    block.link_length == block.length && block.length < LONGEST_MENU_ITEM && block.heading_level() != Some(1)
}

fn overlap(text: &str, shingles: &Shingles) -> Overlap {
    let (all, [in_title, in_description]) = shingles.shared(text);
    let [title, description] = shingles.counts();
    Overlap {
        in_title: percent(in_title, all),
        of_title: percent(in_title, title),
        in_description: percent(in_description, all),
        of_description: percent(in_description, description),
    }
}

/// A copy of the title earns up to 100 points. A heading earns more, as does prose soon after, and a link loses some.
fn headline(tree: &RegionTree, overlaps: &[Overlap], prose: &Totals) -> usize {
    let blocks = &tree.blocks.list;
    let main = tree.regions.iter().find(|region| region.hints.has(Hint::Main));
    let titled_main = main.filter(|main| blocks[main.blocks.start].heading_level().is_some());
    // A toolbar above a main part with a heading of its own names the site or the book.
    let is_in_toolbar = |at: usize| {
        titled_main.is_some_and(|main| {
            at < main.blocks.start && tree.region_of(at).all_hints.without(main.all_hints).has_any(NAVIGATION)
        })
    };
    let points = |&at: &usize| {
        let block = &blocks[at];
        let for_title = i32::from(overlaps[at].in_title) * i32::from(overlaps[at].of_title) / 100;
        let for_rank = block.heading_level().map_or(0, |level| if level == 1 { 45 } else { 12 });
        let for_prose = if prose.over(&(at + 1..at + HEADLINE_REACH)) > 0 { 20 } else { 0 };
        for_title + for_rank + for_prose - i32::from(percent(block.link_length, block.length)) / 6
    };
    (0..blocks.len()).rev().filter(|&at| !is_in_toolbar(at)).max_by_key(points).unwrap_or(0)
}

fn surroundings(tree: &RegionTree, length: &Totals) -> Spare<Vec<[u32; 5]>> {
    let regions = &tree.regions;
    let mut sizable = places().with_copies(0, regions.len());
    let mut widest = places().with_copies(0, regions.len());
    for (at, region) in regions.iter().enumerate() {
        let is_sizable = length.over(&region.blocks) >= SIZABLE && region.blocks.len() > 1;
        let is_parent_wide = length.over(&regions[region.parent].blocks) > length.all() / 2;
        sizable[at] = if is_sizable { at } else { sizable[region.parent] };
        widest[at] = if is_parent_wide { at } else { widest[region.parent] };
    }
    let around = |(block, &own): (usize, &usize)| {
        let group = tree.group(block);
        let parent = regions[group].parent;
        [group as u32, parent as u32, regions[parent].parent as u32, sizable[own] as u32, widest[own] as u32]
    };
    spare!(Vec<[u32; 5]>).with(tree.block_regions.iter().enumerate().map(around))
}

/// Whether the address that the page gives as its own is the root of a site.
fn is_front_page(dom: &Dom) -> bool {
    let canonical = dom.elements(Tag::Link).find(|&id| dom.attribute(id, "rel") == Some("canonical"));
    let address = canonical.and_then(|id| dom.attribute(id, "href")?.split_once("//"));
    address.is_some_and(|(_, rest)| !rest.trim_end_matches('/').contains(['/', '?']))
}

fn next_page(dom: &Dom, tree: &RegionTree) -> Option<usize> {
    let leads_on = |id| dom.tag(id) == Tag::A && dom.attribute(id, "rel") == Some("next");
    let mut blocks = tree.blocks.list.iter().enumerate();
    blocks.rposition(|(at, block)| tree.region_of(at).all_hints.has(Hint::Pager) && block.nodes.clone().any(leads_on))
}

fn heading_runs(blocks: &[Block]) -> Spare<Vec<Range<usize>>> {
    let mut runs = spare!(Vec<Range<usize>>);
    for run in blocks.chunk_by(|_, next| next.heading_level().is_none()) {
        let range = runs.len()..runs.len() + run.len();
        runs.resize(range.end, range);
    }
    runs
}
