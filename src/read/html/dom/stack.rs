//! The stack of open elements. Every question about it takes constant time.

use std::hint::select_unpredictable;

use super::name::Name;
use super::node::{NodeId, ROOT};
use super::tag::Tag;

/// Elements without a [`Tag`] of their own share this many chains, by a hash of their name.
const NAME_CHAINS: usize = 64;
/// How far along a shared chain a name is looked for.
const CHAIN_STEPS: usize = 16;

/// A place on the stack. The root is at 0.
pub type Level = usize;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: NodeId,
    pub tag: Tag,
    pub name: Name<'a>,
    /// It holds SVG or MathML.
    pub foreign: bool,
}

/// An open element, and the nearest levels at or below it that stop each kind of search.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub element: Element<'a>,
    pub scope: Level,
    pub special: Level,
    /// Where a new list item stops looking for an unclosed one.
    pub item_scope: Level,
    /// Its end tag came while it had open children, so it closes with them.
    ended: bool,
    chain: usize,
    previous_in_chain: Level,
}

pub struct OpenElements<'a> {
    entries: Vec<Entry<'a>>,
    /// The innermost level of each chain, or 0.
    innermost: [Level; Tag::Other as usize + NAME_CHAINS],
}

impl<'a> OpenElements<'a> {
    pub fn new() -> Self {
        let element = Element { node: ROOT, tag: Tag::Body, name: Name::new("body"), foreign: false };
        let mut entries = Vec::with_capacity(32);
        entries.push(Entry {
            element,
            scope: 0,
            special: 0,
            item_scope: 0,
            ended: false,
            chain: 0,
            previous_in_chain: 0,
        });
        Self { entries, innermost: [0; _] }
    }

    pub fn depth(&self) -> Level {
        self.entries.len() - 1
    }

    pub fn top(&self) -> &Entry<'a> {
        &self.entries[self.depth()]
    }

    pub fn at(&self, level: Level) -> Element<'a> {
        self.entries[level].element
    }

    /// The level of the innermost of `tags`, if that is `floor` or above.
    pub fn find(&self, tags: &[Tag], floor: Level) -> Option<Level> {
        tags.iter().map(|&tag| self.innermost[tag as usize]).max().filter(|&level| level >= floor.max(1))
    }

    /// As [`Self::find`], for an element that may have no tag of its own.
    pub fn find_named(&self, tag: Tag, name: &str, floor: Level) -> Option<Level> {
        let previous = |&level: &Level| Some(self.entries[level].previous_in_chain);
        std::iter::successors(Some(self.innermost[chain(tag, name)]), previous)
            .take(CHAIN_STEPS)
            .take_while(|&level| level >= floor.max(1))
            .find(|&level| tag != Tag::Other || self.at(level).name.text.eq_ignore_ascii_case(name))
    }

    #[inline(always)]
    pub fn push(&mut self, element: Element<'a>) {
        let &Entry { scope, special, item_scope, .. } = self.top();
        let level = self.entries.len();
        let tag = element.tag;
        let here_if = |stops: bool, otherwise: Level| select_unpredictable(stops, level, otherwise);
        let chain = chain(tag, element.name.text);
        self.entries.push(Entry {
            element,
            scope: here_if(tag.bounds_scope(), scope),
            special: here_if(tag.is_special(), special),
            item_scope: here_if(tag.bounds_item_scope(), item_scope),
            ended: false,
            chain,
            previous_in_chain: std::mem::replace(&mut self.innermost[chain], level),
        });
    }

    /// Closes the element at `level` and all inside it. The root stays open.
    #[inline]
    pub fn close(&mut self, level: Level) {
        while self.depth() >= level.max(1) || self.top().ended {
            let &Entry { chain, previous_in_chain, .. } = self.top();
            self.innermost[chain] = previous_in_chain;
            self.entries.pop();
        }
    }

    /// Closes the element at `level` as soon as nothing inside it is open. It may have closed already.
    pub fn close_after_children(&mut self, level: Level) {
        if let Some(entry) = self.entries.get_mut(level) {
            entry.ended = true;
        }
        self.close(self.depth() + 1);
    }
}

fn chain(tag: Tag, name: &str) -> usize {
    let hash = || name.bytes().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
    tag as usize + if tag == Tag::Other { hash() % NAME_CHAINS } else { 0 }
}
