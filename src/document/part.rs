//! From a name to the part of a document that it means.

use std::ops::Range;

use super::blocks::lines;
use super::document::{Document, Format};
use super::excerpt::Fact;
use super::fold::{Class, Folder};
use super::identifier;
use super::json::pointer;
use super::nearest::{NEAREST_NAMES, Nearest};
use super::offsets::shortened;
use super::section::{Section, SectionKind};
use crate::url::percent;

/// A longer anchor is not shown as a section's name.
const LONGEST_ANCHOR: usize = 300;
/// A title that is shown as a name or in a path is cut to this many characters.
const LONGEST_TITLE: usize = 60;
/// Only this many titles of a path are followed.
const LONGEST_PATH: usize = 8;
/// What stands between the titles of a path.
pub const PATH_SEPARATOR: &str = " > ";

/// A stretch of a document.
#[derive(Debug)]
pub struct Part {
    /// Bytes of the text.
    pub range: Range<usize>,
    /// Set if the part is one value of a JSON document.
    pub pointer: Option<String>,
    /// Set if the name fits other parts too.
    pub ambiguity: Option<Fact>,
}

impl Part {
    pub fn whole(document: &Document) -> Self {
        let pointer = (document.format == Format::Json).then(String::new);
        Self { pointer, ..Self::at(0..document.text.len()) }
    }

    fn at(range: Range<usize>) -> Self {
        Self { range, pointer: None, ambiguity: None }
    }

    /// The part that `name` means, as it is written or else as a URL fragment. The error holds the nearest names.
    pub fn named(document: &Document, name: &str) -> Result<Self, Vec<String>> {
        let fragment = name.trim().trim_start_matches('#').trim_start();
        // What follows `:~:` tells a browser which words to highlight.
        let fragment = fragment.split(":~:").next().unwrap_or_default();
        if fragment.is_empty() {
            return Ok(Self::whole(document));
        }
        let decoded = percent::decode(fragment);
        if document.format == Format::Json {
            let written = if name.starts_with('/') { name } else { fragment };
            return json_value(&document.text, written)
                .or_else(|nearest| if decoded == written { Err(nearest) } else { json_value(&document.text, &decoded) })
                .or_else(|nearest| line_range(&document.text, fragment).map(Self::at).ok_or(nearest));
        }
        with_anchor(document, |anchor| anchor == fragment || anchor == decoded)
            .or_else(|| line_range(&document.text, &decoded).map(Self::at))
            .or_else(|| page_range(&document.sections, &decoded).map(Self::at))
            .or_else(|| with_title(document, &decoded))
            // To a browser, `#top` is the top of any page.
            .or_else(|| decoded.eq_ignore_ascii_case("top").then(|| Self::whole(document)))
            .ok_or_else(|| nearest_names(document, &decoded))
    }

    fn first_of(sections: &[&Section]) -> Option<Self> {
        let mut sections = sections.to_vec();
        sections.dedup_by(|later, earlier| earlier.shares_description(later));
        let (first, others) = sections.split_first()?;
        let others = others.iter().take(NEAREST_NAMES).map(|section| name_of(section)).collect();
        let ambiguity = (sections.len() > 1).then_some(Fact::SeveralSections { count: sections.len(), others });
        Some(Self { ambiguity, ..Self::at(first.range.clone()) })
    }
}

/// An anchor that selects `section`, if it has one that can be shown.
pub fn anchor_of(section: &Section) -> Option<&str> {
    let is_plain = |anchor: &&String| {
        (1..=LONGEST_ANCHOR).contains(&anchor.len()) && !anchor.contains(|c: char| c.is_control() || c.is_whitespace())
    };
    section.anchors.iter().find(is_plain).map(String::as_str)
}

/// A name that selects `section`.
pub fn name_of(section: &Section) -> String {
    anchor_of(section).map_or_else(|| short_title(section), String::from)
}

pub fn short_title(section: &Section) -> String {
    shortened(&section.title, LONGEST_TITLE)
}

fn json_value(text: &str, name: &str) -> Result<Part, Vec<String>> {
    let found = pointer::resolve(text, name)?;
    let ambiguity = (found.copies > 1).then(|| Fact::SeveralSections { count: found.copies, others: Vec::new() });
    Ok(Part { range: found.range, pointer: Some(found.pointer), ambiguity })
}

fn with_anchor(document: &Document, is_wanted: impl Fn(&str) -> bool) -> Option<Part> {
    // GitHub prefixes the ids of a rendered file, and its scripts take the prefix off.
    let fits = |anchor: &String| is_wanted(anchor) || anchor.strip_prefix("user-content-").is_some_and(&is_wanted);
    let section = document.sections.iter().find(|section| section.anchors.iter().any(fits))?;
    Some(Part::at(section.range.clone()))
}

/// `L10`, `L10-L20` or `L10-20`. Columns, as in `L10C5`, are ignored.
fn line_range(text: &str, name: &str) -> Option<Range<usize>> {
    let number = |bound: &str| bound.trim_start_matches(['L', 'l']).split('C').next()?.parse().ok();
    let (first, last) = bounds(name.strip_prefix(['L', 'l'])?, number)?;
    let mut wanted = lines(text).take(last).skip(first - 1).map(|(offset, line)| offset..offset + line.len());
    let line = wanted.next()?;
    Some(line.start..wanted.last().map_or(line.end, |last| last.end))
}

/// `page=3` or `page=3-5`, among any other parameters of a PDF's fragment.
fn page_range(sections: &[Section], name: &str) -> Option<Range<usize>> {
    let name = name.to_ascii_lowercase();
    let numbers = name.split('&').find_map(|parameter| parameter.strip_prefix("page="))?;
    let (first, last) = bounds(numbers, |bound| bound.parse().ok())?;
    let mut wanted = pages(sections).take(last).skip(first - 1);
    let page = wanted.next()?;
    Some(page.range.start..wanted.last().unwrap_or(page).range.end)
}

pub fn pages(sections: &[Section]) -> impl Iterator<Item = &Section> {
    sections.iter().filter(|section| section.kind == SectionKind::Page)
}

/// The lesser and the greater number of `3-5`, or twice the one of `3`. They count from 1.
fn bounds(text: &str, number: impl Fn(&str) -> Option<usize>) -> Option<(usize, usize)> {
    let (one, other) = text.split_once('-').unwrap_or((text, text));
    let one = number(one.trim())?;
    let other = number(other.trim())?;
    (one.min(other) > 0).then_some((one.min(other), one.max(other)))
}

/// The section with this title, or at the end of this path of titles.
fn with_title(document: &Document, name: &str) -> Option<Part> {
    let all: Vec<&Section> = document.sections.iter().collect();
    let mut found = best_titled(&all, name);
    if found.is_empty() && name.contains(PATH_SEPARATOR) {
        let mut within = 0..document.text.len();
        for title in name.split(PATH_SEPARATOR).take(LONGEST_PATH) {
            let inner: Vec<_> = all.iter().copied().filter(|section| within.contains(&section.range.start)).collect();
            found = best_titled(&inner, title);
            let outer = &found.first()?.range;
            within = outer.start + 1..outer.end;
        }
    }
    Part::first_of(&found)
}

/// The sections that `name` fits in the strictest way that it fits any.
fn best_titled<'a>(sections: &[&'a Section], name: &str) -> Vec<&'a Section> {
    let folder = Folder::new();
    let words = folder.words(name);
    let small = name.to_lowercase();
    let identifier = identifier::trimmed(name);
    let defines = |section: &Section, least| identifier::definition(section, identifier) >= Some(least);
    let has_same_words = |text: &str| !words.is_empty() && folder.words(text) == words;
    let tests: [&dyn Fn(&Section) -> bool; 8] = [
        &|section| section.title == name,
        &|section| section.title.to_lowercase() == small,
        &|section| defines(section, identifier::Definition::Declared) && section.kind == SectionKind::Definition,
        &|section| has_same_words(&section.title) || section.anchors.iter().any(|anchor| has_same_words(anchor)),
        &|section| has_same_words(section.title.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')),
        &|section| section.title.rsplit_once(" (").is_some_and(|(before, _)| has_same_words(before)),
        &|section| defines(section, identifier::Definition::Member),
        &|section| {
            section.kind != SectionKind::Definition && has_phrase(&folder.words(&section.title), &words)
                || name.strip_suffix('…').is_some_and(|start| section.title.starts_with(start))
        },
    ];
    let passing = |test: &dyn Fn(&Section) -> bool| sections.iter().copied().filter(|section| test(section)).collect();
    tests.into_iter().map(passing).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
}

/// Whether the folded `title` has the folded `phrase` as whole words, in a script that marks them.
fn has_phrase(title: &str, phrase: &str) -> bool {
    let is_in_word = |c| matches!(Folder::new().fold(c).class, Class::Alphabet | Class::Consonantal);
    let is_whole =
        |at: usize| !title[..at].ends_with(is_in_word) && !title[at + phrase.len()..].starts_with(is_in_word);
    !phrase.is_empty() && title.match_indices(phrase).any(|(at, _)| is_whole(at))
}

fn nearest_names(document: &Document, name: &str) -> Vec<String> {
    let page_count = pages(&document.sections).count();
    let all_pages = (page_count > 0).then(|| format!("page=1-{page_count}"));
    let line_count = document.text.lines().count();
    let all_lines = (line_count > 0).then(|| format!("L1-L{line_count}"));
    if name.starts_with("page=") && page_count > 0 {
        return all_pages.into_iter().collect();
    }
    if name.strip_prefix('L').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        return all_lines.into_iter().collect();
    }
    let mut nearest = Nearest::to(name);
    for section in document.sections.iter().filter(|section| section.kind != SectionKind::Page) {
        nearest.offer(section.anchors.iter().chain([&section.title]).map(String::as_str), section);
    }
    let mut names: Vec<_> = nearest.finish().map(name_of).filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        names.extend(all_pages.or(all_lines));
    }
    names
}
