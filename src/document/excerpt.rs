//! What a selection gives.

use std::borrow::Cow;

/// The text that a selection gives, and what a reader should know about it.
#[derive(Debug, PartialEq, Eq)]
pub struct Excerpt<'a> {
    pub text: Cow<'a, str>,
    pub kind: ExcerptKind,
    /// Where a window or an outline begins, in characters of the whole text.
    pub start_index: usize,
    /// Where the same selection goes on. `None` at its end.
    pub next_start_index: Option<usize>,
    /// The start indexes that the lines of a search or an outline give.
    pub listed_indexes: Vec<usize>,
    pub facts: Vec<Fact>,
}

impl<'a> Excerpt<'a> {
    pub(super) fn new(kind: ExcerptKind, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            kind,
            start_index: 0,
            next_start_index: None,
            listed_indexes: Vec::new(),
            facts: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ExcerptKind {
    /// A stretch of the document's text.
    Window,
    /// One whole and valid JSON value.
    JsonValue,
    /// The result of a search: passages, each under a line that says where it stands.
    Passages,
    Outline,
}

/// Something to tell the reader of an excerpt. Every string is the document's or the caller's, on one line and short.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Fact {
    /// No part has the name. The text lists the `nearest` names, each of which selects a part.
    NoSuchSection { nearest: Vec<String> },
    /// The name fits several parts. The first is given, or of equal JSON keys the last; `others` name some of the rest.
    SeveralSections { count: usize, others: Vec<String> },
    /// The start is not within the section. A start before it counts as its beginning; one after it gives nothing.
    StartOutsideSection { first_index: usize, end_index: usize },
    /// The JSON value is cut short or invalid, so it is given as text.
    BrokenJson,
    /// The search found nothing. The text is the outline.
    NoMatch,
    /// These words of the search occur nowhere, so the passages answer only the rest.
    WordsNotFound { words: Vec<String> },
    /// No word of the search occurs as it is written, so the passages have only words like them.
    OnlySimilarWords,
    /// The search is too long, and only its first `chars` characters count.
    QueryCut { chars: usize },
    /// This many more passages match but do not fit.
    PassagesLeftOut { count: usize },
    /// The definition that was found is longer than what is shown. The section `name` gives all of it.
    DefinitionCut { name: String },
    /// This many entries of the outline's deepest levels do not fit. The outline of a section shows its own.
    LevelsDropped { entries: usize },
    /// The outline that comes with a search ends early. Asked for alone, it can be paged.
    OutlineCut,
    /// There are no headings or entries. The text is the beginning of the part.
    NoOutline { lines: usize },
}
