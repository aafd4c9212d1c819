//! Tables of data. A cell that spans several places is written in the first, and the others stay empty.

use std::borrow::Cow;

use super::writer::Gap;
use super::{Renderer, alt_text};
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::Display;

/// A table that spans make wider than this is written without them.
const MAX_SPANNED_COLUMNS: usize = 128;
const LONGEST_ICON_LABEL: usize = 32;
const EMPTY_CELL: &str = " |";
const DELIMITER_CELL: &str = " --- |";

struct Cell {
    node: NodeId,
    row: NodeId,
    column: usize,
}

impl Renderer<'_, '_> {
    pub(super) fn table(&mut self, table: NodeId) {
        let dom = self.dom;
        for caption in dom.children(table).filter(|&child| dom.tag(child) == Tag::Caption) {
            self.subtree(caption);
        }
        let mut cells = place_with_spans(dom, table).unwrap_or_else(|| place_in_order(dom, table));
        cells.retain(|cell| self.has_text(cell.node) || icon_label(dom, cell.node).is_some());
        let width = remove_empty_columns(&mut cells);
        let rows = || cells.chunk_by(|a, b| a.row == b.row);
        let (height, places) = (rows().count(), rows().count() * width);
        if height == 0 {
            return self.writer.gap(Gap::Paragraph);
        }
        let is_aligned = self.writer.spend((places - cells.len()) * EMPTY_CELL.len());
        let depth = self.writer.start_lines(height + 1);
        for (index, row) in rows().enumerate() {
            if index > 0 {
                self.writer.next_row(depth);
            }
            self.row(row, (is_aligned || index == 0).then_some(width));
            if index == 0 {
                self.writer.next_row(depth);
                self.writer.markup("|");
                (0..width).for_each(|_| self.writer.markup(DELIMITER_CELL));
            }
        }
    }

    /// With a `width`, empty cells keep the others in their columns.
    fn row(&mut self, cells: &[Cell], width: Option<usize>) {
        self.writer.markup("|");
        let mut column = 0;
        for cell in cells {
            (column..width.map_or(0, |_| cell.column)).for_each(|_| self.writer.markup(EMPTY_CELL));
            self.writer.start_cell();
            if self.has_text(cell.node) {
                self.subtree(cell.node);
            } else {
                self.writer.text(&icon_label(self.dom, cell.node).unwrap_or_default());
            }
            self.writer.end_cell();
            self.writer.markup(" |");
            column = cell.column + 1;
        }
        (column..width.unwrap_or(0)).for_each(|_| self.writer.markup(EMPTY_CELL));
    }

    fn has_text(&self, cell: NodeId) -> bool {
        let is_image = |id| self.dom.tag(id) == Tag::Img && alt_text(self.dom, id).is_some();
        self.dom
            .descendants(cell)
            .any(|id| self.layout.has_ink(id) || is_image(id) || self.layout.display(id) == Display::Formula)
    }
}

/// The name of the tick or the cross that is all a cell shows.
fn icon_label<'a>(dom: &Dom<'a>, cell: NodeId) -> Option<Cow<'a, str>> {
    let label = dom.descendants(cell).take(8).find_map(|id| match dom.tag(id) {
        Tag::Text if id > 2 && dom.tag(id - 2) == Tag::Svg => Some(dom.source(id)).filter(|title| !title.contains('{')),
        Tag::Svg | Tag::I | Tag::Span => dom.attribute(id, "aria-label").or_else(|| dom.attribute(id, "title")),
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

fn cells_of(dom: &Dom, row: NodeId) -> impl Iterator<Item = NodeId> {
    dom.children(row).filter(|&id| matches!(dom.tag(id), Tag::Td | Tag::Th))
}

fn place_in_order(dom: &Dom, table: NodeId) -> Vec<Cell> {
    let place = |row| cells_of(dom, row).enumerate().map(move |(column, node)| Cell { node, row, column });
    rows(dom, table).flat_map(place).collect()
}

fn place_with_spans(dom: &Dom, table: NodeId) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    // For each column, the first row that no cell above reaches into.
    let mut free_from = [0; MAX_SPANNED_COLUMNS];
    let mut group = table;
    for (index, row) in rows(dom, table).enumerate() {
        if std::mem::replace(&mut group, dom.parent(row)) != group {
            free_from.fill(0);
        }
        let mut column = 0;
        for node in cells_of(dom, row) {
            let span = |name| dom.attribute(node, name).and_then(|value| value.trim().parse::<usize>().ok());
            column += free_from[column..].iter().position(|&free| free <= index)?;
            cells.push(Cell { node, row, column });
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
    let mut used: Vec<_> = cells.iter().map(|cell| cell.column).collect();
    used.sort_unstable();
    used.dedup();
    for cell in cells {
        cell.column = used.partition_point(|&column| column < cell.column);
    }
    used.len()
}
