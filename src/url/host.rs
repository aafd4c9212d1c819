//! A URL's host, by the WHATWG URL standard: every spelling of an address becomes the usual one.

use std::fmt::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::error::UrlError;
use super::respelled::is_respelled;
use super::{percent, punycode};

const MAX_LABEL: usize = 63;
const MAX_NAME: usize = 253;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host<'a> {
    /// In lower-case ASCII, with no trailing dot.
    Name(&'a str),
    Ip(IpAddr),
}

impl fmt::Display for Host<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Ip(IpAddr::V4(ip)) => ip.fmt(f),
            Self::Ip(IpAddr::V6(ip)) => write!(f, "[{ip}]"),
        }
    }
}

/// Appends the normal form of `host`, and returns the address if it is one.
pub(super) fn write(host: &str, out: &mut String) -> Result<Option<IpAddr>, UrlError> {
    let start = out.len();
    let ip = if let Some(bracketed) = host.strip_prefix('[') {
        let ip = bracketed.strip_suffix(']').and_then(|ip| ip.parse::<Ipv6Addr>().ok());
        IpAddr::V6(ip.ok_or(UrlError::BadHost)?)
    } else {
        write_name(host, out)?;
        let name = out[start..].strip_suffix('.').unwrap_or(&out[start..]);
        if name.len() > MAX_NAME || name.split('.').any(|label| label.is_empty() || label.len() > MAX_LABEL) {
            return Err(if host.is_empty() { UrlError::NoHost } else { UrlError::BadHost });
        }
        if !ends_in_number(name) {
            return Ok(None);
        }
        IpAddr::V4(ipv4(name).ok_or(UrlError::BadHost)?)
    };
    out.truncate(start);
    _ = write!(out, "{}", Host::Ip(ip));
    Ok(Some(ip))
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_')
}

fn write_name(host: &str, out: &mut String) -> Result<(), UrlError> {
    if host.chars().all(is_name_char) {
        let start = out.len();
        out.push_str(host);
        out[start..].make_ascii_lowercase();
        return Ok(());
    }
    let folded: String = percent::decode(host).chars().filter_map(fold).collect();
    let folded = LIGATURES.iter().fold(folded, |name, &(ligature, letters)| name.replace(ligature, letters));
    let name: String = folded.chars().flat_map(char::to_lowercase).collect();
    let is_foreign =
        |c: char| !(c.is_ascii() || c.is_whitespace() || c.is_control() || c == char::REPLACEMENT_CHARACTER);
    if name.chars().count() > MAX_NAME || !name.chars().all(|c| is_name_char(c) || is_foreign(c)) {
        return Err(UrlError::BadHost);
    }
    // Without Unicode's normalization tables, such a name would be sent to another domain than a browser sends it to.
    let composes = |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{1161}'..='\u{11c2}' | '\u{3099}' | '\u{309a}');
    if name.contains(composes) || folded.contains(is_respelled) {
        return Err(UrlError::UnnormalizedHost);
    }
    for (index, label) in name.split('.').enumerate() {
        if index > 0 {
            out.push('.');
        }
        if label.is_ascii() { out.push_str(label) } else { punycode::push_label(out, label) }
    }
    Ok(())
}

/// Everyday letters of Armenian, Thai and Lao that UTS 46 writes as two.
const LIGATURES: [(char, &str); 5] = [
    ('\u{587}', "\u{565}\u{582}"),
    ('\u{e33}', "\u{e4d}\u{e32}"),
    ('\u{eb3}', "\u{ecd}\u{eb2}"),
    ('\u{edc}', "\u{eab}\u{e99}"),
    ('\u{edd}', "\u{eab}\u{ea1}"),
];

/// The part of UTS 46 that typing and pasting meet: full-width forms, other dots and invisible characters.
fn fold(c: char) -> Option<char> {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{3002}' | '\u{ff61}' => Some('.'),
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
        _ => Some(c),
    }
}

fn ends_in_number(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    let (digits, radix) = last.strip_prefix("0x").map_or((last, 10), |hex| (hex, 16));
    digits.chars().all(|c| c.is_digit(radix))
}

/// Reads one to four decimal, octal or hex numbers, of which the last fills the remaining bytes.
fn ipv4(name: &str) -> Option<Ipv4Addr> {
    let number = |part: &str| match part.strip_prefix("0x") {
        Some("") => Some(0),
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => u32::from_str_radix(part, if part.starts_with('0') { 8 } else { 10 }).ok(),
    };
    let numbers = name.split('.').map(number).collect::<Option<Vec<_>>>()?;
    let (last, leading) = numbers.split_last().filter(|(_, leading)| leading.len() < 4)?;
    let mut octets = last.to_be_bytes();
    for (octet, &number) in octets.iter_mut().zip(leading) {
        *octet = u8::try_from(number).ok().filter(|_| *octet == 0)?;
    }
    Some(octets.into())
}
