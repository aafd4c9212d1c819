//! One node of the tree. A page may have one for every two bytes, so it is kept small.

use std::ops::Range;

use super::name::Key;
use super::name_filter::NameFilter;
use super::tag::Tag;

pub type NodeId = usize;

/// The body. What a browser would put in the head is among its children, and is never shown.
pub const ROOT: NodeId = 0;

/// Nodes count bytes, and each other, in 32 bits.
pub const LONGEST_SOURCE: usize = (u32::MAX / 2) as usize;

#[derive(Clone, Copy)]
pub struct Node {
    pub tag: Tag,
    pub source: Source,
    pub parent: u32,
    /// One past the last descendant.
    pub end: u32,
}

const _: () = assert!(size_of::<Node>() <= 20);

impl Node {
    pub fn new(tag: Tag, source: Source, parent: NodeId) -> Self {
        Self { tag, source, parent: parent as u32, end: 0 }
    }
}

/// Where a node's text is in the page, or where an element's attributes are in the table of them.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed)] // So that the tag fits beside it.
pub struct Source {
    start: u32,
    length: u32,
    pub names: NameFilter,
    /// So many attributes at the start are not `class`, which is looked up more than all others.
    before_class: u8,
}

impl Source {
    /// `text` is a slice of `page`.
    pub fn of_text(page: &str, text: &str) -> Self {
        let start = text.as_ptr().addr() - page.as_ptr().addr();
        Self { start: start as u32, length: text.len() as u32, ..Self::default() }
    }

    /// For an element whose attributes will be added from `start` on in the table.
    pub fn of_attributes(start: usize) -> Self {
        Self { start: start as u32, ..Self::default() }
    }

    #[inline(always)]
    pub fn add_attribute(&mut self, name: Key) {
        self.length += 1;
        self.names = self.names.with(NameFilter::of(name));
        self.before_class = self.before_class.saturating_add(u8::from(!self.names.may_have("class")));
    }

    /// The attributes among which one with this name must be.
    #[inline(always)]
    pub fn range_of(self, name: &str) -> Range<usize> {
        let all = self.range();
        if name == "class" { all.start + usize::from(self.before_class)..all.end } else { all }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

/// Sorts nodes that know only their parents into document order. Siblings keep their order.
///
/// It works in place, with `end` as scratch space, since a copy would double the memory of a large page.
pub fn sort_into_document_order(nodes: &mut Vec<Node>) {
    // The root is nobody's child or sibling, so its id can stand for "none".
    let mut next_sibling = vec![0; nodes.len()];
    for id in (1..nodes.len()).rev() {
        let parent = nodes[id].parent as usize;
        next_sibling[id] = std::mem::replace(&mut nodes[parent].end, id as u32);
    }
    // Each `end` now changes from the node's first child to its new id. A node that the root does not reach gets none.
    let mut is_reached = vec![false; nodes.len()];
    let mut reached = 0;
    let mut pending = vec![ROOT];
    while let Some(id) = pending.pop() {
        let first_child = std::mem::replace(&mut nodes[id].end, reached);
        is_reached[id] = true;
        reached += 1;
        let following = [next_sibling[id], first_child].map(|other| other as NodeId);
        pending.extend(following.into_iter().filter(|&other| other != ROOT));
    }
    for id in 0..nodes.len() {
        nodes[id].parent = nodes[nodes[id].parent as usize].end;
    }
    let mut is_reached = is_reached.into_iter();
    nodes.retain(|_| is_reached.next() == Some(true));
    for id in 0..nodes.len() {
        while nodes[id].end as usize != id {
            let new_id = nodes[id].end as usize;
            nodes.swap(id, new_id);
        }
    }
}

/// Sets the `end` of nodes that are in document order.
pub fn find_ends(nodes: &mut [Node]) {
    for id in (0..nodes.len()).rev() {
        let end = nodes[id].end.max(id as u32 + 1);
        let parent = nodes[id].parent as usize;
        nodes[id].end = end;
        nodes[parent].end = nodes[parent].end.max(end);
    }
}
