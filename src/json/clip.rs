//! Bounded copies of a host's text and JSON, for reports.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::raw::Raw;

/// The most characters of a host's text in one field, outside the content of a fetch.
pub const MAX_TEXT: usize = 2_000;
/// The same for a JSON value, as text.
pub const MAX_JSON: usize = 20_000;
/// What each name and value costs besides its text: two quotes and a comma.
const PUNCTUATION: usize = 3;

/// At most [`MAX_TEXT`] characters, the last of them `…` if there were more.
pub fn text(text: &str) -> Cow<'_, str> {
    let mut starts = text.char_indices().skip(MAX_TEXT - 1);
    match (starts.next(), starts.next()) {
        (Some((last, _)), Some(_)) => format!("{}…", &text[..last]).into(),
        _ => text.into(),
    }
}

/// The value itself, unless it is so long that only the start of its text is kept, as a string.
pub fn flat(raw: Raw) -> Value {
    if let Some(string) = raw.as_str() {
        return text(&string).into();
    }
    let mut start = String::new();
    let mut chars = 0;
    for token in raw.compact_tokens() {
        start.push_str(&token);
        chars += token.chars().count();
        if chars > MAX_TEXT {
            return text(&start).into();
        }
    }
    raw.to_value()
}

/// A value that keeps its shape within the limits.
pub struct Tree {
    pub value: Value,
    pub is_clipped: bool,
}

/// The value with each long string clipped, and with only the items that fit in about [`MAX_JSON`] characters.
pub fn tree(raw: Raw) -> Tree {
    let mut copier = Copier { room: MAX_JSON, is_clipped: false };
    let value = copier.copy(raw).unwrap_or_default();
    Tree { value, is_clipped: copier.is_clipped }
}

struct Copier {
    room: usize,
    is_clipped: bool,
}

impl Copier {
    /// `None` once there is no room.
    fn spend(&mut self, text: &str) -> Option<()> {
        self.room = self.room.saturating_sub(text.chars().count() + PUNCTUATION);
        self.is_clipped |= self.room == 0;
        (self.room > 0).then_some(())
    }

    fn copy(&mut self, raw: Raw) -> Option<Value> {
        if let Some(string) = raw.as_str() {
            let shown = text(&string);
            self.is_clipped |= shown != string;
            self.spend(&shown)?;
            return Some(shown.into());
        }
        if raw.as_f64().is_some() {
            let number = raw.to_value();
            self.spend(&number.to_string())?;
            return Some(number);
        }
        self.spend("")?;
        Some(if raw.is_array() {
            raw.items().map_while(|item| self.copy(item)).collect()
        } else if raw.is_object() {
            let members = raw.members().map_while(|(name, value)| {
                self.spend(&name)?;
                Some((name.into_owned(), self.copy(value)?))
            });
            members.collect::<Map<_, _>>().into()
        } else {
            raw.to_value()
        })
    }
}
