//! What the words in a class or an id suggest.

use super::set::Hints;
use super::vocabulary::{of_first_word, of_word};

/// Only the start of a longer class list is read.
pub const LONGEST_NAMES: usize = 160;
const LONGEST_WORD: usize = 24;
/// Words that are often run together with another, as in `articlebody` or `footerlinks`.
#[rustfmt::skip]
const STEMS: [&[u8]; 22] = [
    b"article", b"author", b"banner", b"body", b"bottom", b"breadcrumb", b"caption", b"comment", b"content", b"footer",
    b"header", b"link", b"list", b"menu", b"news", b"post", b"related", b"right", b"share", b"sidebar", b"text", b"title",
];
/// For each letter, a bit for each stem that starts with it, and for each that ends with it.
const STEMS_BY_ENDS: [[u32; 32]; 2] = {
    let mut table = [[0; 32]; 2];
    let mut at = 0;
    while at < STEMS.len() {
        let stem = STEMS[at];
        table[0][stem[0] as usize % 32] |= 1 << at;
        table[1][stem[stem.len() - 1] as usize % 32] |= 1 << at;
        at += 1;
    }
    table
};
/// Parts of such a compound that suggest nothing.
#[rustfmt::skip]
const FILLERS: [&[u8]; 14] = [
    b"area", b"bar", b"block", b"box", b"col", b"column", b"container", b"div", b"inner", b"left", b"page", b"top", b"wrap",
    b"wrapper",
];
const SHORTEST_COMPOUND: usize = 7;

/// Words end at anything but a letter, and before the capitals of camel case.
pub fn of_words(names: &str) -> Hints {
    let mut hints = Hints::default();
    let mut rest = &names.as_bytes()[..names.len().min(LONGEST_NAMES)];
    while let Some(start) = rest.iter().position(u8::is_ascii_alphabetic) {
        rest = &rest[start..];
        let (length, hint) = of_first_word(rest);
        match hint {
            None if length >= SHORTEST_COMPOUND => hints = hints.with(of_compound(&rest[..length.min(LONGEST_WORD)])),
            hint => hints.add(hint),
        }
        rest = &rest[length..];
    }
    hints
}

fn of_compound(word: &[u8]) -> Hints {
    let mut hints = Hints::default();
    let ([word @ .., b's' | b'S'] | word) = word;
    let [first, .., last] = *word else { return hints };
    let mut stems = STEMS_BY_ENDS[0][usize::from(first % 32)] | STEMS_BY_ENDS[1][usize::from(last % 32)];
    while let Some(&stem) = STEMS.get(stems.trailing_zeros() as usize) {
        stems &= stems - 1;
        let Some(rest) = word.len().checked_sub(stem.len()) else { continue };
        let after = || word[..stem.len()].eq_ignore_ascii_case(stem).then(|| &word[stem.len()..]);
        let before = || word[rest..].eq_ignore_ascii_case(stem).then(|| &word[..rest]);
        if let Some(other) = after().or_else(before) {
            // `commentary` and `shareholder` are no compounds.
            if of_word(other).is_some() || FILLERS.iter().any(|filler| other.eq_ignore_ascii_case(filler)) {
                hints.add(of_word(stem));
                hints.add(of_word(other));
            }
        }
    }
    hints
}
