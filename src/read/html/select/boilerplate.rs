//! The regions that a page itself marks as not its content: navigation, banners, footers and the like.

use std::ops::Range;

use super::blocks::{Block, Kind};
use super::hints::{Hint::*, Hints};
use super::regions::{Region, RegionTree};
use super::totals::Totals;
use crate::util::spare::spare;

/// Tags and roles, which mean what they say.
const LANDMARKS: Hints = Hints::of(&[Nav, Dialog, Footer, Aside]);
/// Boilerplate wherever they are.
const ANYWHERE: Hints =
    Hints::of(&[Nav, Dialog, Menu, Related, Share, Promo, Consent, Popup, Breadcrumb, Signup, Pager]);
/// An article has its own header and footer, and so has a post or a quotation.
const EDGES: Hints = Hints::of(&[Header, Top, Footer, Bottom]);
const CONTENT: Hints = Hints::of(&[Main, Article, Quote, Thread, Post, Card, Details]);
const API_NAMES: Hints = Hints::of(&[Consent, Signup, Menu, Breadcrumb, Pager]);
/// A class alone does not make boilerplate of a region with more prose than this.
const MOST_PROSE: u32 = 400;
/// A longer text about cookies may be the policy itself.
const LONGEST_NOTICE: u32 = 1000;
/// How many blocks after its headline a text starts: a date may come between.
const TEXT_REACH: usize = 2;
const FEW_BLOCKS: usize = 8;
/// Regions that start with this many blocks of the same kinds come from one template.
const SHORTEST_TEMPLATE: usize = 3;

struct Page<'p> {
    tree: &'p RegionTree,
    length: &'p Totals,
    links: &'p Totals,
    prose: &'p Totals,
    listings: Totals,
    headline: usize,
}

/// For each region, whether it is boilerplate or lies in some. `same_path` gives the first region on the path of each.
pub fn find(
    tree: &RegionTree,
    same_path: &[usize],
    [length, links, prose]: [&Totals; 3],
    headline: usize,
) -> Vec<bool> {
    let listings = Totals::new(tree.blocks.list.iter().map(|block| u32::from(block.kind == Kind::Code)));
    let page = Page { tree, length, links, prose, listings, headline };
    let mut boilerplate = vec![false; tree.regions.len()];
    let mut unmarked = spare!(Vec<Option<u32>>).with_copies(None, tree.regions.len());
    for (at, _) in tree.regions.iter().enumerate().filter(|(_, region)| !page.is_marked(region)) {
        unmarked[same_path[at]].get_or_insert(at as u32);
    }
    for (at, region) in tree.regions.iter().enumerate().skip(1) {
        let is_own = page.is_marked(region)
            && !page.is_mark_misleading(region)
            && !unmarked[same_path[at]].is_some_and(|peer| page.is_variant(region, &tree.regions[peer as usize]));
        boilerplate[at] = (is_own || boilerplate[region.parent]) && !region.hints.has(Main);
    }
    boilerplate
}

/// A notice is short, and has something to click or lies apart from the headline. A policy is the text right under it.
pub fn is_like_a_notice(tree: &RegionTree, length: &Totals, blocks: &Range<usize>, headline: usize) -> bool {
    let asks = |block: &Block| block.control_length + block.link_length + block.fields > 0;
    length.over(blocks) <= LONGEST_NOTICE
        && !blocks.contains(&headline)
        && (!(headline..=headline + TEXT_REACH).contains(&blocks.start)
            || tree.blocks.list[blocks.clone()].iter().any(asks))
}

impl Page<'_> {
    fn is_linked(&self, region: &Region) -> bool {
        self.links.over(&region.blocks) > self.length.over(&region.blocks) / 3
    }

    fn is_marked(&self, region: &Region) -> bool {
        let hints = region.hints;
        let parent = &self.tree.regions[region.parent];
        let follows_headline = (parent.blocks.start..region.blocks.start).contains(&self.headline);
        let is_amid_text = region.depth > 1 && follows_headline && region.blocks.end < parent.blocks.end;
        let is_note = region.all_hints.has(Article) || (is_amid_text && !hints.has(Side));
        hints.has_any(ANYWHERE)
            || (hints.has_any(EDGES) && (self.is_linked(region) || !parent.all_hints.has_any(CONTENT)))
            || ((hints.has(Aside) || hints.has(Side)) && (self.is_linked(region) || !is_note))
    }

    /// Whether only a class sets `region` apart from its sibling, as it does the `popular` one among plans.
    fn is_variant(&self, region: &Region, peer: &Region) -> bool {
        let paths = |region: &Region| region.blocks.clone().map(|block| self.tree.region_of(block).path);
        region.parent == peer.parent
            && !region.hints.has_any(LANDMARKS)
            && !self.is_linked(region)
            && region.blocks.len() > SHORTEST_TEMPLATE
            && paths(region).take(SHORTEST_TEMPLATE).eq(paths(peer).take(SHORTEST_TEMPLATE))
    }

    /// Classes such as `has-sidebar` sit on wrappers, and the id of a section repeats the words of its heading.
    fn is_mark_misleading(&self, region: &Region) -> bool {
        let blocks = &region.blocks;
        let list = &self.tree.blocks.list;
        let headline = &list[self.headline];
        let holds_headline =
            blocks.contains(&self.headline) && headline.heading_level() == Some(1) && headline.link_length == 0;
        let is_heading = blocks.len() <= 3 && list[blocks.clone()].iter().all(|block| block.heading_level().is_some());
        let length = self.length.over(blocks);
        let links = self.links.over(blocks);
        let is_much_text = length > self.length.all() / 3
            && links / 2 < length / 3
            && blocks.len() > FEW_BLOCKS
            && !region.hints.has(Consent);
        let is_notice = region.hints.has(Consent) && is_like_a_notice(self.tree, self.length, blocks, self.headline);
        let is_most_of_page =
            (length / 2 > self.length.all() / 3 || is_much_text) && !region.hints.has(Menu) && !is_notice;
        let has_much_prose = self.prose.over(blocks) > MOST_PROSE && !region.hints.has(Consent);
        // A restaurant has a menu too. A toolbar starts with a control, and DocBook's with arrows in a table.
        let first = &list[blocks.start];
        let is_toolbar = first.control_length > 0 || (first.kind == Kind::Grid && first.links > 0);
        let leads_nowhere = links == 0 && region.hints.has(Menu) && !is_toolbar;
        let is_embedded_post = region.hints.has(Quote) && region.hints.has(Share);
        // A function may be called `login` or `cookies`, and a notice about those has no code.
        let documents_code =
            self.listings.over(blocks) > 0 && region.hints.has_any(API_NAMES) && !self.is_linked(region);
        is_heading
            || (holds_headline && (!self.is_linked(region) || region.all_hints.has(Main)))
            || (!region.hints.has_any(LANDMARKS)
                && (is_most_of_page || has_much_prose || leads_nowhere || is_embedded_post || documents_code))
    }
}
