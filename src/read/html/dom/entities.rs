//! Character references.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::util::append::append;
use crate::util::scan::{find, has};

/// The WHATWG table of named references, sorted: a name and its code points in hexadecimal on each line.
const NAMED: &str = include_str!("entities.txt");
/// Where the lines start whose names end in a semicolon, and those of the few that work without.
static TERMINATED: [u16; 2125] = line_starts(true);
static LEGACY: [u16; 106] = line_starts(false);
const LONGEST_NAME: usize = 32;
/// Nearly all references are one of these, which so need no search of the table.
const COMMON: [(&str, char); 5] = [("amp;", '&'), ("nbsp;", '\u{A0}'), ("lt;", '<'), ("gt;", '>'), ("quot;", '"')];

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
    if has(source, |byte| byte == b'&') { Cow::Owned(decode_references(source, in_attribute)) } else { source.into() }
}

#[inline(never)]
fn decode_references(source: &str, in_attribute: bool) -> String {
    let mut out = String::with_capacity(source.len());
    let mut rest = source;
    loop {
        let (before, from_sign) = rest.split_at(find(rest.as_bytes(), 0, |byte| byte == b'&'));
        append(&mut out, before);
        let Some(after) = from_sign.strip_prefix('&') else { return out };
        let decoded = match after.strip_prefix('#') {
            Some(number) => numeric(number, &mut out),
            None => named(after, in_attribute, &mut out),
        };
        rest = decoded.unwrap_or_else(|| {
            out.push('&');
            after
        });
    }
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
    if let Some((rest, c)) = COMMON.iter().find_map(|&(name, c)| Some((source.strip_prefix(name)?, c))) {
        out.push(c);
        return Some(rest);
    }
    let bytes = source.as_bytes();
    let letters = bytes.iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if letters < 2 {
        return None;
    }
    let terminated = (bytes.get(letters) == Some(&b';')).then(|| look_up(&TERMINATED, bytes)).flatten();
    let is_whole = |&(length, _): &_| !in_attribute || (length == letters && bytes.get(length) != Some(&b'='));
    let (length, codes) = terminated.or_else(|| look_up(&LEGACY, bytes).filter(is_whole))?;
    out.extend(codes.split(' ').filter_map(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)));
    Some(&source[length..])
}

/// The length and the code points of the name that starts `source`. No name among `lines` starts another.
fn look_up(lines: &[u16], source: &[u8]) -> Option<(usize, &'static str)> {
    let order = |&start: &u16| {
        let name = NAMED.as_bytes()[start.into()..].iter().take_while(|&&byte| byte != b' ');
        name.enumerate()
            .map(|(at, byte)| Some(byte).cmp(&source.get(at)))
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    };
    let line = NAMED[lines[lines.binary_search_by(order).ok()?].into()..].lines().next()?;
    line.split_once(' ').map(|(name, codes)| (name.len(), codes))
}

const fn line_starts<const N: usize>(terminated: bool) -> [u16; N] {
    let table = NAMED.as_bytes();
    let mut starts = [0; N];
    let mut at = 0;
    let mut found = 0;
    while at < table.len() {
        let start = at;
        while table[at] != b' ' {
            at += 1;
        }
        if (table[at - 1] == b';') == terminated {
            starts[found] = start as u16;
            found += 1;
        }
        while at < table.len() && table[at] != b'\n' {
            at += 1;
        }
        at += 1;
    }
    starts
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
            let text: String =
                codes.split(' ').map(|code| char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap()).collect();
            assert_eq!(decode_text(&format!("&{name}z")), text + "z");
        }
    }
}
