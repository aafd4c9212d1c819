//! The operators that move through text and set its spacing (clauses 9.3 and 9.4.2).

use super::text::State;
use crate::read::pdf::geometry::Matrix;

pub struct Cursor {
    /// The text matrix: where the next glyph goes.
    pub pen: Matrix,
    /// Where the current line started.
    line: Matrix,
}

impl Cursor {
    pub fn at(line: Matrix) -> Self {
        Self { pen: line, line }
    }

    pub fn execute(&mut self, operator: &[u8], numbers: &[f32], state: &mut State) {
        match (operator, numbers) {
            (b"BT", _) => *self = Self::at(Matrix::IDENTITY),
            (b"Tm", _) => *self = Self::at(Matrix::from_numbers(numbers).unwrap_or(self.line)),
            (b"Td", &[.., x, y]) => *self = Self::at(self.line.moved(x, y)),
            (b"TD", &[.., x, y]) => {
                state.leading = -y;
                *self = Self::at(self.line.moved(x, y));
            }
            (b"T*", _) => self.next_line(state),
            (b"Tc", &[.., spacing]) => state.character_spacing = spacing,
            (b"Tw", &[.., spacing]) => state.word_spacing = spacing,
            (b"Tz", &[.., percent]) => state.horizontal_scale = percent / 100.0,
            (b"TL", &[.., leading]) => state.leading = leading,
            (b"Ts", &[.., rise]) => state.rise = rise,
            (b"Tr", &[.., mode]) => state.render_mode = mode as u32,
            _ => {}
        }
    }

    pub fn next_line(&mut self, state: &State) {
        *self = Self::at(self.line.moved(0.0, -state.leading));
    }
}
