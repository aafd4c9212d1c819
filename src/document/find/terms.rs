//! The terms by which a text is searched.
//!
//! Runs of a few characters match inflected words and compounds with no stemmer, and need no spaces between words. They
//! reach across a space, so that words in the query's order count for more. Whole words are terms too.

use crate::document::fold::{Class, Folder};

const LETTER_BITS: u32 = 16;
/// FNV-1a.
const WORD_SEED: u64 = 0xcbf2_9ce4_8422_2325;
const WORD_PRIME: u64 = 0x0100_0000_01b3;

/// A run of up to four folded letters, or the hash of a word.
pub type Term = u64;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TermKind {
    Run,
    Word,
}

/// Calls `visit` with each term of `text`, and returns the count of its letters.
#[inline]
pub fn scan(text: &str, mut visit: impl FnMut(Term, TermKind)) -> usize {
    let folder = Folder::new();
    let mut scanner = Scanner { recent: u64::from(b' '), word: WORD_SEED, class: Class::Separator, letters: 0 };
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
    /// The class of the word that is being read, or `Separator` between words.
    class: Class,
    letters: usize,
}

impl Scanner {
    #[inline]
    fn push(&mut self, letter: char, visit: &mut impl FnMut(Term, TermKind)) {
        self.letters += 1;
        self.word = (self.word ^ u64::from(letter)).wrapping_mul(WORD_PRIME);
        self.shift(letter);
        match self.class {
            Class::Syllable => {
                visit(self.run(1), TermKind::Run);
                if self.run(2) >> LETTER_BITS != u64::from(b' ') {
                    visit(self.run(2), TermKind::Run);
                }
            }
            Class::Alphabet => visit(self.run(4), TermKind::Run),
            Class::Unspaced if self.run(3) >> (2 * LETTER_BITS) == u64::from(b' ') => {}
            _ => visit(self.run(3), TermKind::Run),
        }
    }

    #[inline]
    fn end_word(&mut self, visit: &mut impl FnMut(Term, TermKind)) {
        if self.class == Class::Separator {
            return;
        }
        self.shift(' ');
        match self.class {
            Class::Alphabet => visit(self.run(4), TermKind::Run),
            Class::Consonantal => visit(self.run(3), TermKind::Run),
            _ => {}
        }
        visit(self.word, TermKind::Word);
        self.word = WORD_SEED;
        self.class = Class::Separator;
    }

    /// A letter beyond 16 bits may be taken for another, which costs a search nothing that matters.
    fn shift(&mut self, letter: char) {
        self.recent = self.recent << LETTER_BITS | u64::from(letter as u16);
    }

    fn run(&self, length: u32) -> Term {
        self.recent & u64::MAX >> (u64::BITS - length * LETTER_BITS)
    }
}
