//! What one code of a font stands for.

use crate::read::pdf::tables;

/// No glyph stands for more characters than this.
const MOST_CHARS: usize = 32;

#[derive(Clone, Default)]
pub struct Character {
    /// `None` if the font does not say what the glyph means.
    pub text: Option<Box<str>>,
    /// How far it moves the pen, in ems.
    pub width: f32,
    /// Nothing states `text`, but most fonts keep Latin letters at their usual codes.
    pub is_guessed: bool,
}

/// What to write for a glyph that a font maps to `text`. `None` if that means nothing outside the font.
pub fn glyph_text(text: &str) -> Option<Box<str>> {
    let is_meaningless = |c: char| {
        (c.is_control() && c != '\t') || matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{FFFD}'..='\u{FFFF}' | '\u{F0000}'..)
    };
    let plain: String = text.chars().take(MOST_CHARS).fold(String::new(), push_plain);
    let plain = plain.trim_matches('\0');
    (!plain.is_empty() && !plain.contains(is_meaningless)).then(|| plain.into())
}

/// `text` with its ligatures spelled out, and a space for each control character.
pub fn plain_text(text: &str) -> String {
    let shown = text.chars().filter(|&c| c != '\0').map(|c| if c.is_control() { ' ' } else { c });
    shown.fold(String::new(), push_plain)
}

fn push_plain(mut out: String, c: char) -> String {
    match c {
        // A soft hyphen that is drawn is a hyphen.
        '\u{AD}' | '\u{2010}' | '\u{2011}' => out.push('-'),
        '\t' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => out.push(' '),
        ..'\u{2E80}' => out.push(c),
        _ => {
            let mut buffer = [0; 4];
            let text = &*c.encode_utf8(&mut buffer);
            out.push_str(tables::plain_form(text).unwrap_or(text));
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ligatures_are_spelled_out_and_private_characters_mean_nothing() {
        assert_eq!(glyph_text("\u{FB03}").as_deref(), Some("ffi"));
        assert_eq!(glyph_text("\u{FEFB}").as_deref(), Some("لا"));
        for text in ["", "\0", "\u{1}", "\u{E123}", "\u{FFFD}"] {
            assert_eq!(glyph_text(text), None);
        }
    }
}
