//! Shows strings (clause 9.4): places each glyph, and moves the pen.

use std::rc::Rc;

use super::drawing::{Drawing, Glyph};
use crate::read::pdf::file::File;
use crate::read::pdf::font::{Character, Font};
use crate::read::pdf::geometry::{Matrix, Point, Rect};

/// Text within this many degrees of a right angle counts as at that angle, as on a page that was scanned askew.
const MOST_SKEW: f32 = 8.0;
const INVISIBLE: u32 = 3;
const FILL_AND_STROKE: u32 = 2;

/// The part of the graphics state that places text.
#[derive(Clone)]
pub struct State {
    /// From user space to the page.
    pub matrix: Matrix,
    pub font: Option<Rc<Font>>,
    pub font_size: f32,
    pub character_spacing: f32,
    pub word_spacing: f32,
    pub horizontal_scale: f32,
    pub leading: f32,
    pub rise: f32,
    pub render_mode: u32,
}

impl Default for State {
    fn default() -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            font: None,
            font_size: 1.0,
            character_spacing: 0.0,
            word_spacing: 0.0,
            horizontal_scale: 1.0,
            leading: 0.0,
            rise: 0.0,
            render_mode: 0,
        }
    }
}

/// Draws along the current line.
pub struct Pen<'a> {
    state: &'a State,
    font: &'a Font,
    /// The pen's start on the page, and its step for each unit of text space.
    origin: Point,
    step: Point,
    /// The same in the frame of the glyphs.
    upright_origin: Point,
    upright_step: Point,
    /// What all its glyphs share.
    model: Glyph,
    /// How far it has moved, in text space.
    advance: f32,
}

impl<'a> Pen<'a> {
    /// `None` if there is no font.
    pub fn new(state: &'a State, text_matrix: Matrix) -> Option<Self> {
        let font = state.font.as_deref()?;
        let matrix = text_matrix.then(state.matrix);
        let origin = matrix.point(0.0, state.rise);
        let step =
            if font.is_vertical() { matrix.vector(0.0, -1.0) } else { matrix.vector(state.horizontal_scale, 0.0) };
        let angle = angle_of(step, state.font_size.signum());
        let upright = Matrix::upright(angle);
        let across = if font.is_vertical() { matrix.vector(0.0, 1.0) } else { matrix.vector(1.0, 0.0) };
        let size = state.font_size.abs() * font.scale() * matrix.area() / across.length();
        let mut style = font.style();
        style.is_bold |= state.render_mode == FILL_AND_STROKE;
        // The invisible text over a scan has one width only because it has no shapes.
        style.is_monospace &= state.render_mode != INVISIBLE;
        Some(Self {
            state,
            font,
            origin,
            step,
            upright_origin: upright.point(origin.x, origin.y),
            upright_step: upright.vector(step.x, step.y),
            model: Glyph { size, angle, style, ..Glyph::default() },
            advance: 0.0,
        })
    }

    /// Moves back by `thousandths` of an em, as a number in the array of `TJ` does.
    pub fn adjust(&mut self, thousandths: f32) {
        let distance = thousandths / 1000.0 * self.state.font_size;
        self.advance += if self.font.is_vertical() { distance } else { -distance };
    }

    /// Draws the glyphs that start inside `area`.
    pub fn show(&mut self, string: &[u8], area: Rect, drawing: &mut Drawing, file: &File) {
        let spacing_sign = if self.font.is_vertical() { -1.0 } else { 1.0 };
        self.font.for_each(file, string, |character: &Character, is_word_space| {
            let width = character.width * self.state.font_size;
            let start =
                Point { x: self.origin.x + self.advance * self.step.x, y: self.origin.y + self.advance * self.step.y };
            let x0 = self.upright_origin.x + self.advance * self.upright_step.x;
            let x1 = x0 + width * self.upright_step.x;
            let baseline = self.upright_origin.y + self.advance * self.upright_step.y;
            if area.contains(start) && x1.is_finite() && self.model.size.is_normal() {
                let glyph =
                    Glyph { x0: x0.min(x1), x1: x0.max(x1), baseline, is_guessed: character.is_guessed, ..self.model };
                drawing.add(glyph, character.text.as_deref().unwrap_or("\u{FFFD}"), file.budget);
            }
            let word_spacing = if is_word_space { self.state.word_spacing } else { 0.0 };
            self.advance += width + spacing_sign * (self.state.character_spacing + word_spacing);
        });
    }

    /// `text_matrix`, moved to where the pen is now.
    pub fn finish(self, text_matrix: Matrix) -> Matrix {
        if self.font.is_vertical() {
            text_matrix.moved(0.0, -self.advance)
        } else {
            text_matrix.moved(self.advance * self.state.horizontal_scale, 0.0)
        }
    }
}

/// From 0 to 359.
fn angle_of(step: Point, sign: f32) -> i16 {
    if step.y == 0.0 && step.x * sign > 0.0 {
        return 0;
    }
    let degrees = (step.y * sign).atan2(step.x * sign).to_degrees();
    let right_angle = (degrees / 90.0).round() * 90.0;
    let degrees = if (degrees - right_angle).abs() <= MOST_SKEW { right_angle } else { degrees.round() };
    (degrees as i16).rem_euclid(360)
}
