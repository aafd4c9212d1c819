//! Decides whether a hyphen that ended a line belongs to its word, by how the rest of the document spells.

use std::collections::HashMap;

use super::layout::{Body, LINE_END_HYPHEN, Text};
use super::pages::Page;

/// Later broken words are joined without a look at the others.
const MOST_SPELLINGS: usize = 32 * 1024;
/// In bytes. Shorter words are also common as syllables.
const SHORTEST_WORD: usize = 4;
const LONGEST_WORD: usize = 64;

/// A word that a line's end broke.
struct Broken<'a> {
    /// Where the hyphen is.
    at: usize,
    before: &'a str,
    after: &'a str,
    /// It has another hyphen, as `state-of-the-art` has, and typesetters break such words only there.
    is_compound: bool,
}

impl Broken<'_> {
    /// Whether the case changes at the hyphen, as in `non-English` and `UTF-encoded`.
    fn joins_a_name(&self) -> bool {
        self.before.ends_with(char::is_uppercase) != self.after.starts_with(char::is_uppercase)
    }

    /// With the hyphen, without it, and its two parts.
    fn spellings(&self) -> [String; 4] {
        let Self { before, after, .. } = *self;
        [format!("{before}-{after}"), format!("{before}{after}"), before.into(), after.into()]
    }
}

/// Makes each [`LINE_END_HYPHEN`] that belongs to its word a hyphen. The others are invisible, and are not written.
pub fn restore(pages: &mut [Page]) {
    let mut is_seen: HashMap<String, bool> = HashMap::new();
    for_each_text(pages, |text| {
        for word in broken_words(&text.string) {
            if is_seen.len() < MOST_SPELLINGS {
                is_seen.extend(word.spellings().map(|spelling| (spelling, false)));
            }
        }
    });
    if is_seen.is_empty() {
        return;
    }
    for_each_text(pages, |text| {
        let words = text.string.split(|c: char| !(c.is_alphabetic() || c == '-' || c == LINE_END_HYPHEN));
        for word in words.filter(|word| word.len() >= SHORTEST_WORD) {
            if let Some(is_seen) = is_seen.get_mut(word) {
                *is_seen = true;
            }
        }
    });
    for_each_text(pages, |text| {
        let keeps_hyphen = |word: &Broken| {
            let [hyphenated, joined, before, after] =
                word.spellings().map(|spelling| is_seen.get(&spelling) == Some(&true));
            !joined && (hyphenated || (before && after) || word.is_compound || word.joins_a_name())
        };
        let places: Vec<usize> = broken_words(&text.string).filter(keeps_hyphen).map(|word| word.at).collect();
        for at in places {
            text.string.replace_range(at..=at, "-");
        }
    });
}

fn broken_words(text: &str) -> impl Iterator<Item = Broken<'_>> {
    text.match_indices(LINE_END_HYPHEN).filter_map(|(at, _)| {
        let start = text[..at].trim_end_matches(char::is_alphabetic).len();
        let rest = text[at + 1..].trim_start_matches(char::is_alphabetic);
        let end = text.len() - rest.len();
        let is_compound = text[..start].ends_with('-') || rest.starts_with('-');
        (end - start <= LONGEST_WORD).then(|| Broken {
            at,
            before: &text[start..at],
            after: &text[at + 1..end],
            is_compound,
        })
    })
}

fn for_each_text(pages: &mut [Page], mut visit: impl FnMut(&mut Text)) {
    for block in pages.iter_mut().flat_map(|page| &mut page.blocks) {
        match &mut block.body {
            Body::Paragraph(paragraph) => visit(&mut paragraph.text),
            Body::Heading { text, .. } => visit(text),
            Body::Table(table) => table.rows.iter_mut().flatten().for_each(|(_, text)| visit(text)),
            Body::Listing(_) => {}
        }
    }
}
