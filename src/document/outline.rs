//! The headings, definitions or entries of a document, one on a line.

use std::ops::Range;

use super::document::Document;
use super::excerpt::{Excerpt, ExcerptKind, Fact};
use super::offsets::{Positions, first_chars, shortened};
use super::part::{anchor_of, pages};
use super::section::{Section, SectionKind};
use super::visible::one_line;
use crate::util::order::Order;

const LONGEST_TITLE: usize = 100;
/// Entries that lie deeper count as this deep.
const DEEPEST: usize = 12;
/// An outline with fewer lines says too little, so it takes the next level even if that needs several windows.
const FEWEST_LINES: usize = 4;

/// A line of the outline.
struct Entry<'a> {
    section: &'a Section,
    /// How many entries hold it.
    depth: usize,
    /// The number of a page, from 1.
    page: Option<usize>,
}

impl Entry<'_> {
    /// The greatest gives way first: definitions before any heading, and each from the deepest up.
    fn rank(&self) -> (bool, usize) {
        (self.section.kind == SectionKind::Definition, self.depth)
    }
}

/// The outline of `part` from the offset `start` on, in `max_chars`. `None` if it has no titled sections.
pub fn outline(document: &Document, part: Range<usize>, start: usize, max_chars: usize) -> Option<Excerpt<'static>> {
    let entries = entries(&document.sections, &part);
    let positions = Positions::new(&document.text);
    let line = |entry: &Entry| line(entry, &document.text, &positions);
    let deepest = deepest_rank(&entries, max_chars, &line)?;

    let mut text = String::new();
    let mut room = max_chars;
    let mut next_start_index = None;
    let mut listed_indexes = Vec::new();
    for entry in entries.iter().filter(|entry| entry.rank() <= deepest && entry.section.range.start >= start) {
        let line = line(entry);
        let length = line.chars().count();
        if length > room && entry.section.range.start > start && !text.is_empty() {
            next_start_index = Some(positions.char_index(entry.section.range.start));
            break;
        }
        text.push_str(first_chars(&line, room));
        listed_indexes.push(positions.char_index(entry.section.range.start));
        room = room.saturating_sub(length);
    }
    text.truncate(text.trim_end().len());
    let dropped = entries.iter().filter(|entry| entry.rank() > deepest).count();
    Some(Excerpt {
        text: text.into(),
        kind: ExcerptKind::Outline,
        start_index: positions.char_index(start),
        next_start_index,
        listed_indexes,
        facts: (dropped > 0).then_some(Fact::LevelsDropped { entries: dropped }).into_iter().collect(),
    })
}

/// The titled sections that start in `part`, or its pages if it has too few.
fn entries<'a>(sections: &'a [Section], part: &Range<usize>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut open: Vec<&Section> = Vec::new();
    for section in sections.iter().filter(|section| section.is_titled() && part.contains(&section.range.start)) {
        let is_beside =
            |other: &mut &Section| other.range.end <= section.range.start || other.shares_description(section);
        while open.pop_if(is_beside).is_some() {}
        entries.push(Entry { section, depth: open.len().min(DEEPEST), page: None });
        open.push(section);
    }
    if entries.len() < FEWEST_LINES {
        let numbered = pages(sections).zip(1..).filter(|(page, _)| part.contains(&page.range.start));
        entries.extend(numbered.map(|(section, number)| Entry { section, depth: 0, page: Some(number) }));
        entries.order_by_key(|entry| (entry.section.range.start, entry.page.is_none()));
    }
    entries
}

/// The last rank that is shown.
fn deepest_rank(entries: &[Entry], max_chars: usize, line: &dyn Fn(&Entry) -> String) -> Option<(bool, usize)> {
    let mut by_rank: Vec<&Entry> = entries.iter().collect();
    by_rank.order_by_key(|entry| entry.rank());
    let mut deepest = None;
    let mut lines = 0;
    let mut room = Some(max_chars);
    for level in by_rank.chunk_by(|one, other| one.rank() == other.rank()) {
        room = room
            .and_then(|room| level.iter().try_fold(room, |room, entry| room.checked_sub(line(entry).chars().count())));
        if room.is_none() && lines >= FEWEST_LINES {
            break;
        }
        deepest = Some(level[0].rank());
        lines += level.len();
    }
    deepest
}

fn line(entry: &Entry, text: &str, positions: &Positions) -> String {
    let section = entry.section;
    let start = positions.char_index(section.range.start);
    let size = positions.char_index(section.range.end) - start;
    let indent = "  ".repeat(entry.depth);
    let title = match entry.page {
        // A page has no title, so its first words stand for it.
        Some(_) => one_line(first_chars(&text[section.range.clone()], LONGEST_TITLE).into(), LONGEST_TITLE),
        None if section.kind == SectionKind::Entry => section.title.clone(),
        None => shortened(&section.title, LONGEST_TITLE),
    };
    let name = match (entry.page, anchor_of(section)) {
        (Some(number), _) => format!("section=page={number}, "),
        // The title of a sitemap's entry is its anchor.
        (None, Some(anchor)) if section.kind == SectionKind::Entry && title.starts_with(anchor) => String::new(),
        (None, Some(anchor)) => format!("section={anchor}, "),
        (None, None) => String::new(),
    };
    format!("{indent}- {title} ({size} chars, {name}start_index={start})\n")
}
