//! A call's arguments, read as leniently as models write them.

use std::borrow::Cow;
use std::fmt;

use serde_json::{Map, Value};

use super::rpc::excerpt;
use crate::url;

#[derive(Debug, PartialEq)]
pub enum ArgumentError {
    Missing {
        name: &'static str,
    },
    /// `sent` is the start of the value's JSON text.
    Unusable {
        name: &'static str,
        wanted: &'static str,
        sent: String,
    },
}

impl fmt::Display for ArgumentError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing { name } => write!(formatter, "The argument `{name}` is missing; it must be a string."),
            Self::Unusable { name, wanted, sent } => {
                write!(formatter, "The argument `{name}` must be {wanted}, not {sent}.")
            }
        }
    }
}

/// Null counts as absent. Every error names its argument.
#[derive(Debug, Default)]
pub struct Arguments {
    members: Map<String, Value>,
    undeclared: Vec<String>,
}

impl Arguments {
    pub fn new(members: Map<String, Value>, is_declared: impl Fn(&str) -> bool) -> Self {
        let sent = members.iter().filter(|(_, value)| !value.is_null());
        let undeclared = sent.map(|(name, _)| name).filter(|name| !is_declared(name)).cloned().collect();
        Self { members, undeclared }
    }

    /// The names that were sent although the tool has no such parameter.
    #[allow(dead_code)]
    pub fn undeclared(&self) -> &[String] {
        &self.undeclared
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.members.get(name).filter(|value| !value.is_null())
    }

    /// The string exactly as sent: never trimmed, and an empty one is not absent.
    pub fn text(&self, name: &'static str) -> Result<Option<&str>, ArgumentError> {
        self.value(name).map(|value| value.as_str().ok_or_else(|| unusable(name, "a string", value))).transpose()
    }

    pub fn required_text(&self, name: &'static str) -> Result<&str, ArgumentError> {
        self.text(name)?.ok_or(ArgumentError::Missing { name })
    }

    /// A string, or the digits of a whole number.
    pub fn text_or_digits(&self, name: &'static str) -> Result<Option<Cow<'_, str>>, ArgumentError> {
        match self.value(name).and_then(Value::as_u64) {
            Some(number) => Ok(Some(number.to_string().into())),
            None => Ok(self.text(name)?.map(Cow::from)),
        }
    }

    /// A string, or the JSON text of any other value: a model may pass a document either way. Blank counts as absent.
    pub fn text_or_json(&self, name: &'static str) -> Option<Cow<'_, str>> {
        let value = self.value(name)?;
        let text = value.as_str().map_or_else(|| value.to_string().into(), Cow::from);
        Some(text).filter(|text| !text.is_empty())
    }

    /// Takes `3`, `3.0` or `"3"`. A number too large to hold is as large as can be.
    pub fn count(&self, name: &'static str) -> Result<Option<usize>, ArgumentError> {
        self.scalar(name, "a whole number, 0 or more", |value| {
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
        })
    }

    /// Takes `true`, `"true"` in any case, `1` or `"1"`, and their opposites.
    pub fn flag(&self, name: &'static str) -> Result<Option<bool>, ArgumentError> {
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
        excerpt(&Value::from_iter(self.members.iter().map(|(name, value)| (name, shown(value)))).to_string())
            .into_owned()
    }

    /// A form sends a field that was left blank as an empty string.
    fn scalar<T>(
        &self,
        name: &'static str,
        wanted: &'static str,
        read: fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, ArgumentError> {
        let filled = self.value(name).filter(|value| value.as_str() != Some(""));
        filled.map(|value| read(value).ok_or_else(|| unusable(name, wanted, value))).transpose()
    }
}

fn unusable(name: &'static str, wanted: &'static str, sent: &Value) -> ArgumentError {
    ArgumentError::Unusable { name, wanted, sent: excerpt(&sent.to_string()).into_owned() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn one(value: Value) -> Arguments {
        Arguments::new(Map::from_iter([("it".to_owned(), value)]), |_| true)
    }

    #[test]
    fn counts_are_read_leniently() {
        for sent in [json!(3), json!(3.0), json!("3"), json!(" 3 "), json!("3.0")] {
            assert_eq!(one(sent).count("it"), Ok(Some(3)));
        }
        assert_eq!(one(json!(1e30)).count("it"), Ok(Some(usize::MAX)));
        for sent in [json!(-1), json!(1.5), json!("three"), json!("inf"), json!("NaN"), json!(true), json!([3])] {
            let expected = format!("The argument `it` must be a whole number, 0 or more, not {sent}.");
            assert_eq!(one(sent).count("it").unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn flags_are_read_leniently() {
        for (yes, no) in [(json!(true), json!(false)), (json!("True"), json!("false")), (json!(1), json!("0"))] {
            assert_eq!((one(yes).flag("it"), one(no).flag("it")), (Ok(Some(true)), Ok(Some(false))));
        }
        for sent in [json!(2), json!("maybe"), json!({})] {
            assert!(one(sent).flag("it").unwrap_err().to_string().contains("`it` must be true or false"));
        }
    }

    #[test]
    fn text_is_never_altered() {
        for sent in ["", " 0xAb \n", "null"] {
            assert_eq!(one(json!(sent)).required_text("it"), Ok(sent));
        }
        assert_eq!(one(json!(7)).text("it").unwrap_err().to_string(), "The argument `it` must be a string, not 7.");
    }

    #[test]
    fn null_and_blank_are_absent() {
        for arguments in [one(Value::Null), one(json!("")), Arguments::default()] {
            assert_eq!((arguments.count("it"), arguments.flag("it")), (Ok(None), Ok(None)));
        }
        assert!(one(Value::Null).required_text("it").unwrap_err().to_string().contains("`it` is missing"));
    }

    #[test]
    fn a_long_value_is_not_quoted_whole() {
        assert!(one(json!("é".repeat(9000))).count("it").unwrap_err().to_string().len() < 300);
    }
}
