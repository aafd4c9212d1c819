//! What kind of thing a JSON value is, to a person who reads it.

use crate::json::Raw;
use crate::tools::agentkind::place::is_address_key;

const MAX_LABEL_WORDS: usize = 3;
const MAX_LABEL_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `true`, or a word for it.
    Yes,
    /// `false`, a word for it, or 0.
    No,
    /// Null, or a string, list or object with nothing in it.
    Empty,
    Number,
    Date,
    Link,
    /// A few words, such as a status or a tag.
    Label,
    /// One word that is too long for a label, such as a hash.
    Long,
    Prose,
    List,
    Object,
}

impl Shape {
    pub fn of(value: Raw) -> Self {
        if let Some(text) = value.as_str() {
            return Self::of_text(text.trim());
        }
        match (value.as_bool(), value.as_f64()) {
            (Some(true), _) => Self::Yes,
            (Some(false), _) | (_, Some(0.0)) => Self::No,
            (_, Some(_)) => Self::Number,
            _ if value.items().next().is_some() => Self::List,
            _ if value.members().next().is_some() => Self::Object,
            _ => Self::Empty,
        }
    }

    fn of_text(text: &str) -> Self {
        let is_among = |words: [&str; 4]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let words = text.split_whitespace().take(MAX_LABEL_WORDS + 1).count();
        match words {
            0 => Self::Empty,
            _ if is_among(["true", "yes", "y", "on"]) => Self::Yes,
            _ if is_among(["false", "no", "n", "off"]) => Self::No,
            _ if starts_as_date(text) => Self::Date,
            1 if text.contains("://") || text.starts_with(['/', '.']) || text.ends_with(".json") => Self::Link,
            1..=MAX_LABEL_WORDS if text.len() <= MAX_LABEL_BYTES => Self::Label,
            1 => Self::Long,
            _ => Self::Prose,
        }
    }

    fn may_be_address(self) -> bool {
        matches!(self, Self::Label | Self::Long)
    }

    /// Whether it says that there is no such thing.
    pub fn is_nothing(self) -> bool {
        matches!(self, Self::No | Self::Empty)
    }
}

/// `2026-01`
fn starts_as_date(text: &str) -> bool {
    let Some((year, rest)) = text.split_once('-') else { return false };
    year.len() == 4 && year.parse::<u16>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a value is a record: an object that names the address that it is about.
pub fn is_record(value: Raw) -> bool {
    value.members().any(|(key, address)| is_address_key(&key) && Shape::of(address).may_be_address())
}
