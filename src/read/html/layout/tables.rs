//! Whether a table holds data, or only lays the page out.

use super::names::has_word;
use super::shapes::is_one_line;
use super::style;
use crate::read::html::dom::{Dom, NodeId, Tag};

/// A cell with more text than this is a column of the page, unless the table has headers.
const LONGEST_DATA_CELL: usize = 1000;
/// The same, in a table of one row.
const LONGEST_CELL_IN_ONE_ROW: usize = 100;
/// The same, for a cell of several paragraphs in a table that is placed by attributes.
const LONGEST_PLACED_CELL: usize = 200;
/// A longer text is not searched for the time of a post.
const LONGEST_BYLINE: usize = 120;
/// Words in the classes of cells that are parts of a page or of a post.
#[rustfmt::skip] // One name a line would fill a screen.
const PAGE_PART_WORDS: [&str; 10] = [
    "layout", "sidebar", "nav", "navigation", "menu", "post", "postbody", "postcell", "avatar", "commtext",
];

/// What the cell that is being read holds.
#[derive(Default)]
struct Cell {
    length: usize,
    paragraphs: usize,
    /// A block or a blank line came after the last text.
    is_after_break: bool,
    is_filled: bool,
    /// A line break came after the last text.
    is_after_line: bool,
}

#[derive(Default)]
struct Row {
    cells: usize,
    filled: usize,
    /// Its first cell has several lines, and starts with a link or a name in bold.
    has_side_column: bool,
    starts_with_name: bool,
    has_timestamp: bool,
}

/// What a table holds, counted in one pass.
#[derive(Default)]
struct Shape {
    rows: usize,
    columns: usize,
    /// The most cells of one row that show something.
    filled_columns: usize,
    column_names: usize,
    /// After the first row, those that show several cells, and those that show one and span the others.
    full_rows: usize,
    spanning_rows: usize,
    /// Of all rows that show several cells, those with and without a side column: a post's author, or a menu.
    side_rows: usize,
    plain_rows: usize,
    /// Those with a side column that also have a timestamp, as posts do.
    timed_rows: usize,
    longest_cell: usize,
    longest_cell_of_paragraphs: usize,
    has_headers: bool,
    has_sections: bool,
    has_page_part: bool,
    row: Row,
    cell: Cell,
}

/// Whether a table's cells are values: each fits on a line, or is code in a column that has a name.
pub fn holds_data(dom: &Dom, table: NodeId) -> bool {
    if matches!(dom.attribute(table, "role"), Some("presentation" | "none")) {
        return false;
    }
    let Some(shape) = Shape::of(dom, table) else { return false };
    if is_box_with_icon(dom, table, &shape) {
        return false;
    }
    let longest = if shape.rows > 1 { LONGEST_DATA_CELL } else { LONGEST_CELL_IN_ONE_ROW };
    let is_plain = !shape.has_sections && shape.longest_cell <= longest;
    let has_side_column = shape.filled_columns == 2 && shape.side_rows > 0 && shape.plain_rows == 0;
    if shape.has_headers {
        // Forums name their columns of authors and messages, and old pages put their banner in a header.
        let is_thread =
            shape.has_page_part || (shape.timed_rows == shape.side_rows && shape.longest_cell_of_paragraphs > 0);
        let is_page = shape.column_names == 1 && !is_plain;
        return !(has_side_column && (is_thread || is_page)) && (shape.columns > 1 || (is_plain && shape.rows > 1));
    }
    let has_border = dom.attribute(table, "border").is_some_and(|width| width != "0");
    let is_placed =
        !has_border && ["width", "cellpadding", "cellspacing"].iter().any(|name| dom.attribute(table, name).is_some());
    let is_layout = match shape.rows {
        1 => is_placed || shape.longest_cell_of_paragraphs > 0,
        _ => is_placed && shape.longest_cell_of_paragraphs > LONGEST_PLACED_CELL,
    };
    is_plain
        && !is_layout
        && !has_side_column
        && !shape.has_page_part
        && shape.filled_columns > 1
        && shape.spanning_rows <= shape.full_rows
}

/// How many columns a `<div>` with these classes has, if it is a table that Javadoc lays out as a grid of its children.
pub fn columns_of_grid(classes: &str) -> Option<usize> {
    let count = classes.strip_prefix("summary-table ")?.strip_suffix("-column-summary")?;
    (2..).zip(["two", "three", "four"]).find(|&(_, name)| name == count).map(|(columns, _)| columns)
}

fn is_grid(dom: &Dom, id: NodeId) -> bool {
    dom.attribute(id, "class").and_then(columns_of_grid).is_some()
}

/// Whether each child of `grid` is a cell, and no other table is in it.
pub fn is_flat(dom: &Dom, grid: NodeId) -> bool {
    let is_table = |id| dom.tag(id) == Tag::Table || is_grid(dom, id);
    dom.children(grid).all(|id| dom.tag(id) == Tag::Div || dom.is_white_space(id))
        && !dom.descendants(grid).any(is_table)
}

/// Whether a table only puts an icon beside a text, as DocBook and Asciidoctor write a note.
fn is_box_with_icon(dom: &Dom, table: NodeId, shape: &Shape) -> bool {
    let is_icon = |cell| match shape.rows {
        1 => dom.attribute(cell, "class") == Some("icon"),
        2 => {
            dom.attribute(cell, "rowspan") == Some("2")
                && dom.descendants(cell).all(|inner| dom.tag(inner) == Tag::Img || dom.is_white_space(inner))
        }
        _ => false,
    };
    shape.columns == 2 && dom.descendants(table).find(|&id| dom.tag(id) == Tag::Td).is_some_and(is_icon)
}

/// Whether `input` is a checkbox that says yes or no. One that can be changed only selects its row.
pub fn shows_state(dom: &Dom, input: NodeId) -> bool {
    dom.attribute(input, "type") == Some("checkbox")
        && dom.attribute(input, "disabled").is_some()
        && style::hiding(dom, input).is_none()
}

impl Shape {
    /// `None` if the table holds what no cell of data does.
    fn of(dom: &Dom, table: NodeId) -> Option<Self> {
        let mut shape = Self { has_page_part: names_page_part(dom, table), ..Self::default() };
        let mut pre_end = 0;
        for id in dom.descendants(table) {
            let has_named_columns = shape.rows > 1 && shape.column_names > 1;
            match dom.tag(id) {
                Tag::Table | Tag::Article | Tag::Main | Tag::Nav | Tag::H1 => return None,
                Tag::Div if is_grid(dom, id) => return None,
                Tag::Pre if id < pre_end || !(has_named_columns || is_one_line(dom, id)) => return None,
                Tag::Pre => {
                    shape.has_sections = true;
                    pre_end = dom.descendants(id).end;
                }
                Tag::H2 | Tag::H3 | Tag::Blockquote | Tag::Form | Tag::Hr => shape.has_sections = true,
                Tag::Tr => shape.start_row(),
                Tag::Td | Tag::Th => shape.start_cell(dom, id),
                Tag::P | Tag::Div => shape.cell.is_after_break = true,
                Tag::Br => {
                    shape.cell.is_after_break |= dom.tag(id - 1) == Tag::Br;
                    shape.cell.is_after_line = true;
                }
                Tag::Li => shape.cell.is_after_line = true,
                Tag::Text => shape.add_text(dom.source(id).trim_ascii(), dom.tag(dom.parent(id))),
                Tag::Math | Tag::Svg => shape.fill_cell(),
                Tag::Input if shows_state(dom, id) => shape.fill_cell(),
                Tag::Img if dom.attribute(id, "alt").is_some_and(|alt| !alt.is_empty()) => shape.fill_cell(),
                Tag::I | Tag::Span if dom.attribute(id, "aria-label").or(dom.attribute(id, "title")).is_some() => {
                    shape.fill_cell();
                }
                _ => {}
            }
        }
        shape.end_row();
        Some(shape)
    }

    fn start_row(&mut self) {
        self.end_row();
        self.rows += 1;
    }

    fn end_row(&mut self) {
        let Row { cells, filled, has_side_column, has_timestamp, .. } = std::mem::take(&mut self.row);
        self.side_rows += usize::from(filled > 1 && has_side_column);
        self.timed_rows += usize::from(filled > 1 && has_side_column && has_timestamp);
        let names_columns = self.rows == 1 && self.column_names == cells;
        self.plain_rows += usize::from(filled > 1 && !has_side_column && !names_columns);
        self.columns = self.columns.max(cells);
        self.filled_columns = self.filled_columns.max(filled);
        if self.rows > 1 {
            self.full_rows += usize::from(filled > 1);
            self.spanning_rows += usize::from(filled == 1 && cells < self.columns);
        }
    }

    fn start_cell(&mut self, dom: &Dom, cell: NodeId) {
        let is_header = dom.tag(cell) == Tag::Th;
        self.cell = Cell { is_after_break: true, ..Cell::default() };
        self.row.cells += 1;
        self.has_headers |= is_header;
        self.column_names += usize::from(is_header && self.rows == 1);
        self.has_page_part |= self.rows <= 2 && names_page_part(dom, cell);
    }

    fn fill_cell(&mut self) {
        self.row.filled += usize::from(!std::mem::replace(&mut self.cell.is_filled, true));
    }

    fn add_to_first_cell(&mut self, parent: Tag) {
        let starts_line = std::mem::take(&mut self.cell.is_after_line) || self.cell.is_after_break;
        if self.cell.length == 0 {
            self.row.starts_with_name = matches!(parent, Tag::A | Tag::B | Tag::Strong);
        } else {
            self.row.has_side_column |= starts_line && self.row.starts_with_name;
        }
    }

    fn add_text(&mut self, text: &str, parent: Tag) {
        if matches!(text, "" | "&nbsp;" | "\u{A0}") {
            return;
        }
        self.fill_cell();
        if self.row.filled == 1 {
            self.add_to_first_cell(parent);
        }
        self.row.has_timestamp |= self.has_headers && is_timestamp(text);
        self.cell.length += text.len();
        self.cell.paragraphs += usize::from(std::mem::take(&mut self.cell.is_after_break));
        self.longest_cell = self.longest_cell.max(self.cell.length);
        if self.cell.paragraphs > 1 {
            self.longest_cell_of_paragraphs = self.longest_cell_of_paragraphs.max(self.cell.length);
        }
    }
}

/// A year and one time of day. Opening hours have two times, and a timetable has no year.
fn is_timestamp(text: &str) -> bool {
    let runs = || text.as_bytes().windows(4);
    let is_time = |run: &&[u8]| matches!(run, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']);
    let is_year = |run: &[u8]| matches!(run, [b'1', b'9', rest @ ..] | [b'2', b'0', rest @ ..] if rest.iter().all(u8::is_ascii_digit));
    text.len() <= LONGEST_BYLINE && runs().filter(is_time).count() == 1 && runs().any(is_year)
}

fn names_page_part(dom: &Dom, id: NodeId) -> bool {
    // Themes name how a table of data is laid out, as in `has-fixed-layout`.
    let is_part = |class: &str| has_word(class, &PAGE_PART_WORDS) && !class.contains("-layout");
    dom.classes(id).chain(dom.attribute(id, "id")).any(is_part)
}
