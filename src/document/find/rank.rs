//! The order of passages: definitions, and then the best scores.

use super::passages::{Passages, ScopeName};
use super::query::Query;
use super::score::searched_text;
use crate::document::document::Document;
use crate::document::fold::Folder;
use crate::document::identifier::{self, Definition};
use crate::document::section::Section;

/// A passage with less than this share of the best score is noise.
const LEAST_SHARE: f32 = 0.25;
/// How many definitions of one identifier come before all else.
const MOST_DEFINITIONS: usize = 3;
/// The factor for a passage that has an identifier letter for letter.
const MENTION_FACTOR: f32 = 1.5;
/// The factor for a passage that is laid out as its definition.
const LAYOUT_FACTOR: f32 = 4.0;
/// The factor for the rest of the definition of an identifier that a question names.
const DEFINITION_FACTOR: f32 = 2.0;

pub struct Ranking<'a> {
    /// Indexes of passages, the best first.
    pub order: Vec<usize>,
    /// How many at the start of `order` belong to definitions.
    pub defining: usize,
    /// The section that defines what was asked for.
    pub definition: Option<&'a Section>,
}

pub fn rank<'a>(document: &'a Document, passages: &Passages, query: &Query, mut scores: Vec<f32>) -> Ranking<'a> {
    // Taken before the factors, which reorder the matches and must not push any out.
    let least = LEAST_SHARE * scores.iter().copied().fold(0.0, f32::max);
    weigh_mentions(document, passages, query, &mut scores);

    let is_question = query.text.contains(char::is_whitespace);
    let titled = if is_question { with_same_title(document, query.text) } else { Vec::new() };
    let is_name = !is_question || !titled.is_empty();
    let defining = query.identifiers.iter().flat_map(|identifier| definitions(document, passages, identifier));
    let mut order = Vec::new();
    let mut definition = None;
    let mut first_body = Vec::new();
    for section in titled.into_iter().chain(defining) {
        let body = own_passages(passages, section);
        let Some(&head) = body.first() else { continue };
        order.push(head);
        body.iter().for_each(|&index| scores[index] *= DEFINITION_FACTOR);
        if definition.is_none() && is_name {
            definition = Some(section);
            first_body = body;
        }
    }
    order.extend(first_body);
    let defining = order.len();

    let mut matches: Vec<usize> = (0..scores.len()).filter(|&index| scores[index] > least).collect();
    matches.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
    order.extend(matches);
    Ranking { order, defining, definition }
}

fn weigh_mentions(document: &Document, passages: &Passages, query: &Query, scores: &mut [f32]) {
    // A query of symbols alone, such as `?.` or `&&`, has no terms and is found letter for letter.
    let is_symbols = query.words.is_empty();
    let identifiers = if is_symbols { &[query.text][..] } else { &query.identifiers };
    for (passage, score) in passages.list.iter().zip(scores) {
        if identifiers.is_empty() || (*score == 0.0 && !is_symbols) {
            continue;
        }
        let text = searched_text(document.format, &document.text[passage.range.clone()], query);
        if is_symbols && text.contains(query.text) {
            *score = 1.0;
        }
        for identifier in identifiers {
            let factor = |offset| match identifier::is_defined_at(&text, offset, identifier) {
                true => LAYOUT_FACTOR,
                false => MENTION_FACTOR,
            };
            *score *= identifier::mentions(&text, identifier).map(factor).fold(1.0, f32::max);
        }
    }
}

fn with_same_title<'a>(document: &'a Document, text: &str) -> Vec<&'a Section> {
    let folder = Folder::new();
    let words = folder.words(text);
    let has_title = |section: &&Section| !words.is_empty() && folder.words(&section.title) == words;
    document.sections.iter().filter(has_title).take(MOST_DEFINITIONS).collect()
}

/// The searched sections that define `identifier` most surely.
fn definitions<'a>(document: &'a Document, passages: &Passages, identifier: &str) -> Vec<&'a Section> {
    let (Some(first), Some(last)) = (passages.list.first(), passages.list.last()) else { return Vec::new() };
    let searched = first.range.start..last.range.end;
    let mut surest = Definition::Member;
    let mut found = Vec::new();
    for section in &document.sections {
        if section.range.start >= searched.end || section.range.end <= searched.start {
            continue;
        }
        match identifier::definition(section, identifier) {
            Some(definition) if definition > surest => {
                surest = definition;
                found = vec![section];
            }
            Some(definition) if definition == surest && found.len() < MOST_DEFINITIONS => found.push(section),
            _ => {}
        }
    }
    found
}

/// The passages of `section` up to its first subsection.
fn own_passages(passages: &Passages, section: &Section) -> Vec<usize> {
    let first = passages.list.partition_point(|passage| passage.range.end <= section.range.start);
    let is_own = |&index: &usize| {
        let passage = &passages.list[index];
        let in_subsection = passage.scope.is_some_and(|scope| match passages.scopes[scope].name {
            ScopeName::Section(inner) => inner.range.start > section.range.start,
            ScopeName::Member(_) => false,
        });
        passage.range.start < section.range.end && (index == first || !in_subsection)
    };
    (first..passages.list.len()).take_while(is_own).collect()
}
