//! The part of a page that a call gives.

use std::borrow::Cow;
use std::ops::Range;

use super::self_links;
use super::view::{Face, View};
use crate::document::{self, Excerpt, ExcerptKind, Fact, Format, Paging, Selection};
use crate::fetch::Page;
use crate::util::budget::{Reservation, WaitError};
use crate::util::cancel::Cancel;

const DEFAULT_CHARS: usize = 20_000;
/// The most that every common client shows a model in one piece.
const READ_TOOL_BYTES: usize = 40_000;
/// Kept free of that for the lines above the content, besides their URL.
const HEADER_BYTES: usize = 1_200;
/// The most memory that a selection takes, for each byte of the text.
const SEARCH_BYTES_PER_BYTE: usize = 4;

/// An [`Excerpt`] that does not borrow its page.
pub struct Shown {
    text: Text,
    pub kind: ExcerptKind,
    pub start_index: usize,
    pub next_start_index: Option<usize>,
    pub listed_indexes: Vec<usize>,
    pub facts: Vec<Fact>,
}

enum Text {
    /// Bytes of the document's text, which can be too many to copy.
    Range(Range<usize>),
    Own(String),
}

impl Shown {
    /// `max_chars` is the operator's default length, if there is one.
    pub fn new(
        page: &Page,
        view: &View,
        max_chars: Option<usize>,
        cancel: &Cancel,
        memory: &mut Reservation,
    ) -> Result<Self, WaitError> {
        let searched_bytes = if view.selects() { page.document().text.len() } else { 0 };
        let select = || Self::select(page, view, max_chars);
        memory.run(searched_bytes * SEARCH_BYTES_PER_BYTE, cancel, select, Self::own_bytes)
    }

    fn own_bytes(&self) -> usize {
        match &self.text {
            Text::Range(_) => 0,
            Text::Own(text) => text.capacity(),
        }
    }

    fn select(page: &Page, view: &View, max_chars: Option<usize>) -> Self {
        let paging = match view.face {
            Face::Text | Face::Bytes => Paging::Exact { default_chars: usize::MAX },
            Face::ReadTool => Paging::Blocks { default_bytes: read_tool_bytes(page, max_chars) },
            Face::FetchTool | Face::Report => Paging::Exact { default_chars: default_chars(max_chars) },
        };
        let is_whole_outline = view.face.promises_all() && view.outline && view.find.is_none();
        let selection = Selection {
            section: view.section.as_deref(),
            find: view.find.as_deref(),
            outline: view.outline,
            start_index: view.start_index,
            max_length: view.max_length.or(is_whole_outline.then_some(usize::MAX)),
            paging,
        };
        let Excerpt { text, kind, start_index, next_start_index, listed_indexes, facts } =
            document::select(page.document(), &selection);
        // Only a section that comes whole may be shortened: no index counts its characters.
        let is_whole = kind == ExcerptKind::Window && view.start_index == 0 && next_start_index.is_none();
        let is_rendered = page.document().format == Format::Markdown && page.document().media_type.contains("html");
        let name = view.section.as_deref().filter(|_| is_whole && is_rendered);
        let unlinked = name.and_then(|name| self_links::unlinked(&text, &page.download.response.url, name));
        let text = unlinked.map_or(text, Cow::Owned);
        let text = match range_within(&page.document().text, &text) {
            Some(range) => Text::Range(range),
            None => Text::Own(text.into_owned()),
        };
        Self { text, kind, start_index, next_start_index, listed_indexes, facts }
    }

    pub fn text<'a>(&'a self, page: &'a Page) -> &'a str {
        match &self.text {
            Text::Range(range) => &page.document().text[range.clone()],
            Text::Own(text) => text,
        }
    }

    pub fn lacks_section(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::NoSuchSection { .. }))
    }
}

pub fn default_chars(max_chars: Option<usize>) -> usize {
    max_chars.unwrap_or(DEFAULT_CHARS)
}

fn read_tool_bytes(page: &Page, max_chars: Option<usize>) -> usize {
    max_chars.unwrap_or(READ_TOOL_BYTES - HEADER_BYTES - page.url().len().min(READ_TOOL_BYTES / 2))
}

/// Where `part` lies in `whole`, if it is a slice of it.
fn range_within(whole: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    let range = start..start + part.len();
    whole.get(range.clone()).is_some().then_some(range)
}
