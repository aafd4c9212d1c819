//! Text files as people save them: UTF-8 or UTF-16, with or without a BOM.

use std::io::{self, BufRead, Read};

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// By the BOM, else by the zero byte that an ASCII character has in UTF-16.
fn encoding(start: &[u8]) -> Encoding {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Encoding::Utf16(u16::from_be_bytes),
        _ => Encoding::Utf8,
    }
}

fn decode_as(encoding: Encoding, bytes: &[u8]) -> String {
    let mut text = match encoding {
        Encoding::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
        Encoding::Utf16(unit) => {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        }
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    text
}

/// The text without its BOM. Bytes that are no text become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(encoding(bytes), bytes)
}

/// Like [`decode`], but `None` for a file in some other encoding, whose text would be changed in silence.
pub fn decode_exactly(bytes: &[u8]) -> Option<String> {
    (matches!(encoding(bytes), Encoding::Utf16(_)) || str::from_utf8(bytes).is_ok()).then(|| decode(bytes))
}

/// The lines of a stream as they come, ended by LF or CR. Of a line, at most `max_bytes` are kept.
pub fn lines(mut input: impl BufRead, max_bytes: usize) -> impl Iterator<Item = io::Result<String>> {
    let mut known = None;
    let mut line = Vec::new();
    let mut next_line = move || {
        let encoding = match known {
            Some(encoding) => encoding,
            None => *known.insert(encoding(input.fill_buf()?)),
        };
        line.clear();
        let mut unit = [0; 2];
        let width = if matches!(encoding, Encoding::Utf8) { 1 } else { 2 };
        loop {
            match Read::read_exact(&mut input, &mut unit[..width]) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof && line.is_empty() => return Ok(None),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                result => result?,
            }
            match if let Encoding::Utf16(read) = encoding { read(unit) } else { unit[0].into() } {
                0x0a | 0x0d => break,
                _ if line.len() < max_bytes => line.extend(&unit[..width]),
                _ => {}
            }
        }
        Ok(Some(decode_as(encoding, &line)))
    };
    std::iter::from_fn(move || next_line().transpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let text = "a\u{a0a}\r\nü😀\rlast";
        for saved in [text.to_owned(), format!("\u{feff}{text}")] {
            let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for bytes in [saved.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                assert_eq!(decode(&bytes), text);
                let lines: Vec<_> = lines(&bytes[..], 100).map(Result::unwrap).collect();
                assert_eq!(lines, ["a\u{a0a}", "", "ü😀", "last"]);
            }
        }
    }

    #[test]
    fn an_endless_line_is_cut_and_the_next_is_whole() {
        let lines: Vec<_> = lines(&b"123456789\nab\n"[..], 4).map(Result::unwrap).collect();
        assert_eq!(lines, ["1234", "ab"]);
    }
}
