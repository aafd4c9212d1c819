//! Parts that several reports share.

use crate::json::{Object, clip};
use crate::net::Headers;

const SHOWN_HEADERS: [&str; 9] = [
    "content-type",
    "agent-loop-state",
    "agent-resolution",
    "agent-ticket",
    "link",
    "x-asp-discovery",
    "location",
    "cache-control",
    "x-robots-tag",
];

pub fn headers(headers: &Headers) -> Object {
    SHOWN_HEADERS.iter().filter_map(|&name| Some((name.to_owned(), clip::text(headers.get(name)?).into()))).collect()
}

/// A clause from an error as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string();
    let mut chars = clause.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
