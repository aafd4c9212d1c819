//! What is searched for.

use super::terms::{Term, TermKind, scan};
use crate::document::fold::{Class, Folder};
use crate::document::identifier;

/// The characters of a query that count.
pub const LONGEST_QUERY: usize = 500;
/// A character gives six terms at most, so this table is never half full.
const SLOT_BITS: u32 = 13;
const MOST_IDENTIFIERS: usize = 4;
/// In a script without spaces, this many letters in a row count as a word.
const UNSPACED_WORD: usize = 4;
const SYLLABLE_WORD: usize = 2;
/// The fewest letters that are taken for a word's stem. Shorter words begin too many others by chance.
const ALPHABET_STEM: usize = 4;
const CONSONANTAL_STEM: usize = 3;
/// The most letters of the endings that Turkish or Finnish add to a stem.
const LONGEST_ENDING: usize = 8;
/// A word in ASCII may be English, where a longer ending is another word: `spaceship` is no form of `space`.
const LONGEST_ASCII_ENDING: usize = 3;
/// The most letters of the articles and prepositions that Arabic and Hebrew join to a word.
const LONGEST_PREFIX: usize = 3;
/// Another ending of two letters changes this many runs, the last of which has the space after the word.
const ENDING_RUNS: usize = 3;

/// The index of a term in [`Query::kinds`].
pub type TermId = u16;
const EMPTY: TermId = TermId::MAX;

pub struct Query<'a> {
    pub text: &'a str,
    pub kinds: Vec<TermKind>,
    pub words: Vec<Word<'a>>,
    /// The query if it is one word, or else its words that look like code.
    pub identifiers: Vec<&'a str>,
    terms: Vec<Term>,
    /// An open-addressed table of the terms. Every character of a document is looked up in it.
    slots: Vec<TermId>,
}

/// A word of the query. A passage that has none of them is no match, whatever letters it shares.
pub struct Word<'a> {
    pub text: &'a str,
    /// Whether it is a word as its writer sees it, and not a few letters of a script without spaces.
    pub is_whole: bool,
    class: Class,
    /// The word itself, and each word that may be its stem.
    forms: Vec<TermId>,
    runs: Vec<TermId>,
}

impl Word<'_> {
    /// Whether a text with these `counts` of terms has the word, perhaps with another ending or in a compound.
    pub fn is_in(&self, counts: &[u16]) -> bool {
        let has = |id: &TermId| counts[usize::from(*id)] > 0;
        let present = self.runs.iter().filter(|id| has(id)).count();
        let is_nearly_there = match self.runs.first() {
            None => false,
            Some(_) if !self.is_whole => present == self.runs.len(),
            Some(first) if has(first) => 2 * present >= self.runs.len(),
            Some(_) => 3 * present >= 2 * self.runs.len(),
        };
        is_nearly_there || self.forms.iter().any(has) || (present >= 2 && self.has_other_ending(has))
    }

    /// Whether a text that `has` these runs shares all but the last letters of a short word.
    fn has_other_ending(&self, has: impl Fn(&TermId) -> bool) -> bool {
        let shared = self.runs.len().saturating_sub(ENDING_RUNS).max(2);
        match self.class {
            _ if is_code(self.text) => false,
            Class::Alphabet => self.runs[..shared].iter().all(has),
            // Either spelling may have a prefix.
            Class::Consonantal => self.runs.windows(shared).any(|stretch| stretch.iter().all(&has)),
            _ => false,
        }
    }
}

impl<'a> Query<'a> {
    /// `text` has at most [`LONGEST_QUERY`] characters.
    pub fn new(text: &'a str) -> Self {
        let mut query = Self {
            text,
            kinds: Vec::new(),
            words: Vec::new(),
            identifiers: identifiers(text),
            terms: Vec::new(),
            slots: vec![EMPTY; 1 << SLOT_BITS],
        };
        scan(text, |term, kind| query.insert(term, kind));
        for (run, class) in runs_of_one_class(text) {
            match class {
                Class::Syllable => query.add_pieces(run, class, SYLLABLE_WORD),
                Class::Unspaced => query.add_pieces(run, class, UNSPACED_WORD),
                _ => query.add_word(run, class),
            }
        }
        query
    }

    pub fn is_one_word(&self) -> bool {
        !self.text.contains(char::is_whitespace)
    }

    #[inline]
    pub fn id(&self, term: Term) -> Option<TermId> {
        Some(self.slots[self.slot(term)]).filter(|&id| id != EMPTY)
    }

    /// The slot that holds `term`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, term: Term) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut slot = (term.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != EMPTY && self.terms[usize::from(self.slots[slot])] != term {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        slot
    }

    fn insert(&mut self, term: Term, kind: TermKind) {
        let slot = self.slot(term);
        if self.slots[slot] == EMPTY {
            self.slots[slot] = self.terms.len() as TermId;
            self.terms.push(term);
            self.kinds.push(kind);
        }
    }

    fn add_word(&mut self, text: &'a str, class: Class) {
        let is_whole = matches!(class, Class::Alphabet | Class::Consonantal);
        let mut word = Word { text, is_whole, class, forms: Vec::new(), runs: Vec::new() };
        scan(text, |term, kind| match kind {
            TermKind::Word => word.forms.extend(self.id(term)),
            TermKind::Run => word.runs.extend(self.id(term)),
            TermKind::Detail => {}
        });
        for stem in stems(text, class) {
            scan(stem, |term, kind| {
                if kind == TermKind::Word {
                    self.insert(term, TermKind::Detail);
                    word.forms.extend(self.id(term));
                }
            });
        }
        self.words.push(word);
    }

    /// Adds each stretch of `length` characters as a word.
    fn add_pieces(&mut self, run: &'a str, class: Class, length: usize) {
        let bounds: Vec<usize> = run.char_indices().map(|(offset, _)| offset).chain([run.len()]).collect();
        for piece in bounds.windows(bounds.len().min(length + 1)) {
            self.add_word(&run[piece[0]..piece[piece.len() - 1]], class);
        }
    }
}

/// Whether `word` is a number or a code, which has no endings.
fn is_code(word: &str) -> bool {
    word.contains(char::is_numeric)
}

/// What is left of `word` without an ending or a prefix of any length. Only a text can tell which of them are words.
fn stems(word: &str, class: Class) -> Vec<&str> {
    let (shortest, longest_prefix) = match class {
        _ if is_code(word) => return Vec::new(),
        Class::Alphabet => (ALPHABET_STEM, 0),
        Class::Consonantal => (CONSONANTAL_STEM, LONGEST_PREFIX),
        _ => return Vec::new(),
    };
    let folder = Folder::new();
    let letters = word.char_indices().filter(|&(_, c)| folder.fold(c).class != Class::Optional);
    let starts: Vec<usize> = letters.map(|(offset, _)| offset).collect();
    let spare = starts.len().saturating_sub(shortest);
    let longest_ending = if word.is_ascii() { LONGEST_ASCII_ENDING } else { LONGEST_ENDING };
    let without_ending = starts.iter().rev().take(spare.min(longest_ending)).map(|&end| &word[..end]);
    let without_prefix = starts.iter().skip(1).take(spare.min(longest_prefix)).map(|&start| &word[start..]);
    without_ending.chain(without_prefix).collect()
}

fn identifiers(text: &str) -> Vec<&str> {
    let is_one_word = !text.contains(char::is_whitespace);
    // An operator such as `?.` is all punctuation, and must keep it.
    let bare =
        |word| Some(identifier::trimmed(word)).filter(|bare| bare.contains(char::is_alphanumeric)).unwrap_or(word);
    let words = text.split_whitespace().map(bare);
    words.filter(|word| is_one_word || identifier::looks_like_code(word)).take(MOST_IDENTIFIERS).collect()
}

/// The stretches of letters between separators and changes of script.
fn runs_of_one_class(text: &str) -> Vec<(&str, Class)> {
    let folder = Folder::new();
    let mut runs = Vec::new();
    let mut start = 0;
    let mut current = Class::Separator;
    for (offset, c) in text.char_indices().chain([(text.len(), ' ')]) {
        let class = folder.fold(c).class;
        if class != current && class != Class::Optional {
            runs.extend((current != Class::Separator).then(|| (&text[start..offset], current)));
            start = offset;
            current = class;
        }
    }
    runs
}
