//! The tree: one vector in document order, so that a subtree is a range and no walk needs recursion.

use std::borrow::Cow;
use std::ops::Range;

use super::attribute_table::AttributeTable;
use super::entities::decode_text;
use super::name::Key;
use super::name_filter::NameFilter;
use super::node::{Node, NodeId, ROOT};
use super::tag::Tag;
use crate::util::scan;
use crate::util::spare::{Spare, spare};

/// An ancestor's attributes are read again for each child, so longer ones are best not read at all.
pub const LONGEST_WRAPPER: usize = 512;

pub struct Dom<'a> {
    page: &'a str,
    nodes: Spare<Vec<Node>>,
    attributes: AttributeTable<'a>,
    /// The tag of each node once more, side by side, so that many are searched at once.
    tags: Spare<Vec<u8>>,
    /// The attributes that any element may have.
    names: NameFilter,
    named_metas: Vec<(NodeId, &'a str)>,
}

impl<'a> Dom<'a> {
    /// `nodes` are in document order, and know their ends.
    pub(super) fn new(page: &'a str, nodes: Spare<Vec<Node>>, attributes: AttributeTable<'a>) -> Self {
        let tags = spare!(Vec<u8>).with(nodes.iter().map(|node| node.tag as u8));
        let names = nodes.iter().fold(NameFilter::default(), |all, node| all.with(node.source.names));
        let dom = Self { page, nodes, attributes, tags, names, named_metas: Vec::new() };
        let names = |id| [dom.attribute(id, "name"), dom.attribute(id, "property")].map(|name| Some((id, name?)));
        Self { named_metas: dom.elements(Tag::Meta).flat_map(names).flatten().collect(), ..dom }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn tag(&self, id: NodeId) -> Tag {
        self.nodes[id].tag
    }

    /// The root is its own parent.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id].parent as usize
    }

    pub fn descendants(&self, id: NodeId) -> Range<NodeId> {
        id + 1..self.nodes[id].end as usize
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let inside = self.descendants(id);
        let within = move |child: NodeId| (child < inside.end).then_some(child);
        std::iter::successors(within(inside.start), move |&child| within(self.descendants(child).end))
    }

    /// The nodes before and after `id` in its parent, passing over white space.
    pub fn siblings(&self, id: NodeId) -> [Option<NodeId>; 2] {
        [self.previous_sibling(id), self.next_sibling(id)]
    }

    /// The node before `id` in its parent, passing over white space.
    pub fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        let parent = self.parent(id);
        let mut other = id.checked_sub(1)?;
        while other > parent {
            if self.parent(other) != parent {
                other = self.parent(other);
            } else if self.is_white_space(other) {
                other -= 1;
            } else {
                return Some(other);
            }
        }
        None
    }

    /// The node after `id` in its parent, passing over white space.
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        let mut after = self.descendants(id).end..self.descendants(self.parent(id)).end;
        after.find(|&other| !self.is_white_space(other))
    }

    pub fn is_white_space(&self, id: NodeId) -> bool {
        self.tag(id) == Tag::Text && self.source(id).trim_ascii_start().is_empty()
    }

    pub fn elements(&self, tag: Tag) -> impl Iterator<Item = NodeId> + Clone {
        self.elements_of_either([tag; 2])
    }

    /// In document order.
    pub fn elements_of_either(&self, tags: [Tag; 2]) -> impl Iterator<Item = NodeId> + Clone {
        let mut from = ROOT;
        std::iter::from_fn(move || {
            let found = self.next_of_either(tags, from)?;
            from = found + 1;
            Some(found)
        })
    }

    #[inline(never)]
    fn next_of_either(&self, [one, other]: [Tag; 2], from: NodeId) -> Option<NodeId> {
        Some(scan::find_either(&self.tags, from, [one as u8, other as u8])).filter(|&id| id < self.tags.len())
    }

    /// Each element that has the attribute `name`, with its value. The root has those of `<body>`.
    pub fn elements_with(&self, name: &'static str) -> impl Iterator<Item = (NodeId, &'a str)> {
        let wanted = NameFilter::of(Key::of(name.as_bytes()));
        let nodes = if self.names.overlaps(wanted) { &self.nodes[..] } else { &[] };
        let likely = (ROOT..).zip(nodes).filter(move |(_, node)| node.source.names.overlaps(wanted));
        likely.filter_map(move |(id, node)| Some((id, self.attributes.get(node.source.range(), name)?)))
    }

    /// Each `<meta>` with its `name`, and with its `property`. Many parts of the reader search these.
    pub fn named_metas(&self) -> &[(NodeId, &'a str)] {
        &self.named_metas
    }

    /// A text node as the page wrote it, or an element's attributes from the first name to the last value.
    #[inline(always)]
    pub fn source(&self, id: NodeId) -> &'a str {
        let Node { tag, source, .. } = self.nodes[id];
        if tag.is_text() { &self.page[source.range()] } else { self.attributes.source(source.range()) }
    }

    /// Each name in lower case, with its value.
    pub fn attributes(&self, id: NodeId) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        self.written_attributes(id).map(|(name, value)| (lower_case(name), value))
    }

    fn written_attributes(&self, id: NodeId) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.attributes.pairs(if self.tag(id).is_text() { 0..0 } else { self.nodes[id].source.range() })
    }

    /// An attribute's value, with its character references not yet decoded.
    #[inline(always)] // With a literal name, an attribute that is absent costs one test of a bit.
    pub fn attribute(&self, id: NodeId, name: &str) -> Option<&'a str> {
        let source = self.nodes[id].source;
        if source.names.may_have(name) { self.attributes.get(source.range_of(name), name) } else { None }
    }

    /// As [`Self::attribute`], for an element that is asked again for each of its children.
    pub fn wrapper_attribute(&self, id: NodeId, name: &str) -> Option<&'a str> {
        if self.source(id).len() <= LONGEST_WRAPPER { self.attribute(id, name) } else { None }
    }

    /// The names in an element's `class`.
    pub fn classes(&self, id: NodeId) -> std::str::SplitAsciiWhitespace<'a> {
        self.attribute(id, "class").unwrap_or_default().split_ascii_whitespace()
    }

    /// The parent of `id`, and so on to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let parent = |&id: &NodeId| (id != ROOT).then(|| self.parent(id));
        std::iter::successors(parent(&id), parent)
    }

    /// The decoded text of a text node. An element has none.
    #[inline]
    pub fn text(&self, id: NodeId) -> Cow<'a, str> {
        match self.tag(id) {
            Tag::Text => decode_text(self.source(id)),
            Tag::RawText => Cow::Borrowed(self.source(id)),
            _ => Cow::Borrowed(""),
        }
    }

    /// The [`Self::text`] of each of the [`Self::siblings`] of `id`. One that is missing has none.
    pub fn texts_beside(&self, id: NodeId) -> [Cow<'a, str>; 2] {
        self.siblings(id).map(|other| other.map(|other| self.text(other)).unwrap_or_default())
    }

    /// The text of an element that holds nothing else, such as a title or a script.
    pub fn own_text(&self, id: NodeId) -> Cow<'a, str> {
        self.children(id).next().map(|child| self.text(child)).unwrap_or_default()
    }

    /// Visits `id` and all that it holds.
    pub fn walk(&self, id: NodeId) -> Walk<'_, 'a> {
        Walk { dom: self, next: id, end: self.descendants(id).end, innermost: ROOT, depth: 0 }
    }
}

fn lower_case(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
}

#[derive(Clone, Copy)]
pub enum Step {
    Enter(NodeId),
    /// Follows each element's content, unless that was skipped. Text is only entered.
    Leave(NodeId),
}

pub struct Walk<'d, 'a> {
    dom: &'d Dom<'a>,
    next: NodeId,
    end: NodeId,
    innermost: NodeId,
    depth: usize,
}

impl Walk<'_, '_> {
    /// Passes over the content of `id`, which was just entered, and over its [`Step::Leave`].
    #[inline]
    pub fn skip_over(&mut self, id: NodeId) {
        if !self.dom.tag(id).is_text() {
            self.next = self.dom.descendants(id).end;
            self.leave();
        }
    }

    fn leave(&mut self) -> NodeId {
        self.depth -= 1;
        let parent = self.dom.parent(self.innermost);
        std::mem::replace(&mut self.innermost, parent)
    }
}

impl Iterator for Walk<'_, '_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let id = self.next;
        if self.depth > 0 && id >= self.dom.descendants(self.innermost).end {
            return Some(Step::Leave(self.leave()));
        }
        if id >= self.end {
            return None;
        }
        self.next += 1;
        if !self.dom.tag(id).is_text() {
            self.innermost = id;
            self.depth += 1;
        }
        Some(Step::Enter(id))
    }
}
