//! Fonts whose codes are single bytes: Type 1, TrueType and Type 3 (clause 9.6).

use std::cell::Cell;

use super::character::Character;
use super::cmap::CMap;
use super::encoding::{self, Meaning};
use super::face::{Face, Style, are_one_width};
use crate::read::pdf::file::{File, Object};

/// What the characters of one font take, and what it costs to find them.
const BYTES: usize = 16 * 1024;
const WORK: usize = 64 * 1024;
/// No usual encoding has text below this code, and a subset that numbers its glyphs by first use starts there.
const FIRST_USUAL_CODE: u8 = 9;
/// The mean width of a font's letters, in ems.
const MEAN_WIDTH: f32 = 0.55;

pub struct Simple {
    pub style: Style,
    /// The size of its letters, as a multiple of the size that the font is set in.
    pub scale: f32,
    characters: Vec<Character>,

    /// A string has shown that the guesses are wrong.
    is_renumbered: Cell<bool>,
}

impl Simple {
    /// A null `font` gives one that guesses.
    pub fn read(file: &File, font: &Object) -> Self {
        file.budget.fonts.record(BYTES);
        file.budget.work.record(WORK);
        let face = Face::of(file, font);
        let to_unicode = CMap::read(file, &file.get(font, "ToUnicode"));
        let is_type3 = file.get(font, "Subtype").name() == b"Type3";
        let unit = file.numbers(&file.get(font, "FontMatrix"), 1).pop().filter(|_| is_type3).unwrap_or(0.001);
        let widths = file.numbers(&file.get(font, "Widths"), 256);
        let first_code = file.get(font, "FirstChar").index().unwrap_or(0) as usize;
        let missing_width = file.get(&face.descriptor, "MissingWidth").number().unwrap_or(0.0);

        let mut characters = Vec::with_capacity(256);
        for (code, meaning) in encoding::read(file, font, &face, to_unicode.has_texts()).iter().enumerate() {
            let encoded = match meaning {
                Meaning::Stated(text) | Meaning::Guessed(text) => text.as_str(),
                Meaning::Unknown => "",
            };
            // Some producers map a ligature to only one of its letters.
            let is_ligature = matches!(encoded, "fi" | "fl" | "ff" | "ffi" | "ffl")
                || encoded.starts_with(|c| matches!(c, 'ﬀ'..='ﬄ'));
            let is_part = |text: &String| {
                is_ligature && matches!(meaning, Meaning::Stated(_)) && matches!(&**text, "f" | "i" | "l")
            };
            let mapped = to_unicode.text(code as u32).filter(|text| !is_part(text)).and_then(|text| face.text(&text));
            let is_guessed = mapped.is_none() && !matches!(meaning, Meaning::Stated(_));
            let width = match code.checked_sub(first_code).and_then(|index| widths.get(index)) {
                Some(width) => width * unit,
                None if widths.is_empty() => face.standard_width(encoded),
                None => missing_width * unit,
            };
            characters.push(Character { text: mapped.or_else(|| face.text(encoded)), width, is_guessed });
        }

        let is_letter =
            |character: &&Character| character.text.as_ref().is_some_and(|text| text.starts_with(char::is_alphabetic));
        let style = face.style(are_one_width(characters[..128].iter().filter(is_letter).map(|letter| letter.width)));
        let scale = if is_type3 { type3_scale(&characters) } else { 1.0 };
        Self { style, scale, characters, is_renumbered: Cell::new(false) }
    }

    pub fn for_each(&self, string: &[u8], mut visit: impl FnMut(&Character, bool)) {
        if string.iter().any(|&code| code < FIRST_USUAL_CODE && self.characters[usize::from(code)].is_guessed) {
            self.is_renumbered.set(true);
        }
        for &code in string {
            let character = &self.characters[usize::from(code)];
            if self.is_renumbered.get() && character.is_guessed {
                visit(&Character { text: None, ..*character }, code == b' ');
            } else {
                visit(character, code == b' ');
            }
        }
    }
}

/// A Type 3 font may draw in any unit. If its widths are not those of an em, they tell its size.
fn type3_scale(characters: &[Character]) -> f32 {
    let widths = characters.iter().map(|character| character.width.abs()).filter(|&width| width > 0.0);
    let scale = widths.clone().sum::<f32>() / widths.count().max(1) as f32 / MEAN_WIDTH;
    if scale == 0.0 || (0.4..2.2).contains(&scale) { 1.0 } else { scale }
}
