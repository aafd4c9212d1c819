//! Tables that only the gaps in their lines show.

use super::block::Table;
use super::cell::WideSpace;
use super::fragment::clean_breaks;
use super::line::{Cell, Line, MOST_COLUMNS};
use super::markers::is_contents_entry;
use super::text::Text;
use crate::util::order::Order;

/// The most that two baselines of one table are apart.
const WIDEST_ROW_GAP: f32 = 3.6;
/// The same for two lines of one cell.
const WIDEST_LINE_GAP: f32 = 1.45;
pub const MOST_CELL_LINES: usize = 12;
/// In bytes. Longer words across several columns are a sentence.
const LONGEST_JOINED_CELLS: usize = 32;
/// Two lines are a table only if they share a gap that is this wide.
const CLEAR_GAP: f32 = 1.2;

/// How many of `lines` make a table that starts with the first. Zero if none does.
pub fn length(lines: &[Line]) -> usize {
    let is_row = |line: &Line| (2..=MOST_COLUMNS).contains(&line.cells.len());
    let Some(mut last_row) = lines.first().filter(|line| is_row(line)) else { return 0 };
    let mut rows = 1;
    let mut length = 1;
    let mut widest_gap = 0f32;
    for (index, line) in lines.iter().enumerate().skip(1) {
        let above = &lines[index - 1];
        let is_far = line.baseline - above.baseline > WIDEST_ROW_GAP * line.size.min(above.size);
        if is_far
            || line.cells.last().is_some_and(|cell| is_contents_entry(&cell.text.string))
            || line.grid.is_some()
            || index > length + MOST_CELL_LINES
            || line.cells.len() > MOST_COLUMNS
        {
            break;
        }
        if is_row(line) {
            let shared = |(x0, x1): (f32, f32)| last_row.gaps().map(move |gap| gap.1.min(x1) - gap.0.max(x0));
            let gap = line.gaps().flat_map(shared).fold(f32::MIN, f32::max);
            if gap <= 0.0 {
                break;
            }
            widest_gap = widest_gap.max(gap / line.size);
            last_row = line;
            rows += 1;
            length = index + 1;
        } else if last_row.gaps().any(|(x0, x1)| line.x0 < x0 && line.x1 > x1) {
            break;
        } else if length == index
            && (wraps(above, line, last_row) || line.drawn.0 < last_row.drawn.1)
            && is_tight(above, line)
        {
            length = index + 1;
        }
    }
    if rows > 2 || (rows == 2 && widest_gap > CLEAR_GAP) { length } else { 0 }
}

fn is_tight(above: &Line, line: &Line) -> bool {
    line.baseline - above.baseline < WIDEST_LINE_GAP * line.size
}

/// Whether `line` goes on with the words of a cell of `row`.
fn wraps(above: &Line, line: &Line, row: &Line) -> bool {
    let is_prose = |cell: &Cell| !cell.text.is_numeric();
    let starts_small = line.cells[0].text.string.starts_with(char::is_lowercase);
    is_tight(above, line)
        && line.cells.len() < row.cells.len()
        && line.cells.iter().all(is_prose)
        && ((line.x0 > row.cells[0].x1 && (line.cells.len() == 1 || starts_small))
            || (starts_small && line.cells.len() == 1 && row.cells[0].text.string.contains(' ')))
}

pub fn build(lines: &mut [Line], is_right_to_left: bool) -> Table {
    let columns = columns(lines);
    for line in &mut *lines {
        split_between(line, &columns);
    }
    let starts = row_starts(lines);
    let mut rows: Vec<Vec<(usize, Text)>> = Vec::new();
    for (line, starts_row) in lines.iter_mut().zip(starts) {
        if starts_row {
            rows.push(Vec::with_capacity(line.cells.len()));
        }
        let Some(row) = rows.last_mut() else { continue };
        let mut next_free = 0;
        for cell in line.cells.drain(..) {
            let column = columns.partition_point(|&(_, x1)| x1 <= cell.x0).max(next_free);
            next_free = column + 1;
            match row.binary_search_by_key(&column, |&(column, _)| column) {
                Ok(index) => row[index].1.join_line(&cell.text),
                Err(index) => row.insert(index, (column, cell.text)),
            }
        }
    }
    Table::from_rows(rows, is_right_to_left)
}

/// The left and right edges of the columns. The lines with the most cells count first, since others may span several.
fn columns(lines: &[Line]) -> Vec<(f32, f32)> {
    let mut fullest: Vec<&Line> = lines.iter().collect();
    fullest.order_by_key(|line| std::cmp::Reverse(line.cells.len()));
    let mut columns: Vec<(f32, f32)> = Vec::new();
    for cell in fullest.into_iter().flat_map(|line| &line.cells) {
        let first = columns.partition_point(|&(_, x1)| x1 <= cell.x0);
        match columns[first..].partition_point(|&(x0, _)| x0 < cell.x1) {
            0 if columns.len() < MOST_COLUMNS => columns.insert(first, (cell.x0, cell.x1)),
            1 => columns[first] = (columns[first].0.min(cell.x0), columns[first].1.max(cell.x1)),
            _ => {}
        }
    }
    columns
}

/// Cuts the cells of `line` at the wide spaces that lie between two `columns`.
fn split_between(line: &mut Line, columns: &[(f32, f32)]) {
    for cell in std::mem::take(&mut line.cells) {
        let spanned = &columns[columns.partition_point(|&(_, x1)| x1 <= cell.x0)..];
        let spanned = &spanned[..spanned.partition_point(|&(x0, _)| x0 < cell.x1)];
        let parts = |space: &WideSpace| spanned.windows(2).any(|pair| space.x1 > pair[0].1 && space.x0 < pair[1].0);
        let is_prose = cell.text.string.len() > LONGEST_JOINED_CELLS && !cell.text.is_numeric();
        cell.split(|space| !is_prose && parts(space), &mut line.cells);
    }
}

/// For each line, whether it starts a row. The lines of a row whose cells wrap are drawn in turns, a cell at a time.
fn row_starts(lines: &[Line]) -> Vec<bool> {
    let breaks = clean_breaks(&lines.iter().map(|line| line.drawn).collect::<Vec<_>>());
    let mut starts: Vec<bool> = Vec::with_capacity(lines.len());
    for group in breaks.split_inclusive(|&is_clean| is_clean) {
        let members = &lines[starts.len()..][..group.len()];
        let has_data = |line: &&Line| line.cells.len() > 1 && line.cells.iter().any(|cell| cell.text.is_numeric());
        let is_one_row = members.len() <= MOST_CELL_LINES
            && members.len() < lines.len()
            && members.iter().filter(has_data).count() < 2
            && members.windows(2).all(|pair| is_tight(&pair[0], &pair[1]));
        starts.extend((0..members.len()).map(|index| index == 0 || !is_one_row));
    }
    let mut row = &lines[0];
    for index in 1..lines.len() {
        starts[index] &= !wraps(&lines[index - 1], &lines[index], row);
        if starts[index] || lines[index].cells.len() > row.cells.len() {
            row = &lines[index];
        }
    }
    starts
}
