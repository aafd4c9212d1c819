//! Parts that several reports share.

use serde_json::Value;

pub use crate::fetch::clip::{MAX_JSON, MAX_TEXT, clip, clip_value};
use crate::json::{self, Object};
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
    SHOWN_HEADERS.iter().filter_map(|&name| Some((name.to_owned(), clip(headers.get(name)?).into()))).collect()
}

/// A host's JSON with each long string clipped, and with only the items that fit in about [`MAX_JSON`] characters.
pub fn clip_within(value: &Value) -> Value {
    let mut room = MAX_JSON;
    prune(value, &mut room).unwrap_or_default()
}

/// `None` once there is no room.
fn prune(value: &Value, room: &mut usize) -> Option<Value> {
    let spend = |room: &mut usize, text: &str| {
        *room = room.saturating_sub(text.chars().count() + r#""","#.len());
        (*room > 0).then_some(())
    };
    let shown = value.as_str().map(clip);
    spend(
        room,
        &value.as_number().map_or_else(|| shown.clone().unwrap_or_default(), |number| number.to_string().into()),
    )?;
    Some(match value {
        Value::String(_) => shown.into(),
        Value::Array(items) => items.iter().map_while(|item| prune(item, room)).collect(),
        Value::Object(members) => members
            .iter()
            .map_while(|(name, value)| Some((name, spend(room, name).and_then(|()| prune(value, room))?)))
            .collect(),
        plain => plain.clone(),
    })
}

/// Adds a host's `fields` to a report, each within the limits; the `finding` says if any was shortened.
pub fn append_clipped(report: &mut Value, fields: &Value) {
    let clipped: Value =
        fields.as_object().into_iter().flatten().map(|(name, value)| (name, clip_within(value))).collect();
    if let (true, Value::String(finding)) = (clipped != *fields, &mut report["finding"]) {
        finding.push_str(" Long values are shortened.");
    }
    json::append(report, clipped);
}

/// The member `list` if it is one, else a list of the member `single`.
pub fn list_or_single(source: &Value, list: &str, single: &str) -> Value {
    match (&source[list], &source[single]) {
        (list @ Value::Array(_), _) => list.clone(),
        (_, Value::Null) => Value::Null,
        (_, single) => Value::Array(vec![single.clone()]),
    }
}

/// A clause from an error as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string();
    let mut chars = clause.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
