//! The names that are most like one that was not found.

use super::fold::Folder;
use super::offsets::first_chars;
use crate::util::order::Order;

/// How many names a miss lists.
pub const NEAREST_NAMES: usize = 8;
/// Only this many characters of a name are compared.
const COMPARED_CHARS: usize = 100;

/// Keeps the best of the names that it is shown. Of equally good ones it keeps the first.
pub struct Nearest<T> {
    wanted: Vec<[char; 2]>,
    best: Vec<(f32, T)>,
}

impl<T> Nearest<T> {
    pub fn to(name: &str) -> Self {
        Self { wanted: letter_pairs(name), best: Vec::new() }
    }

    /// Considers `item`, which goes by any of `names`.
    pub fn offer<'a>(&mut self, names: impl IntoIterator<Item = &'a str>, item: T) {
        let likeness = names.into_iter().map(|name| self.likeness(name)).fold(0.0, f32::max);
        let place = self.best.partition_point(|(other, _)| *other >= likeness);
        self.best.insert(place, (likeness, item));
        self.best.truncate(NEAREST_NAMES);
    }

    pub fn finish(self) -> impl Iterator<Item = T> {
        self.best.into_iter().map(|(_, item)| item)
    }

    /// The Sørensen–Dice coefficient.
    fn likeness(&self, name: &str) -> f32 {
        let pairs = letter_pairs(name);
        let shared = pairs.iter().filter(|pair| self.wanted.binary_search(pair).is_ok()).count();
        2.0 * shared as f32 / (pairs.len() + self.wanted.len()) as f32
    }
}

/// Sorted, and each once. Each letter is a pair too, with NUL, so that two swapped letters cost little.
fn letter_pairs(name: &str) -> Vec<[char; 2]> {
    let words = Folder::new().words(first_chars(name, COMPARED_CHARS));
    let firsts = " ".chars().chain(words.chars());
    let seconds = words.chars().chain([' ']);
    let mut pairs: Vec<[char; 2]> = firsts.zip(seconds).map(Into::into).collect();
    pairs.extend(words.chars().map(|letter| [letter, '\0']));
    pairs.order();
    pairs.dedup();
    pairs
}
