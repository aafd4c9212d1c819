//! The sections of a page: its headings, its definitions, and every other element that a URL fragment can name.

use crate::document::SectionKind;
use crate::document::writer::{SectionId, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::{Display, Layout};
use crate::url::percent;

/// Code hosts put this before each id of a rendered file, and their scripts add it to the fragment.
const USER_CONTENT: &str = "user-content-";
/// An element with no text and no more nodes than this only marks a place.
const MOST_MARKER_NODES: usize = 8;
/// A paragraph with more bytes is prose about an option, and not its name.
const LONGEST_OPTION_LINE: usize = 120;
const MOST_OPTION_NODES: usize = 32;
const ADMONITIONS: [&str; 5] = ["note", "tip", "important", "caution", "warning"];

/// A definition that is open. It runs to the next term in the same list, or to that list's end.
struct Term {
    list: NodeId,
    section: SectionId,
}

/// Follows the walk over a page, and starts and ends its sections.
#[derive(Default)]
pub struct Anchors {
    /// The open blocks that have an id, the outermost first.
    blocks: Vec<(NodeId, SectionId)>,
    terms: Vec<Term>,
    /// The term whose words are being written.
    title_element: Option<NodeId>,
}

impl Anchors {
    /// Called for an element that is written, before its content. It starts a heading's markup too.
    pub fn enter(&mut self, layout: &Layout, id: NodeId, writer: &mut Writer) {
        let dom = &layout.dom;
        let tag = dom.tag(id);
        if let Some(level) = tag.heading_level() {
            self.end_terms(dom.parent(id), writer);
            let section = writer.start_heading_of(heading_kind(dom, id), level);
            return add_names(dom, id, section, writer);
        }
        if is_term(layout, id) {
            return self.start_term(dom, id, writer);
        }
        match tag {
            Tag::Dt => self.end_terms_before(dom, id, writer),
            Tag::Dd => self.terms.last().into_iter().for_each(|term| writer.nest_under(term.section)),
            _ => {}
        }
        let is_block = matches!(layout.display(id), Display::Block | Display::Grid | Display::Code);
        if !is_block || writer.titling().is_some() {
            mark_place(layout, id, writer);
        } else if names(dom, id).next().is_some() {
            let section = writer.start_section(SectionKind::Anchor, 0);
            add_names(dom, id, section, writer);
            self.blocks.push((id, section));
        }
    }

    /// Called after the content of each element that was entered.
    pub fn leave(&mut self, id: NodeId, writer: &mut Writer) {
        if self.title_element.take_if(|element| *element == id).is_some() {
            writer.end_title();
        }
        self.end_terms(id, writer);
        if let Some((_, section)) = self.blocks.pop_if(|(block, _)| *block == id) {
            writer.end_section(section);
        }
    }

    /// Called for a node that is not written. If it has no text, it still marks a place.
    pub fn skip(&mut self, layout: &Layout, id: NodeId, writer: &mut Writer) {
        let dom = &layout.dom;
        let inside = dom.descendants(id);
        if dom.tag(id) == Tag::Dt {
            self.end_terms_before(dom, id, writer);
        }
        if layout.display(id) == Display::None {
            let is_marker = dom.tag(id) == Tag::A || (matches!(dom.tag(id), Tag::Span | Tag::Div) && inside.is_empty());
            if is_marker {
                mark_place(layout, id, writer);
            }
        } else if inside.len() <= MOST_MARKER_NODES && !(id..inside.end).any(|inner| layout.is_visible_text(inner)) {
            let is_marker = |&inner: &NodeId| dom.tag(inner) == Tag::A || layout.display(inner) != Display::None;
            (id..inside.end).filter(is_marker).for_each(|inner| mark_place(layout, inner, writer));
        } else {
            writer.drop_waiting_anchors();
        }
    }

    fn start_term(&mut self, dom: &Dom, term: NodeId, writer: &mut Writer) {
        self.end_terms_before(dom, term, writer);
        let section = writer.start_section(SectionKind::Definition, 0);
        writer.start_title(section);
        add_names(dom, term, section, writer);
        self.title_element = Some(term);
        self.terms.push(Term { list: dom.parent(term), section });
    }

    /// Terms in a row share the description after them, so one does not end another.
    fn end_terms_before(&mut self, dom: &Dom, term: NodeId, writer: &mut Writer) {
        if dom.previous_sibling(term).is_none_or(|before| dom.tag(before) != Tag::Dt) {
            self.end_terms(dom.parent(term), writer);
        }
    }

    fn end_terms(&mut self, list: NodeId, writer: &mut Writer) {
        while let Some(term) = self.terms.pop_if(|term| term.list == list) {
            writer.end_section(term.section);
        }
    }
}

/// Records the names of an element that is only a place in the text: as names of the title there, if there is one.
pub fn mark_place(layout: &Layout, id: NodeId, writer: &mut Writer) {
    let dom = &layout.dom;
    if matches!(dom.tag(id), Tag::Link | Tag::Meta | Tag::Input | Tag::Source) {
        return;
    }
    let is_by_title = writer.titling().or(writer.last_titled()).is_some();
    let own_fragment = if is_by_title { permalink_fragment(layout, id) } else { None };
    let follows_title = || {
        let precedes_heading = dom.next_sibling(id).is_some_and(|next| dom.tag(next).heading_level().is_some());
        writer.last_titled().filter(|_| own_fragment.is_some() && !precedes_heading)
    };
    if let Some(section) = writer.titling().or_else(follows_title) {
        add_names(dom, id, section, writer);
        if let Some(fragment) = own_fragment {
            writer.add_anchor(section, &percent::decode(&decode_attribute(fragment)));
        }
    } else if names(dom, id).next().is_some() {
        let section = writer.start_anchor();
        add_names(dom, id, section, writer);
    }
}

/// Where a link within the page leads, if it shows no words, as the `¶` beside a heading does.
fn permalink_fragment<'a>(layout: &Layout<'a>, id: NodeId) -> Option<&'a str> {
    let dom = &layout.dom;
    let fragment = dom.attribute(id, "href").filter(|_| dom.tag(id) == Tag::A)?.strip_prefix('#')?;
    (!dom.descendants(id).any(|inner| layout.is_visible_text(inner))).then_some(fragment)
}

/// The sources of the attributes by which a fragment finds an element.
pub fn names<'a>(dom: &Dom<'a>, id: NodeId) -> impl Iterator<Item = &'a str> + use<'a> {
    let name = if dom.tag(id) == Tag::A { dom.attribute(id, "name") } else { None };
    dom.attribute(id, "id").into_iter().chain(name)
}

fn add_names(dom: &Dom, id: NodeId, section: SectionId, writer: &mut Writer) {
    for name in names(dom, id).map(decode_attribute) {
        if let Some(short) = name.strip_prefix(USER_CONTENT) {
            writer.add_anchor(section, short);
        }
        writer.add_anchor(section, &name);
    }
}

fn heading_kind(dom: &Dom, heading: NodeId) -> SectionKind {
    // Rustdoc writes each item's signature as a heading.
    if dom.classes(heading).any(|class| class == "code-header") {
        return SectionKind::Definition;
    }
    // DocBook labels a box with a heading, and the section around the box goes on after it.
    let is_label = dom.classes(heading).any(|class| class == "title")
        && dom.classes(dom.parent(heading)).any(|class| ADMONITIONS.contains(&class));
    if is_label { SectionKind::Anchor } else { SectionKind::Heading }
}

/// Whether the element names what the elements after it describe.
fn is_term(layout: &Layout, id: NodeId) -> bool {
    let dom = &layout.dom;
    match dom.tag(id) {
        Tag::Dt => !is_contents_entry(dom, id),
        Tag::P => is_option_line(dom, id),
        // A field in rustdoc.
        Tag::Span => dom.attribute(id, "id").is_some_and(|name| name.starts_with("structfield.")),
        _ => false,
    }
}

/// DocBook writes a table of contents as terms, each of which is only a link.
fn is_contents_entry(dom: &Dom, term: NodeId) -> bool {
    let inside = dom.descendants(term);
    let mut wrappers = inside.clone().take_while(|&id| !dom.tag(id).is_text()).take(MOST_MARKER_NODES);
    let is_whole_link = |id| dom.tag(id) == Tag::A && dom.descendants(id).end == inside.end;
    let link = wrappers.find(|&id| is_whole_link(id) && dom.attribute(id, "href").is_some());
    link.is_some_and(|link| (term..=link).all(|id| names(dom, id).next().is_none()))
}

/// Whether a paragraph is only an option's names, such as `-f, --force`, as man pages are converted.
fn is_option_line(dom: &Dom, paragraph: NodeId) -> bool {
    let inside = dom.descendants(paragraph);
    if inside.len() > MOST_OPTION_NODES {
        return false;
    }
    let mut texts = inside.filter(|&id| dom.tag(id).is_text() && !dom.is_white_space(id));
    let Some(first) = texts.clone().next() else { return false };
    let is_styled = matches!(dom.tag(dom.parent(first)), Tag::B | Tag::Strong | Tag::Code | Tag::Tt);
    is_styled
        && starts_with_option(dom.text(first).trim_start())
        && texts.by_ref().map(|id| dom.text(id).len()).sum::<usize>() <= LONGEST_OPTION_LINE
}

pub fn starts_with_option(text: &str) -> bool {
    let name = text.trim_start_matches(['-', '−']);
    name.len() < text.len() && name.starts_with(|c: char| c.is_ascii_alphabetic())
}
