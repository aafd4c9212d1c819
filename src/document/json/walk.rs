//! The members of an object or an array, found by skipping over their text.

use std::borrow::Cow;
use std::ops::Range;

use super::text::{string_end, unescaped};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
    Invalid,
}

impl Type {
    /// The type of a value's text, by its beginning.
    pub fn of(value: &str) -> Self {
        match value.as_bytes() {
            [b'{', ..] => Self::Object,
            [b'[', ..] => Self::Array,
            [b'"', ..] => Self::String,
            [b'-' | b'0'..=b'9', ..] => Self::Number,
            b"true" | b"false" => Self::Boolean,
            b"null" => Self::Null,
            _ => Self::Invalid,
        }
    }

    pub fn has_members(self) -> bool {
        matches!(self, Self::Object | Self::Array)
    }
}

/// A member of an object, or an element of an array.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// As it is written, without its quotes. `None` in an array.
    pub key: Option<&'a str>,
    pub index: usize,
    /// The offset of the key, or in an array of the value.
    pub start: usize,
    pub value: Range<usize>,
}

impl<'a> Member<'a> {
    /// The decoded key, or the index.
    pub fn name(&self) -> Cow<'a, str> {
        self.key.map_or_else(|| self.index.to_string().into(), unescaped)
    }
}

/// The offset of the value that `text` holds.
pub fn root_start(text: &str) -> usize {
    next_token(text.as_bytes(), 0)
}

/// The members of the value at the offset `start`. A scalar has none.
pub fn members(text: &str, start: usize) -> impl Iterator<Item = Member<'_>> {
    let bytes = text.as_bytes();
    let kind = Type::of(&text[start..]);
    let mut at = if kind.has_members() { start + 1 } else { text.len() };
    let mut next_value = move || {
        let start = next_token(bytes, at);
        if matches!(bytes.get(start)?, b'}' | b']') {
            return None;
        }
        at = value_end(bytes, start);
        Some(start..at)
    };
    (0..).map_while(move |index| {
        let first = next_value()?;
        if kind == Type::Array {
            return Some(Member { key: None, index, start: first.start, value: first });
        }
        let key = &text[first.clone()];
        let key = key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(key);
        Some(Member { key: Some(key), index, start: first.start, value: next_value()? })
    })
}

/// Skips white space, separators and the comments that settings files have.
fn next_token(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [b' ' | b'\t' | b'\r' | b'\n' | b',' | b':', ..] => at += 1,
            [b'/', b'/' | b'*', ..] => at = comment_end(bytes, at),
            _ => return at,
        }
    }
}

fn comment_end(bytes: &[u8], start: usize) -> usize {
    let closer: &[u8] = if bytes[start + 1] == b'*' { b"*/" } else { b"\n" };
    let body = start + 2;
    let length = bytes[body..].windows(closer.len()).position(|window| window == closer);
    length.map_or(bytes.len(), |length| body + length + closer.len())
}

fn value_end(bytes: &[u8], start: usize) -> usize {
    match bytes[start] {
        b'"' => string_end(bytes, start),
        b'{' | b'[' => container_end(bytes, start),
        _ => {
            let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",:]}".contains(byte);
            bytes[start + 1..].iter().position(ends_word).map_or(bytes.len(), |length| start + 1 + length)
        }
    }
}

fn container_end(bytes: &[u8], start: usize) -> usize {
    let mut depth = 0_usize;
    let mut at = start;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'"' => at = string_end(bytes, at - 1),
            b'/' if matches!(bytes.get(at), Some(b'/' | b'*')) => at = comment_end(bytes, at - 1),
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return at,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    bytes.len()
}
