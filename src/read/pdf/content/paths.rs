//! Finds the rules among the paths of a page, for they may be the borders of a table.

use super::drawing::Drawing;
use crate::read::pdf::budget::Budget;
use crate::read::pdf::geometry::{Matrix, Point, Rect};

/// In points.
const THICKEST_RULE: f32 = 3.0;
const SHORTEST_RULE: f32 = 4.0;
/// A page with more is a picture.
const MOST_RULES: usize = 16 * 1024;

/// The path that is being built.
#[derive(Default)]
pub struct Path {
    start: Point,
    pen: Point,
    /// The straight segments that would be rules if they were stroked.
    segments: Vec<Rect>,
    /// The bounds of each subpath.
    shapes: Vec<Rect>,
}

impl Path {
    /// Runs `operator` if it builds or paints a path. `matrix` leads from its `numbers` to the page.
    pub fn execute(
        &mut self,
        operator: &[u8],
        numbers: &[f32],
        matrix: Matrix,
        drawing: &mut Drawing,
        budget: &Budget,
    ) {
        if let (b"S" | b"f", &[shape]) = (operator, self.shapes.as_slice())
            && drawing.add_underscore(shape, budget)
        {
            return self.discard();
        }
        match (operator, numbers) {
            (b"m", &[.., x, y]) => self.move_to(matrix.point(x, y)),
            (b"l", &[.., x, y]) => self.line_to(matrix.point(x, y)),
            (b"c" | b"v" | b"y", &[.., x, y]) => {
                drawing.curves += 1;
                self.curve_to(matrix.point(x, y));
            }
            (b"re", &[.., x, y, width, height]) => {
                self.move_to(matrix.point(x, y));
                self.line_to(matrix.point(x + width, y));
                self.line_to(matrix.point(x + width, y + height));
                self.line_to(matrix.point(x, y + height));
                self.close();
            }
            (b"h", _) => self.close(),
            (b"s" | b"b" | b"b*", _) => {
                self.close();
                self.stroke(&mut drawing.rules);
            }
            (b"S" | b"B" | b"B*", _) => self.stroke(&mut drawing.rules),
            (b"f" | b"F" | b"f*", _) => self.fill(&mut drawing.rules),
            (b"n", _) => self.discard(),
            _ => {}
        }
    }

    fn move_to(&mut self, point: Point) {
        self.start = point;
        self.pen = point;
        if self.shapes.len() < MOST_RULES {
            self.shapes.push(Rect::at(point));
        }
    }

    fn line_to(&mut self, point: Point) {
        let segment = Rect::at(self.pen).union(Rect::at(point));
        if is_rule(&segment) && self.segments.len() < MOST_RULES {
            self.segments.push(segment);
        }
        self.curve_to(point);
    }

    fn curve_to(&mut self, point: Point) {
        self.pen = point;
        if let Some(shape) = self.shapes.last_mut() {
            *shape = shape.union(Rect::at(point));
        }
    }

    fn close(&mut self) {
        self.line_to(self.start);
    }

    fn stroke(&mut self, rules: &mut Vec<Rect>) {
        rules.extend(self.segments.iter().take(MOST_RULES - rules.len()));
        self.discard();
    }

    fn fill(&mut self, rules: &mut Vec<Rect>) {
        rules.extend(self.shapes.iter().copied().filter(is_rule).take(MOST_RULES - rules.len()));
        self.discard();
    }

    fn discard(&mut self) {
        self.segments.clear();
        self.shapes.clear();
    }
}

fn is_rule(rect: &Rect) -> bool {
    rect.width().min(rect.height()) <= THICKEST_RULE && rect.width().max(rect.height()) >= SHORTEST_RULE
}
