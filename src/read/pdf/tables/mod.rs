//! Glyph names, encodings, font metrics and CID tables. README.md in this folder gives their sources and licences.
//!
//! A text table has a line for each key, sorted, with a tab before the value. It is searched as it is.

use std::cmp::Ordering;

const GLYPHS: &str = include_str!("glyphs.txt");
const DINGBATS: &str = include_str!("dingbats.txt");
const ENCODINGS: &str = include_str!("encodings.txt");
const WIDTHS: &str = include_str!("widths.txt");
const FORMS: &str = include_str!("forms.txt");

/// The text of a glyph name.
pub fn glyph(name: &[u8]) -> Option<&'static str> {
    look_up(GLYPHS, name)
}

/// The same in the font ZapfDingbats, whose names mean other things elsewhere.
pub fn dingbat(name: &[u8]) -> Option<&'static str> {
    look_up(DINGBATS, name)
}

/// The character of each code, by a name such as `WinAnsiEncoding`.
pub fn encoding(name: &[u8]) -> Option<[Option<char>; 256]> {
    let mut row = look_up(ENCODINGS, name)?.chars();
    Some(std::array::from_fn(|_| row.next().filter(is_defined)))
}

/// The character that a standard string of a CFF font names.
pub fn cff_string(id: usize) -> Option<char> {
    look_up(ENCODINGS, b"CFFStandardStrings")?.chars().nth(id).filter(is_defined)
}

/// The width of `text` in thousandths of an em, in the standard font that has this column of the table.
pub fn width(text: &str, column: usize) -> Option<f32> {
    look_up(WIDTHS, text.as_bytes())?.split(' ').nth(column)?.parse().ok().filter(|&width| width > 0.0)
}

/// The letters of a ligature or a presentation form, or the one character for a letter and its accent.
pub fn plain_form(text: &str) -> Option<&'static str> {
    look_up(FORMS, text.as_bytes())
}

/// One of Adobe's numberings of Chinese, Japanese or Korean glyphs. It has three bytes for each CID.
#[derive(Clone, Copy)]
pub struct Collection(&'static [u8]);

impl Collection {
    pub fn named(ordering: &[u8]) -> Option<Self> {
        Some(Self(match ordering {
            b"CNS1" => include_bytes!("cns1.bin"),
            b"GB1" => include_bytes!("gb1.bin"),
            b"Japan1" => include_bytes!("japan1.bin"),
            b"Korea1" => include_bytes!("korea1.bin"),
            _ => return None,
        }))
    }

    pub fn character(self, cid: u32) -> Option<char> {
        let &[high, middle, low] = self.0.as_chunks().0.get(cid as usize)?;
        char::from_u32(u32::from_be_bytes([0, high, middle, low])).filter(|&c| c != '\0')
    }
}

fn is_defined(c: &char) -> bool {
    *c != char::REPLACEMENT_CHARACTER
}

fn look_up(table: &'static str, key: &[u8]) -> Option<&'static str> {
    let mut rest = table;
    while !rest.is_empty() {
        let before_middle = &rest.as_bytes()[..rest.len() / 2];
        let start = before_middle.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let tab = start + rest.as_bytes()[start..].iter().position(|&byte| byte == b'\t')?;
        rest = match key.cmp(&rest.as_bytes()[start..tab]) {
            Ordering::Less => &rest[..start],
            Ordering::Equal => return rest[tab + 1..].lines().next(),
            Ordering::Greater => rest[tab..].split_once('\n')?.1,
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_every_table_is_found() {
        for table in [GLYPHS, DINGBATS, ENCODINGS, WIDTHS, FORMS] {
            for (key, value) in table.lines().map(|line| line.split_once('\t').unwrap()) {
                assert_eq!(look_up(table, key.as_bytes()), Some(value));
            }
            assert_eq!(look_up(table, b"no such key"), None);
        }
    }

    #[test]
    fn a_cid_gives_its_character() {
        assert_eq!(Collection::named(b"Japan1").unwrap().character(843), Some('あ'));
        assert_eq!(Collection::named(b"Korea1").unwrap().character(u32::MAX), None);
    }
}
