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
            _ if is_date(text) => Self::Date,
            1 if is_link(text) => Self::Link,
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

/// A URL, a path, `host.example/path` or a mail address.
fn is_link(word: &str) -> bool {
    let starts_with_host = word.split_once('/').is_some_and(|(host, _)| host.contains('.'));
    let is_mail = word.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    word.contains("://") || word.starts_with(['/', '.']) || word.ends_with(".json") || starts_with_host || is_mail
}

/// `2026-01`, or a longer date with no remark after it.
fn is_date(text: &str) -> bool {
    let Some((year, rest)) = text.split_once('-') else { return false };
    let is_of_date = |word: &str| ["", "T", "Z", "UTC", "GMT"].iter().any(|own| word.eq_ignore_ascii_case(own));
    let has_remark = !rest.split(|c: char| !c.is_alphabetic()).all(is_of_date);
    year.len() == 4 && year.parse::<u16>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit()) && !has_remark
}

/// Whether a value is a record: an object that names the address that it is about.
pub fn is_record(value: Raw) -> bool {
    value.members().any(|(key, address)| is_address_key(&key) && Shape::of(address).may_be_address())
}
