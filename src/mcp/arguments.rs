//! A call's arguments, read as leniently as models write them.

use serde_json::{Map, Value};

use super::rpc::excerpt;
use crate::url;

/// Null counts as absent, and a name that no handler asks for is ignored. Every error names its argument.
#[derive(Debug, Default)]
pub struct Arguments(Map<String, Value>);

impl From<Map<String, Value>> for Arguments {
    fn from(members: Map<String, Value>) -> Self {
        Self(members)
    }
}

impl Arguments {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    /// The string exactly as sent: never trimmed, and an empty one is not absent.
    pub fn text(&self, name: &str) -> Result<Option<&str>, String> {
        self.value(name).map(|value| value.as_str().ok_or_else(|| unusable(name, "a string", value))).transpose()
    }

    pub fn required_text(&self, name: &str) -> Result<&str, String> {
        self.text(name)?.ok_or_else(|| format!("The argument `{name}` is missing; it must be a string."))
    }

    /// Takes `3`, `3.0` or `"3"`. A number too large to hold is as large as can be.
    pub fn count(&self, name: &str) -> Result<Option<usize>, String> {
        self.scalar(name, "a whole number, 0 or more", |value| {
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
        })
    }

    /// Takes `true`, `"true"` in any case, `1` or `"1"`, and their opposites.
    pub fn flag(&self, name: &str) -> Result<Option<bool>, String> {
        self.scalar(name, "true or false", |value| {
            match value.as_str().map_or_else(|| value.to_string(), str::to_ascii_lowercase).trim() {
                "true" | "1" => Some(true),
                "false" | "0" => Some(false),
                _ => None,
            }
        })
    }

    /// Short enough for a line of a log, and without the credentials of a URL.
    pub(super) fn summary(&self) -> String {
        let shown = |value: &Value| match value {
            Value::String(text) => Value::from(url::redact(text)),
            other => url::redact(&other.to_string()).parse().unwrap_or_default(),
        };
        excerpt(&Value::from_iter(self.0.iter().map(|(name, value)| (name, shown(value)))).to_string()).into_owned()
    }

    /// A form sends a field that was left blank as an empty string.
    fn scalar<T>(&self, name: &str, wanted: &str, read: fn(&Value) -> Option<T>) -> Result<Option<T>, String> {
        let filled = self.value(name).filter(|value| value.as_str() != Some(""));
        filled.map(|value| read(value).ok_or_else(|| unusable(name, wanted, value))).transpose()
    }
}

fn unusable(name: &str, wanted: &str, sent: &Value) -> String {
    format!("The argument `{name}` must be {wanted}, not {}.", excerpt(&sent.to_string()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn one(value: Value) -> Arguments {
        Map::from_iter([("it".to_owned(), value)]).into()
    }

    #[test]
    fn counts_are_read_leniently() {
        for sent in [json!(3), json!(3.0), json!("3"), json!(" 3 "), json!("3.0")] {
            assert_eq!(one(sent).count("it"), Ok(Some(3)));
        }
        assert_eq!(one(json!(1e30)).count("it"), Ok(Some(usize::MAX)));
        for sent in [json!(-1), json!(1.5), json!("three"), json!("inf"), json!("NaN"), json!(true), json!([3])] {
            let expected = format!("The argument `it` must be a whole number, 0 or more, not {sent}.");
            assert_eq!(one(sent).count("it"), Err(expected));
        }
    }

    #[test]
    fn flags_are_read_leniently() {
        for (yes, no) in [(json!(true), json!(false)), (json!("True"), json!("false")), (json!(1), json!("0"))] {
            assert_eq!((one(yes).flag("it"), one(no).flag("it")), (Ok(Some(true)), Ok(Some(false))));
        }
        for sent in [json!(2), json!("maybe"), json!({})] {
            assert!(one(sent).flag("it").unwrap_err().contains("`it` must be true or false"));
        }
    }

    #[test]
    fn text_is_never_altered() {
        for sent in ["", " 0xAb \n", "null"] {
            assert_eq!(one(json!(sent)).required_text("it"), Ok(sent));
        }
        assert_eq!(one(json!(7)).text("it"), Err("The argument `it` must be a string, not 7.".to_owned()));
    }

    #[test]
    fn null_and_blank_are_absent() {
        for arguments in [one(Value::Null), one(json!("")), Arguments::default()] {
            assert_eq!((arguments.count("it"), arguments.flag("it")), (Ok(None), Ok(None)));
        }
        assert!(one(Value::Null).required_text("it").unwrap_err().contains("`it` is missing"));
    }

    #[test]
    fn a_long_value_is_not_quoted_whole() {
        assert!(one(json!("é".repeat(9000))).count("it").unwrap_err().len() < 300);
    }
}
