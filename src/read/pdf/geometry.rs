//! Points, rectangles and affine transformations.

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rect {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
}

impl Rect {
    /// From two opposite corners, as a file gives them.
    pub fn from_corners(numbers: &[f32]) -> Option<Self> {
        let &[x0, y0, x1, y1] = numbers.first_chunk()?;
        Some(Self { x0: x0.min(x1), y0: y0.min(y1), x1: x0.max(x1), y1: y0.max(y1) })
    }

    pub fn at(point: Point) -> Self {
        Self { x0: point.x, y0: point.y, x1: point.x, y1: point.y }
    }

    pub fn center(self) -> Point {
        Point { x: self.x0.midpoint(self.x1), y: self.y0.midpoint(self.y1) }
    }

    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    pub fn height(self) -> f32 {
        self.y1 - self.y0
    }

    pub fn area(self) -> f32 {
        self.width() * self.height()
    }

    pub fn contains(self, point: Point) -> bool {
        point.x >= self.x0 && point.x <= self.x1 && point.y >= self.y0 && point.y <= self.y1
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { x0: self.x0 - margin, y0: self.y0 - margin, x1: self.x1 + margin, y1: self.y1 + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            x0: self.x0.min(other.x0),
            y0: self.y0.min(other.y0),
            x1: self.x1.max(other.x1),
            y1: self.y1.max(other.y1),
        }
    }

    /// The width that the two share. Where they share none, it is the gap between them, negated.
    pub fn x_overlap(self, other: Self) -> f32 {
        self.x1.min(other.x1) - self.x0.max(other.x0)
    }

    /// The same for heights.
    pub fn y_overlap(self, other: Self) -> f32 {
        self.y1.min(other.y1) - self.y0.max(other.y0)
    }
}

/// `[a b c d e f]`, as a file writes it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn from_numbers(numbers: &[f32]) -> Option<Self> {
        numbers.first_chunk().copied().map(Self)
    }

    /// From the page to where text at this angle runs along x, and its lines follow each other along y.
    pub fn upright(degrees: i16) -> Self {
        let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
        Self([cos, sin, sin, -cos, 0.0, 0.0])
    }

    /// This transformation, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let across = next.vector(a, b);
        let up = next.vector(c, d);
        let origin = next.point(e, f);
        Self([across.x, across.y, up.x, up.y, origin.x, origin.y])
    }

    /// With its origin moved to what was (`x`, `y`).
    pub fn moved(self, x: f32, y: f32) -> Self {
        let [a, b, c, d, ..] = self.0;
        let origin = self.point(x, y);
        Self([a, b, c, d, origin.x, origin.y])
    }

    pub fn point(self, x: f32, y: f32) -> Point {
        let vector = self.vector(x, y);
        Point { x: vector.x + self.0[4], y: vector.y + self.0[5] }
    }

    pub fn vector(self, x: f32, y: f32) -> Point {
        let [a, b, c, d, ..] = self.0;
        Point { x: a * x + c * y, y: b * x + d * y }
    }

    /// The smallest rectangle that holds the image of `rect`.
    pub fn rect(self, rect: Rect) -> Rect {
        let corner = |x, y| Rect::at(self.point(x, y));
        let diagonal = corner(rect.x0, rect.y0).union(corner(rect.x1, rect.y1));
        diagonal.union(corner(rect.x0, rect.y1)).union(corner(rect.x1, rect.y0))
    }

    /// The area of the unit square's image.
    pub fn area(self) -> f32 {
        let [a, b, c, d, ..] = self.0;
        (a * d - b * c).abs()
    }
}
