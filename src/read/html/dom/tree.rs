//! The tree: one vector in document order, so that a subtree is a range and no walk needs recursion.

use std::borrow::Cow;
use std::ops::Range;

use super::{Attributes, Tag, decode_text};

pub type NodeId = usize;

/// The body. What a browser would put in the head is among its children, and is never shown.
pub const ROOT: NodeId = 0;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub tag: Tag,
    pub parent: u32,
    /// One past the last descendant.
    end: u32,
    /// The text, or the attributes of an element.
    pub source: &'a str,
}

impl<'a> Node<'a> {
    pub fn new(tag: Tag, source: &'a str, parent: NodeId) -> Self {
        Self { tag, parent: parent as u32, end: 0, source }
    }
}

pub struct Dom<'a> {
    nodes: Vec<Node<'a>>,
}

impl<'a> Dom<'a> {
    /// Takes nodes that know only their parents. Siblings are in order, but subtrees are contiguous only if `in_order`.
    pub(super) fn new(nodes: Vec<Node<'a>>, in_order: bool) -> Self {
        let mut nodes = if in_order { nodes } else { into_document_order(&nodes) };
        for id in (0..nodes.len()).rev() {
            let (end, parent) = (nodes[id].end.max(id as u32 + 1), nodes[id].parent as usize);
            nodes[id].end = end;
            nodes[parent].end = nodes[parent].end.max(end);
        }
        Self { nodes }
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
        let inside = self.descendants(self.parent(id));
        let is_blank =
            |other: &NodeId| self.tag(*other) == Tag::Text && self.source(*other).trim_ascii_start().is_empty();
        let before = |id: &NodeId| {
            let mut outwards = std::iter::successors(id.checked_sub(1), |&inner| Some(self.parent(inner)));
            outwards.find(|&other| self.parent(other) < inside.start).filter(|other| inside.contains(other))
        };
        let after = |id: &NodeId| Some(self.descendants(*id).end).filter(|other| inside.contains(other));
        [
            std::iter::successors(before(&id), before).find(|other| !is_blank(other)),
            std::iter::successors(after(&id), after).find(|other| !is_blank(other)),
        ]
    }

    pub fn elements(&self, tag: Tag) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(move |&id| self.tag(id) == tag)
    }

    /// A text node or an element's attributes, as the page wrote them.
    pub fn source(&self, id: NodeId) -> &'a str {
        self.nodes[id].source
    }

    pub fn attributes(&self, id: NodeId) -> Attributes<'a> {
        Attributes::new(if self.tag(id).is_text() { "" } else { self.source(id) })
    }

    /// An attribute's value, with its character references not yet decoded.
    pub fn attribute(&self, id: NodeId, name: &str) -> Option<&'a str> {
        self.attributes(id).get(name)
    }

    /// The decoded text of a text node. An element has none.
    pub fn text(&self, id: NodeId) -> Cow<'a, str> {
        match self.tag(id) {
            Tag::Text => decode_text(self.source(id)),
            Tag::RawText => Cow::Borrowed(self.source(id)),
            _ => Cow::Borrowed(""),
        }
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

fn into_document_order<'a>(nodes: &[Node<'a>]) -> Vec<Node<'a>> {
    // The root is nobody's child or sibling, so its id can stand for "none".
    let (mut first_child, mut next_sibling) = (vec![0; nodes.len()], vec![0; nodes.len()]);
    for id in (1..nodes.len()).rev() {
        next_sibling[id] = std::mem::replace(&mut first_child[nodes[id].parent as usize], id as u32);
    }
    let mut ordered = Vec::with_capacity(nodes.len());
    let mut pending = vec![(ROOT, 0)];
    while let Some((id, parent)) = pending.pop() {
        let following = [(next_sibling[id] as usize, parent), (first_child[id] as usize, ordered.len() as u32)];
        pending.extend(following.into_iter().filter(|&(id, _)| id != ROOT));
        ordered.push(Node { parent, ..nodes[id] });
    }
    ordered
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
            (self.innermost, self.depth) = (id, self.depth + 1);
        }
        Some(Step::Enter(id))
    }
}
