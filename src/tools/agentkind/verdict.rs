//! The comparison, and its report.

use std::fmt::Display;
use std::time::SystemTime;

use super::contracts::Contracts;
use super::difference;
use super::entry::Entry;
use super::select::{Hints, NoChoice, select};
use crate::tools::table::{Report, Table, Type};
use crate::url::Url;
use crate::util::date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    True,
    False,
    Unknown,
}

impl Verdict {
    const NAMES: [&str; 3] = ["true", "false", "unknown"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

pub struct Finding {
    pub verdict: Verdict,
    /// The official entry that the address was compared with.
    entry: Option<Entry>,
    detail: String,
    /// The list that was read, or the URL that failed.
    source: Option<Url>,
    checked_at: SystemTime,
}

impl Finding {
    pub(super) fn unknown(cause: impl Display, source: Option<Url>) -> Self {
        let detail = format!("Not verified: {cause}.");
        Self { verdict: Verdict::Unknown, entry: None, detail, source, checked_at: SystemTime::now() }
    }

    pub(super) fn among(contracts: &Contracts, address: &str, hints: Hints, source: Url) -> Self {
        let source = Some(source);
        let entry = match select(&contracts.entries, hints) {
            Ok(entry) => entry,
            Err(cause) => return Self::unknown(cause, source),
        };
        if let Some(doubt) = contracts.doubt_elsewhere(&entry.address, entry) {
            return Self::unknown(NoChoice::Contradicted(entry, doubt), source);
        }
        let verdict = if address == entry.address { Verdict::True } else { Verdict::False };
        let detail = match verdict {
            Verdict::True => format!("This is exactly the official address for {entry}."),
            _ => explain_mismatch(address, entry, contracts),
        };
        Self { verdict, entry: Some(entry.clone()), detail, source, checked_at: SystemTime::now() }
    }
}

impl Report for Finding {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("verdict", Type::OneOf(&Verdict::NAMES), |finding| finding.verdict.name());
        table.always("canonical", Type::StringOrNull, |finding| finding.entry.as_ref().map(|entry| &entry.address));
        table.always("detail", Type::String, |finding| &finding.detail);
        table.always("chain", Type::StringOrNull, |finding| finding.entry.as_ref()?.chain.as_ref());
        table.always("network", Type::StringOrNull, |finding| finding.entry.as_ref()?.network.as_ref());
        table.always("source", Type::StringOrNull, |finding| finding.source.as_ref().map(Url::as_str));
        table.always("checked_at", Type::String, |finding| date::timestamp(finding.checked_at));
    }
}

fn explain_mismatch(address: &str, official: &Entry, contracts: &Contracts) -> String {
    let mut sentences = vec![format!("This is NOT the official address for {official}.")];
    sentences.extend(difference::describe(address, &official.address).map(str::to_owned));
    sentences.extend(what_is_listed(address, official, contracts));
    sentences.join(" ")
}

/// What the registry itself says of an address that is not the official one.
fn what_is_listed(address: &str, official: &Entry, contracts: &Contracts) -> Option<String> {
    if address.trim().is_empty() {
        return None;
    }
    let Some(entry) = contracts.entries.iter().find(|entry| entry.address == address) else {
        let doubt = contracts.doubt_elsewhere(address, official)?;
        return Some(format!("The registry lists it, but it counts as not official: {doubt}."));
    };
    Some(match entry.doubt.clone().or_else(|| contracts.doubt_elsewhere(address, entry)) {
        None => format!("The registry lists it for {entry}."),
        Some(doubt) => format!("The registry lists it for {entry}, but it counts as not official: {doubt}."),
    })
}
