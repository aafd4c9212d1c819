//! Text that must never be shown.

use std::fmt;

/// It has no `Display`, and its `Debug` shows nothing. Only `net` can read it.
#[derive(Clone)]
pub struct Secret(Box<str>);

impl Secret {
    pub fn new(text: impl Into<Box<str>>) -> Self {
        Self(text.into())
    }

    pub(super) fn expose(&self) -> &str {
        &self.0
    }
}

/// Whether `text` is written like a word of a language, such as `production`, which pages are full of.
pub(super) fn is_word(text: &str) -> bool {
    const MAX_LETTERS: usize = 14;
    let after_capital = text.strip_prefix(char::is_uppercase).unwrap_or(text);
    after_capital.chars().all(char::is_lowercase) && text.chars().count() <= MAX_LETTERS
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("***")
    }
}
