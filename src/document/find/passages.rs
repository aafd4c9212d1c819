//! A document cut into the passages that a search ranks.

use std::borrow::Cow;
use std::ops::Range;

use crate::document::blocks::{blocks, last_break};
use crate::document::document::Document;
use crate::document::json::pointer;
use crate::document::json::walk::{Member, Type, members, root_start};
use crate::document::offsets::first_chars;
use crate::document::section::{Section, SectionKind};

/// JSON that is nested deeper is cut as text. Each level reads its value again.
const DEEPEST_JSON: usize = 24;
/// In a smaller object or array, neighbouring members describe one thing and share a passage.
const LARGEST_RECORD_BYTES: usize = 8_192;
/// The passages of a huge text are made longer, so that it has not many more than this.
const MOST_PASSAGES: usize = 100_000;

pub struct Passage {
    /// Bytes of the document's text.
    pub range: Range<usize>,
    /// The index of the innermost scope that holds it.
    pub scope: Option<usize>,
    /// Whether it is whole members of JSON, and so starts outside any string.
    pub is_members: bool,
}

/// A section or a JSON value that holds passages.
pub struct Scope<'a> {
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    pub name: ScopeName<'a>,
}

pub enum ScopeName<'a> {
    Section(&'a Section),
    Member(Member<'a>),
}

impl Scope<'_> {
    pub fn title(&self) -> Cow<'_, str> {
        match &self.name {
            ScopeName::Section(section) => section.title.as_str().into(),
            ScopeName::Member(member) if member.key.is_some() => member.name(),
            ScopeName::Member(_) => "".into(),
        }
    }
}

pub struct Passages<'a> {
    /// In the order of the text.
    pub list: Vec<Passage>,
    pub scopes: Vec<Scope<'a>>,
    /// The pointer of the JSON value that is searched.
    root: Option<&'a str>,
    text: &'a str,
    /// The most characters of a passage.
    longest: usize,
}

impl<'a> Passages<'a> {
    /// The passages of `range`. None reaches across the start or the end of a section.
    pub fn of_text(document: &'a Document, range: Range<usize>, longest: usize) -> Self {
        let longest = longest.max(4 * range.len() / MOST_PASSAGES);
        let mut passages = Self { list: Vec::new(), scopes: Vec::new(), root: None, text: &document.text, longest };
        // The scopes that are open, each with its end.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut done = range.start;
        let sections = document.sections.iter().filter(|section| section.kind != SectionKind::Anchor);
        for section in sections.take_while(|section| section.range.start < range.end).map(Some).chain([None]) {
            let innermost = open.last().map(|(scope, _)| &passages.scopes[*scope].name);
            if let (Some(ScopeName::Section(term)), Some(section)) = (innermost, section)
                && term.shares_description(section)
            {
                continue;
            }
            let start = section.map_or(range.end, |section| section.range.start);
            while let Some((scope, end)) = open.pop_if(|(_, end)| *end <= start) {
                passages.add_text(done..end, Some(scope));
                done = done.max(end);
            }
            let parent = open.last().map(|(scope, _)| *scope);
            passages.add_text(done..start, parent);
            done = done.max(start);
            if let Some(section) = section.filter(|section| section.is_titled()) {
                open.push((passages.add_scope(parent, ScopeName::Section(section)), section.range.end));
            }
        }
        passages
    }

    /// The passages of the JSON value at `range`.
    pub fn of_json(text: &'a str, range: Range<usize>, pointer: &'a str, longest: usize) -> Self {
        let mut passages =
            Self { list: Vec::new(), scopes: Vec::new(), root: Some(pointer), text: &text[..range.end], longest };
        let start = range.start + root_start(&text[range.clone()]);
        passages.add_members(start..range.end, None, 0);
        // What follows the first value, such as more lines of JSON, is searched as text.
        let done = passages.list.last().map_or(range.start, |last| last.range.end);
        if text[done..range.end].contains(char::is_alphanumeric) {
            passages.add_text(done..range.end, None);
        }
        passages
    }

    /// Whether there is a passage at `index`, in the same scope as the one before it.
    pub fn continues(&self, index: usize) -> bool {
        matches!(self.list.get(index - 1..=index), Some([previous, passage]) if previous.scope == passage.scope)
    }

    /// The names of `scope` and of those around it, the outermost first.
    pub fn path(&self, scope: Option<usize>) -> Vec<&ScopeName<'a>> {
        let outwards = std::iter::successors(scope, |&scope| self.scopes[scope].parent);
        let mut names: Vec<_> = outwards.map(|scope| &self.scopes[scope].name).collect();
        names.reverse();
        names
    }

    /// `None` if the passages are not of JSON.
    pub fn pointer(&self, scope: Option<usize>) -> Option<String> {
        let mut pointer = self.root?.to_owned();
        for name in self.path(scope) {
            if let ScopeName::Member(member) = name {
                pointer = pointer::child(&pointer, &member.name());
            }
        }
        Some(pointer)
    }

    fn add_scope(&mut self, parent: Option<usize>, name: ScopeName<'a>) -> usize {
        self.scopes.push(Scope { parent, name });
        self.scopes.len() - 1
    }

    /// Joins short blocks, and splits long ones.
    fn add_text(&mut self, range: Range<usize>, scope: Option<usize>) {
        let Some(text) = self.text.get(range.clone()) else { return };
        // The characters of the last passage, if it is of this text.
        let mut last_chars = None;
        for block in blocks(text) {
            let mut start = range.start + block.start;
            let end = range.start + block.end;
            while start < end {
                let piece = first_piece(&self.text[start..end], self.longest);
                let chars = piece.chars().count();
                match (self.list.last_mut(), last_chars) {
                    (Some(last), Some(before)) if before < self.longest / 4 || before + chars < self.longest / 2 => {
                        last_chars = Some(before + chars + start - last.range.end);
                        last.range.end = start + piece.len();
                    }
                    _ => {
                        last_chars = Some(chars);
                        self.list.push(Passage { range: start..start + piece.len(), scope, is_members: false });
                    }
                }
                start += piece.len();
            }
        }
    }

    fn add_members(&mut self, value: Range<usize>, scope: Option<usize>, depth: usize) {
        let is_record = value.len() <= LARGEST_RECORD_BYTES;
        let shortest = self.text.len() / MOST_PASSAGES;
        let mut can_join = false;
        let mut follows_field = false;
        for member in members(self.text, value.start) {
            let range = member.start..member.value.end;
            let is_container = Type::of(&self.text[member.value.clone()]).has_members();
            // An element that holds others is a thing of its own, and keeps its pointer.
            let is_field = is_record && (!is_container || (member.key.is_some() && range.len() < self.longest / 4));
            let can_grow = |last: &&mut Passage| {
                last.range.len().max(range.len()) < shortest
                    || (is_field && follows_field && last.range.len() < self.longest / 2)
            };
            if range.len() > self.longest {
                let value = member.value.clone();
                let inner = Some(self.add_scope(scope, ScopeName::Member(member)));
                let count = self.list.len();
                if is_container && depth < DEEPEST_JSON {
                    self.add_members(value, inner, depth + 1);
                }
                if self.list.len() == count {
                    self.add_text(range, inner);
                }
                can_join = false;
            } else if let Some(last) = self.list.last_mut().filter(|last| can_join && can_grow(last)) {
                // Several members stand under their parent's pointer, so the first needs no scope of its own.
                if last.scope != scope {
                    self.scopes.pop();
                }
                *last = Passage { range: last.range.start..range.end, scope, is_members: true };
            } else {
                let scope = Some(self.add_scope(scope, ScopeName::Member(member)));
                self.list.push(Passage { range, scope, is_members: true });
                can_join = true;
            }
            follows_field = is_field;
        }
    }
}

/// All of `block` if it is not much longer than `longest` characters, or else its first lines or sentences.
fn first_piece(block: &str, longest: usize) -> &str {
    if first_chars(block, longest + longest / 4).len() == block.len() {
        return block;
    }
    let head = first_chars(block, longest);
    &head[..last_break(head)]
}
