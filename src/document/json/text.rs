//! JSON as text: its validity, its compact form and its escapes.

use std::borrow::Cow;

use serde_json::value::RawValue;

pub fn is_valid(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

/// Whether `text` is one value, or the beginning of one.
pub fn is_valid_or_cut(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).err().is_none_or(|error| error.is_eof())
}

/// The offset after the string whose opening quote is at `start`, or the end of a text that is cut in it.
pub fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// `text` without the white space between its tokens. Numbers, escapes and repeated keys stay as they are written.
pub fn compact(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let mut out = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte == b'"' {
            at = string_end(bytes, at);
        } else if byte.is_ascii_whitespace() {
            out.push_str(&text[copied..at]);
            at = bytes.len() - bytes[at..].trim_ascii_start().len();
            copied = at;
        } else {
            at += 1;
        }
    }
    if copied == 0 { text.into() } else { (out + &text[copied..]).into() }
}

/// A piece of JSON with its escapes decoded. One that is invalid becomes U+FFFD.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find('\\') {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        if code_unit(rest).is_some() {
            let units = std::iter::from_fn(|| {
                let (unit, after) = code_unit(rest)?;
                rest = after;
                Some(unit)
            });
            out.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            continue;
        }
        let mut after = rest[1..].chars();
        out.push(match after.next() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b') => '\u{8}',
            Some('f') => '\u{C}',
            Some(c @ ('"' | '\\' | '/')) => c,
            _ => char::REPLACEMENT_CHARACTER,
        });
        rest = after.as_str();
    }
    (out + rest).into()
}

/// The `\u` escape that starts `text`, and what follows it.
fn code_unit(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.strip_prefix("\\u")?.split_at_checked(4)?;
    Some((u16::from_str_radix(digits, 16).ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_between_tokens_goes() {
        let text = " {\r\n\t\"a b\" : [ 1.0e400 , \"\\\" \\\\\" ],\n \"a b\": \"cut ";
        assert_eq!(compact(text), r#"{"a b":[1.0e400,"\" \\"],"a b":"cut "#);
    }

    #[test]
    fn escapes_decode() {
        assert_eq!(unescaped(r"K\u00f6ln\n\ud83d\ude00\/\\n \ud83d \u12"), "Köln\n😀/\\n \u{FFFD} \u{FFFD}12");
    }
}
