//! The sections and JSON members that define what a query names.

use std::ops::Range;

use super::passages::{Passages, ScopeName};
use super::query::Query;
use crate::document::document::Document;
use crate::document::fold::Folder;
use crate::document::identifier::{self, Definition};
use crate::document::part::name_of;
use crate::document::section::Section;

/// How many definitions of one identifier come before all else.
pub const MOST_DEFINITIONS: usize = 3;

pub struct Defined {
    /// Selects it as a section.
    pub name: String,
    /// Indexes of its passages.
    pub passages: Range<usize>,
    /// Whether the query is its name, and not a question that has the name in it.
    pub is_whole_query: bool,
}

/// The surest first.
pub fn definitions(document: &Document, passages: &Passages, query: &Query) -> Vec<Defined> {
    let (Some(first), Some(last)) = (passages.list.first(), passages.list.last()) else { return Vec::new() };
    let is_searched =
        |section: &&Section| section.range.start < last.range.end && section.range.end > first.range.start;
    let sections: Vec<&Section> = document.sections.iter().filter(is_searched).collect();
    let of_section = |section: &Section, is_whole_query| Defined {
        name: name_of(section),
        passages: own_passages(passages, section),
        is_whole_query,
    };

    let mut found = Vec::new();
    if !query.is_one_word() {
        found.extend(with_same_title(&sections, query.text).map(|section| of_section(section, true)));
    }
    for identifier in &query.identifiers {
        found.extend(surest(&sections, identifier).into_iter().map(|section| of_section(section, query.is_one_word())));
        found.extend(with_key(passages, identifier, query.is_one_word()));
    }
    found.retain(|defined| !defined.passages.is_empty());
    found
}

fn with_same_title<'a>(sections: &[&'a Section], text: &str) -> impl Iterator<Item = &'a Section> {
    let folder = Folder::new();
    let words = folder.words(text);
    let has_title = move |section: &&Section| !words.is_empty() && folder.words(&section.title) == words;
    sections.iter().copied().filter(has_title).take(MOST_DEFINITIONS)
}

/// The sections that define `identifier` most surely.
fn surest<'a>(sections: &[&'a Section], identifier: &str) -> Vec<&'a Section> {
    let mut surest = Definition::Member;
    let mut found = Vec::new();
    for &section in sections {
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

/// The members of JSON with this key, the shallowest first.
fn with_key(passages: &Passages, key: &str, is_whole_query: bool) -> Vec<Defined> {
    let mut members = Vec::new();
    for (index, scope) in passages.scopes.iter().enumerate() {
        match &scope.name {
            ScopeName::Member(member) if scope.title() == key => members.push((index, member)),
            _ => {}
        }
    }
    members.sort_by_cached_key(|(scope, _)| passages.path(Some(*scope)).len());
    let defined = members.into_iter().take(MOST_DEFINITIONS).map(|(scope, member)| Defined {
        name: passages.pointer(Some(scope)).unwrap_or_default(),
        passages: overlapping(passages, member.start..member.value.end),
        is_whole_query,
    });
    defined.collect()
}

fn overlapping(passages: &Passages, bytes: Range<usize>) -> Range<usize> {
    let first = passages.list.partition_point(|passage| passage.range.end <= bytes.start);
    let end = passages.list.partition_point(|passage| passage.range.start < bytes.end);
    first..end.max(first)
}

/// The passages of `section` up to its first subsection.
fn own_passages(passages: &Passages, section: &Section) -> Range<usize> {
    let all = overlapping(passages, section.range.clone());
    let is_in_subsection = |&index: &usize| {
        let name = passages.list[index].scope.map(|scope| &passages.scopes[scope].name);
        matches!(name, Some(ScopeName::Section(inner)) if inner.range.start > section.range.start)
    };
    all.start..all.clone().skip(1).find(is_in_subsection).unwrap_or(all.end)
}
