//! From a glyph's name to its text, by Adobe's glyph list specification.

use crate::read::pdf::tables;

/// The longest name that the standard allows.
const LONGEST_NAME: usize = 127;
/// What TeX's fonts append to the name of a symbol that comes in several sizes or in pieces.
const SIZES: [&str; 13] =
    ["big", "Big", "bigg", "Bigg", "display", "text", "wide", "wider", "widest", "tp", "bt", "ex", "mid"];

/// Reads `A`, `a.sc`, `f_f_i`, `uni00410301` and `u1D400`.
pub fn text(name: &[u8]) -> Option<String> {
    let name = str::from_utf8(name).ok().filter(|name| name.len() <= LONGEST_NAME)?;
    name.split('.').next()?.split('_').map(component).collect()
}

fn component(name: &str) -> Option<String> {
    let listed = |name: &str| tables::glyph(name.as_bytes()).map(String::from);
    listed(name)
        .or_else(|| code_points(name))
        .or_else(|| SIZES.iter().find_map(|size| listed(name.strip_suffix(size)?)))
}

fn code_points(name: &str) -> Option<String> {
    let point = |digits: &[u8]| char::from_u32(u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?);
    match name.as_bytes() {
        [b'u', b'n', b'i', digits @ ..] if digits.len().is_multiple_of(4) => digits.chunks(4).map(point).collect(),
        [b'u', digits @ ..] if (4..=6).contains(&digits.len()) => point(digits).map(String::from),
        _ => None,
    }
}

/// Whether `name` only repeats the glyph's `code`, as `a65`, `G41` and `char41` do for 65.
pub fn repeats_code(name: &[u8], code: u8) -> bool {
    let ends_with = |number: String| {
        let prefix = name.len().checked_sub(number.len()).map(|length| name.split_at(length));
        prefix.is_some_and(|(prefix, end)| {
            end.eq_ignore_ascii_case(number.as_bytes()) && !prefix.iter().any(|byte| matches!(byte, b'1'..=b'9'))
        })
    };
    name == [code] || ends_with(code.to_string()) || ends_with(format!("{code:02x}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_name_is_read() {
        for (name, wanted) in
            [("eacute", "é"), ("f_i.alt", "fi"), ("uni00410042", "AB"), ("u1D400", "𝐀"), ("summationdisplay", "∑")]
        {
            assert_eq!(text(name.as_bytes()).as_deref(), Some(wanted));
        }
        assert_eq!(text(b"g123"), None);
        assert!(repeats_code(b"a65", 65) && repeats_code(b"G41", 65) && !repeats_code(b"g165", 65));
    }
}
