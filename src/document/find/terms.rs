//! The terms by which a text is searched.
//!
//! Runs of a few characters match inflected words and compounds with no stemmer, and need no spaces between words. They
//! reach across a space, so that words in the query's order count for more. Whole words are terms too.

use crate::document::fold::{Class, Folder};

const LETTER_BITS: u32 = 16;
/// What a run has before the start of the text.
const NO_LETTER: u64 = 0;
/// FNV-1a.
const WORD_SEED: u64 = 0xcbf2_9ce4_8422_2325;
const WORD_PRIME: u64 = 0x0100_0000_01b3;

/// A run of up to four folded letters, or the hash of a word.
pub type Term = u64;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TermKind {
    Run,
    Word,
    /// Adds to a match: a word with its accents, two words in a row, a longer run, or a stem.
    Detail,
}

/// Calls `visit` with each term of `text`, and returns the count of its letters.
#[inline]
pub fn scan(text: &str, mut visit: impl FnMut(Term, TermKind)) -> usize {
    let folder = Folder::new();
    let mut scanner = Scanner {
        recent: u64::from(b' '),
        word: WORD_SEED,
        accents: 0,
        previous_word: None,
        class: Class::Separator,
        letters: 0,
    };
    for c in text.chars() {
        let folded = folder.fold(c);
        match folded.class {
            Class::Optional => {}
            Class::Separator => scanner.end_word(&mut visit),
            class => {
                if class != scanner.class {
                    scanner.end_word(&mut visit);
                    scanner.class = class;
                }
                if folded.letter.is_ascii() && !c.is_ascii() {
                    scanner.accents = hashed(scanner.accents, c.to_lowercase().next().unwrap_or(c));
                }
                if folded.letter == 'ß' {
                    scanner.push('s', &mut visit);
                    scanner.push('s', &mut visit);
                } else {
                    scanner.push(folded.letter, &mut visit);
                }
            }
        }
    }
    scanner.end_word(&mut visit);
    scanner.letters
}

struct Scanner {
    /// The last four letters, the newest in the lowest bits.
    recent: u64,
    word: u64,
    /// The hash of the word's accented letters, which in Vietnamese or Turkish tell words apart.
    accents: u64,
    previous_word: Option<u64>,
    /// The class of the word that is being read, or `Separator` between words.
    class: Class,
    letters: usize,
}

impl Scanner {
    #[inline]
    fn push(&mut self, letter: char, visit: &mut impl FnMut(Term, TermKind)) {
        self.letters += 1;
        self.word = hashed(self.word, letter);
        self.shift(letter);
        self.visit_runs(visit);
    }

    #[inline]
    fn end_word(&mut self, visit: &mut impl FnMut(Term, TermKind)) {
        if self.class == Class::Separator {
            return;
        }
        self.shift(' ');
        if matches!(self.class, Class::Alphabet | Class::Consonantal) {
            self.visit_runs(visit);
        }
        visit(self.word, TermKind::Word);
        if self.accents != 0 {
            visit(self.word ^ std::mem::take(&mut self.accents), TermKind::Detail);
        }
        if let Some(previous) = self.previous_word.replace(self.word) {
            visit(previous.wrapping_mul(WORD_PRIME) ^ self.word, TermKind::Detail);
        }
        self.word = WORD_SEED;
        self.class = Class::Separator;
    }

    /// The runs that end with the last letter.
    #[inline]
    fn visit_runs(&self, visit: &mut impl FnMut(Term, TermKind)) {
        let mut visit_run = |length: u32, kind| {
            let run = self.recent & u64::MAX >> (u64::BITS - length * LETTER_BITS);
            let first = run >> ((length - 1) * LETTER_BITS);
            // Where words are not spaced, a space says nothing about the start of one.
            let is_spaced = matches!(self.class, Class::Alphabet | Class::Consonantal);
            if first != NO_LETTER && (is_spaced || first != u64::from(b' ')) {
                visit(run, kind);
            }
        };
        match self.class {
            Class::Alphabet => visit_run(4, TermKind::Run),
            Class::Syllable => {
                visit_run(1, TermKind::Run);
                visit_run(2, TermKind::Run);
            }
            _ => {
                visit_run(3, TermKind::Run);
                visit_run(4, TermKind::Detail);
            }
        }
    }

    /// A letter beyond 16 bits may be taken for another, which costs a search nothing that matters.
    fn shift(&mut self, letter: char) {
        self.recent = self.recent << LETTER_BITS | u64::from(letter as u16);
    }
}

fn hashed(hash: u64, letter: char) -> u64 {
    (hash ^ u64::from(letter)).wrapping_mul(WORD_PRIME)
}
