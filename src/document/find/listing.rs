//! The passages that fit, each under a line that says where it stands.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::passages::{Passages, ScopeName};
use crate::document::blocks::last_break;
use crate::document::document::{Document, Format};
use crate::document::json::compact;
use crate::document::offsets::{Positions, first_chars};
use crate::document::part::{PATH_SEPARATOR, pages, short_title};

const GAP: &str = "\n\n";
/// A path shows only its last titles.
const MOST_TITLES: usize = 3;

/// Passages that follow each other in one scope, and share a heading.
struct Run {
    passages: RangeInclusive<usize>,
    /// With its heading and the gap before it.
    chars: usize,
}

pub struct Listing<'a> {
    document: &'a Document,
    passages: &'a Passages<'a>,
    positions: Positions<'a>,
    page_starts: Vec<usize>,
    /// In the order of their best passages.
    runs: Vec<Run>,
    max_chars: usize,
    used_chars: usize,
    /// Whether the first passage is a definition, before which no other may be joined.
    starts_with_definition: bool,
}

impl<'a> Listing<'a> {
    pub fn new(document: &'a Document, passages: &'a Passages, max_chars: usize, starts_with_definition: bool) -> Self {
        Self {
            document,
            passages,
            positions: Positions::new(&document.text),
            page_starts: pages(&document.sections).map(|page| page.range.start).collect(),
            runs: Vec::new(),
            max_chars,
            used_chars: 0,
            starts_with_definition,
        }
    }

    /// Adds a passage that is not yet listed, if it fits. The first always does, and is cut if need be.
    pub fn add(&mut self, index: usize) -> bool {
        let before = self.runs.iter().position(|run| run.passages.end() + 1 == index && self.continues(index));
        let after = self.runs.iter().position(|run| *run.passages.start() == index + 1 && self.continues(index + 1));
        let after = after.filter(|&run| run > 0 || !self.starts_with_definition);
        let first = before.map_or(index, |run| *self.runs[run].passages.start());
        let last = after.map_or(index, |run| *self.runs[run].passages.end());
        let chars = GAP.len() + self.render(&(first..=last)).chars().count();
        let replaced: usize = before.iter().chain(&after).map(|&run| self.runs[run].chars).sum();
        let used_chars = self.used_chars - replaced + chars;
        if used_chars - GAP.len() > self.max_chars && !self.runs.is_empty() {
            return false;
        }
        self.used_chars = used_chars;
        let run = Run { passages: first..=last, chars };
        match (before, after) {
            (None, None) => self.runs.push(run),
            (Some(place), None) | (None, Some(place)) => self.runs[place] = run,
            (Some(one), Some(other)) => {
                self.runs[one.min(other)] = run;
                self.runs.remove(one.max(other));
            }
        }
        true
    }

    pub fn start_indexes(&self) -> Vec<usize> {
        let starts = self.runs.iter().map(|run| self.passages.list[*run.passages.start()].range.start);
        starts.map(|start| self.positions.char_index(start)).collect()
    }

    pub fn finish(self) -> String {
        let runs: Vec<String> = self.runs.iter().map(|run| self.render(&run.passages)).collect();
        let mut text = runs.join(GAP);
        let fitting = first_chars(&text, self.max_chars);
        if fitting.len() < text.len() {
            text.truncate(last_break(fitting));
        }
        text
    }

    /// Whether the passage at `index` belongs under the heading of the one before it.
    fn continues(&self, index: usize) -> bool {
        let [previous, passage] = [index - 1, index].map(|index| &self.passages.list[index]);
        self.passages.continues(index) && self.page(previous.range.start) == self.page(passage.range.start)
    }

    /// From 1, or 0 in a document without pages.
    fn page(&self, offset: usize) -> usize {
        self.page_starts.partition_point(|&start| start <= offset)
    }

    fn render(&self, run: &RangeInclusive<usize>) -> String {
        let first = &self.passages.list[*run.start()];
        let start = first.range.start;
        let text = &self.document.text[start..self.passages.list[*run.end()].range.end];
        let text = if first.is_members { compact(text) } else { Cow::from(text) };
        let place = self.place(first.scope, start);
        format!("[{place}] start_index={}\n{}", self.positions.char_index(start), text.trim_end())
    }

    /// A pointer, or a path of titles and a page or a line.
    fn place(&self, scope: Option<usize>, offset: usize) -> String {
        if let Some(pointer) = self.passages.pointer(scope) {
            return if pointer.is_empty() { "(root)".into() } else { pointer };
        }
        let names = self.passages.path(scope);
        let titles = names[names.len().saturating_sub(MOST_TITLES)..].iter().filter_map(|name| match name {
            ScopeName::Section(section) => Some(short_title(section)),
            ScopeName::Member(_) => None,
        });
        let path = titles.collect::<Vec<_>>().join(PATH_SEPARATOR);
        let number = match self.page(offset) {
            0 if self.document.format == Format::Markdown && !path.is_empty() => return path,
            0 => format!("L{}", self.positions.line(offset)),
            page => format!("page={page}"),
        };
        if path.is_empty() { number } else { format!("{path}, {number}") }
    }
}
