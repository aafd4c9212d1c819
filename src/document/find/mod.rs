//! Finds the passages that answer a query, in any script and with no model, word list or index.
//!
//! ```text
//! document → passages → score (by the query's terms) → rank (definitions first) → listing (what fits)
//! ```
//!
//! A search reads the text once and keeps only what matches the query.

mod definitions;
mod listing;
mod passages;
mod query;
mod rank;
mod score;
mod terms;

use super::document::Document;
use super::excerpt::{Excerpt, ExcerptKind, Fact};
use super::offsets::{first_chars, shortened};
use super::part::Part;
use listing::Listing;
use passages::Passages;
use query::{LONGEST_QUERY, Query};
use rank::Ranking;

/// The characters of a passage, unless the result is too short for two of them.
const PASSAGE_CHARS: usize = 800;
const SHORTEST_PASSAGE_CHARS: usize = 100;
/// The listing is full once this many passages did not fit.
const MOST_REFUSALS: usize = 8;
/// However long a result may be, it has no more passages.
const MOST_PASSAGES: usize = 500;
const MOST_MISSING_WORDS: usize = 5;
const LONGEST_SHOWN_WORD: usize = 40;

/// The best passages of `part` from the offset `start` on, in `max_chars`. `None` if nothing matches.
pub fn find(document: &Document, part: &Part, start: usize, text: &str, max_chars: usize) -> Option<Excerpt<'static>> {
    let query = Query::new(first_chars(text, LONGEST_QUERY));
    let longest = (max_chars / 2).clamp(SHORTEST_PASSAGE_CHARS, PASSAGE_CHARS);
    let mut passages = match &part.pointer {
        Some(pointer) => Passages::of_json(&document.text, part.range.clone(), pointer, longest),
        None => Passages::of_text(document, start..part.range.end, longest),
    };
    passages.list.retain(|passage| passage.range.end > start);
    let scores = score::score(document, &passages, &query);
    let ranking = rank::rank(document, &passages, &query, scores.passages);
    let best = &mut passages.list[*ranking.order.first()?].range;
    best.start = ranking.first_start.unwrap_or(best.start);
    let mut listing = Listing::new(document, &passages, max_chars, ranking.defining > 0);
    let mut facts = fill(&mut listing, &ranking, passages.list.len());

    let missing = query.words.iter().zip(scores.has_word).filter(|(word, is_found)| word.is_whole && !is_found);
    let words: Vec<_> =
        missing.map(|(word, _)| shortened(word.text, LONGEST_SHOWN_WORD)).take(MOST_MISSING_WORDS).collect();
    let has_only_whole_words = !query.words.is_empty() && query.words.iter().all(|word| word.is_whole);
    if has_only_whole_words && !scores.has_whole_word && ranking.defining == 0 {
        facts.push(Fact::OnlySimilarWords);
    } else if !words.is_empty() {
        facts.push(Fact::WordsNotFound { words });
    }
    facts.extend((query.text.len() < text.len()).then_some(Fact::QueryCut { chars: LONGEST_QUERY }));
    Some(Excerpt {
        facts,
        listed_indexes: listing.start_indexes(),
        ..Excerpt::new(ExcerptKind::Passages, listing.finish())
    })
}

/// Adds passages in their order while they fit, and says what did not.
fn fill(listing: &mut Listing, ranking: &Ranking, passage_count: usize) -> Vec<Fact> {
    let mut is_tried = vec![false; passage_count];
    let mut listed = 0;
    let mut left_out = 0;
    let mut is_definition_cut = false;
    for (place, &index) in ranking.order.iter().enumerate() {
        if std::mem::replace(&mut is_tried[index], true) {
            continue;
        }
        // After a part of a definition was refused, a later part would hide the gap.
        let is_full = is_definition_cut || left_out >= MOST_REFUSALS || listed == MOST_PASSAGES;
        if !is_full && listing.add(index) {
            listed += 1;
        } else {
            left_out += 1;
            is_definition_cut |= place < ranking.defining && ranking.definition.is_some();
        }
    }
    match &ranking.definition {
        Some(name) if is_definition_cut => vec![Fact::DefinitionCut { name: name.clone() }],
        _ if left_out > 0 => vec![Fact::PassagesLeftOut { count: left_out }],
        _ => Vec::new(),
    }
}
