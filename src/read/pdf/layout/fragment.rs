//! Groups glyphs into fragments, and fragments by their baselines.

use super::script::{combining_accent, is_mark, is_right_to_left};
use crate::read::pdf::content::Glyph;
use crate::read::pdf::geometry::Rect;
use crate::util::order::Order;

/// A gap that is wider than any between the words of an ordinary line.
pub const WIDE_GAP: f32 = 0.8;
/// Justifying a line stretches its spaces up to this.
pub const WIDEST_STRETCH: f32 = 2.0;
/// How far a glyph may start before the end of the one before, as kerned and stacked glyphs do.
const MOST_OVERLAP: f32 = 1.0;
/// How far letters reach above and below their baseline.
const ASCENT: f32 = 0.75;
const DESCENT: f32 = 0.2;
/// A first letter that is this many times as large as the next is a drop cap.
const DROP_CAP: f32 = 1.9;

#[derive(Clone, Copy)]
pub struct Fragment {
    /// The indexes of its glyphs, which are also its place in the order of drawing.
    pub start: u32,
    pub end: u32,
    pub x0: f32,
    pub x1: f32,
    /// Those of its largest glyph.
    pub baseline: f32,
    pub size: f32,
    /// A vertical rule parts it from what is on its left.
    pub follows_rule: bool,
    /// The index of the ruled table that it stands for. It then has no glyphs.
    pub grid: Option<u16>,
}

impl Fragment {
    pub fn of(glyph: &Glyph, index: u32) -> Self {
        let &Glyph { x0, x1, baseline, size, .. } = glyph;
        Self { start: index, end: index + 1, x0, x1, baseline, size, follows_rule: false, grid: None }
    }

    pub fn glyphs(self, all: &[Glyph]) -> &[Glyph] {
        &all[self.start as usize..self.end as usize]
    }

    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    pub fn rect(self) -> Rect {
        Rect {
            x0: self.x0,
            y0: self.baseline - ASCENT * self.size,
            x1: self.x1,
            y1: self.baseline + DESCENT * self.size,
        }
    }

    /// Whether the two are on one line, though one may be raised or lowered.
    pub fn is_level_with(self, other: Self) -> bool {
        let [upper, lower] = if self.baseline < other.baseline { [self, other] } else { [other, self] };
        let size = self.size.max(other.size).min(1.8 * self.size.min(other.size));
        let is_superscript = upper.size < 0.8 * lower.size;
        lower.baseline - upper.baseline < size * if is_superscript { 0.65 } else { 0.5 }
    }

    /// Takes in the fragment that was drawn next.
    pub fn extend(&mut self, next: Self) {
        self.end = next.end;
        self.x0 = self.x0.min(next.x0);
        self.x1 = self.x1.max(next.x1);
        if next.size >= 0.99 * self.size {
            self.baseline = next.baseline;
            self.size = next.size;
        }
    }

    fn goes_on_with(self, last: &Glyph, glyph: &Glyph) -> bool {
        let size = self.size.min(1.5 * glyph.size);
        let gap = glyph.x0 - self.x1;
        let is_near = (gap < WIDE_GAP * size && glyph.x0 > last.x0 - MOST_OVERLAP * size)
            || ((is_right_to_left(glyph.first) || is_right_to_left(last.first))
                && glyph.x0 < self.x1
                && self.x0 - glyph.x1 < WIDE_GAP * size);
        // Accents on capitals are raised, and so are some marks.
        let is_raised = || is_mark(glyph.first) || combining_accent(glyph.first).is_some();
        is_near
            && (self.is_level_with(Self::of(glyph, 0))
                || (is_raised() && (self.baseline - glyph.baseline).abs() < size))
    }
}

pub fn fragments(glyphs: &mut [Glyph]) -> Vec<Fragment> {
    lift_drop_caps(glyphs);
    let mut fragments: Vec<Fragment> = Vec::new();
    for (index, glyph) in glyphs.iter().enumerate() {
        let next = Fragment::of(glyph, index as u32);
        match fragments.last_mut() {
            Some(open) if open.goes_on_with(&glyphs[index - 1], glyph) => open.extend(next),
            _ => fragments.push(next),
        }
    }
    fragments
}

/// Puts a large first letter on the line that it starts, not the one that it stands on.
fn lift_drop_caps(glyphs: &mut [Glyph]) {
    for index in 1..glyphs.len() {
        let next = glyphs[index];
        let cap = glyphs[index - 1];
        let is_drop_cap = cap.size > DROP_CAP * next.size
            && cap.first.is_uppercase()
            && (0.7 * next.size..cap.size).contains(&(cap.baseline - next.baseline))
            && (next.x0 - cap.x1).abs() < next.size
            && (index < 2 || glyphs[index - 2].baseline != cap.baseline);
        if is_drop_cap {
            glyphs[index - 1] = Glyph { baseline: next.baseline, size: next.size, x1: next.x0, ..cap };
        }
    }
}

/// Sorts `fragments` into lines from top to bottom, each from left to right, and returns the lines.
pub fn lines(fragments: &mut [Fragment]) -> Vec<&[Fragment]> {
    fragments.order_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines = Vec::new();
    let mut rest = fragments;
    while let Some(&(mut widest)) = rest.first() {
        let is_on_line = |fragment: &&Fragment| {
            let is_level = widest.is_level_with(**fragment) && widest.grid.is_none() && fragment.grid.is_none();
            if is_level && fragment.width() > widest.width() {
                widest = **fragment;
            }
            is_level
        };
        let length = 1 + rest[1..].iter().take_while(is_on_line).count();
        let (line, after) = rest.split_at_mut(length);
        line.order_by(|a, b| a.x0.total_cmp(&b.x0));
        lines.push(&*line);
        rest = after;
    }
    lines
}

/// For each item, whether it and all before it were drawn before all after it.
/// An item is given as its first and its last place in the order of drawing.
pub fn clean_breaks(items: &[(u32, u32)]) -> Vec<bool> {
    let mut earliest_after = vec![u32::MAX; items.len() + 1];
    for (index, &(first, _)) in items.iter().enumerate().rev() {
        earliest_after[index] = earliest_after[index + 1].min(first);
    }
    let mut latest = 0;
    let is_clean = |(&(_, last), &earliest): (&(u32, u32), &u32)| {
        latest = last.max(latest);
        latest < earliest
    };
    items.iter().zip(&earliest_after[1..]).map(is_clean).collect()
}

/// The first and the last place of `fragments` in the order of drawing.
pub fn drawn(fragments: &[Fragment]) -> (u32, u32) {
    fragments
        .iter()
        .fold((u32::MAX, 0), |(first, last), fragment| (first.min(fragment.start), last.max(fragment.start)))
}
