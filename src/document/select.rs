//! Applies a selection to a document.

use std::borrow::Cow;

use super::document::Document;
use super::excerpt::{Excerpt, ExcerptKind, Fact};
use super::find::find;
use super::json::{compact, is_valid, shape};
use super::offsets::{byte_offset, first_chars};
use super::outline::outline;
use super::paging::window_end;
use super::part::Part;
use super::selection::{FIND_CHARS, OUTLINE_CHARS, Paging, Selection};

/// How much of a text stands in for the outline that it lacks, in characters.
const SAMPLE_CHARS: usize = 500;

/// What `selection` asks of `document`. Nothing is an error: a miss is an excerpt whose facts say so.
pub fn select<'a>(document: &'a Document, selection: &Selection) -> Excerpt<'a> {
    let mut part = match selection.section.map(|name| Part::named(document, name)) {
        None => Part::whole(document),
        Some(Ok(part)) => part,
        Some(Err(nearest)) => return miss(nearest, selection),
    };
    let mut facts: Vec<Fact> = part.ambiguity.take().into_iter().collect();
    let asked_start = byte_offset(&document.text, selection.start_index);
    if selection.section.is_some() && selection.start_index > 0 && !part.range.contains(&asked_start) {
        let first_index = document.text[..part.range.start].chars().count();
        let end_index = first_index + document.text[part.range.clone()].chars().count();
        facts.push(Fact::StartOutsideSection { first_index, end_index });
    }
    let view = View { document, selection, start: asked_start.clamp(part.range.start, part.range.end), part };
    let mut excerpt = match selection.find.map(str::trim).filter(|query| !query.is_empty()) {
        Some(query) if selection.outline => view.passages_and_outline(query),
        Some(query) => view.passages(query, selection.max_length.unwrap_or(FIND_CHARS)),
        None if selection.outline => view.outline(selection.max_length.unwrap_or(OUTLINE_CHARS)),
        None => view.window(),
    };
    excerpt.facts.splice(..0, facts);
    excerpt
}

fn miss(nearest: Vec<String>, selection: &Selection) -> Excerpt<'static> {
    let list: Vec<String> = nearest.iter().map(|name| format!("- {name}")).collect();
    let text = first_chars(&list.join("\n"), selection.max_length.unwrap_or(usize::MAX)).to_owned();
    Excerpt { facts: vec![Fact::NoSuchSection { nearest }], ..Excerpt::new(ExcerptKind::Outline, text) }
}

/// A selection whose part has been found.
struct View<'a, 'b> {
    document: &'a Document,
    selection: &'b Selection<'b>,
    part: Part,
    /// The offset in the part at which to begin.
    start: usize,
}

impl<'a> View<'a, '_> {
    fn window(&self) -> Excerpt<'a> {
        let Selection { section, start_index, max_length, paging, .. } = *self.selection;
        let text = &self.document.text;
        let start_index = if section.is_some() { text[..self.start].chars().count() } else { start_index };
        let mut facts = Vec::new();
        if section.is_some() && self.part.pointer.is_some() && self.start == self.part.range.start {
            let value = &text[self.part.range.clone()];
            if !is_valid(value) {
                facts.push(Fact::BrokenJson);
            } else if let Some(value) = whole_value(value, max_length, paging) {
                return Excerpt { start_index, ..Excerpt::new(ExcerptKind::JsonValue, value) };
            }
        }
        let end = window_end(text, self.start..self.part.range.end, max_length, paging);
        let window = &text[self.start..end];
        let next_start_index = (end < self.part.range.end).then(|| start_index + window.chars().count());
        let is_all_json = self.part.pointer.is_some() && window.len() == text.len() && is_valid(window);
        let kind = if is_all_json { ExcerptKind::JsonValue } else { ExcerptKind::Window };
        Excerpt { start_index, next_start_index, facts, ..Excerpt::new(kind, window) }
    }

    fn passages(&self, query: &str, max_chars: usize) -> Excerpt<'a> {
        find(self.document, &self.part, self.start, query, max_chars).unwrap_or_else(|| {
            let mut outline = self.outline(max_chars);
            outline.facts.insert(0, Fact::NoMatch);
            // Going on with the same selection would only search again.
            let is_cut = outline.next_start_index.take().is_some();
            outline.facts.extend(is_cut.then_some(Fact::OutlineCut));
            outline
        })
    }

    fn outline(&self, max_chars: usize) -> Excerpt<'a> {
        let text = &self.document.text;
        let range = self.part.range.clone();
        if let Some(pointer) = &self.part.pointer {
            return shape(&text[range], pointer, max_chars);
        }
        outline(self.document, range.clone(), self.start, max_chars).unwrap_or_else(|| {
            let sample = first_chars(&text[self.start..range.end], max_chars.min(SAMPLE_CHARS));
            let facts = vec![Fact::NoOutline { lines: text[range].lines().count() }];
            Excerpt { facts, ..Excerpt::new(ExcerptKind::Outline, sample) }
        })
    }

    /// The outline gets the room that the passages leave.
    fn passages_and_outline(&self, query: &str) -> Excerpt<'a> {
        const GAP: &str = "\n\n";
        let max_length = self.selection.max_length;
        let mut excerpt = self.passages(query, max_length.map_or(FIND_CHARS, |chars| chars.div_ceil(2)));
        let used = excerpt.text.chars().count() + GAP.len();
        let room = max_length.map_or(OUTLINE_CHARS, |chars| chars.saturating_sub(used));
        if excerpt.kind == ExcerptKind::Passages && room > 0 {
            let outline = self.outline(room);
            excerpt.text.to_mut().extend([GAP, &outline.text]);
            excerpt.listed_indexes.extend(outline.listed_indexes);
            excerpt.facts.extend(outline.facts);
            excerpt.facts.extend(outline.next_start_index.map(|_| Fact::OutlineCut));
        }
        excerpt
    }
}

/// `value` without its white space, if that fits one window.
fn whole_value(value: &str, max_length: Option<usize>, paging: Paging) -> Option<Cow<'_, str>> {
    let value = compact(value);
    (window_end(&value, 0..value.len(), max_length, paging) == value.len()).then_some(value)
}
