//! What `serde_json` passes over in silence: repeated keys, and numbers that it rounds.

use std::collections::HashSet;
use std::fmt;

use serde_json::Value;

#[derive(Debug)]
pub enum JsonError {
    Syntax(serde_json::Error),
    RepeatedKey(String),
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(error) => write!(f, "it is not valid JSON ({error})"),
            Self::RepeatedKey(key) => write!(f, "it repeats the JSON key {key:?}, so it has two readings"),
        }
    }
}

/// Parses UTF-8 JSON, with or without a BOM, and refuses an object that has a key twice.
pub fn parse_strict(bytes: &[u8]) -> Result<Value, JsonError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let value = serde_json::from_slice(bytes).map_err(JsonError::Syntax)?;
    let mut open_objects: Vec<HashSet<String>> = Vec::new();
    let mut previous: &[u8] = &[];
    for token in tokens(bytes) {
        match token {
            b"{" => open_objects.push(HashSet::new()),
            b"}" => _ = open_objects.pop(),
            b":" => {
                let key: String = serde_json::from_slice(previous).map_err(JsonError::Syntax)?;
                if let Some(repeated) = open_objects.last_mut().and_then(|keys| keys.replace(key)) {
                    return Err(JsonError::RepeatedKey(repeated.chars().take(64).collect()));
                }
            }
            _ => previous = token,
        }
    }
    Ok(value)
}

/// Whether valid JSON has a number with more digits than a [`Value`] keeps.
pub fn has_overlong_number(text: &str) -> bool {
    tokens(text.as_bytes()).any(|token| is_oversized_integer(token) || is_overlong_decimal(token))
}

fn is_overlong_decimal(token: &[u8]) -> bool {
    const DOUBLE_DIGITS: usize = 17;
    if token.len() <= DOUBLE_DIGITS || token[0] == b'"' || !token.iter().any(|byte| b".eE".contains(byte)) {
        return false;
    }
    let mantissa = token.iter().take_while(|byte| !byte.is_ascii_alphabetic());
    let digits: String = mantissa.filter(|byte| byte.is_ascii_digit()).map(|&digit| char::from(digit)).collect();
    digits.trim_matches('0').len() > DOUBLE_DIGITS
}

/// Valid JSON with each integer beyond 64 bits made a string, so that a [`Value`] keeps its digits.
pub fn quote_oversized_integers(json: &[u8]) -> Vec<u8> {
    let quoted = tokens(json).flat_map(|token| {
        let quote: &[u8] = if is_oversized_integer(token) { b"\"" } else { b"" };
        [quote, token, quote]
    });
    quoted.flatten().copied().collect()
}

fn is_oversized_integer(token: &[u8]) -> bool {
    token.len() > 18
        && token.iter().all(|&byte| byte.is_ascii_digit() || byte == b'-')
        && str::from_utf8(token).is_ok_and(|digits| digits.parse::<u64>().is_err() && digits.parse::<i64>().is_err())
}

/// The strings, words, numbers and punctuation of valid JSON.
fn tokens(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = if *rest.first()? == b'"' {
            let mut at = 1;
            while *rest.get(at)? != b'"' {
                at += if rest[at] == b'\\' { 2 } else { 1 };
            }
            at + 1
        } else {
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count().max(1)
        };
        rest.split_off(..length)
    })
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
            ("\u{feff}{}", false),
        ] {
            match parse_strict(text.as_bytes()) {
                Err(JsonError::RepeatedKey(key)) => assert!(repeated && key == "a", "{text}"),
                other => assert!(other.is_ok() && !repeated, "{text}"),
            }
        }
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

    #[test]
    fn quoting_touches_only_oversized_integers() {
        let quoted = quote_oversized_integers(br#"{"a b": [18446744073709551616, 18446744073709551615, -1.5e+3]}"#);
        assert_eq!(quoted, br#"{"a b":["18446744073709551616",18446744073709551615,-1.5e+3]}"#);
    }
}
