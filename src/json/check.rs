//! Checks of JSON text that build no value: its syntax, repeated keys, and numbers that would be rounded.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;
use serde_json::value::RawValue;

use super::tokens::{Tokens, is_number, unquote};
use crate::util::scan;

/// The deepest nesting that `serde_json` reads into a `Value`.
const MAX_DEPTH: usize = 127;
/// The longest faulty text that is parsed in full, which names its fault best.
const MAX_DIAGNOSED_BYTES: usize = 64 * 1024;
const MAX_KEY_CHARS_SHOWN: usize = 64;
/// The significant digits that a double keeps.
const DOUBLE_DIGITS: usize = 17;
/// The digits that always fit in a 64-bit integer.
const INTEGER_DIGITS: usize = 18;

#[derive(Debug)]
pub enum JsonError {
    Syntax(serde_json::Error),
    TooDeep,
    NumberOutOfRange,
    LoneSurrogate,
    RepeatedKey(String),
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(error) => write!(f, "it is not valid JSON ({error})"),
            Self::TooDeep => write!(f, "it is not valid JSON (it is nested more than {MAX_DEPTH} deep)"),
            Self::NumberOutOfRange => f.write_str("it is not valid JSON (a number is out of range)"),
            Self::LoneSurrogate => f.write_str("it is not valid JSON (a string has half of a surrogate pair)"),
            Self::RepeatedKey(key) => write!(f, "it repeats the JSON key {key:?}, so it has two readings"),
        }
    }
}

impl std::error::Error for JsonError {}

/// The one value in UTF-8 `bytes`, without a BOM or the space around it. It accepts just what a `Value` can hold.
pub fn syntax(bytes: &[u8]) -> Result<&str, JsonError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let skimmed = serde_json::from_slice::<&RawValue>(bytes).map_err(JsonError::Syntax);
    skimmed.and_then(|raw| limits(raw.get())).map_err(|fault| diagnose(bytes).unwrap_or(fault))
}

fn diagnose(bytes: &[u8]) -> Option<JsonError> {
    if bytes.len() > MAX_DIAGNOSED_BYTES {
        return None;
    }
    serde_json::from_slice::<Value>(bytes).err().map(JsonError::Syntax)
}

/// Checks what `RawValue` passes over.
fn limits(text: &str) -> Result<&str, JsonError> {
    let mut depth = 0;
    let has_escapes = has_unicode_escape(text);
    for token in Tokens::new(text) {
        match token.as_bytes()[0] {
            b'{' | b'[' if depth == MAX_DEPTH => return Err(JsonError::TooDeep),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            b'"' if has_escapes && has_unicode_escape(token) && unquote(token).is_none() => {
                return Err(JsonError::LoneSurrogate);
            }
            b'-' | b'0'..=b'9' if token.parse().is_ok_and(f64::is_infinite) => return Err(JsonError::NumberOutOfRange),
            _ => {}
        }
    }
    Ok(text)
}

fn has_unicode_escape(string: &str) -> bool {
    scan::has_pair(string, |byte, next| (byte == b'\\') & (next == b'u'))
}

/// Refuses valid JSON in which an object has a key twice.
pub fn unique_keys(text: &str) -> Result<(), JsonError> {
    // The keys of all open objects, and where the keys of each one start.
    let mut keys: Vec<Cow<str>> = Vec::new();
    let mut starts = Vec::new();
    let mut previous = "";
    for token in Tokens::new(text) {
        match token {
            "{" => starts.push(keys.len()),
            ":" => keys.extend(unquote(previous)),
            "}" => {
                let start = starts.pop().unwrap_or_default();
                keys[start..].sort_unstable();
                if let Some(pair) = keys[start..].windows(2).find(|pair| pair[0] == pair[1]) {
                    return Err(JsonError::RepeatedKey(pair[0].chars().take(MAX_KEY_CHARS_SHOWN).collect()));
                }
                keys.truncate(start);
            }
            _ => previous = token,
        }
    }
    Ok(())
}

/// Whether valid JSON has a number with more digits than a `Value` keeps.
pub fn has_overlong_number(text: &str) -> bool {
    Tokens::new(text).any(|token| is_oversized_integer(token) || is_overlong_decimal(token))
}

fn is_overlong_decimal(token: &str) -> bool {
    if token.len() <= DOUBLE_DIGITS || !is_number(token) || !token.contains(['.', 'e', 'E']) {
        return false;
    }
    let mantissa = token.split(['e', 'E']).next().unwrap_or_default();
    let digits: String = mantissa.chars().filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').len() > DOUBLE_DIGITS
}

pub fn is_oversized_integer(token: &str) -> bool {
    token.len() > INTEGER_DIGITS
        && token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && token.parse::<u64>().is_err()
        && token.parse::<i64>().is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_key_is_refused_at_any_depth_and_in_any_spelling() {
        for (text, repeated) in [
            (r#"{"a":1,"a":1}"#, true),
            (r#"[{"x":{"a":1, "\u0061" : 2}}]"#, true),
            (r#"{"a":{"b":1},"a":2}"#, true),
            (r#"{"a":{"a":1},"b":[{"a":1},{"a":2}]}"#, false),
            (r#"{"a":"\"a\":{","b\\":"a"}"#, false),
        ] {
            match unique_keys(text) {
                Err(JsonError::RepeatedKey(key)) => assert!(repeated && key == "a", "{text}"),
                other => assert!(other.is_ok() && !repeated, "{text}"),
            }
        }
    }

    #[test]
    fn the_syntax_check_accepts_what_a_value_can_hold() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        let texts = ["1e308", "1e309", r#""\ud83d\ude00""#, r#"{"\ud83d":1}"#, "[1,]", "1 2", "", " null "];
        for text in texts.map(String::from).into_iter().chain([nested(MAX_DEPTH), nested(MAX_DEPTH + 1)]) {
            assert_eq!(syntax(text.as_bytes()).is_ok(), serde_json::from_str::<Value>(&text).is_ok(), "{text}");
        }
        assert_eq!(syntax("\u{feff} {}\r\n".as_bytes()).unwrap(), "{}");
    }

    #[test]
    fn only_numbers_that_would_lose_digits_are_overlong() {
        for text in [
            r#"{"id": 18446744073709551616}"#,
            "[-9223372036854775809]",
            "1.000000000000000001",
            "123456789012345678901e0",
        ] {
            assert!(has_overlong_number(text), "{text}");
        }
        let kept = r#"[18446744073709551615, "9.9999999999999999999999", -0.0012345678901234567000e-100]"#;
        assert!(!has_overlong_number(kept));
    }
}
