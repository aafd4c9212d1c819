//! Tables whose cells have borders. Those tell which lines of text belong to one cell.

use super::block::Table;
use super::cell::Sheet;
use super::fragment::{Fragment, drawn};
use super::line::{Line, text_lines};
use super::rules::{Rule, Rules, TOUCH};
use super::text::Text;
use crate::read::pdf::budget::Budget;
use crate::read::pdf::content::Glyph;
use crate::util::order::Order;

/// Borders around more lines than this frame a page's text.
const MOST_CELL_LINES: usize = 30;
/// A cell with so many lines of numbers is several rows that have no rules between them.
const STACKED_NUMBERS: usize = 3;
/// A rule parts two glyphs only if they are this far apart.
const NARROWEST_GAP: f32 = 0.1;

/// Splits the fragments that run across a vertical rule, and marks those that start just after one.
pub fn split_at_rules(fragments: Vec<Fragment>, vertical: &[Rule], glyphs: &[Glyph], budget: &Budget) -> Vec<Fragment> {
    let mut parts = Vec::with_capacity(fragments.len());
    for fragment in fragments {
        let rect = fragment.rect();
        let near = &vertical[vertical.partition_point(|rule| rule.at < fragment.x0 - fragment.size)..];
        let near = &near[..near.partition_point(|rule| rule.at < fragment.x1)];
        let is_beside = |rule: &&Rule| {
            rule.from < rect.y0 + TOUCH && rule.to > fragment.baseline && rule.to - rule.from > fragment.size
        };
        let places: Vec<f32> = near.iter().filter(is_beside).map(|rule| rule.at).collect();
        if budget.work.spend(near.len()).is_none() || places.is_empty() {
            parts.push(fragment);
            continue;
        }
        let side = |glyph: &Glyph| places.partition_point(|&at| at < glyph.x0.midpoint(glyph.x1));
        let stays = |a: &Glyph, b: &Glyph| side(a) == side(b) || b.x0 - a.x1 < NARROWEST_GAP * b.size;
        let mut index = fragment.start;
        for run in fragment.glyphs(glyphs).chunk_by(stays) {
            let mut part = Fragment { follows_rule: side(&run[0]) > 0, ..Fragment::of(&run[0], index) };
            for glyph in run {
                part.extend(Fragment::of(glyph, index));
                index += 1;
            }
            parts.push(part);
        }
    }
    parts
}

/// Takes the fragments of each ruled table out of `fragments`, and leaves one that stands for the table.
pub fn take_tables(fragments: &mut Vec<Fragment>, rules: &Rules, sheet: Sheet, budget: &Budget) -> Vec<Table> {
    let mut tables = Vec::new();
    for network in rules.networks(budget) {
        let Some(bounds) = network.bounds() else { continue };
        let is_inside = |fragment: &Fragment| bounds.contains(fragment.rect().center());
        let inside: Vec<Fragment> = fragments.iter().copied().filter(is_inside).collect();
        let glyph_count: usize = inside.iter().map(|fragment| fragment.glyphs(sheet.glyphs).len()).sum();
        let rule_count = network.horizontal.len() + network.vertical.len();
        if budget.work.spend(2 * fragments.len() + inside.len() * (rule_count + 64) + 16 * glyph_count).is_none() {
            break;
        }
        let Some(table) = table(&inside, &network, sheet) else { continue };
        let (start, _) = drawn(&inside);
        let first = inside.iter().copied().fold(inside[0], |a, b| if b.baseline < a.baseline { b } else { a });
        fragments.retain(|fragment| !is_inside(fragment));
        fragments.push(Fragment {
            start,
            end: start,
            x0: bounds.x0,
            x1: bounds.x1,
            grid: Some(tables.len() as u16),
            ..first
        });
        tables.push(table);
    }
    tables
}

/// `None` if the rules do not give each piece of text a cell of its own.
fn table(fragments: &[Fragment], rules: &Rules, sheet: Sheet) -> Option<Table> {
    if fragments.iter().any(|fragment| fragment.grid.is_some()) {
        return None;
    }
    let place = |fragment: &Fragment| {
        let center = fragment.rect().center();
        (border_before(&rules.horizontal, center.y, center.x), border_before(&rules.vertical, center.x, center.y))
    };
    let mut placed: Vec<_> = fragments.iter().map(|fragment| (place(fragment), *fragment)).collect();
    placed.order_by_key(|&(place, _)| place);
    let mut rows = Vec::new();
    let mut crowded = 0;
    for row in placed.chunk_by(|a, b| a.0.0 == b.0.0) {
        let mut cells = Vec::new();
        for cell in row.chunk_by(|a, b| a.0 == b.0) {
            let mut members: Vec<Fragment> = cell.iter().map(|&(_, fragment)| fragment).collect();
            let lines = text_lines(&mut members, sheet);
            if lines.len() > MOST_CELL_LINES {
                return None;
            }
            crowded += if is_crowded(&lines) { cell.len() } else { 0 };
            let mut text = Text::default();
            for mut line in lines {
                text.join_line(&line.take_text(sheet.is_right_to_left));
            }
            let ((_, column), _) = cell[0];
            cells.push((column, text));
        }
        rows.push(cells);
    }
    let full_rows = rows.iter().filter(|row| row.len() > 1).count();
    (full_rows >= 2 && 3 * crowded < fragments.len()).then(|| Table::from_rows(rows, sheet.is_right_to_left))
}

/// Whether a cell holds several rows or columns.
fn is_crowded(lines: &[Line]) -> bool {
    let is_number = |line: &&Line| line.cells.iter().all(|cell| cell.text.is_numeric());
    // A currency sign may stand apart from its amount.
    let has_columns =
        |line: &Line| line.cells.iter().filter(|cell| cell.text.string.contains(char::is_alphanumeric)).count() > 1;
    lines.iter().filter(is_number).count() >= STACKED_NUMBERS
        || 2 * lines.iter().filter(|line| has_columns(line)).count() > lines.len()
}

/// Numbers the nearest rule before `place` that reaches `along`. Rules at one place have one number, and none is 0.
fn border_before(rules: &[Rule], place: f32, along: f32) -> usize {
    let before = &rules[..rules.partition_point(|rule| rule.at < place)];
    before
        .iter()
        .rfind(|rule| rule.reaches(along))
        .map_or(0, |found| before.partition_point(|rule| rule.at <= found.at))
}
