//! The named parts of a document.

use std::ops::Range;

/// A part of a document that can be asked for by name.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Section {
    /// What the source calls it.
    pub(crate) kind: SectionKind,
    /// From 1, the highest rank.
    pub level: u8,
    /// Plain text on one line. Empty for an element that has only an id.
    pub title: String,
    /// The URL fragments that lead here, without `#`.
    pub anchors: Vec<String>,
    /// Bytes of the document's text: from the title to the next section of the same rank, or to the element's end.
    pub range: Range<usize>,
}

impl Section {
    /// Whether it is a heading, a definition or an entry that has words.
    pub(super) fn is_titled(&self) -> bool {
        !matches!(self.kind, SectionKind::Page | SectionKind::Anchor) && !self.title.is_empty()
    }

    /// Whether both are terms of one description, as `-f` and `--force` on lines of their own are.
    pub(super) fn shares_description(&self, other: &Self) -> bool {
        let are_terms = self.kind == SectionKind::Definition && other.kind == SectionKind::Definition;
        are_terms && self.level == other.level && self.range.end == other.range.end
    }
}

/// What a [`Section`] is in its source.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SectionKind {
    /// A heading and what follows it.
    Heading,
    /// A term, such as a function or an option, and its description.
    Definition,
    /// A page of a PDF.
    Page,
    /// An item of a feed or a sitemap.
    Entry,
    /// An element that has an id and no title.
    Anchor,
}
