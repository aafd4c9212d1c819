//! From kept blocks to kept nodes, with the images, icon links and rules that stand among them.

use std::ops::Range;

use super::hints::{self, Hint};
use super::rules::PageKind;
use super::stats::PageStats;
use super::totals::Totals;
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
use crate::read::html::layout::Layout;
use crate::read::html::markdown::{alt_text, icon_link_label};
use crate::util::order::Order;

/// An image no wider than this many pixels is an icon.
const WIDEST_ICON: u32 = 64;
/// Alt text longer than this is not compared with the text around it.
const LONGEST_COMPARED: usize = 500;
/// How many elements around an icon link may say that it shares the page.
const ICON_WRAPPERS: usize = 3;
/// How many nodes apart two links of one card may be.
const CARD_NODES: usize = 24;
const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"];

/// For each node, whether it is or holds something kept.
pub fn kept_nodes(layout: &Layout, stats: &PageStats, kept_blocks: &[bool], kind: PageKind) -> Vec<bool> {
    let dom = &layout.dom;
    let mut kept = vec![false; dom.node_count()];
    let blocks = || stats.blocks.iter().zip(kept_blocks);
    blocks().filter(|(_, kept)| **kept).for_each(|(block, _)| kept[block.nodes.clone()].fill(true));
    let content = Content {
        dom,
        stats,
        is_plain: stats.tree.is_plain,
        is_manual: kind == PageKind::Manual,
        length: stats.kept_length(kept_blocks),
        prose: Totals::new(blocks().map(|(block, &kept)| block.prose_length() * u32::from(kept))),
    };
    for id in dom.elements_of_either([Tag::Img, Tag::Hr]) {
        let next = stats.blocks.partition_point(|block| block.nodes.end <= id);
        if !stats.blocks.get(next).is_some_and(|block| block.nodes.contains(&id)) {
            kept[id] = content.surrounds(id, next)
                && (dom.tag(id) == Tag::Hr || content.needs_image(id, next))
                && !is_arrow(dom, dom.parent(id));
        }
        kept[id] = kept[id] && (content.is_plain || !dom.source(id).contains("avatar"));
        kept[id] = kept[id] && (content.is_manual || dom.tag(id) == Tag::Hr || alt_text(dom, id).is_some());
    }
    for (next, gap) in gaps(stats, dom.node_count()).filter(|&(next, _)| content.is_beside(next)) {
        for link in gap.filter(|&id| dom.tag(id) == Tag::A) {
            let icon = dom.children(link).find(|&id| content.is_amid_prose(next) && is_icon(dom, id));
            let is_named =
                icon.is_some_and(|icon| alt_text(dom, icon).is_some()) || icon_link_label(layout, link).is_some();
            if is_named && content.surrounds(link, next) && !content.is_decoration_link(link) && !is_arrow(dom, link) {
                kept[icon.unwrap_or(link)] = true;
            }
        }
    }
    for id in (ROOT + 1..kept.len()).rev() {
        kept[dom.parent(id)] |= kept[id];
    }
    kept
}

/// Whether a link is a picture that leads to the next, the previous, the upper or the first page of a manual.
fn is_arrow(dom: &Dom, link: NodeId) -> bool {
    dom.tag(link) == Tag::A && matches!(dom.attribute(link, "accesskey"), Some("n" | "p" | "u" | "h"))
}

fn names_image(text: &str) -> bool {
    IMAGE_ENDINGS.iter().any(|ending| text.contains(ending))
}

fn is_icon(dom: &Dom, id: NodeId) -> bool {
    let width = || dom.attribute(id, "width")?.parse::<u32>().ok();
    dom.tag(id) == Tag::Img && width().is_some_and(|width| width <= WIDEST_ICON)
}

/// The nodes that are in no block, each run with the number of the block after it.
fn gaps(stats: &PageStats, node_count: usize) -> impl Iterator<Item = (usize, Range<NodeId>)> {
    let starts = [ROOT].into_iter().chain(stats.blocks.iter().map(|block| block.nodes.end));
    let ends = stats.blocks.iter().map(|block| block.nodes.start).chain([node_count]);
    starts.zip(ends).map(|(start, end)| start..end).enumerate()
}

/// The kept blocks. Its methods take a node that is in no block, and the number of the block after it.
struct Content<'c, 'a> {
    dom: &'c Dom<'a>,
    stats: &'c PageStats<'c>,
    is_plain: bool,
    is_manual: bool,
    length: Totals,
    prose: Totals,
}

impl Content<'_, '_> {
    fn is_beside(&self, next: usize) -> bool {
        self.length.over(&(next.saturating_sub(1)..next + 1)) > 0
    }

    fn follows_kept(&self, next: usize) -> bool {
        next > 0 && self.length.at(next - 1) > 0
    }

    fn is_amid_prose(&self, next: usize) -> bool {
        next > 0 && self.prose.at(next - 1) > 0 && self.prose.at(next) > 0
    }

    /// A link that shares the page, or a picture or an overlay that leads where a card's title does.
    fn is_decoration_link(&self, link: NodeId) -> bool {
        let dom = self.dom;
        let wrappers = dom.ancestors(link).take(ICON_WRAPPERS).filter_map(|wrapper| dom.attribute(wrapper, "class"));
        let mut names = wrappers.chain([dom.source(link)]);
        let near = link.saturating_sub(CARD_NODES)..(link + CARD_NODES).min(dom.node_count());
        let href = dom.attribute(link, "href");
        names.any(|names| hints::of_words(names).has(Hint::Share))
            || near.into_iter().any(|id| id != link && dom.tag(id) == Tag::A && dom.attribute(id, "href") == href)
    }

    fn surrounds(&self, id: NodeId, next: usize) -> bool {
        let at = self.stats.tree.around_node(id);
        let region = &self.stats.tree.regions[at];
        let has_content = |blocks: Range<usize>| self.length.over(&blocks) > 0;
        let is_in_content =
            has_content(next.saturating_sub(1).max(region.blocks.start)..region.blocks.end.min(next + 1))
                && self.length.over(&region.blocks) >= self.stats.length.over(&region.blocks) / 2;
        // A figure whose caption was dropped.
        let is_between =
            has_content(next.saturating_sub(1)..next) && has_content(next..next + 2) && region.blocks.len() <= 2;
        (is_in_content || is_between) && !self.stats.boilerplate[at]
    }

    fn needs_image(&self, image: NodeId, next: usize) -> bool {
        let alt = alt_text(self.dom, image);
        let has_prose_near = self.prose.over(&(next.saturating_sub(3)..next + 3)) > 0;
        // In a manual, a picture amid the text is a diagram or a formula, however it is described.
        let is_amid_text = self.follows_kept(next) && (has_prose_near || self.stats.is_generated_manual);
        if self.is_manual && is_amid_text && !self.is_icon_or_thumbnail(image) {
            return true;
        }
        let Some(alt) = alt else { return false };
        let is_decoration = || self.is_icon_or_thumbnail(image) || names_image(&alt);
        self.is_plain || (has_prose_near && !is_decoration() && !self.repeats(image, alt.trim(), next))
    }

    /// A thumbnail leads to another page.
    fn is_icon_or_thumbnail(&self, image: NodeId) -> bool {
        let dom = self.dom;
        let mut ancestors = std::iter::successors(Some(image), |&id| Some(dom.parent(id))).take(5);
        let link = ancestors.find(|&id| dom.tag(id) == Tag::A);
        is_icon(dom, image)
            // DocBook's sign of a note, which stands beside its title and its text.
            || dom.wrapper_attribute(dom.parent(image), "rowspan").is_some()
            || dom.attribute(image, "class").is_some_and(|classes| hints::of_words(classes).has(Hint::Picture))
            || link.is_some_and(|link| dom.source(link).len() > LONGEST_COMPARED || !self.leads_to_picture(link))
    }

    /// In a manual, a picture may also lead to the file that it was made from.
    fn leads_to_picture(&self, link: NodeId) -> bool {
        let href = self.dom.wrapper_attribute(link, "href").unwrap_or_default();
        let ending = href.rsplit_once('.').map(|(_, ending)| ending).filter(|_| !href.contains("//"));
        let is_file = |ending: &str| ending.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !ending.contains("htm");
        names_image(self.dom.source(link)) || (self.stats.is_generated_manual && ending.is_some_and(is_file))
    }

    /// Whether `alt` copies the headline, a block nearby, or the image before.
    fn repeats(&self, image: NodeId, alt: &str, next: usize) -> bool {
        let dom = self.dom;
        let blocks = self.stats.blocks;
        let nearby = blocks[next.saturating_sub(2)..].iter().take(5).chain([&blocks[self.stats.headline]]);
        let is_copy = |text: &str| {
            let mut texts = [text, alt];
            texts.order_by_key(|text| text.len());
            let [short, long] = texts;
            long.len() <= LONGEST_COMPARED.min(3 * short.len()) && long.contains(short)
        };
        let earlier = (image.saturating_sub(12)..image).rfind(|&id| dom.tag(id) == Tag::Img);
        nearby.map(|block| self.stats.tree.blocks.text(block)).any(is_copy)
            || earlier.is_some_and(|id| dom.attribute(id, "alt") == dom.attribute(image, "alt"))
    }
}
