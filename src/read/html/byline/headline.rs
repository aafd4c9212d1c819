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
    let page = Page { layout, title, title_letters: letters(title) };
    let first_level = || page.headings([Tag::H1; 2]);
    if let Some(own) = first_level().find(|&heading| page.is_surely_own(heading)) {
        return Some(own);
    }
    match page.heading_in_title() {
        Some((heading, shared)) if shared >= SHORTEST_SURE => Some(heading),
        Some((heading, _)) => page.text_in_title().or(Some(heading)),
        None => (first_level().find(|&heading| page.is_reworded(heading)))
            .or_else(|| page.text_in_title())
            .or_else(|| first_level().next()),
    }
}

struct Page<'p, 'a> {
    layout: &'p Layout<'a>,
    title: &'p str,
    title_letters: String,
}

impl Page<'_, '_> {
    fn headings(&self, tags: [Tag; 2]) -> impl Iterator<Item = NodeId> {
        let all = self.layout.dom.elements_of_either(tags);
        all.filter(|&id| self.layout.display(id) != Display::None).take(MOST_HEADINGS)
    }

    fn inside(&self, heading: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        self.layout.dom.descendants(heading).take(MOST_HEADING_NODES)
    }

    fn letters_of(&self, heading: NodeId) -> String {
        self.inside(heading).map(|text| letters(&self.layout.dom.text(text))).collect()
    }

    /// The name of the site may be the longer part of the title. But it lies outside the text, and is a link, short, or
    /// not the title's start.
    fn is_surely_own(&self, heading: NodeId) -> bool {
        let dom = &self.layout.dom;
        let own = self.letters_of(heading);
        let is_in_text = || dom.ancestors(heading).any(|id| matches!(dom.tag(id), Tag::Main | Tag::Article));
        let starts_title = self.title_letters.starts_with(&own) && own.len() > self.title_letters.len() / 3;
        !own.is_empty()
            && self.inside(heading).chain([dom.parent(heading)]).all(|id| dom.tag(id) != Tag::A)
            && (starts_title || (self.title_letters.contains(&own) && is_in_text()))
    }

    /// A title may be reworded for search engines.
    fn is_reworded(&self, heading: NodeId) -> bool {
        let own = self.letters_of(heading);
        own.len() >= SHORTEST_SURE && !self.title_letters.contains(&own)
    }

    /// The heading that has the most of the title, and how much that is.
    fn heading_in_title(&self) -> Option<(NodeId, usize)> {
        let shared = |heading| self.inside(heading).map(|text| self.shared(text)).max().unwrap_or(0);
        let headings = self.headings([Tag::H1, Tag::H2]).chain(self.headings([Tag::H3, Tag::H4]));
        best(&mut headings.map(|id| (id, shared(id))))
    }

    fn text_in_title(&self) -> Option<NodeId> {
        let texts = self.layout.dom.elements(Tag::Text).map(|text| (text, self.shared(text)));
        let mut copies = texts.filter(|&(text, shared)| shared >= SHORTEST_SURE && !is_pointer(self.layout, text));
        best(&mut copies).map(|(text, _)| holder(self.layout, text))
    }

    /// How many bytes of letters the text `id` has, if it is a third of the title or more, and otherwise 0.
    fn shared(&self, id: NodeId) -> usize {
        let dom = &self.layout.dom;
        if dom.tag(id) != Tag::Text || self.layout.display(id) == Display::None {
            return 0;
        }
        // Its length and its first word rule out nearly every text, with no copy made.
        let source = dom.source(id).trim_ascii();
        let starts_alike = || {
            let first_word = source.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            first_word.is_empty() || scan::end_of(first_word.as_bytes(), self.title.as_bytes(), 0).is_some()
        };
        if !(self.title.len() / 3 + 1..=2 * self.title.len()).contains(&source.len()) || !starts_alike() {
            return 0;
        }
        let own = letters(&dom.text(id));
        if own.len() > self.title_letters.len() / 3 && self.title_letters.contains(&own) { own.len() } else { 0 }
    }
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

/// A title and a heading often differ in their quotation marks and dashes.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}
