//! How well each passage answers a query: BM25, with a share for its titles and its neighbours.

use std::borrow::Cow;

use super::passages::Passages;
use super::query::{Query, TermId};
use super::terms::{TermKind, scan};
use crate::document::document::{Document, Format};
use crate::document::json::unescaped;

/// BM25's `k1`: how slowly the repeats of a term stop counting.
const SATURATION: f32 = 0.9;
/// BM25's `b`: how much a long passage is marked down.
const LENGTH_PENALTY: f32 = 0.5;
/// A term in the title of a passage's section against one in its text.
const TITLE_WEIGHT: f32 = 0.5;
/// What a title counts for in the sections below it, at each level.
const INHERITED_SHARE: f32 = 0.7;
/// A question often names a subject that only the passage before or after its answer names.
const NEIGHBOUR_SHARE: f32 = 0.35;

pub struct Scores {
    /// For each passage. Zero if neither it nor its titles have a word of the query.
    pub passages: Vec<f32>,
    /// For each word of the query, whether any passage has it.
    pub has_word: Vec<bool>,
    /// Whether any passage has any word of the query with no other ending.
    pub has_whole_word: bool,
}

/// The terms of the query that one text has.
struct Tally {
    counts: Vec<u16>,
    present: Vec<TermId>,
}

impl Tally {
    /// Counts `text` in place of the last one, and returns its length.
    fn count(&mut self, query: &Query, text: &str) -> usize {
        self.present.drain(..).for_each(|id| self.counts[usize::from(id)] = 0);
        scan(text, |term, _| {
            if let Some(id) = query.id(term) {
                let count = &mut self.counts[usize::from(id)];
                self.present.extend((*count == 0).then_some(id));
                *count = count.saturating_add(1);
            }
        })
    }

    /// Whether the text has any word of `query`. Marks those that it has.
    fn mark_words(&self, query: &Query, has_word: &mut [bool]) -> bool {
        let mut has_any = false;
        for (word, is_found) in query.words.iter().zip(has_word).filter(|_| !self.present.is_empty()) {
            if !(has_any && *is_found) && word.is_in(&self.counts) {
                has_any = true;
                *is_found = true;
            }
        }
        has_any
    }
}

/// A passage that has a word of the query.
struct Candidate {
    passage: usize,
    length: usize,
    /// Where its terms end in the list of all candidates' terms.
    terms_end: usize,
}

pub fn score(document: &Document, passages: &Passages, query: &Query) -> Scores {
    let mut tally = Tally { counts: vec![0; query.kinds.len()], present: Vec::new() };
    let mut has_word = vec![false; query.words.len()];
    let mut passages_with_term = vec![0_u32; query.kinds.len()];
    let mut candidates = Vec::new();
    let mut terms: Vec<(TermId, u16)> = Vec::new();
    let mut total_length = 0;
    for (index, passage) in passages.list.iter().enumerate() {
        let length = tally.count(query, &searched_text(document.format, &document.text[passage.range.clone()], query));
        total_length += length;
        tally.present.iter().for_each(|&id| passages_with_term[usize::from(id)] += 1);
        if tally.mark_words(query, &mut has_word) {
            terms.extend(tally.present.iter().map(|&id| (id, tally.counts[usize::from(id)])));
            candidates.push(Candidate { passage: index, length, terms_end: terms.len() });
        }
    }

    let count = passages.list.len() as f32;
    let rarity = |&with_term: &u32| (1.0 + (count - with_term as f32 + 0.5) / (with_term as f32 + 0.5)).ln();
    let weights: Vec<f32> = passages_with_term.iter().map(rarity).collect();
    let mean_length = total_length as f32 / count;
    let mut own = vec![0.0; passages.list.len()];
    let mut terms_start = 0;
    for candidate in candidates {
        let damping = SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * candidate.length as f32 / mean_length);
        for &(id, repeats) in &terms[terms_start..candidate.terms_end] {
            let repeats = f32::from(repeats);
            own[candidate.passage] += weights[usize::from(id)] * repeats * (SATURATION + 1.0) / (repeats + damping);
        }
        terms_start = candidate.terms_end;
    }

    let mut titles: Vec<f32> = Vec::with_capacity(passages.scopes.len());
    for scope in &passages.scopes {
        tally.count(query, &scope.title());
        let mut score = scope.parent.map_or(0.0, |parent| INHERITED_SHARE * titles[parent]);
        if tally.mark_words(query, &mut has_word) {
            score += TITLE_WEIGHT * tally.present.iter().map(|&id| weights[usize::from(id)]).sum::<f32>();
        }
        titles.push(score);
    }
    let is_whole_word = |(&with_term, kind): (&u32, &TermKind)| with_term > 0 && *kind == TermKind::Word;
    let has_whole_word = passages_with_term.iter().zip(&query.kinds).any(is_whole_word);
    Scores { passages: in_context(passages, &own, &titles), has_word, has_whole_word }
}

fn in_context(passages: &Passages, own: &[f32], titles: &[f32]) -> Vec<f32> {
    let score = |index: usize| {
        let scope = passages.list[index].scope;
        let is_beside = |other: &usize| passages.list.get(*other).is_some_and(|other| other.scope == scope);
        let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter(is_beside);
        let neighbour = neighbours.map(|other| own[other]).fold(0.0, f32::max);
        let score = own[index] + scope.map_or(0.0, |scope| titles[scope]);
        if score > 0.0 { score + NEIGHBOUR_SHARE * neighbour } else { 0.0 }
    };
    (0..own.len()).map(score).collect()
}

/// A passage as a reader sees it: without escapes, and without link targets unless the query may be one.
pub fn searched_text<'a>(format: Format, text: &'a str, query: &Query) -> Cow<'a, str> {
    match format {
        Format::Json => unescaped(text),
        Format::Markdown if query.text.contains('/') => text.replace('\\', "").into(),
        Format::Markdown if text.contains("](") || text.contains('\\') => {
            let mut pieces = text.split("](");
            let mut shown = String::with_capacity(text.len());
            shown.extend(pieces.next().unwrap_or_default().split('\\'));
            for piece in pieces {
                let after_target = piece.split_once(')').filter(|(target, _)| !target.contains([' ', '\n']));
                shown.push(']');
                shown.extend(after_target.map_or(piece, |(_, after)| after).split('\\'));
            }
            shown.into()
        }
        _ => text.into(),
    }
}
