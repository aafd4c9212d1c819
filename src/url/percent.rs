//! Percent-encoding (RFC 3986, section 2).

use crate::util::scan;

pub fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'~')
}

fn push_escape(out: &mut String, byte: u8) {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    out.extend(['%', digit(byte >> 4), digit(byte & 15)]);
}

fn push_escaping(out: &mut String, bytes: impl Iterator<Item = u8>, is_kept: impl Fn(u8) -> bool) {
    for byte in bytes {
        if is_kept(byte) { out.push(byte.into()) } else { push_escape(out, byte) }
    }
}

/// The printable characters that RFC 3986 allows in no URL, and that the URL Standard still keeps in a query.
fn is_only_for_queries(byte: u8) -> bool {
    (byte == b'\\') | (byte == b'^') | (byte == b'`') | matches!(byte, b'{'..=b'}')
}

fn is_legal_in_query(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b'"') & (byte != b'<') & (byte != b'>')
}

/// Appends `text`, escaping what no URL may hold. Escapes that it already has stay as they are.
pub fn push_encoded(out: &mut String, text: &str) {
    let is_kept = |byte| is_legal_in_query(byte) & !is_only_for_queries(byte);
    if scan::has(text, |byte| !is_kept(byte)) { push_escaping(out, text.bytes(), is_kept) } else { out.push_str(text) }
}

/// Like [`push_encoded`], but keeps what browsers keep in a query: some hosts take only that spelling.
pub fn push_encoded_query(out: &mut String, text: &str) {
    push_escaping(out, text.bytes(), is_legal_in_query);
}

/// `text` as the value of a query parameter.
pub fn encode_component(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_escaping(&mut out, text.bytes(), is_unreserved);
    out
}

/// Each byte that `text` stands for, and whether it was escaped. A `%` that starts no escape stands for itself.
fn units(text: &str) -> impl Iterator<Item = (u8, bool)> {
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    let mut rest = text.as_bytes();
    std::iter::from_fn(move || {
        if let [b'%', high, low, after @ ..] = rest
            && let (Some(high), Some(low)) = (digit(*high), digit(*low))
        {
            rest = after;
            return Some((high << 4 | low, true));
        }
        rest.split_off_first().map(|&byte| (byte, false))
    })
}

/// Appends `text` in one spelling: unreserved characters plain, `|` and its kind escaped, and escapes in upper case.
pub fn push_normalized(out: &mut String, text: &str) {
    for (byte, escaped) in units(text) {
        let is_plain =
            if escaped { is_unreserved(byte) } else { byte != b'%' && byte.is_ascii() && !is_only_for_queries(byte) };
        if is_plain { out.push(byte.into()) } else { push_escape(out, byte) }
    }
}

pub fn decode(text: &str) -> String {
    String::from_utf8_lossy(&units(text).map(|(byte, _)| byte).collect::<Vec<_>>()).into_owned()
}

/// The decoded names and values of a query.
pub fn query_pairs(query: &str) -> impl Iterator<Item = (String, String)> {
    query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        (decode(&name.replace('+', " ")), decode(&value.replace('+', " ")))
    })
}

/// The first value of this name in a query.
pub fn query_value(query: &str, name: &str) -> Option<String> {
    query_pairs(query).find_map(|(own, value)| (own == name).then_some(value))
}
