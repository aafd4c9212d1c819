//! A font of either kind.

use super::character::Character;
use super::composite::Composite;
use super::face::Style;
use super::simple::Simple;
use crate::read::pdf::file::{File, Object};

pub enum Font {
    Simple(Box<Simple>),
    Composite(Box<Composite>),
}

impl Font {
    pub fn read(file: &File, font: &Object) -> Self {
        if font.has("DescendantFonts") {
            Self::Composite(Box::new(Composite::read(file, font)))
        } else {
            Self::Simple(Box::new(Simple::read(file, font)))
        }
    }

    /// Visits each character of `string`, and says whether word spacing applies to it.
    pub fn for_each(&self, file: &File, string: &[u8], visit: impl FnMut(&Character, bool)) {
        match self {
            Self::Simple(font) => font.for_each(string, visit),
            Self::Composite(font) => font.for_each(file, string, visit),
        }
    }

    pub fn style(&self) -> Style {
        match self {
            Self::Simple(font) => font.style,
            Self::Composite(font) => font.style,
        }
    }

    /// The size of its letters, as a multiple of the size that the font is set in.
    pub fn scale(&self) -> f32 {
        if let Self::Simple(font) = self { font.scale } else { 1.0 }
    }

    pub fn is_vertical(&self) -> bool {
        matches!(self, Self::Composite(font) if font.is_vertical)
    }
}
