//! Finds the heading of a page's own text. An old layout has it in a cell or in bold type, and only its words tell.

use crate::read::html::dom::{NodeId, ROOT, Tag};
use crate::read::html::layout::{Display, Layout, has_word};
use crate::util::scan;

const MOST_HEADINGS: usize = 32;
const MOST_HEADING_NODES: usize = 8;
/// Fewer bytes of letters may be the name of the site or of a section.
const SHORTEST_SURE: usize = 16;
/// How many elements around a text may be its link, or a trail of breadcrumbs.
const MOST_WRAPPERS: usize = 4;
const TRAIL_WORDS: [&str; 6] = ["breadcrumb", "breadcrumbs", "crumb", "crumbs", "nav", "share"];

/// The node that is most likely the headline of a page with this `title`.
pub fn find(layout: &Layout, title: &str) -> Option<NodeId> {
    let dom = &layout.dom;
    let title = Title { text: title, letters: letters(title) };
    let shown =
        |tags| dom.elements_of_either(tags).filter(|&id| layout.display(id) != Display::None).take(MOST_HEADINGS);
    let inside = |heading| dom.descendants(heading).take(MOST_HEADING_NODES);
    let letters_of = |heading| inside(heading).map(|text| letters(&dom.text(text))).collect::<String>();
    let shared = |heading| inside(heading).map(|text| title.shared(layout, text)).max().unwrap_or(0);
    let headings = shown([Tag::H1, Tag::H2]).chain(shown([Tag::H3, Tag::H4]));
    let in_title = best(&mut headings.map(|id| (id, shared(id))));
    let is_long = |&(_, shared): &(NodeId, usize)| shared >= SHORTEST_SURE;
    // A title may be reworded for search engines.
    let is_reworded = |&heading: &NodeId| {
        let own = letters_of(heading);
        own.len() >= SHORTEST_SURE && !title.letters.contains(&own)
    };
    // After a short heading that is in the title, a long one may be the first entry of a list.
    let reworded = || shown([Tag::H1; 2]).find(is_reworded).filter(|_| in_title.is_none());
    let in_no_heading = || {
        let texts = dom.elements(Tag::Text).map(|text| (text, title.shared(layout, text))).filter(is_long);
        best(&mut texts.filter(|&(text, _)| !is_pointer(layout, text))).map(|(text, _)| holder(layout, text))
    };
    // The name of the site may be the longer part of the title. It is a link, or ends the title and is outside the text.
    let is_own = |&heading: &NodeId| {
        let own = letters_of(heading);
        let is_in_text = || dom.ancestors(heading).any(|id| matches!(dom.tag(id), Tag::Main | Tag::Article));
        !own.is_empty()
            && inside(heading).chain([dom.parent(heading)]).all(|id| dom.tag(id) != Tag::A)
            && (title.letters.starts_with(&own) || (title.letters.contains(&own) && is_in_text()))
    };
    (shown([Tag::H1; 2]).find(is_own))
        .or(in_title.filter(is_long).map(|(heading, _)| heading))
        .or_else(reworded)
        .or_else(in_no_heading)
        .or(in_title.map(|(heading, _)| heading))
        .or_else(|| shown([Tag::H1; 2]).next())
}

/// The first of the nodes that share the most with the title, if any shares something.
fn best(nodes: &mut dyn Iterator<Item = (NodeId, usize)>) -> Option<(NodeId, usize)> {
    nodes.filter(|&(_, shared)| shared > 0).min_by_key(|&(_, shared)| std::cmp::Reverse(shared))
}

/// Whether a copy of the title only leads to the text, or shares it.
fn is_pointer(layout: &Layout, text: NodeId) -> bool {
    let dom = &layout.dom;
    let wrappers = || dom.ancestors(text).take(MOST_WRAPPERS).filter(|&id| id != ROOT);
    let is_trail = |id| {
        let mut names = ["class", "id"].into_iter().filter_map(|name| dom.wrapper_attribute(id, name));
        dom.tag(id) == Tag::Nav || names.any(|names| has_word(names, &TRAIL_WORDS))
    };
    let is_heading = wrappers().any(|id| dom.tag(id).heading_level().is_some());
    wrappers().any(|id| is_trail(id) || (dom.tag(id) == Tag::A && !is_heading))
}

/// The outermost element that holds little more than `text`, or the text itself.
fn holder(layout: &Layout, text: NodeId) -> NodeId {
    let dom = &layout.dom;
    let has_no_more = |&id: &NodeId| {
        dom.descendants(id).len() <= MOST_HEADING_NODES
            && dom.descendants(id).all(|inner| inner == text || !layout.is_visible_text(inner))
    };
    dom.ancestors(text).take_while(|&id| id != ROOT).take_while(has_no_more).last().unwrap_or(text)
}

struct Title<'t> {
    text: &'t str,
    letters: String,
}

impl Title<'_> {
    /// How long the text `id` is, if it is in the title, and otherwise 0. The name of the site is there too, and is
    /// the smaller part of it.
    fn shared(&self, layout: &Layout, id: NodeId) -> usize {
        let dom = &layout.dom;
        if dom.tag(id) != Tag::Text || layout.display(id) == Display::None {
            return 0;
        }
        let source = dom.source(id).trim_ascii();
        let starts_alike = || {
            let first_word = source.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            first_word.is_empty() || scan::end_of(first_word.as_bytes(), self.text.as_bytes(), 0).is_some()
        };
        if !(self.text.len() / 3 + 1..=2 * self.text.len()).contains(&source.len()) || !starts_alike() {
            return 0;
        }
        let own = letters(&dom.text(id));
        if own.len() > self.letters.len() / 3 && self.letters.contains(&own) { own.len() } else { 0 }
    }
}

/// A title and a heading often differ in their quotation marks and dashes.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}
