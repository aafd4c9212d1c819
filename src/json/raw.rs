//! Reading JSON where it lies. A `Value` can take ninety times the memory of its text, so a host's JSON stays text.

use std::borrow::Cow;

use serde_json::Value;

use super::check::{self, JsonError};
use super::tokens::{Tokens, is_number, unquote};

/// The text of one valid JSON value, of any type.
#[derive(Clone, Copy, Debug)]
pub struct Raw<'a>(&'a str);

/// An owned [`Raw`].
#[derive(Clone, Debug)]
pub struct RawBuf(String);

impl<'a> Raw<'a> {
    pub const NULL: Self = Self("null");

    /// Reads UTF-8 JSON, with or without a BOM. Of two equal keys, the last counts.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, JsonError> {
        check::syntax(bytes).map(Self)
    }

    /// As [`Raw::parse`], but refuses an object that has a key twice.
    pub fn parse_strict(bytes: &'a [u8]) -> Result<Self, JsonError> {
        let text = check::syntax(bytes)?;
        check::unique_keys(text)?;
        Ok(Self(text))
    }

    /// `None` too if a reader would lose a repeated key or the digits of a number, so that a string is the better copy.
    pub fn parse_exact(text: &'a str) -> Option<Self> {
        Self::parse_strict(text.as_bytes()).ok().filter(|raw| !check::has_overlong_number(raw.0))
    }

    /// As the host wrote it.
    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn as_bool(self) -> Option<bool> {
        self.0.parse().ok()
    }

    pub fn as_f64(self) -> Option<f64> {
        if is_number(self.0) { self.0.parse().ok() } else { None }
    }

    pub fn as_str(self) -> Option<Cow<'a, str>> {
        unquote(self.0)
    }

    pub fn is_str(self, expected: &str) -> bool {
        self.as_str().is_some_and(|text| text == expected)
    }

    /// The items of an array. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Raw<'a>> + Clone {
        let mut tokens = Tokens::new(self.0.strip_prefix('[').unwrap_or_default());
        std::iter::from_fn(move || {
            let item = tokens.next_value()?;
            let _separator = tokens.next();
            Some(Raw(item))
        })
    }

    /// The members of an object, in order. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Raw<'a>)> + Clone {
        let mut tokens = Tokens::new(self.0.strip_prefix('{').unwrap_or_default());
        std::iter::from_fn(move || {
            let name = unquote(tokens.next()?)?;
            let _colon = tokens.next();
            let value = tokens.next_value()?;
            let _separator = tokens.next();
            Some((name, Raw(value)))
        })
    }

    pub fn member(self, name: &str) -> Option<Self> {
        self.members().filter(|(own, _)| own == name).last().map(|(_, value)| value)
    }

    /// A member, or null if there is none.
    pub fn get(self, name: &str) -> Self {
        self.member(name).unwrap_or_default()
    }

    /// Builds the value. For text whose size is known to be small.
    pub fn to_value(self) -> Value {
        serde_json::from_str(self.0).unwrap_or_default()
    }

    /// The tokens as `serde_json` would write them.
    pub fn compact_tokens(self) -> impl Iterator<Item = Cow<'a, str>> {
        Tokens::new(self.0).map(|token| {
            let is_respelled = if is_number(token) {
                token == "-0" || token.contains(['.', 'e', 'E']) || check::is_oversized_integer(token)
            } else {
                token.contains('\\')
            };
            if is_respelled { Raw(token).to_value().to_string().into() } else { token.into() }
        })
    }

    pub fn to_buf(self) -> RawBuf {
        RawBuf(self.0.to_owned())
    }

    /// The same JSON with each integer beyond 64 bits made a string, so that a `Value` keeps its digits.
    pub fn quote_oversized_integers(self) -> RawBuf {
        let quoted = Tokens::new(self.0).flat_map(|token| {
            let quote = if check::is_oversized_integer(token) { "\"" } else { "" };
            [quote, token, quote]
        });
        RawBuf(quoted.collect())
    }
}

impl Default for Raw<'_> {
    fn default() -> Self {
        Self::NULL
    }
}

impl RawBuf {
    pub fn as_raw(&self) -> Raw<'_> {
        Raw(&self.0)
    }

    pub fn object<'a>(members: impl IntoIterator<Item = (impl AsRef<str>, Raw<'a>)>) -> Self {
        let mut text = String::from("{");
        for (name, value) in members {
            let separator = if text.len() > 1 { "," } else { "" };
            text.extend([separator, &Value::from(name.as_ref()).to_string(), ":", value.0]);
        }
        text.push('}');
        Self(text)
    }

    pub fn list_of_one(item: Raw) -> Self {
        Self(format!("[{}]", item.0))
    }
}

impl Default for RawBuf {
    fn default() -> Self {
        Raw::NULL.to_buf()
    }
}

impl From<&Value> for RawBuf {
    fn from(value: &Value) -> Self {
        Self(value.to_string())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::seeded::Rng;

    fn rebuild(raw: Raw) -> Value {
        if raw.is_object() {
            raw.members().map(|(name, value)| (name, rebuild(value))).collect()
        } else if raw.is_array() {
            raw.items().map(rebuild).collect()
        } else {
            raw.to_value()
        }
    }

    #[test]
    fn any_text_reads_and_compacts_as_serde_json_has_it() {
        let pieces = [
            "[",
            "]",
            "{",
            "}",
            ",",
            " ",
            r#""a":"#,
            r#""\u0062" : "#,
            r#""é\"]\/""#,
            "1",
            "-0",
            "2.50",
            "1e2",
            "null",
            "true",
            "[]",
            "{}",
            "[1, ",
            r#"{"c":"#,
            "18446744073709551616",
        ];
        let mut rng = Rng::new(3);
        let mut containers = 0;
        for _ in 0..50_000 {
            let text = rng.splice(&pieces, 7);
            let value = serde_json::from_str::<Value>(&text).ok();
            assert_eq!(Raw::parse(text.as_bytes()).ok().map(rebuild), value, "{text}");
            if let Ok(raw) = Raw::parse_strict(text.as_bytes()) {
                let compact: String = raw.compact_tokens().collect();
                assert_eq!(compact, value.unwrap().to_string());
                containers += usize::from(raw.is_array() || raw.is_object());
            }
        }
        assert!(containers > 500, "{containers}");
    }

    #[test]
    fn the_last_of_two_equal_keys_counts() {
        let raw = Raw::parse(br#"{"a": 1, "b": {"a": 2}, "a": 3}"#).unwrap();
        assert_eq!(raw.get("a").as_f64(), Some(3.0));
        assert!(raw.get("c").get("d").is_null());
    }

    #[test]
    fn an_object_is_composed_of_raw_members() {
        let list = RawBuf::list_of_one(Raw::NULL);
        let object = RawBuf::object([("a\"", list.as_raw()), ("b", Raw::NULL)]);
        assert_eq!(object.as_raw().to_value(), json!({"a\"": [null], "b": null}));
    }

    #[test]
    fn quoting_touches_only_oversized_integers() {
        let raw = Raw::parse(br#"{"a b": [18446744073709551616, 18446744073709551615, -1.5e+3]}"#).unwrap();
        let expected = r#"{"a b":["18446744073709551616",18446744073709551615,-1.5e+3]}"#;
        assert_eq!(raw.quote_oversized_integers().as_raw().text(), expected);
    }
}
