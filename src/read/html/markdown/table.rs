//! Places the cells of a table of data. A cell that spans several places is in the first, and the others stay empty.

use std::borrow::Cow;

use super::images::{alt_text, icon_link_label};
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::{Display, Layout, columns_of_grid, shows_state};

/// A table that spans make wider than this is written without them.
const MAX_SPANNED_COLUMNS: usize = 128;
const LONGEST_ICON_LABEL: usize = 32;
/// How far into a cell its icon is looked for.
const MOST_ICON_NODES: usize = 8;
const MOST_LINE_NODES: usize = 64;
/// In bytes of source.
const LONGEST_LINE: usize = 300;

/// Small, since a table may have millions.
pub struct Cell {
    node: u32,
    column: u32,
}

impl Cell {
    fn new(node: NodeId, column: usize) -> Self {
        Self { node: node as u32, column: column as u32 }
    }

    pub fn node(&self) -> NodeId {
        self.node as NodeId
    }

    pub fn column(&self) -> usize {
        self.column as usize
    }
}

/// The cells that show something, in columns that each have one.
pub struct Grid {
    pub cells: Vec<Cell>,
    pub width: usize,
}

impl Grid {
    pub fn new(layout: &Layout, table: NodeId) -> Self {
        let dom = &layout.dom;
        let mut cells = match dom.attribute(table, "class").and_then(columns_of_grid) {
            Some(columns) if dom.tag(table) == Tag::Div => place_children(dom, table, columns),
            _ => place_with_spans(layout, table).unwrap_or_else(|| place_in_order(layout, table)),
        };
        cells.retain(|cell| has_text(layout, cell.node()) || icon_label(dom, cell.node()).is_some());
        let width = remove_empty_columns(&mut cells);
        Self { cells, width }
    }

    pub fn rows(&self, dom: &Dom) -> impl Iterator<Item = &[Cell]> {
        self.cells
            .chunk_by(|left, right| left.column < right.column && dom.parent(left.node()) == dom.parent(right.node()))
    }
}

pub fn has_text(layout: &Layout, cell: NodeId) -> bool {
    let dom = &layout.dom;
    let is_image = |id| dom.tag(id) == Tag::Img && alt_text(dom, id).is_some();
    let is_icon_link = |id| dom.tag(id) == Tag::A && icon_link_label(layout, id).is_some();
    let shows =
        |id| layout.is_visible_text(id) || is_image(id) || layout.display(id) == Display::Formula || is_icon_link(id);
    dom.descendants(cell).any(|id| layout.display(id) != Display::None && shows(id))
}

/// Whether a row of a table that is not written as one is a few words in each cell. Apart, a value would lose its name.
pub fn is_one_line(layout: &Layout, row: NodeId) -> bool {
    let dom = &layout.dom;
    let inside = dom.descendants(row);
    let stays_in_line = |id| match layout.display(id) {
        Display::Block => dom.parent(id) == row,
        Display::Grid | Display::Code => false,
        _ => dom.tag(id) != Tag::Br,
    };
    let texts = inside.clone().filter(|&id| dom.tag(id) == Tag::Text);
    inside.len() <= MOST_LINE_NODES
        && inside.clone().all(stays_in_line)
        && texts.map(|id| dom.source(id).trim_ascii().len()).sum::<usize>() <= LONGEST_LINE
}

/// The name of the tick or the cross that is all a cell shows.
pub fn icon_label<'a>(dom: &Dom<'a>, cell: NodeId) -> Option<Cow<'a, str>> {
    let label = dom.descendants(cell).take(MOST_ICON_NODES).find_map(|id| match dom.tag(id) {
        Tag::Text if id > 2 && dom.tag(id - 2) == Tag::Svg => Some(dom.source(id)).filter(|title| !title.contains('{')),
        Tag::Svg | Tag::I | Tag::Span => dom.attribute(id, "aria-label").or_else(|| dom.attribute(id, "title")),
        Tag::Input if shows_state(dom, id) => Some(if dom.attribute(id, "checked").is_some() { "[x]" } else { "[ ]" }),
        _ => None,
    });
    label
        .filter(|label| label.len() <= LONGEST_ICON_LABEL)
        .map(decode_attribute)
        .map(visible)
        .filter(|label| !label.trim().is_empty())
}

fn rows(dom: &Dom, table: NodeId) -> impl Iterator<Item = NodeId> {
    dom.descendants(table).filter(|&id| dom.tag(id) == Tag::Tr)
}

fn cells_of(layout: &Layout, row: NodeId) -> impl Iterator<Item = NodeId> {
    let dom = &layout.dom;
    dom.children(row).filter(|&id| matches!(dom.tag(id), Tag::Td | Tag::Th) && layout.display(id) != Display::None)
}

fn place_children(dom: &Dom, grid: NodeId, columns: usize) -> Vec<Cell> {
    let cells = dom.children(grid).filter(|&id| !dom.is_white_space(id));
    cells.enumerate().map(|(at, node)| Cell::new(node, at % columns)).collect()
}

fn place_in_order(layout: &Layout, table: NodeId) -> Vec<Cell> {
    let dom = &layout.dom;
    let place = |row| cells_of(layout, row).enumerate().map(|(column, node)| Cell::new(node, column));
    rows(dom, table).flat_map(place).collect()
}

fn place_with_spans(layout: &Layout, table: NodeId) -> Option<Vec<Cell>> {
    let dom = &layout.dom;
    let mut cells = Vec::new();
    // For each column, the first row that no cell above reaches into.
    let mut free_from = [0; MAX_SPANNED_COLUMNS];
    let mut group = table;
    for (index, row) in rows(dom, table).enumerate() {
        if dom.parent(row) != group {
            group = dom.parent(row);
            free_from.fill(0);
        }
        let mut column = 0;
        for node in cells_of(layout, row) {
            let span = |name| dom.attribute(node, name).and_then(|value| value.trim().parse::<usize>().ok());
            column += free_from[column..].iter().position(|&free| free <= index)?;
            cells.push(Cell::new(node, column));
            let end = column + span("colspan").unwrap_or(1).clamp(1, MAX_SPANNED_COLUMNS / 2);
            // A row span of 0 reaches to the end of its group.
            let height = span("rowspan").map_or(1, |height| if height == 0 { usize::MAX } else { height });
            free_from.get_mut(column..end)?.fill(index.saturating_add(height));
            column = end;
        }
    }
    Some(cells)
}

/// Renumbers the columns so that each has a cell, and returns how many there are.
fn remove_empty_columns(cells: &mut [Cell]) -> usize {
    let old_width = cells.iter().map(|cell| cell.column() + 1).max().unwrap_or(0);
    // First 1 for each column that has a cell, and then each column's new number.
    let mut numbers = vec![0; old_width];
    for cell in cells.iter() {
        numbers[cell.column()] = 1;
    }
    let mut width = 0;
    for number in &mut numbers {
        width += std::mem::replace(number, width);
    }
    for cell in cells {
        cell.column = numbers[cell.column()];
    }
    width as usize
}
