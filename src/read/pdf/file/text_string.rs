//! Strings that are meant for people, such as titles (clause 7.9.2.2).

use crate::read::pdf::tables;

/// A longer string is cut to this.
const MOST_BYTES: usize = 1 << 16;

pub fn text_string(bytes: &[u8]) -> String {
    let text: String = match &bytes[..bytes.len().min(MOST_BYTES)] {
        [0xfe, 0xff, rest @ ..] => utf16(rest).collect(),
        [0xff, 0xfe, rest @ ..] => {
            let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            String::from_utf16_lossy(&units)
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        bytes if bytes.is_ascii() => bytes.iter().map(|&byte| char::from(byte)).collect(),
        bytes => {
            let encoding = tables::encoding(b"PDFDocEncoding").unwrap_or([None; 256]);
            bytes.iter().map(|&byte| encoding[usize::from(byte)].unwrap_or(byte.into())).collect()
        }
    };
    without_languages(&text)
}

/// A code between two escapes names a language. Any other escape takes no text with it.
fn without_languages(mut text: &str) -> String {
    const ESCAPE: char = '\x1b';
    const LONGEST_CODE: usize = 4;
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once(ESCAPE) {
        plain.push_str(before);
        let code = after.split_once(ESCAPE).filter(|(code, _)| code.chars().count() <= LONGEST_CODE);
        text = code.map_or(after, |(_, rest)| rest);
    }
    plain + text
}

/// Big-endian.
pub fn utf16(bytes: &[u8]) -> impl Iterator<Item = char> {
    let units = bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));
    char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER))
}
