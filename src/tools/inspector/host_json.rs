//! A host's JSON members as reports show them: with the type that the host gave, and within the limits.

use serde_json::Value;

use crate::json::{Raw, RawBuf, clip};

/// Copies members for one report, and remembers whether any had to be shortened.
#[derive(Default)]
pub struct Clipper {
    has_clipped: bool,
}

impl Clipper {
    pub fn show(&mut self, member: Raw) -> Value {
        let tree = clip::tree(member);
        self.has_clipped |= tree.is_clipped;
        tree.value
    }

    pub fn show_own(&mut self, value: impl Into<Value>) -> Value {
        self.show(RawBuf::from(&value.into()).as_raw())
    }

    /// An object of `members`, or null if the host's `section` is no object.
    pub fn show_section(&mut self, section: Raw, members: &[(&str, Raw)]) -> Value {
        if !section.is_object() {
            return Value::Null;
        }
        self.show(RawBuf::object(members.iter().copied()).as_raw())
    }

    /// `finding`, with a word on what was shortened.
    pub fn remark_on(&self, finding: &str) -> String {
        if self.has_clipped { format!("{finding} Long values are shortened.") } else { finding.to_owned() }
    }
}

/// `list` if it is one, else a list of `single`. Older nodes name one method where newer ones list several.
pub fn list_or_single(list: Raw, single: Raw) -> RawBuf {
    if list.is_array() {
        list.to_buf()
    } else if single.is_null() {
        RawBuf::default()
    } else {
        RawBuf::list_of_one(single)
    }
}
