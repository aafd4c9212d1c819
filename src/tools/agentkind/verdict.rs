//! The comparison, and its report.

use std::time::SystemTime;

use serde_json::{Value, json};

use super::contracts::Entry;
use super::difference;
use super::select::{Hints, select};
use crate::url::Url;
use crate::util::date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    True,
    False,
    Unknown,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::True => "true",
            Self::False => "false",
            Self::Unknown => "unknown",
        }
    }
}

pub struct Finding {
    pub verdict: Verdict,
    /// The official entry that the address was compared with.
    entry: Option<Entry>,
    detail: String,
}

impl Finding {
    pub(super) fn unknown(cause: &str) -> Self {
        Self { verdict: Verdict::Unknown, entry: None, detail: format!("Not verified: {cause}.") }
    }

    pub(super) fn among(entries: &[Entry], address: &str, hints: Hints) -> Self {
        let entry = match select(entries, hints) {
            Ok(entry) => entry,
            Err(cause) => return Self::unknown(&cause),
        };
        let (verdict, detail) = if address == entry.address {
            (Verdict::True, format!("This is exactly the official address for {entry}."))
        } else {
            (Verdict::False, explain_mismatch(address, entry, entries))
        };
        Self { verdict, entry: Some(entry.clone()), detail }
    }

    pub(super) fn report(&self, source: Option<&Url>, checked_at: SystemTime) -> Value {
        let entry = self.entry.as_ref();
        json!({
            "verdict": self.verdict.name(),
            "canonical": entry.map(|entry| &entry.address),
            "detail": self.detail,
            "chain": entry.and_then(|entry| entry.chain.as_ref()),
            "network": entry.and_then(|entry| entry.network.as_ref()),
            "source": source.map(Url::as_str),
            "checked_at": date::timestamp(checked_at),
        })
    }
}

fn explain_mismatch(address: &str, official: &Entry, entries: &[Entry]) -> String {
    let mut sentences = vec![format!("This is NOT the official address for {official}.")];
    sentences.extend(difference::describe(address, &official.address).map(str::to_owned));
    sentences.extend(entries.iter().find(|entry| entry.address == address).map(|entry| match &entry.doubt {
        None => format!("The registry lists it for {entry}."),
        Some(doubt) => format!("The registry lists it for {entry}, but it counts as not official: {doubt}."),
    }));
    sentences.join(" ")
}

pub fn schema() -> Value {
    let nullable = json!({"type": ["string", "null"]});
    json!({
        "type": "object",
        "properties": {
            "verdict": {"type": "string", "enum": ([Verdict::True, Verdict::False, Verdict::Unknown].map(Verdict::name))},
            "canonical": nullable,
            "detail": {"type": "string"},
            "chain": nullable,
            "network": nullable,
            "source": nullable,
            "checked_at": {"type": "string"},
        },
        "required": ["verdict", "canonical", "detail", "chain", "network", "source", "checked_at"],
    })
}
