//! Character references.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::scan::find;

/// The WHATWG table of named references, sorted: a name and its code points in hexadecimal on each line.
const NAMED: &str = include_str!("entities.txt");
static LINE_STARTS: [u16; 2231] = {
    let (mut starts, mut line, mut at) = ([0; _], 1, 1);
    while at < NAMED.len() {
        if NAMED.as_bytes()[at - 1] == b'\n' {
            starts[line] = at as u16;
            line += 1;
        }
        at += 1;
    }
    starts
};
const LONGEST_NAME: usize = 32;
/// The few names that work without a semicolon are no longer than this.
const LONGEST_LEGACY_NAME: usize = 6;

/// What the references 128 to 159 stand for: the characters of windows-1252.
const C1: [u16; 32] = [
    0x20AC, 0x81, 0x201A, 0x192, 0x201E, 0x2026, 0x2020, 0x2021, 0x2C6, 0x2030, 0x160, 0x2039, 0x152, 0x8D, 0x17D,
    0x8F, 0x90, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014, 0x2DC, 0x2122, 0x161, 0x203A, 0x153, 0x9D,
    0x17E, 0x178,
];

pub fn decode_text(source: &str) -> Cow<'_, str> {
    decode(source, false)
}

/// As [`decode_text`], but the `&copy` of `?a&copy=1` stays.
pub fn decode_attribute(source: &str) -> Cow<'_, str> {
    decode(source, true)
}

fn decode(source: &str, in_attribute: bool) -> Cow<'_, str> {
    if find(source.as_bytes(), 0, |byte| byte == b'&') == source.len() {
        return Cow::Borrowed(source);
    }
    let mut out = String::with_capacity(source.len());
    let mut rest = source;
    while let Some((before, after)) = rest.split_once('&') {
        out.push_str(before);
        let decoded = match after.strip_prefix('#') {
            Some(number) => numeric(number, &mut out),
            None => named(after, in_attribute, &mut out),
        };
        rest = decoded.unwrap_or_else(|| {
            out.push('&');
            after
        });
    }
    Cow::Owned(out + rest)
}

/// Writes the character whose number starts `source`, and returns what follows it.
fn numeric<'a>(source: &'a str, out: &mut String) -> Option<&'a str> {
    let (radix, source) = source.strip_prefix(['x', 'X']).map_or((10, source), |hex| (16, hex));
    let rest = source.trim_start_matches(|c: char| c.is_digit(radix));
    let digits = &source[..source.len() - rest.len()];
    if digits.is_empty() {
        return None;
    }
    let code = match u32::from_str_radix(digits, radix) {
        Ok(code @ 0x80..=0x9F) => C1[code as usize - 0x80].into(),
        Ok(0) | Err(_) => u32::MAX,
        Ok(code) => code,
    };
    out.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(rest.strip_prefix(';').unwrap_or(rest))
}

/// Writes the characters of the longest name that starts `source`, and returns what follows it.
fn named<'a>(source: &'a str, in_attribute: bool, out: &mut String) -> Option<&'a str> {
    let bytes = source.as_bytes();
    let letters = bytes.iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let terminated = (bytes.get(letters) == Some(&b';')).then_some(letters + 1);
    let legacy = (2..=letters.min(LONGEST_LEGACY_NAME))
        .rev()
        .filter(|&length| !in_attribute || (length == letters && bytes.get(length) != Some(&b'=')));
    let (length, codes) = terminated.into_iter().chain(legacy).find_map(|n| Some((n, look_up(&bytes[..n])?)))?;
    out.extend(codes.split(' ').filter_map(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)));
    Some(&source[length..])
}

fn look_up(name: &[u8]) -> Option<&'static str> {
    // A space follows each name in the table, and sorts before any character of one.
    let order = |&start: &u16| {
        let mut pairs = NAMED.as_bytes()[start.into()..].iter().zip(name.iter().chain(b" "));
        pairs.find(|(a, b)| a != b).map_or(Ordering::Equal, |(a, b)| a.cmp(b))
    };
    let start = LINE_STARTS[LINE_STARTS.binary_search_by(order).ok()?];
    NAMED[usize::from(start) + name.len() + 1..].lines().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_decode_as_in_browsers() {
        for (source, text, attribute) in [
            ("a &amp; b &lt;", "a & b <", "a & b <"),
            ("&notin; &notit; &not", "∉ ¬it; ¬", "∉ &notit; ¬"),
            ("?a&copy=1&amp;b", "?a©=1&b", "?a&copy=1&b"),
            ("&#65;&#x42&#X43;&#150;", "ABC–", "ABC–"),
            ("&#0;&#xD800;&#x110000;&#99999999999;", "����", "����"),
            ("& &# &#x; &nope; &;", "& &# &#x; &nope; &;", "& &# &#x; &nope; &;"),
            ("&NotEqualTilde;&amp;amp;", "\u{2242}\u{338}&amp;", "\u{2242}\u{338}&amp;"),
        ] {
            assert_eq!(decode_text(source), text);
            assert_eq!(decode_attribute(source), attribute);
        }
    }

    #[test]
    fn every_name_is_found() {
        assert_eq!(NAMED.lines().count(), 2231);
        for (name, codes) in NAMED.lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(look_up(name.as_bytes()), Some(codes));
            assert!(name.len() <= if name.ends_with(';') { LONGEST_NAME } else { LONGEST_LEGACY_NAME });
        }
    }
}
