//! Parts that several reports share.

use crate::json::clip;
use crate::net::Headers;
use crate::tools::table::{Report, Table, ToJson, Type};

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

/// The headers of an answer that a report shows.
pub struct ShownHeaders<'a>(pub &'a Headers);

impl Report for ShownHeaders<'_> {
    fn fields(table: &mut Table<'_, '_, Self>) {
        for name in SHOWN_HEADERS {
            table.sometimes(name, Type::String, |headers| headers.0.get(name).map(clip::text));
        }
    }
}

impl ToJson for ShownHeaders<'_> {
    fn write_to(&self, out: &mut Vec<u8>) {
        self.write_json(out);
    }
}

/// A clause from an error as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string();
    let mut chars = clause.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
