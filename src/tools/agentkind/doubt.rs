//! The members by which a registry says, or may be saying, that something is not official.

use std::fmt;

use serde_json::Value;

use crate::json::Object;

/// The statuses that mean official. As flags, they must be true, a date or a link.
const GOOD_WORDS: [&str; 7] = ["official", "active", "live", "canonical", "current", "verified", "deployed"];
/// Flags that must be false, null or an empty list if they are there.
const WARNINGS: [&str; 10] =
    ["unofficial", "inactive", "disabled", "paused", "deprecated", "retired", "revoked", "compromised", "scam", "fake"];
/// Likewise, though they hold a date or a successor.
const ENDINGS: [&str; 4] = ["deprecatedat", "revokedat", "replacedby", "supersededby"];
/// What an API's envelope says of a good answer.
const ENVELOPE_STATUSES: [&str; 4] = ["ok", "success", "operational", "healthy"];
const MAX_SHOWN: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    key: String,
    value: String,
}

/// `` `status` is "paused" ``
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{:.MAX_SHOWN$}` is {:.MAX_SHOWN$}", self.key, self.value)
    }
}

impl Doubt {
    /// A value that we do not know casts doubt too.
    pub fn on_entry(entry: &Object) -> Option<Self> {
        Self::first(entry, is_reassuring)
    }

    /// For the object around the list, where a warning that holds a list is about [other addresses](warning_lists).
    pub fn on_envelope(envelope: &Object) -> Option<Self> {
        Self::first(envelope, |name, value| match name {
            "status" | "state" if value.is_null() || value == 200 || is_among(value, &ENVELOPE_STATUSES) => true,
            _ => is_reassuring(name, value) || (WARNINGS.contains(&name) && value.is_array()),
        })
    }

    fn first(object: &Object, is_fine: impl Fn(&str, &Value) -> bool) -> Option<Self> {
        let (key, value) = object.iter().find(|(key, value)| !is_fine(&flag_name(key), value))?;
        Some(Self { key: key.clone(), value: value.to_string() })
    }
}

/// Each item of a list such as `"scam": [...]` beside the contracts, with the doubt that it stands under.
pub fn warning_lists(envelope: &Object) -> impl Iterator<Item = (Doubt, &Value)> {
    let lists = envelope.iter().filter(|(key, _)| WARNINGS.contains(&flag_name(key).as_str()));
    lists.flat_map(|(key, list)| {
        let doubt = Doubt { key: key.clone(), value: "the list that has it".to_owned() };
        list.as_array().into_iter().flatten().map(move |item| (doubt.clone(), item))
    })
}

fn is_reassuring(name: &str, value: &Value) -> bool {
    match name {
        "status" | "state" => is_among(value, &GOOD_WORDS),
        "enabled" => value == true,
        "official" | "active" => value == true || is_among(value, &["true"]),
        _ if GOOD_WORDS.contains(&name) => value == true || is_among(value, &["true", "yes"]) || is_date_or_link(value),
        _ if WARNINGS.contains(&name) || ENDINGS.contains(&name) => {
            value == false
                || is_among(value, &["false"])
                || value.is_null()
                || value.as_array().is_some_and(Vec::is_empty)
        }
        _ => true,
    }
}

/// As in `"deployed": "2026-01-01"`.
fn is_date_or_link(value: &Value) -> bool {
    let is_date =
        |text: &str| text.split_once('-').is_some_and(|(year, _)| year.len() == 4 && year.parse::<u16>().is_ok());
    value.as_str().is_some_and(|text| is_date(text) || text.starts_with("https://"))
}

fn is_among(value: &Value, words: &[&str]) -> bool {
    value.as_str().is_some_and(|text| words.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

/// A doubt counts in any spelling, so that `"Is-Official": false` is not overlooked.
fn flag_name(key: &str) -> String {
    let letters = key.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    letters.strip_prefix("is").unwrap_or(&letters).to_owned()
}
