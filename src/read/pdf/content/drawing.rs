//! What a page draws.

use crate::read::pdf::budget::Budget;
use crate::read::pdf::font::Style;
use crate::read::pdf::geometry::{Matrix, Rect};

/// What it costs to place one glyph and to lay it out.
const GLYPH_WORK: usize = 80;
/// The mean length of a glyph's text is limited to this.
const BYTES_PER_GLYPH: usize = 8;

/// A glyph's place is in the frame of [`Matrix::upright`] for its angle.
#[derive(Clone, Copy, Default)]
pub struct Glyph {
    /// The bytes of the drawing's text that it stands for.
    pub start: u32,
    pub end: u32,
    /// The first character of those.
    pub first: char,
    pub x0: f32,
    pub x1: f32,
    pub baseline: f32,
    /// The height of an em.
    pub size: f32,
    /// The direction of writing, in degrees.
    pub angle: i16,
    pub style: Style,
    /// Its font does not state its text.
    pub is_guessed: bool,
    /// A space was drawn just before it.
    pub follows_space: bool,
    /// The index of the page's link that covers it.
    pub link: Option<u16>,
}

#[derive(Default)]
pub struct Drawing {
    pub text: String,
    /// In the order of drawing, without the spaces.
    pub glyphs: Vec<Glyph>,
    /// Horizontal and vertical lines, on the page.
    pub rules: Vec<Rect>,
    pub image_area: f32,
    pub curves: usize,
    /// Some content or a font is missing or broken.
    pub is_damaged: bool,
    follows_space: bool,
}

impl Drawing {
    /// Adds `glyph`, which stands for `text`.
    pub fn add(&mut self, glyph: Glyph, text: &str, budget: &Budget) {
        budget.work.record(GLYPH_WORK + text.len());
        let trimmed = text.trim_matches(' ');
        let Some(first) = trimmed.chars().next() else {
            self.follows_space |= !text.is_empty();
            return;
        };
        if self.glyphs.len() >= budget.glyphs || self.text.len() >= budget.glyphs * BYTES_PER_GLYPH {
            return budget.mark_exceeded();
        }
        let start = self.text.len() as u32;
        self.text.push_str(trimmed);
        let follows_space = std::mem::replace(&mut self.follows_space, text.ends_with(' ')) || text.starts_with(' ');
        self.glyphs.push(Glyph { start, end: self.text.len() as u32, first, follows_space, ..glyph });
    }

    /// Adds `_` if `shape` is a short stroke on the baseline just after the last glyph, which is how TeX draws one.
    pub fn add_underscore(&mut self, shape: Rect, budget: &Budget) -> bool {
        let Some(&last) = self.glyphs.last().filter(|last| last.angle == 0 && last.first != '√') else {
            return false;
        };
        let stroke = Matrix::upright(0).rect(shape);
        let is_underscore = (0.25..0.65).contains(&(stroke.width() / last.size))
            && stroke.height() < 0.1 * last.size
            && (-0.02..0.6).contains(&((stroke.x0 - last.x1) / last.size))
            && (-0.08..0.15).contains(&((stroke.y1 - last.baseline) / last.size));
        if is_underscore {
            let margin = 0.06 * last.size;
            self.add(Glyph { x0: stroke.x0 - margin, x1: stroke.x1 + margin, ..last }, "_", budget);
        }
        is_underscore
    }

    /// Makes the glyphs from the index `start` on one that stands for `text`. It is as wide as their first line.
    pub fn replace(&mut self, start: usize, text: &str, budget: &Budget) {
        let Some(&(mut whole)) = self.glyphs.get(start) else {
            self.follows_space |= text.starts_with(' ');
            return;
        };
        for glyph in self.glyphs.drain(start..) {
            if glyph.angle == whole.angle && (glyph.baseline - whole.baseline).abs() < whole.size / 2.0 {
                whole.x0 = whole.x0.min(glyph.x0);
                whole.x1 = whole.x1.max(glyph.x1);
            }
        }
        self.text.truncate(whole.start as usize);
        let ends_with_space = std::mem::replace(&mut self.follows_space, whole.follows_space);
        self.add(whole, text, budget);
        self.follows_space |= ends_with_space;
    }

    pub fn text_of(&self, glyph: &Glyph) -> &str {
        &self.text[glyph.start as usize..glyph.end as usize]
    }

    /// Whether the glyphs whose text was guessed have too few vowels and digits to be words and numbers.
    pub fn has_wrong_guesses(&self) -> bool {
        const FEWEST: usize = 40;
        let guessed = self.glyphs.iter().filter(|glyph| glyph.is_guessed && glyph.first != '.');
        let likely = guessed.clone().filter(|glyph| "aeiouAEIOU0123456789".contains(glyph.first)).count();
        guessed.count() > FEWEST.max(5 * likely)
    }

    /// Whether most letters are from the upper half of Latin-1, as when a font for Cyrillic or Greek claims to be Latin.
    pub fn has_wrong_alphabet(&self) -> bool {
        const FEWEST: usize = 100;
        let accented = self.glyphs.iter().filter(|glyph| matches!(glyph.first, 'À'..='ÿ')).count();
        accented > FEWEST && 2 * accented > self.glyphs.len()
    }

    /// If nearly no glyph is known, keeps only long runs of those that are. Lone ones would only mislead.
    pub fn drop_illegible(&mut self) {
        const SHORTEST_RUN: usize = 8;
        if self.unmapped() * 10 < self.glyphs.len() * 9 {
            return;
        }
        let runs = self.glyphs.split(|glyph| glyph.is_guessed || glyph.first == char::REPLACEMENT_CHARACTER);
        self.glyphs = runs.filter(|run| run.len() >= SHORTEST_RUN).flatten().copied().collect();
    }

    /// How many glyphs have no known text.
    pub fn unmapped(&self) -> usize {
        self.glyphs.iter().filter(|glyph| glyph.first == char::REPLACEMENT_CHARACTER).count()
    }
}
