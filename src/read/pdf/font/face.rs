//! What a font's name and descriptor say about it.

use super::character::glyph_text;
use crate::read::pdf::file::{File, Object};
use crate::read::pdf::tables;

const SYMBOLIC: u32 = 1 << 2;
const FORCE_BOLD: u32 = 1 << 18;
const LONGEST_NAME: usize = 127;
/// The columns of the table of widths. A bold face follows each of the first three.
const HELVETICA_COLUMN: usize = 0;
const TIMES_COLUMN: usize = 2;
const TIMES_ITALIC_COLUMN: usize = 4;
const SYMBOL_COLUMN: usize = 6;
const DINGBATS_COLUMN: usize = 7;
/// In ems.
const COURIER_WIDTH: f32 = 0.6;
const USUAL_WIDTH: f32 = 0.5;
/// Windows puts the codes of a symbol font on this private page of Unicode.
const SYMBOL_PAGE: u32 = 0xf000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub is_bold: bool,
    pub is_monospace: bool,
}

pub struct Face {
    pub descriptor: Object,
    /// In lower case, without the tag of a subset.
    name: String,
    flags: u32,
    /// The column of the nearest standard font in the table of widths. Courier has none.
    width_column: Option<usize>,
    /// Its glyphs are pictures, whatever letters its encoding names.
    is_pictorial: bool,
}

impl Face {
    pub fn of(file: &File, font: &Object) -> Self {
        let descriptor = file.get(font, "FontDescriptor");
        let name = file.get(font, "BaseFont");
        let name = name.name().iter().take(LONGEST_NAME).map(|byte| char::from(byte.to_ascii_lowercase()));
        let name = name.collect::<String>().rsplit('+').next().unwrap_or_default().to_owned();
        let flags = file.get(&descriptor, "Flags").index().unwrap_or(0);
        let is_pictorial = name.contains("wingdings") || name.contains("webdings");
        let face = Self { descriptor, name, flags, width_column: None, is_pictorial };
        Self { width_column: face.nearest_standard_font(), ..face }
    }

    fn is_called(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.name.contains(part))
    }

    /// Whether the font says that it has glyphs outside the standard Latin set.
    pub fn is_symbolic(&self) -> bool {
        self.flags & SYMBOLIC != 0
    }

    pub fn is_symbol(&self) -> bool {
        self.name.starts_with("symbol")
    }

    pub fn is_zapf_dingbats(&self) -> bool {
        self.is_called(&["dingbats"])
    }

    pub fn has_standard_widths(&self) -> bool {
        self.is_called(&["arial", "timesnewroman", "times new roman"])
    }

    /// `has_one_width` says that the font's widths are those of a typewriter.
    pub fn style(&self, has_one_width: bool) -> Style {
        let is_bold = self.is_called(&["bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "ssbx", "sfsx"]);
        let is_typewriter = self.is_called(&["courier", "consol", "menlo", "cmtt", "sftt", "typewriter", "nimbusmon"])
            || (self.is_called(&["mono"]) && !self.is_called(&["monotype"]));
        Style { is_bold: is_bold || self.flags & FORCE_BOLD != 0, is_monospace: is_typewriter || has_one_width }
    }

    fn nearest_standard_font(&self) -> Option<usize> {
        let style = self.style(false);
        let bold = usize::from(style.is_bold);
        Some(match () {
            () if style.is_monospace => return None,
            () if self.is_symbol() => SYMBOL_COLUMN,
            () if self.is_zapf_dingbats() => DINGBATS_COLUMN,
            () if self.is_called(&["helvetica", "arial"]) => HELVETICA_COLUMN + bold,
            () if self.is_called(&["italic"]) => TIMES_ITALIC_COLUMN + bold,
            () => TIMES_COLUMN + bold,
        })
    }

    /// The width of `text` in ems, in the nearest of the 14 standard fonts.
    pub fn standard_width(&self, text: &str) -> f32 {
        let Some(column) = self.width_column else { return COURIER_WIDTH };
        tables::width(text, column).map_or(USUAL_WIDTH, |width| width / 1000.0)
    }

    /// What to write for a glyph that this font maps to `text`.
    pub fn text(&self, text: &str) -> Option<Box<str>> {
        let first = u32::from(text.chars().next()?);
        match u8::try_from(first.wrapping_sub(SYMBOL_PAGE)) {
            Ok(code) if self.is_symbol() => {
                glyph_text(&tables::encoding(b"SymbolEncoding")?[usize::from(code)]?.to_string())
            }
            Ok(code) if self.is_pictorial || code == 0xb7 => Some(picture(code).into()),
            _ if self.is_pictorial && first < 0x100 => Some(picture(first as u8).into()),
            _ => glyph_text(text),
        }
    }
}

/// The ticks, boxes and arrows of Wingdings. Its other pictures mostly start the items of lists.
fn picture(code: u8) -> &'static str {
    match code {
        b' ' => " ",
        0x6f..=0x72 | 0xa8 => "☐",
        0x78 | 0xfd => "☒",
        0xdf | 0xe7 => "←",
        0xe0 | 0xe8 => "→",
        0xfb => "✗",
        0xfc => "✓",
        0xfe => "☑",
        _ => "•",
    }
}

/// Whether `widths`, in ems, are many and all those of one typewriter's letters.
pub fn are_one_width(widths: impl Iterator<Item = f32>) -> bool {
    const FEWEST: usize = 8;
    let widths: Vec<f32> = widths.filter(|&width| width > 0.0).collect();
    widths.len() >= FEWEST
        && widths.iter().all(|width| (0.45..0.7).contains(width) && (width - widths[0]).abs() < 0.005)
}
