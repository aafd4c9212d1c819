//! A line of text, as cells.

use super::cell::{self, Sheet, WideSpace};
use super::fragment::{Fragment, WIDE_GAP, WIDEST_STRETCH, drawn, lines};
use super::markers::{bullet_length, is_contents_entry, is_marker, is_section_number};
use super::text::Text;
use crate::util::order::Order;

/// A line with more cells is no row of a table.
pub const MOST_COLUMNS: usize = 64;
const HALF_LINE: f32 = 0.75;
/// The widest gap between two dots of a row of them.
const DOT_GAP: f32 = 2.0;
/// The widest gap after the number or the bullet of an item.
const MARKER_GAP: f32 = 3.0;

pub struct Cell {
    pub text: Text,
    pub x0: f32,
    pub x1: f32,
    follows_rule: bool,
    wide_spaces: Vec<WideSpace>,
}

impl Cell {
    /// Cuts it at each wide space that `parts` two columns, and adds the pieces to `cells`.
    pub fn split(mut self, parts: impl Fn(&WideSpace) -> bool, cells: &mut Vec<Self>) {
        let mut taken = 0;
        for space in std::mem::take(&mut self.wide_spaces) {
            if self.text.links.is_empty() && parts(&space) {
                let text = Text { string: self.text.take_start(space.at - taken), links: Vec::new() };
                self.text.take_start(1);
                taken = space.at + 1;
                cells.push(Self { text, x1: space.x0, wide_spaces: Vec::new(), ..self });
                self.x0 = space.x1;
            }
        }
        cells.push(self);
    }
}

pub struct Line {
    /// From left to right. There is at least one.
    pub cells: Vec<Cell>,
    pub x0: f32,
    pub x1: f32,
    pub baseline: f32,
    pub size: f32,
    /// Its first and its last place in the order of drawing.
    pub drawn: (u32, u32),
    pub is_bold: bool,
    pub is_monospace: bool,
    /// The ruled table that it stands for.
    pub grid: Option<u16>,
}

/// The lines of `fragments`, from top to bottom.
pub fn text_lines(fragments: &mut [Fragment], sheet: Sheet) -> Vec<Line> {
    let mut lines: Vec<Line> = lines(fragments).into_iter().map(|line| Line::new(line, sheet)).collect();
    lines.dedup_by(|below, above| above.absorb(below));
    lines
}

impl Line {
    fn new(fragments: &[Fragment], sheet: Sheet) -> Self {
        let widest = fragments.iter().max_by(|a, b| a.width().total_cmp(&b.width())).unwrap_or(&fragments[0]);
        let glyphs = || fragments.iter().flat_map(|fragment| fragment.glyphs(sheet.glyphs));
        let count = glyphs().count();
        let is_most = |some: usize| 8 * some > 7 * count;
        let cells = cells(fragments, sheet);
        // The number of a line of a listing may be in another type.
        let number_length =
            glyphs().take_while(|glyph| glyph.first.is_ascii_digit() && !glyph.style.is_monospace).count();
        let monospaced = glyphs().filter(|glyph| glyph.style.is_monospace).count();
        let is_monospace = monospaced > 0 && is_most(number_length + monospaced);
        // A fragment has the size of its largest glyph, which may be a lone symbol.
        let middle = widest.glyphs(sheet.glyphs).get(widest.glyphs(sheet.glyphs).len() / 2);
        let usual = middle.filter(|middle| 4 * glyphs().filter(|glyph| glyph.size > middle.size).count() < count / 4);
        let mut line = Self {
            x0: fragments[0].x0,
            x1: cells.iter().map(|cell| cell.x1).fold(f32::MIN, f32::max),
            baseline: widest.baseline,
            size: usual.map_or(widest.size, |glyph| glyph.size),
            drawn: drawn(fragments),
            is_bold: is_most(glyphs().filter(|glyph| glyph.style.is_bold).count()),
            is_monospace: is_monospace && bullet_length(&cells[0].text.string).is_none(),
            grid: widest.grid,
            cells,
        };
        if !line.is_monospace && (line.is_item() || line.is_stretched() || line.is_contents_entry()) {
            let text = line.take_text(sheet.is_right_to_left);
            line.cells = vec![Cell { text, x0: line.x0, x1: line.x1, follows_rule: false, wide_spaces: Vec::new() }];
        }
        line
    }

    /// Empties the line, and gives its cells as one text.
    pub fn take_text(&mut self, is_right_to_left: bool) -> Text {
        if is_right_to_left {
            self.cells.reverse();
        }
        let mut texts = self.cells.drain(..).map(|cell| cell.text);
        let mut whole = texts.next().unwrap_or_default();
        for text in texts {
            whole.append(" ", &text);
        }
        whole
    }

    /// The start and the end of each gap between its cells.
    pub fn gaps(&self) -> impl Iterator<Item = (f32, f32)> {
        self.cells.windows(2).map(|pair| (pair[0].x1, pair[1].x0))
    }

    /// Whether it is a bullet or a number, and then words.
    fn is_item(&self) -> bool {
        let [marker, rest] = self.cells.as_slice() else { return false };
        (is_marker(&marker.text.string) || is_section_number(&marker.text.string))
            && rest.x0 - marker.x1 < MARKER_GAP * self.size
            && !rest.follows_rule
            && !rest.text.is_numeric()
    }

    fn is_contents_entry(&self) -> bool {
        let [.., title, number] = self.cells.as_slice() else { return false };
        is_contents_entry(&number.text.string)
            || is_contents_entry(&[&*title.text.string, &number.text.string].concat())
    }

    /// Takes in `below` if it is half a line down and beside this one, as a cell in the middle of its row is.
    fn absorb(&mut self, below: &mut Self) -> bool {
        let is_apart = |cell: &Cell| {
            self.cells.iter().all(|other| (cell.x0 - other.x1).max(other.x0 - cell.x1) > WIDE_GAP * self.size)
        };
        let is_beside = below.baseline - self.baseline < HALF_LINE * self.size.min(below.size)
            && self.grid.or(below.grid).is_none()
            && self.cells.len() + below.cells.len() <= MOST_COLUMNS
            && below.cells.iter().all(is_apart);
        if is_beside {
            self.cells.append(&mut below.cells);
            self.cells.order_by(|a, b| a.x0.total_cmp(&b.x0));
            self.x0 = self.x0.min(below.x0);
            self.x1 = self.x1.max(below.x1);
            self.drawn = (self.drawn.0.min(below.drawn.0), self.drawn.1.max(below.drawn.1));
            self.is_bold &= below.is_bold;
            self.is_monospace &= below.is_monospace;
        }
        is_beside
    }

    /// Whether its gaps are only the equal spaces of justified prose.
    fn is_stretched(&self) -> bool {
        let Some((start, end)) = self.gaps().next() else { return false };
        let is_word = |cell: &Cell| !cell.follows_rule && !cell.text.string.contains(' ');
        let numbers = self.cells.iter().filter(|cell| cell.text.is_numeric()).count();
        self.cells.len() > 2
            && end - start < WIDEST_STRETCH * self.size
            && self.gaps().all(|(x0, x1)| (x1 - x0 - (end - start)).abs() < 0.1 * self.size)
            && self.cells.iter().all(is_word)
            && 3 * numbers < self.cells.len()
    }
}

fn cells(fragments: &[Fragment], sheet: Sheet) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut rest = fragments;
    while let [first, after @ ..] = rest {
        let mut x1 = first.x1;
        let is_near = |next: &&Fragment| {
            let is_dots = next.glyphs(sheet.glyphs).iter().all(|glyph| glyph.first == '.');
            let widest_gap = if is_dots { DOT_GAP } else { WIDE_GAP };
            let is_near = next.x0 - x1 < widest_gap * next.size.max(first.size) && !next.follows_rule;
            if is_near {
                x1 = x1.max(next.x1);
            }
            is_near
        };
        let (members, after) = rest.split_at(1 + after.iter().take_while(is_near).count());
        let (text, wide_spaces) = cell::text(members, sheet);
        cells.push(Cell { text, x0: first.x0, x1, follows_rule: first.follows_rule, wide_spaces });
        rest = after;
    }
    cells
}
