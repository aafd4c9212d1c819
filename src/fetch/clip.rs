//! Bounds on how much of a host's text is kept.

use std::borrow::Cow;

use serde_json::Value;

/// The most characters of a host's text in one field, outside the content of a fetch.
pub const MAX_TEXT: usize = 2_000;
/// The same for a JSON value, as text.
pub const MAX_JSON: usize = 20_000;

/// At most [`MAX_TEXT`] characters, the last of them `…` if there were more.
pub fn clip(text: &str) -> Cow<'_, str> {
    let mut starts = text.char_indices().skip(MAX_TEXT - 1);
    match (starts.next(), starts.next()) {
        (Some((last, _)), Some(_)) => format!("{}…", &text[..last]).into(),
        _ => text.into(),
    }
}

/// `value` itself, unless it is so long that only the start of its text is kept.
pub fn clip_value(value: &Value) -> Value {
    let text = value.as_str().map_or_else(|| Cow::from(value.to_string()), Cow::from);
    match clip(&text) {
        Cow::Borrowed(_) => value.clone(),
        Cow::Owned(clipped) => clipped.into(),
    }
}
