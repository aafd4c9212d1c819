//! A line of text, as cells.

use super::cell::{self, Sheet};
use super::fragment::{Fragment, WIDE_GAP, drawn};
use super::markers::{is_marker, is_section_number};
use super::text::Text;

/// The widest gap after the number or the bullet of an item.
const MARKER_GAP: f32 = 3.0;
/// Justifying a line stretches its spaces up to this.
const WIDEST_STRETCH: f32 = 2.0;

pub struct Cell {
    pub text: Text,
    pub x0: f32,
    pub x1: f32,
    follows_rule: bool,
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

impl Line {
    /// `fragments` are one of [`lines`](super::fragment::lines).
    pub fn new(fragments: &[Fragment], sheet: Sheet) -> Self {
        let widest = fragments.iter().max_by(|a, b| a.width().total_cmp(&b.width())).unwrap_or(&fragments[0]);
        let glyphs = || fragments.iter().flat_map(|fragment| fragment.glyphs(sheet.glyphs));
        let count = glyphs().count();
        let is_most = |some: usize| 8 * some > 7 * count;
        let cells = cells(fragments, sheet);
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
            is_monospace: is_most(glyphs().filter(|glyph| glyph.style.is_monospace).count()),
            grid: widest.grid,
            cells,
        };
        if !line.is_monospace && (line.is_item() || line.is_stretched()) {
            let text = line.take_text(sheet.is_right_to_left);
            line.cells = vec![Cell { text, x0: line.x0, x1: line.x1, follows_rule: false }];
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
            let is_near = next.x0 - x1 < WIDE_GAP * next.size.max(first.size) && !next.follows_rule;
            if is_near {
                x1 = x1.max(next.x1);
            }
            is_near
        };
        let (members, after) = rest.split_at(1 + after.iter().take_while(is_near).count());
        cells.push(Cell { text: cell::text(members, sheet), x0: first.x0, x1, follows_rule: first.follows_rule });
        rest = after;
    }
    cells
}
