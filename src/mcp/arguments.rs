//! A call's arguments, read as leniently as models write them.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::rpc::excerpt;
use crate::json::{Raw, RawBuf};
use crate::url;

/// How many undeclared names are kept.
const MAX_UNDECLARED: usize = 16;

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

/// The arguments that a tool declares. Null counts as absent. Every error names its argument.
#[derive(Debug, Default)]
pub struct Arguments {
    declared: Vec<(&'static str, Argument)>,
    undeclared: Vec<String>,
}

#[derive(Debug)]
enum Argument {
    Text(String),
    /// Any value but a string or null.
    Json(RawBuf),
}

impl Argument {
    /// A string's text, or any other value's JSON.
    fn spelling(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Json(json) => json.as_raw().text(),
        }
    }

    fn unusable(&self, name: &'static str, wanted: &'static str) -> ArgumentError {
        let json = match self {
            Self::Text(text) => Value::from(excerpt(text)).to_string(),
            Self::Json(json) => json.as_raw().compact_tokens().collect(),
        };
        ArgumentError::Unusable { name, wanted, sent: excerpt(&json).into_owned() }
    }
}

impl Arguments {
    /// Copies the members of `object` that have one of the `declared` names, and only the names of the others.
    pub fn new(object: Raw, declared: impl Iterator<Item = &'static str> + Clone) -> Self {
        let mut arguments = Self::default();
        for (sent_name, value) in object.members() {
            match declared.clone().find(|name| *name == sent_name) {
                Some(name) => arguments.set(name, value),
                None if value.is_null() || arguments.undeclared.len() == MAX_UNDECLARED => {}
                None => arguments.undeclared.push(excerpt(&sent_name).into_owned()),
            }
        }
        arguments
    }

    fn set(&mut self, name: &'static str, value: Raw) {
        self.declared.retain(|(earlier, _)| *earlier != name);
        match value.as_str() {
            Some(text) => self.declared.push((name, Argument::Text(text.into_owned()))),
            None if value.is_null() => {}
            None => self.declared.push((name, Argument::Json(value.to_buf()))),
        }
    }

    fn get(&self, name: &str) -> Option<&Argument> {
        self.declared.iter().find(|(own, _)| *own == name).map(|(_, argument)| argument)
    }

    /// The first few names that were sent although the tool has no such parameter.
    pub fn undeclared(&self) -> &[String] {
        &self.undeclared
    }

    /// The string exactly as sent: never trimmed, and an empty one is not absent.
    pub fn text(&self, name: &'static str) -> Result<Option<&str>, ArgumentError> {
        match self.get(name) {
            Some(Argument::Text(text)) => Ok(Some(text)),
            Some(other) => Err(other.unusable(name, "a string")),
            None => Ok(None),
        }
    }

    pub fn required_text(&self, name: &'static str) -> Result<&str, ArgumentError> {
        self.text(name)?.ok_or(ArgumentError::Missing { name })
    }

    /// A string, or the digits of a whole number.
    pub fn text_or_digits(&self, name: &'static str) -> Result<Option<Cow<'_, str>>, ArgumentError> {
        match self.get(name).map(Argument::spelling) {
            Some(digits) if digits.parse::<u64>().is_ok() => Ok(Some(digits.into())),
            _ => Ok(self.text(name)?.map(Cow::from)),
        }
    }

    /// A string, or the JSON text of any other value: a model may pass a document either way. Blank counts as absent.
    pub fn text_or_json(&self, name: &'static str) -> Option<Cow<'_, str>> {
        self.get(name).map(Argument::spelling).filter(|text| !text.is_empty()).map(Cow::from)
    }

    /// Takes `3`, `3.0` or `"3"`. A number too large to hold is as large as can be.
    pub fn count(&self, name: &'static str) -> Result<Option<usize>, ArgumentError> {
        self.scalar(name, "a whole number, 0 or more", |spelling| {
            let number: f64 = spelling.parse().ok()?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
        })
    }

    /// Takes `true`, `"true"` in any case, `1` or `"1"`, and their opposites.
    pub fn flag(&self, name: &'static str) -> Result<Option<bool>, ArgumentError> {
        self.scalar(name, "true or false", |spelling| match spelling.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        })
    }

    /// A form sends a field that was left blank as an empty string.
    fn scalar<T>(
        &self,
        name: &'static str,
        wanted: &'static str,
        read: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ArgumentError> {
        let filled = self.get(name).filter(|argument| !argument.spelling().is_empty());
        filled
            .map(|argument| read(argument.spelling().trim()).ok_or_else(|| argument.unusable(name, wanted)))
            .transpose()
    }

    /// About how much memory they hold.
    pub(super) fn bytes(&self) -> usize {
        self.declared.iter().map(|(_, argument)| argument.spelling().len()).sum()
    }

    /// Short enough for a line of a log, and without the credentials of a URL.
    pub(super) fn summary(&self) -> String {
        let member = |(name, argument): &(&str, Argument)| {
            let redacted = url::redact(argument.spelling());
            match argument {
                Argument::Text(_) => format!(r#""{name}":{}"#, Value::from(excerpt(&redacted))),
                Argument::Json(_) => format!(r#""{name}":{}"#, excerpt(&redacted)),
            }
        };
        let members: Vec<_> = self.declared.iter().map(member).collect();
        excerpt(&format!("{{{}}}", members.join(","))).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn one(value: Value) -> Arguments {
        Arguments::new(RawBuf::from(&json!({"it": value})).as_raw(), ["it"].into_iter())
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
    fn only_the_names_of_undeclared_arguments_are_kept() {
        let sent = Raw::parse(br#"{"it": 1, "prompt": [[1], [2]], "unset": null, "it": "last"}"#).unwrap();
        let arguments = Arguments::new(sent, ["it"].into_iter());
        assert_eq!(arguments.undeclared(), ["prompt"]);
        assert_eq!(arguments.text("it"), Ok(Some("last")));
        assert_eq!(arguments.bytes(), "last".len());
    }

    #[test]
    fn a_long_value_is_not_quoted_whole() {
        assert!(one(json!("é".repeat(9000))).count("it").unwrap_err().to_string().len() < 300);
    }
}
