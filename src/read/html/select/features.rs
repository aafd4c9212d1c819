//! What the model is told about each block. Nothing here depends on the page's address.

use std::ops::Range;

use super::blocks::{Block, Kind};
use super::columns::{Columns, offset, percent, scale};
use super::hints::{self, HINT_COUNT, Hint, Hints};
use super::measure;
use super::regions::{Region, RegionTree, Totals, class_sums};
use super::stats::PageStats;
use crate::read::html::dom::Dom;
use crate::read::html::metadata;

/// A region with this much text is large enough to judge by its own numbers.
const SIZABLE: u32 = 600;

impl PageStats<'_> {
    pub fn features(&self, dom: &Dom) -> Columns {
        let mut columns = Columns::new(self.blocks.len());
        columns.add_rows(|block| self.own_markup(block));
        columns.add_rows(|block| self.own_text(block));
        columns.add_rows(|block| self.overlaps[block]);
        columns.add_rows(|block| self.position(block));
        columns.add_rows(|block| self.section(block));
        self.add_neighbours(&mut columns);
        self.add_classes(&mut columns);
        self.add_hints(&mut columns);
        self.add_surroundings(&mut columns);
        columns.add_rows(|block| self.membership(block));
        self.add_wording(&mut columns);
        self.page(dom).into_iter().for_each(|value| columns.add(|_| value));
        columns
    }

    fn own_markup(&self, at: usize) -> [u8; 13] {
        let block = &self.blocks[at];
        let share = |part| percent(part, block.length);
        [
            kind(block),
            self.boilerplate[self.tree.block_regions[at]].into(),
            scale(block.length),
            share(block.link_length),
            share(block.jump_length),
            share(block.bold_length),
            share(block.italic_length),
            share(block.code_length),
            share(block.control_length),
            scale(block.links),
            scale(block.images),
            scale(block.fields),
            scale(self.tree.region_of(at).depth),
        ]
    }

    fn own_text(&self, at: usize) -> [u8; 8] {
        let counts = &self.characters[at];
        [
            measure::ending(self.tree.blocks.text(&self.blocks[at])),
            percent(counts.digits, counts.all),
            percent(counts.capitals, counts.all),
            scale(counts.pauses),
            scale(counts.stops),
            scale(counts.separators),
            scale(counts.currencies),
            scale(counts.copyrights),
        ]
    }

    fn position(&self, at: usize) -> [u8; 7] {
        let before = 0..at;
        let after = at + 1..self.blocks.len();
        [
            percent(at as u32, self.blocks.len() as u32),
            percent(self.length.over(&before), self.length.all()),
            percent(self.prose.over(&before), self.prose.all()),
            scale(self.prose.over(&before)),
            scale(self.prose.over(&after)),
            offset(self.headline as u32, at as u32),
            offset(self.prose.over(&(0..self.headline)), self.prose.over(&before)),
        ]
    }

    fn section(&self, at: usize) -> [u8; 8] {
        let section = &self.heading_runs[at];
        let heading = &self.blocks[section.start];
        let length = self.length.over(section);
        [
            kind(heading),
            scale(heading.length),
            percent(heading.link_length, heading.length),
            self.overlaps[section.start][0],
            scale((at - section.start) as u32),
            scale(length),
            percent(self.links.over(section), length),
            percent(self.prose.over(section), length),
        ]
    }

    fn membership(&self, at: usize) -> [u8; 11] {
        let Some(member) = self.series.around[self.tree.block_regions[at]] else { return [0; _] };
        let series = &self.series.list[member.series];
        let blocks = &self.tree.regions[member.region].blocks;
        let lead = self.headline.min(series.span.start)..series.span.start;
        [
            scale(series.members),
            scale(member.rank),
            scale((at - blocks.start) as u32),
            scale(series.length / series.members),
            percent(series.length, self.length.all()),
            percent(series.prose, self.prose.all()),
            percent(series.priced, series.members),
            percent(series.linked, series.members),
            percent(series.pictured, series.members),
            scale(self.prose.over(&lead)),
            offset(self.headline as u32, series.span.start as u32),
        ]
    }

    /// What a short block says, and what the heading above each block does, as far as it is in English.
    fn add_wording(&self, columns: &mut Columns) {
        use Hint::*;
        const TOPICS: [Hints; 7] = [
            Hints::of(&[Related, Extra]),
            Hints::of(&[Comment, Thread]),
            Hints::of(&[Review]),
            Hints::of(&[Share, Signup, Contact, Consent, Promo, Bottom]),
            Hints::of(&[Author, Byline, Taxonomy, Pager]),
            Hints::of(&[Shop, Filter]),
            Hints::of(&[Description, Panel]),
        ];
        let words = |block: &Block| {
            if block.length < 80 { hints::of_words(self.tree.blocks.text(block)) } else { Hints::default() }
        };
        let words: Vec<_> = self.blocks.iter().map(words).collect();
        for topic in TOPICS {
            columns.add(|at| words[at].has_any(topic).into());
            columns.add(|at| words[self.heading_runs[at].start].has_any(topic).into());
        }
    }

    fn add_neighbours(&self, columns: &mut Columns) {
        let brief = |block: &Block| [kind(block), scale(block.length), percent(block.link_length, block.length)];
        let briefs: Vec<_> = self.blocks.iter().map(brief).collect();
        for step in [-2, -1, 1, 2] {
            columns.add_rows(|at| briefs.get(at.wrapping_add_signed(step)).copied().unwrap_or_default());
        }
        let joint = |at| scale(self.tree.shared_with_previous(at).blocks.len() as u32);
        let joints: Vec<_> = (0..self.blocks.len()).map(joint).chain([u8::MAX]).collect();
        columns.add_rows(|at| [joints[at], joints[at + 1]]);
        let window = |blocks: Range<usize>| {
            [scale(self.prose.over(&blocks)), percent(self.links.over(&blocks), self.length.over(&blocks))]
        };
        columns.add_rows(|at| window(at.saturating_sub(6)..at));
        columns.add_rows(|at| window(at + 1..at + 7));
    }

    /// Features of the blocks that share a block's text, and of those that share its path.
    fn add_classes(&self, columns: &mut Columns) {
        let copies = class_sums(&self.same_text, |_| 1);
        columns.add_rows(|at| [scale(copies[at]), scale((at - self.same_text[at]) as u32)]);
        let count = class_sums(&self.same_path, |_| 1);
        let length = class_sums(&self.same_path, |at| self.blocks[at].length);
        let links = class_sums(&self.same_path, |at| self.blocks[at].link_length);
        let repeats = class_sums(&self.same_path, |at| u32::from(copies[at] > 1));
        columns.add_rows(|at| {
            [
                scale(count[at]),
                scale(length[at] / count[at]),
                percent(length[at], self.length.all()),
                percent(links[at], length[at]),
                percent(repeats[at], count[at]),
            ]
        });
    }

    /// For each hint, how narrow the nearest region with it is: `sidebar` on a wrapper of the whole page says little.
    fn add_hints(&self, columns: &mut Columns) {
        let runs = self.tree.regions.iter().flat_map(|region| {
            let share = self.length.over(&region.blocks) as f32 / self.length.all() as f32;
            region.hints.indices().map(move |hint| (hint, region.blocks.clone(), 21 - (share.sqrt() * 20.0) as u8))
        });
        let first = columns.count();
        columns.add_runs(HINT_COUNT, runs);
        for hints in [[Hint::Comment; 2], [Hint::Related; 2], [Hint::Footer, Hint::Bottom], [Hint::Share, Hint::Author]]
        {
            let narrowness = hints.map(|hint| columns.column(first + hint as usize));
            let marked =
                Totals::new((0..self.blocks.len()).map(|at| u32::from(narrowness.iter().any(|column| column[at] > 6))));
            columns.add(|at| scale(marked.over(&(self.headline.min(at)..at))));
        }
    }

    fn add_surroundings(&self, columns: &mut Columns) {
        let regions = &self.tree.regions;
        let surroundings = surroundings(self.tree, &self.length);
        let rows: Vec<_> = regions.iter().zip(&self.peers).map(|(region, &peers)| self.region(region, peers)).collect();
        for level in 0..5 {
            columns.add_rows(|at| rows[surroundings[at][level]]);
            columns.add(|at| {
                let blocks = &regions[surroundings[at][level]].blocks;
                percent(self.length.over(&(blocks.start..at)), self.length.over(blocks))
            });
        }
    }

    fn region(&self, region: &Region, peers: u32) -> [u8; 12] {
        let blocks = &region.blocks;
        let length = self.length.over(blocks);
        let prose = self.prose.over(blocks);
        let count = blocks.len() as u32;
        [
            scale(length),
            scale(length / count),
            percent(length, self.length.all()),
            percent(self.links.over(blocks), length),
            percent(prose, length),
            percent(prose, self.prose.all()),
            percent(self.headings.over(blocks), count),
            percent(self.images.over(blocks), count),
            percent(self.fields.over(blocks), count),
            scale(region.children),
            scale(peers),
            offset(self.headline as u32, self.headline.clamp(blocks.start, blocks.end - 1) as u32),
        ]
    }

    /// What kind of page this is. The values are coarse, so that they cannot single out a page in training.
    fn page(&self, dom: &Dom) -> [u8; 13] {
        let share_in = |hint| {
            let inside = (0..self.blocks.len()).filter(|&at| self.tree.region_of(at).all_hints.has(hint));
            percent(inside.map(|at| self.blocks[at].length).sum(), self.length.all()).div_ceil(25)
        };
        [
            scale(self.prose.all()) / 4,
            percent(self.links.all(), self.length.all()) / 15,
            scale(self.prices.all()) / 6,
            match metadata::meta(dom, &["og:type"]) {
                Some("article") => 2,
                Some(kind) if kind.contains("product") => 0,
                _ => 1,
            },
            self.declared.thread.into(),
            self.declared.product.into(),
            self.declared.article.into(),
            scale(self.series.list.iter().map(|series| series.priced).max().unwrap_or(0)) / 6,
            share_in(Hint::Main),
            share_in(Hint::Article),
            share_in(Hint::Thread),
            share_in(Hint::Comment),
            share_in(Hint::Product),
        ]
    }
}

/// For each block, five regions around it: three close ones, a sizable one, and the widest under half of the page.
fn surroundings(tree: &RegionTree, length: &Totals) -> Vec<[usize; 5]> {
    let regions = &tree.regions;
    let mut wider: Vec<(usize, usize)> = Vec::with_capacity(regions.len());
    for (at, region) in regions.iter().enumerate() {
        let (sizable, widest) = wider.get(region.parent).copied().unwrap_or_default();
        let parent_is_wide = length.over(&regions[region.parent].blocks) > length.all() / 2;
        let is_sizable = length.over(&region.blocks) >= SIZABLE && region.blocks.len() > 1;
        wider.push((if is_sizable { at } else { sizable }, if parent_is_wide { at } else { widest }));
    }
    let around = |block| {
        let group = tree.group(block);
        let parent = regions[group].parent;
        let (sizable, widest) = wider[tree.block_regions[block]];
        [group, parent, regions[parent].parent, sizable, widest]
    };
    (0..tree.block_regions.len()).map(around).collect()
}

fn kind(block: &Block) -> u8 {
    match block.kind {
        Kind::Code => 1,
        Kind::Grid => 2,
        Kind::Text => 3,
        Kind::Heading(level) => 10 - level,
    }
}
