//! A member's name or a short value, as words. `isDeprecated`, `is_deprecated` and `IS-DEPRECATED` are the same.

use super::vocabulary::{ENDED, FRAUD, SUCCESSORS, TROUBLES, Words};

/// A longer name has a last word that nothing knows, so that it costs little and still casts doubt.
const MAX_CHARS: usize = 128;

pub struct Name {
    words: Vec<String>,
    /// Whether it starts as a question does: `is_old`, `has_ended`.
    pub is_question: bool,
}

impl Name {
    pub fn of(text: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for c in text.chars().take(MAX_CHARS) {
            if previous.is_lowercase() && c.is_uppercase() {
                spaced.push(' ');
            }
            // Digits only number things: `erc20`, `v2`.
            spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
            previous = c;
        }
        let mut words: Vec<_> = spaced.split_whitespace().map(str::to_owned).collect();
        if text.chars().nth(MAX_CHARS).is_some() {
            words.push("…".to_owned());
        }
        let is_question = words.first().is_some_and(|first| first == "is" || first == "has");
        Self { words, is_question }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    pub fn has(&self, list: Words) -> bool {
        self.words().any(|word| list.has(word))
    }

    /// Whether it has words, and each is in one of the lists.
    pub fn has_only(&self, lists: &[Words]) -> bool {
        !self.words.is_empty() && self.words().all(|word| lists.iter().any(|list| list.has(word)))
    }

    pub fn last(&self) -> &str {
        self.words().last().unwrap_or_default()
    }

    pub fn has_several_words(&self) -> bool {
        self.words.len() > 1
    }

    /// Its letters, without an `is` in front.
    pub fn letters(&self) -> String {
        let letters = self.words.concat();
        letters.strip_prefix("is").unwrap_or(&letters).to_owned()
    }

    fn has_stem(&self, stems: Words) -> bool {
        self.words().any(|word| stems.has_stem_of(word)) || stems.has_stem_of(&self.letters())
    }

    pub fn speaks_of_an_end(&self) -> bool {
        self.has_stem(ENDED)
    }

    pub fn speaks_of_fraud(&self) -> bool {
        self.has_stem(FRAUD)
    }

    pub fn warns(&self) -> bool {
        let letters = self.letters();
        self.speaks_of_an_end() || self.speaks_of_fraud() || TROUBLES.has(&letters) || letters.starts_with("donotuse")
    }

    /// `successor`, `new_address`, `replaced_by`, `migrated_to`
    pub fn names_a_successor(&self) -> bool {
        let is_of_contract = matches!(self.last(), "address" | "contract" | "mint" | "token");
        let is_new = self.words().next() == Some("new") && is_of_contract;
        let points_on = self.warns() && self.words().any(|word| word == "to" || word == "by");
        is_new || points_on || self.has(SUCCESSORS)
    }
}
