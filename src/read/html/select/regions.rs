//! The blocks of a page, and the regions that group them.

use std::ops::Range;

use super::blocks::{Block, Blocks};
use super::hints::{self, Hint, Hints};
use super::measure::mix;
use super::totals::places;
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
use crate::util::spare::{MEDIUM_BYTES, Spare, spare};

/// A page with no more blocks, or no more regions of several blocks, is plain.
const PLAIN_BLOCKS: usize = 40;
const PLAIN_GROUPS: usize = 12;
/// In links.
const SHORTEST_MENU: u32 = 8;
const FOOTER_BLOCKS: usize = 5;

/// An element that holds whole blocks, merged with the wrappers around it that hold no more.
pub struct Region {
    /// The first region is the page, and its own parent. A parent comes before its children.
    pub parent: usize,
    pub blocks: Range<usize>,
    pub hints: Hints,
    /// Its own hints and those of all the regions around it.
    pub all_hints: Hints,
    pub depth: u32,
    /// How many levels of regions it holds.
    pub height: u32,
    pub children: u32,
    /// Equal for regions that the same tags and classes lead to, such as the posts of a thread.
    pub path: u64,
    pub is_list: bool,
}

pub struct RegionTree {
    pub blocks: Blocks,
    pub regions: Spare<Vec<Region>>,
    /// The innermost region around each block.
    pub block_regions: Spare<Vec<usize>>,
    /// The page is far smaller or simpler than those that the model learned from.
    pub is_plain: bool,
    /// The innermost region around each node.
    node_regions: Spare<Vec<u32>>,
}

impl RegionTree {
    pub fn new(dom: &Dom, blocks: Blocks) -> Self {
        let owners = places().with(blocks.list.iter().map(|block| owner(dom, block)));
        let held = blocks_held(dom, &owners);
        let page = Region {
            parent: 0,
            blocks: 0..owners.len(),
            hints: Hints::default(),
            all_hints: Hints::default(),
            depth: 0,
            height: 0,
            children: 0,
            path: 0,
            is_list: false,
        };
        let mut regions = spare!(Vec<Region>, MEDIUM_BYTES);
        regions.reserve(2 * owners.len());
        regions.push(page);
        let mut reader = hints::Reader::new();
        let mut node_regions = spare!(Vec<u32>).with_copies(0, dom.node_count());
        for id in 1..dom.node_count() {
            let mut region = node_regions[dom.parent(id)] as usize;
            let blocks = held[id].start as usize..held[id].end as usize;
            if !blocks.is_empty() && !dom.tag(id).is_text() {
                if blocks != regions[region].blocks {
                    region = add_child(&mut regions, region, blocks);
                }
                // Most elements of many pages are the items of a menu, whose names add nothing.
                let is_menu_item = held[id].len() == 1 && regions[region].all_hints.has(Hint::Nav);
                let read = if is_menu_item { hints::of_element(dom.tag(id)) } else { reader.read(dom, id) };
                regions[region].absorb(dom.tag(id), read);
            }
            node_regions[id] = region as u32;
        }
        for at in (1..regions.len()).rev() {
            let Region { parent, height, .. } = regions[at];
            regions[parent].height = regions[parent].height.max(height + 1);
        }
        let block_regions = places().with(owners.iter().map(|&owner| node_regions[owner] as usize));
        let groups = regions.iter().filter(|region| region.blocks.len() > 1).count();
        let is_plain = (owners.len() <= PLAIN_BLOCKS || groups <= PLAIN_GROUPS) && !is_framed(&blocks);
        Self { blocks, regions, block_regions, is_plain, node_regions }
    }

    pub fn region_of(&self, block: usize) -> &Region {
        &self.regions[self.block_regions[block]]
    }

    pub fn around_node(&self, id: NodeId) -> usize {
        self.node_regions[id] as usize
    }

    /// The regions around `block`, the innermost first. It has no end, since the page is its own parent.
    pub fn outwards(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.block_regions[block]), |&inner| Some(self.regions[inner].parent))
    }

    /// The hints of the regions that are around `block` and inside `outer`.
    pub fn hints_within(&self, block: usize, outer: &Region) -> Hints {
        self.outwards(block)
            .map(|region| &self.regions[region])
            .take_while(|region| region.depth > outer.depth)
            .fold(Hints::default(), |all, region| all.with(region.hints))
    }

    /// The innermost region that holds `block` and another.
    #[inline]
    pub fn group(&self, block: usize) -> usize {
        let region = self.region_of(block);
        if region.blocks.len() > 1 { self.block_regions[block] } else { region.parent }
    }

    /// The blocks of the innermost region of several that holds all of `blocks`.
    pub fn group_around(&self, blocks: &Range<usize>) -> Option<Range<usize>> {
        let groups = self.regions.iter().filter(|region| region.blocks.len() > 1);
        groups.rev().find(|region| region.holds(blocks)).map(|region| region.blocks.clone())
    }

    /// For each region, the innermost that holds both it and `blocks`.
    pub fn common_with(&self, blocks: &Range<usize>) -> Spare<Vec<usize>> {
        let mut common = places().with_copies(0, self.regions.len());
        for (at, region) in self.regions.iter().enumerate() {
            common[at] = if region.holds(blocks) { at } else { common[region.parent] };
        }
        common
    }

    /// The innermost region that holds `block` and the one before it.
    pub fn shared_with_previous(&self, block: usize) -> &Region {
        let mut region = self.region_of(block);
        while region.blocks.start == block && region.depth > 0 {
            region = &self.regions[region.parent];
        }
        region
    }
}

impl Region {
    fn holds(&self, blocks: &Range<usize>) -> bool {
        self.blocks.start <= blocks.start && blocks.end <= self.blocks.end
    }

    fn absorb(&mut self, tag: Tag, (hints, style): (Hints, u64)) {
        self.hints = self.hints.with(hints);
        self.all_hints = self.all_hints.with(hints);
        self.is_list |= tag.is_list() || tag == Tag::Dl;
        if tag.is_block() || self.blocks.len() > 1 {
            self.path = mix(self.path, style);
        }
    }
}

/// Whether a menu comes before the page's prose, and a copyright notice after it.
fn is_framed(blocks: &Blocks) -> bool {
    let Some(first_prose) = blocks.list.iter().position(|block| block.prose_length() > 0) else { return false };
    let (before, after) = blocks.list.split_at(first_prose);
    before.iter().map(|block| block.links).sum::<u32>() >= SHORTEST_MENU
        && after.iter().rev().take(FOOTER_BLOCKS).any(|block| blocks.text(block).contains('©'))
}

fn add_child(regions: &mut Vec<Region>, parent: usize, blocks: Range<usize>) -> usize {
    regions[parent].children += 1;
    let Region { all_hints, depth, path, .. } = regions[parent];
    regions.push(Region {
        parent,
        blocks,
        hints: Hints::default(),
        all_hints,
        depth: depth + 1,
        height: 0,
        children: 0,
        path,
        is_list: false,
    });
    regions.len() - 1
}

/// The innermost node around all of a block's text.
fn owner(dom: &Dom, block: &Block) -> NodeId {
    let mut owner = block.first_text;
    while dom.descendants(owner).end <= block.last_text {
        owner = dom.parent(owner);
    }
    owner
}

/// For each node, the blocks that it holds whole.
fn blocks_held(dom: &Dom, owners: &[NodeId]) -> Spare<Vec<Range<u32>>> {
    let mut held = spare!(Vec<Range<u32>>).with_copies(0..0, dom.node_count());
    let widen = |range: &mut Range<u32>, more: Range<u32>| {
        *range = if range.end == 0 { more } else { range.start.min(more.start)..range.end.max(more.end) };
    };
    for (block, &owner) in (0..).zip(owners) {
        widen(&mut held[owner], block..block + 1);
    }
    for id in (ROOT + 1..held.len()).rev() {
        let blocks = held[id].clone();
        if !blocks.is_empty() {
            widen(&mut held[dom.parent(id)], blocks);
        }
    }
    held
}
