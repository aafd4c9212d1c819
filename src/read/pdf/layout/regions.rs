//! Cuts a page at the gutters between its columns of text, and gives the regions in reading order.
//!
//! A gutter is a vertical strip that no fragment crosses for some lines. The gap between the columns of a table is such a
//! strip too, and must not be cut. What tells them apart is that text is drawn a column at a time, and fills its lines.

use std::ops::Range;

use super::cell::Sheet;
use super::fragment::{Fragment, WIDEST_STRETCH, clean_breaks, drawn, lines};
use super::table::MOST_CELL_LINES;
use crate::read::pdf::budget::Budget;
use crate::util::order::Order;

/// Gutters are looked for beside this many of the commonest left edges.
const MOST_EDGES: usize = 16;
const MOST_DEPTH: usize = 24;
/// How much of a gutter is tested, from its right side.
const NARROWEST_GUTTER: f32 = 0.45;
/// How far a line that is too long may reach past that.
const MOST_OVERHANG: f32 = 2.5;
/// Columns that were drawn a line at a time have at least this many lines, this wide.
const FEWEST_PROSE_LINES: usize = 6;
const NARROWEST_PROSE: f32 = 12.0;
/// A first or last line that is this far from the next is a page's header or footer.
const MARGIN_GAP: f32 = 2.2;
const FRAGMENT_WORK: usize = 12 * MOST_EDGES;

struct Gutter {
    x: f32,
    /// The indexes of the lines that it parts.
    lines: Range<usize>,
    score: usize,
}

pub fn regions(fragments: Vec<Fragment>, sheet: Sheet, budget: &Budget) -> Vec<Vec<Fragment>> {
    let mut regions = Vec::new();
    let mut pending = vec![(fragments, 0)];
    while let Some((mut region, depth)) = pending.pop() {
        let may_cut = depth < MOST_DEPTH && budget.work.spend(FRAGMENT_WORK * region.len()).is_some();
        let lines = lines(&mut region);
        let Some(gutter) = may_cut.then(|| best_gutter(&lines, sheet)).flatten() else {
            regions.push(region);
            continue;
        };
        let beside = lines[gutter.lines.clone()].iter().copied().flatten();
        let (first, second) = beside.partition(|fragment| (fragment.x0 < gutter.x) != sheet.is_right_to_left);
        let parts = [lines[gutter.lines.end..].concat(), second, first, lines[..gutter.lines.start].concat()];
        pending.extend(parts.into_iter().filter(|part: &Vec<_>| !part.is_empty()).map(|part| (part, depth + 1)));
    }
    regions
}

fn best_gutter(lines: &[&[Fragment]], sheet: Sheet) -> Option<Gutter> {
    let mut best: Option<Gutter> = None;
    for x in probes(lines) {
        let crosses = |fragment: &Fragment| {
            let overhang = (MOST_OVERHANG * fragment.size).min(fragment.width() / 8.0);
            fragment.x0 < x && fragment.x1 > x + overhang
        };
        let mut start = 0;
        for run in lines.split(|line| line.iter().any(crosses)) {
            if let Some((inner, score)) = judge(run, x, sheet)
                && best.as_ref().is_none_or(|best| score > best.score)
            {
                best = Some(Gutter { x, lines: start + inner.start..start + inner.end, score });
            }
            start += run.len() + 1;
        }
    }
    best
}

/// Places just left of where many fragments start.
fn probes(lines: &[&[Fragment]]) -> Vec<f32> {
    let fragments = || lines.iter().copied().flatten();
    let first_end = fragments().map(|fragment| fragment.x1).fold(f32::MAX, f32::min);
    let mut edges: Vec<&Fragment> = fragments().filter(|fragment| fragment.x0 > first_end).collect();
    edges.order_by(|a, b| a.x0.total_cmp(&b.x0));
    // Long fragments count for more, since a table's short cells are many.
    let weight =
        |group: &[&Fragment]| group.iter().map(|fragment| (fragment.width() / fragment.size).min(20.0)).sum::<f32>();
    let groups = edges.chunk_by(|a, b| b.x0 - a.x0 < 0.05 * a.size);
    let mut probes: Vec<(f32, f32)> =
        groups.map(|group| (weight(group), group[0].x0 - NARROWEST_GUTTER * group[0].size)).collect();
    probes.order_by(|a, b| b.0.total_cmp(&a.0));
    probes.into_iter().take(MOST_EDGES).map(|(_, x)| x).collect()
}

/// What stands on the two sides of a strip.
struct Sides {
    /// The fragment of each line that is next to the strip.
    left: Vec<Fragment>,
    right: Vec<Fragment>,
    /// How many lines have both, on one baseline.
    aligned: usize,
    /// How often the drawing crosses the strip from the side that is read first.
    crossings: usize,
}

impl Sides {
    fn of(lines: &[&[Fragment]], x: f32, sheet: Sheet) -> Option<Self> {
        let mut sides = Self { left: Vec::new(), right: Vec::new(), aligned: 0, crossings: 0 };
        for line in lines {
            let (left, right) = line.split_at(line.partition_point(|fragment| fragment.x0 < x));
            sides.left.extend(with_neighbours(left.iter().rev()));
            sides.right.extend(with_neighbours(right.iter()));
            let is_aligned = |(a, b): (&Fragment, &Fragment)| (a.baseline - b.baseline).abs() < 0.3 * a.size;
            sides.aligned += usize::from(left.last().zip(right.first()).is_some_and(is_aligned));
        }
        if sides.left.is_empty() || sides.right.is_empty() {
            return None;
        }
        let is_first = |fragment: &Fragment| (fragment.x0 < x) != sheet.is_right_to_left;
        let mut order: Vec<(u32, bool)> =
            lines.iter().copied().flatten().map(|fragment| (fragment.start, is_first(fragment))).collect();
        order.order();
        sides.crossings = order.windows(2).filter(|pair| pair[0].1 && !pair[1].1).count();
        Some(sides)
    }

    fn shorter(&self) -> usize {
        self.left.len().min(self.right.len())
    }

    fn are_drawn_apart(&self) -> bool {
        let has_grid = self.left.iter().chain(&self.right).any(|fragment| fragment.grid.is_some());
        4 * self.crossings <= self.shorter() + 2 || (has_grid && self.crossings == 1)
    }

    fn are_columns(&self, sheet: Sheet) -> bool {
        // A table or a form may be drawn a column at a time too.
        let are_rows = 8 * self.aligned >= 7 * self.shorter();
        self.are_drawn_apart() && (!are_rows || (are_phrases(&self.left, sheet) && are_phrases(&self.right, sheet)))
    }
}

/// The first of `fragments`, widened by those that only a stretched space parts from it. It has the most glyphs of them.
fn with_neighbours<'a>(mut fragments: impl Iterator<Item = &'a Fragment>) -> Option<Fragment> {
    let mut whole = *fragments.next()?;
    for &next in fragments {
        if -whole.rect().x_overlap(next.rect()) > WIDEST_STRETCH * whole.size || next.follows_rule {
            break;
        }
        let fuller = if next.end - next.start > whole.end - whole.start { next } else { whole };
        whole = Fragment { x0: whole.x0.min(next.x0), x1: whole.x1.max(next.x1), ..fuller };
    }
    Some(whole)
}

/// If the strip at `x` is a gutter, the lines that it parts and how good a cut it makes.
fn judge(lines: &[&[Fragment]], x: f32, sheet: Sheet) -> Option<(Range<usize>, usize)> {
    if lines.len() < 2 {
        return None;
    }
    let whole = Sides::of(lines, x, sheet)?;
    let body = without_margins(lines, 0..lines.len());
    let interleaved = longest_interleaved(&lines[body.clone()]);
    let inner = without_margins(lines, body.start + interleaved.start..body.start + interleaved.end);
    if let Some(sides) = Sides::of(&lines[inner.clone()], x, sheet).filter(|sides| sides.are_columns(sheet)) {
        // Where the strip also runs through a table, the stretch may be just a row whose cells wrap.
        let is_long = inner.len() > MOST_CELL_LINES && (is_prose(&sides.left, sheet) || is_prose(&sides.right, sheet));
        if inner.len() > 1 && (whole.are_drawn_apart() || is_long) {
            return Some((inner, (sides.left.len() + sides.right.len()) * 2 / (1 + sides.crossings.max(1))));
        }
    }
    (is_prose(&whole.left, sheet) && is_prose(&whole.right, sheet)).then(|| (body, whole.shorter()))
}

/// The longest stretch of `lines` that is not drawn from top to bottom. The lines around it are read in that order.
fn longest_interleaved(lines: &[&[Fragment]]) -> Range<usize> {
    let breaks = clean_breaks(&lines.iter().map(|line| drawn(line)).collect::<Vec<_>>());
    let mut longest = 0..0;
    let mut start = 0;
    for stretch in breaks.split_inclusive(|&is_clean| is_clean) {
        if stretch.len() > longest.len() {
            longest = start..start + stretch.len();
        }
        start += stretch.len();
    }
    longest
}

/// Leaves out a first and a last line that stand apart.
fn without_margins(lines: &[&[Fragment]], mut range: Range<usize>) -> Range<usize> {
    let is_apart = |index: usize| {
        let above = lines[index - 1][0];
        let below = lines[index][0];
        above.grid.is_none() && below.baseline - above.baseline > MARGIN_GAP * above.size.max(below.size)
    };
    if range.len() > FEWEST_PROSE_LINES {
        // A heading at the top of one column has nothing across from it, and stays.
        range.start += usize::from(is_apart(range.start + 1) && lines[range.start].len() > 1);
        range.end -= usize::from(is_apart(range.end - 1));
    }
    range
}

/// Whether most of `fragments` are long, and about as long as the longest.
fn is_prose(fragments: &[Fragment], sheet: Sheet) -> bool {
    let mut widths: Vec<f32> = fragments.iter().map(|fragment| fragment.width()).collect();
    widths.order_by(f32::total_cmp);
    let full = widths[widths.len() * 9 / 10];
    let is_full = |fragment: &&Fragment| fragment.width() > (0.85 * full).max(NARROWEST_PROSE * fragment.size);
    fragments.len() >= FEWEST_PROSE_LINES
        && 3 * fragments.iter().filter(is_full).count() >= 2 * fragments.len()
        && are_phrases(fragments, sheet)
}

/// Whether most of `fragments` are several words, and neither numbers nor labels.
fn are_phrases(fragments: &[Fragment], sheet: Sheet) -> bool {
    const FEWEST_LETTERS: usize = 7;
    let is_phrase = |fragment: &&Fragment| {
        let glyphs = fragment.glyphs(sheet.glyphs);
        let letters = glyphs.iter().filter(|glyph| glyph.first.is_alphabetic()).take(FEWEST_LETTERS).count();
        glyphs.last().is_none_or(|last| last.first != ':' && letters == FEWEST_LETTERS)
    };
    2 * fragments.iter().filter(is_phrase).count() >= fragments.len()
}
