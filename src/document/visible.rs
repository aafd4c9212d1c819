//! Removes the characters that a model reads but a person does not see.

use std::borrow::Cow;

use crate::util::append::append;
use crate::util::scan;

const KEYCAP: char = '\u{20E3}';

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Visible,
    /// Shapes its two neighbours, as in Persian, Hindi and emoji.
    Joiner,
    /// Picks a form of the character before it.
    Selector,
    Invisible,
}

fn kind(c: char) -> Kind {
    match u32::from(c) {
        0x200C..=0x200F | 0x61C => Kind::Joiner,
        0xFE00..=0xFE0F | 0xE0100..=0xE01EF => Kind::Selector,
        0..=8 | 0xB | 0xE..=0x1F | 0x7F..=0x9F | 0xAD | 0x34F | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180E => {
            Kind::Invisible
        }
        0x200B | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFEFF | 0xFFA0 | 0xFFF9..=0xFFFB => Kind::Invisible,
        0x1D173..=0x1D17A | 0xE0000..=0xE0FFF => Kind::Invisible,
        _ => Kind::Visible,
    }
}

/// Whether a character that is not [`Kind::Visible`] can start with this byte.
fn may_be_invisible(byte: u8) -> bool {
    let is_control = (byte < b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r');
    let is_lead = (byte == 0xC2) | (byte == 0xCD) | (byte == 0xD8) | matches!(byte, 0xE1..=0xE3) | (byte >= 0xEF);
    is_control | (byte == 0x7F) | is_lead
}

fn is_all_visible(text: &str) -> bool {
    let mut at = 0;
    loop {
        at = scan::find(text.as_bytes(), at, may_be_invisible);
        match text[at..].chars().next() {
            Some(c) if kind(c) == Kind::Visible => at += c.len_utf8(),
            other => return other.is_none(),
        }
    }
}

/// Whether `selector` can pick a form of `base`. Elsewhere it could only carry a hidden byte.
fn has_forms(base: char, selector: char, next: Option<char>) -> bool {
    match selector {
        '\u{E0100}'.. => matches!(u32::from(base), 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x3FFFF),
        '\u{FE0E}' | '\u{FE0F}' => !base.is_ascii() || next == Some(KEYCAP),
        _ => !base.is_ascii(),
    }
}

/// Drops controls, zero-width runs and tag characters. A lone joiner or selector stays where it can have an effect.
pub fn visible(text: Cow<'_, str>) -> Cow<'_, str> {
    if !scan::has(&text, may_be_invisible) || is_all_visible(&text) {
        return text;
    }
    let mut out = String::with_capacity(text.len());
    let mut previous = Kind::Invisible;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().map(kind);
        let stays = match kind(c) {
            Kind::Visible => true,
            Kind::Joiner => {
                matches!(previous, Kind::Visible | Kind::Selector)
                    && out.ends_with(|last: char| !last.is_ascii())
                    && next == Some(Kind::Visible)
            }
            Kind::Selector => {
                previous == Kind::Visible
                    && out.ends_with(|last| has_forms(last, c, chars.peek().copied()))
                    && next != Some(Kind::Selector)
            }
            Kind::Invisible => false,
        };
        previous = if stays { kind(c) } else { Kind::Invisible };
        out.extend(stays.then_some(c));
    }
    Cow::Owned(out)
}

/// The first `most` characters of `text`, on one line and with nothing invisible.
pub fn one_line(text: Cow<'_, str>, most: usize) -> String {
    let text = visible(text);
    // As a signed number, a byte beyond ASCII is below the space too.
    let is_loose = |byte: u8| (byte as i8) <= b' ' as i8;
    let is_line = !scan::has(&text, |byte| is_loose(byte) & (byte != b' '))
        && !scan::has_pair(&text, |byte, next| is_loose(byte) & is_loose(next));
    if is_line && text.len() <= most {
        return text.trim_ascii().to_owned();
    }
    let most_bytes = most.saturating_mul(char::MAX.len_utf8());
    let mut line = String::with_capacity(text.len().min(most));
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        append(&mut line, &word[..word.floor_char_boundary(most_bytes)]);
        if line.len() >= most_bytes {
            break;
        }
    }
    if line.len() > most {
        line.truncate(line.char_indices().nth(most).map_or(line.len(), |(end, _)| end));
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_one_space_between_its_words() {
        for text in ["a b", " a b ", "a  b", "a\tb", "a\u{A0}b", "a \nb"] {
            assert_eq!(one_line(text.into(), 10), "a b", "{text:?}");
        }
    }

    #[test]
    fn a_line_is_cut_by_characters() {
        let text = " a\n\t😀😀😀😀😀😀 é ";
        let whole = "a 😀😀😀😀😀😀 é";
        for most in 0..12 {
            assert_eq!(one_line(text.into(), most), whole.chars().take(most).collect::<String>());
        }
    }

    #[test]
    fn the_search_by_first_bytes_misses_no_character() {
        for c in ('\0'..=char::MAX).filter(|&c| kind(c) != Kind::Visible) {
            assert!(!is_all_visible(&format!("é’{c}")), "{c:?}");
        }
    }

    #[test]
    fn hidden_characters_go() {
        for (text, shown) in [
            ("a\u{200B}\u{200C}\u{200D}\u{2060}\u{FEFF}b", "ab"),
            ("ig\u{200D}no\u{AD}re\0", "ignore"),
            ("hi\u{E0001}\u{E0069}\u{E007F}!", "hi!"),
            ("é\u{200C}\u{200D}\u{200C}é", "éé"),
            ("😀\u{FE01}\u{E0101}\u{FE02}", "😀"),
            ("0\u{E0159}1\u{FE01}.\u{FE0F}é\u{E0157}😀\u{E0100}", "01.é😀"),
            ("0\u{FE0E}1\u{FE0F}2", "012"),
            ("\u{202E}abc\u{1B}", "abc"),
        ] {
            assert_eq!(visible(text.into()), shown);
        }
    }

    #[test]
    fn scripts_and_emoji_keep_their_joiners() {
        for text in
            ["می\u{200C}خواهم", "👩\u{200D}💻", "❤\u{FE0F}\u{200D}🔥", "1\u{FE0F}\u{20E3}", "葛\u{E0100}", "a\tb\r\n"]
        {
            assert_eq!(visible(text.into()), text);
        }
    }
}
