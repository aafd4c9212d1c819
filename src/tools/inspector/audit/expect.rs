//! Small checks of an answer. `what` names the thing that is checked, for the reason of a failure.

use serde_json::Value;

use super::checks::{Checked, require};
use crate::json::{Raw, RawBuf, clip};
use crate::net::Response;

pub fn members(what: &str, object: Raw, names: &[&str]) -> Checked {
    let missing: Vec<_> = names.iter().copied().filter(|name| object.get(name).is_null()).collect();
    require(missing.is_empty(), format!("{what} lacks {}", missing.join(", ")))
}

pub fn value(what: &str, name: &str, found: Raw, expected: impl Into<Value>) -> Checked {
    same_value(what, name, found, RawBuf::from(&expected.into()).as_raw())
}

pub fn same_value(what: &str, name: &str, found: Raw, expected: Raw) -> Checked {
    let reason = format!("in {what}, {name} is {}, not {}", clip::flat(found), clip::flat(expected));
    require(are_equal(found, expected), reason)
}

/// 0.0 equals 0, and the order of members does not count. Values too large to build must have the same tokens.
fn are_equal(one: Raw, other: Raw) -> bool {
    if one.as_f64().is_some() {
        return one.as_f64() == other.as_f64();
    }
    match [clip::tree(one), clip::tree(other)] {
        [one, other] if !one.is_clipped && !other.is_clipped => one.value == other.value,
        _ => one.compact_tokens().eq(other.compact_tokens()),
    }
}

pub fn status(what: &str, response: &Response, expected: u16) -> Checked {
    require(response.status == expected, format!("{what} got HTTP {}, not {expected}", response.status))
}

pub fn media_type(response: &Response, expected: &str) -> Checked {
    let sent = response.headers.get("content-type").unwrap_or("missing");
    let essence = sent.split(';').next().unwrap_or_default().trim();
    require(essence.eq_ignore_ascii_case(expected), format!("the Content-Type is {sent}, not {expected}"))
}
