//! JSON from hosts: read in place and without ambiguity, clipped for reports, and written in one canonical form.

mod canonical;
mod check;
pub mod clip;
mod members;
mod object_text;
mod raw;
mod string;
mod tokens;

use serde_json::{Map, Value};

pub use canonical::canonical;
pub use check::JsonError;
pub(crate) use members::members;
pub use object_text::ObjectText;
pub use raw::{Raw, RawBuf};
pub use string::write_string;

pub type Object = Map<String, Value>;

/// The members of `source` with these names, in this order. One that is missing is null.
pub fn pick(source: &Value, names: &[&str]) -> Object {
    names.iter().map(|&name| (name.to_owned(), source[name].clone())).collect()
}

/// Adds the members of the object `more` to the end of the object `report`.
pub fn append(report: &mut Value, more: impl Into<Value>) {
    if let (Value::Object(report), Value::Object(more)) = (report, more.into()) {
        report.extend(more);
    }
}

/// [`Raw::parse_strict`], built into a value.
pub fn parse_strict(bytes: &[u8]) -> Result<Value, JsonError> {
    Raw::parse_strict(bytes).map(Raw::to_value)
}

/// Compact JSON. Faster than `Display`, which sends every token through a formatter.
pub fn text(value: &Value) -> String {
    serde_json::to_string(value).expect("a JSON value serializes")
}

/// Whether a `Content-Type` value names JSON.
pub fn is_media_type(content_type: &str) -> bool {
    let essence = content_type.split([';', ',']).next().unwrap_or_default().trim().to_ascii_lowercase();
    essence.ends_with("/json") || essence.ends_with("+json")
}
