//! Splitting valid JSON text into tokens and values, without allocating.

use crate::util::scan;

/// The strings, words, numbers and punctuation of valid JSON.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The text of the next value, with all that it contains. `None` at the end of the enclosing array or object.
    pub fn next_value(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_ascii_start();
        let mut depth = 0_usize;
        loop {
            match self.next()?.as_bytes()[0] {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if depth == 0 {
                return Some(&start[..start.len() - self.rest.len()]);
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let bytes = text.as_bytes();
        let length = match bytes.first()? {
            b'"' => string_length(bytes)?,
            b'{' | b'}' | b'[' | b']' | b':' | b',' => 1,
            _ => bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count().max(1),
        };
        let (token, rest) = text.split_at_checked(length)?;
        self.rest = rest;
        Some(token)
    }
}

/// The length of the string at the start of `bytes`, with its quotes.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at = scan::find_either(bytes, at, [b'"', b'\\']);
        if *bytes.get(at)? == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first == '-' || first.is_ascii_digit())
}

/// The text of a string token. `None` for any other token, and for half of a surrogate pair.
pub fn unquote(token: &str) -> Option<std::borrow::Cow<'_, str>> {
    let inner = token.strip_prefix('"')?.strip_suffix('"')?;
    if scan::has(inner, |byte| byte == b'\\') {
        serde_json::from_str::<String>(token).ok().map(Into::into)
    } else {
        Some(inner.into())
    }
}
