//! The order of passages: definitions, and then the best scores.

use std::ops::Range;

use super::definitions::{Defined, MOST_DEFINITIONS, definitions};
use super::passages::Passages;
use super::query::Query;
use super::score::searched_text;
use crate::document::blocks::blocks;
use crate::document::document::Document;
use crate::document::identifier;
use crate::util::order::Order;

/// A passage with less than this share of the best score is noise.
const LEAST_SHARE: f32 = 0.2;
/// The factor for a passage that has an identifier letter for letter.
const MENTION_FACTOR: f32 = 1.5;
/// The factor for a passage that is laid out as its definition.
const LAYOUT_FACTOR: f32 = 4.0;
/// The factor for the rest of the definition of an identifier that a question names.
const DEFINITION_FACTOR: f32 = 2.0;
/// Only this many mentions of a passage are examined, because each reads its whole line.
const MOST_MENTIONS: usize = 16;

pub struct Ranking {
    /// Indexes of passages, the best first. One may occur twice.
    pub order: Vec<usize>,
    /// How many at the start of `order` belong to definitions.
    pub defining: usize,
    /// The name of the part that defines what was asked for.
    pub definition: Option<String>,
    /// Where the first passage should start, if its definition follows other text.
    pub first_start: Option<usize>,
}

pub fn rank(document: &Document, passages: &Passages, query: &Query, mut scores: Vec<f32>) -> Ranking {
    keep_spelled_alike(document, passages, query, &mut scores);
    // Taken before the factors, which reorder the matches and must not push any out.
    let least = LEAST_SHARE * scores.iter().copied().fold(0.0, f32::max);
    let mut laid_out = weigh_mentions(document, passages, query, &mut scores);

    let mut order = Vec::new();
    let mut asked_for = None;
    for defined in definitions(document, passages, query) {
        order.extend(defined.passages.clone().next());
        scores[defined.passages.clone()].iter_mut().for_each(|score| *score *= DEFINITION_FACTOR);
        if defined.is_whole_query {
            asked_for.get_or_insert(defined);
        }
    }
    let best_first = |one: &usize, other: &usize| scores[*other].total_cmp(&scores[*one]);
    let mut definition = None;
    let mut first_start = None;
    if let Some(Defined { name, passages, .. }) = asked_for {
        order.extend(passages);
        definition = Some(name);
    } else if query.is_one_word() {
        laid_out.order_by(best_first);
        first_start = laid_out.first().and_then(|&first| defining_block(document, &passages.list[first].range, query));
        order.extend(laid_out.iter().take(MOST_DEFINITIONS));
        // Nothing marks where such a definition ends, and its description may be in the next passage.
        order.extend(laid_out.first().map(|first| first + 1).filter(|&next| passages.continues(next)));
    }
    let defining = order.len();

    let mut matches: Vec<usize> = (0..scores.len()).filter(|&index| scores[index] > least).collect();
    matches.order_by(best_first);
    order.extend(matches);
    Ranking { order, defining, definition, first_start }
}

/// The start of the block of `passage` that defines the query's identifier.
fn defining_block(document: &Document, passage: &Range<usize>, query: &Query) -> Option<usize> {
    let name = query.identifiers.first()?;
    let text = &document.text[passage.clone()];
    let defines = |block: &Range<usize>| {
        let block = searched_text(document.format, &text[block.clone()], query);
        identifier::mentions(&block, name).any(|offset| identifier::is_defined_at(&block, offset, name))
    };
    blocks(text).find(defines).map(|block| passage.start + block.start)
}

/// Matches letter for letter, in any case, where terms cannot: for code, which is not inflected, for symbols such as
/// `?.`, and for a few letters inside a word. If no passage has the query so, the scores stay.
fn keep_spelled_alike(document: &Document, passages: &Passages, query: &Query, scores: &mut [f32]) {
    let has_match = scores.iter().any(|&score| score > 0.0);
    let wanted = match query.identifiers[..] {
        _ if !has_match => query.text.to_lowercase(),
        [name] if query.is_one_word() && identifier::looks_like_code(name) => name.to_lowercase(),
        _ => return,
    };
    let is_alike = |(index, &score): (usize, &f32)| {
        let passage = &passages.list[index];
        let text = || searched_text(document.format, &document.text[passage.range.clone()], query);
        let title = || passage.scope.map(|scope| passages.scopes[scope].title()).unwrap_or_default();
        (score > 0.0 || !has_match) && [text(), title()].iter().any(|text| text.to_lowercase().contains(&wanted))
    };
    let alike: Vec<bool> = scores.iter().enumerate().map(is_alike).collect();
    if alike.contains(&true) {
        for (score, is_alike) in scores.iter_mut().zip(alike) {
            *score = if is_alike { score.max(1.0) } else { 0.0 };
        }
    }
}

/// Raises the passages that have an identifier, and returns those that are laid out as its definition.
fn weigh_mentions(document: &Document, passages: &Passages, query: &Query, scores: &mut [f32]) -> Vec<usize> {
    let mut laid_out = Vec::new();
    for identifier in &query.identifiers {
        for (index, score) in scores.iter_mut().enumerate().filter(|(_, score)| **score > 0.0) {
            let text = searched_text(document.format, &document.text[passages.list[index].range.clone()], query);
            let mut mentions = identifier::mentions(&text, identifier).take(MOST_MENTIONS).peekable();
            if mentions.peek().is_none() {
                continue;
            }
            if mentions.any(|offset| identifier::is_defined_at(&text, offset, identifier)) {
                *score *= LAYOUT_FACTOR;
                laid_out.push(index);
            } else {
                *score *= MENTION_FACTOR;
            }
        }
    }
    laid_out
}
