//! Elements that pages use for more than one purpose.

use crate::page::html::{Document, NodeId, Tag};

/// A cell with more text than this is a column of the page, unless the table has headers.
const LONGEST_DATA_CELL: usize = 1000;
/// A highlighter makes no more nodes of one line.
const MOST_LINE_NODES: usize = 64;

/// Whether a table's cells are values: each fits on a line, or is code in a column that has a name.
pub fn holds_data(document: &Document, table: NodeId) -> bool {
    let (mut rows, mut columns, mut in_row, mut in_cell, mut longest) = (0, 0, 0, 0, 0);
    let (mut has_headers, mut has_sections, mut column_names, mut pre_end) = (false, false, 0, 0);
    for id in document.descendants(table) {
        match document.tag(id) {
            Tag::Table | Tag::Article | Tag::Main | Tag::Nav | Tag::H1 => return false,
            Tag::Pre if id < pre_end || !((rows > 1 && column_names > 1) || is_one_line(document, id)) => return false,
            Tag::Pre => (has_sections, pre_end) = (true, document.descendants(id).end),
            Tag::H2 | Tag::H3 | Tag::Blockquote | Tag::Form | Tag::Hr => has_sections = true,
            Tag::Tr => (rows, in_row) = (rows + 1, 0),
            tag @ (Tag::Td | Tag::Th) => {
                (in_row, in_cell) = (in_row + 1, 0);
                columns = columns.max(in_row);
                has_headers |= tag == Tag::Th;
                column_names += usize::from(tag == Tag::Th && rows == 1);
            }
            Tag::Text => {
                in_cell += document.source(id).trim_ascii().len();
                longest = longest.max(in_cell);
            }
            _ => {}
        }
    }
    let is_plain = !has_sections && longest <= if rows > 1 { LONGEST_DATA_CELL } else { LONGEST_DATA_CELL / 10 };
    let is_for_layout = matches!(document.attribute(table, "role"), Some("presentation" | "none"));
    !is_for_layout && if has_headers { columns > 1 || (is_plain && rows > 1) } else { is_plain && columns > 1 }
}

/// The line breaks between the first and the last word of `id`.
fn line_breaks(document: &Document, id: NodeId) -> usize {
    let (mut breaks, mut pending, mut has_word) = (0, 0, false);
    for inner in document.descendants(id) {
        let text = match document.tag(inner) {
            Tag::Text => document.source(inner),
            Tag::Br | Tag::Div | Tag::P => "\n",
            _ => "",
        };
        for byte in text.bytes() {
            pending += usize::from(has_word && byte == b'\n');
            if !byte.is_ascii_whitespace() {
                (breaks, pending, has_word) = (breaks + pending, 0, true);
            }
        }
    }
    breaks
}

fn is_one_line(document: &Document, pre: NodeId) -> bool {
    document.descendants(pre).len() <= MOST_LINE_NODES && line_breaks(document, pre) == 0
}

/// Whether a `<code>` stands alone with several lines, as where a style sheet takes the place of `<pre>`.
pub fn is_code_block(document: &Document, code: NodeId) -> bool {
    let parent = document.parent(code);
    let is_alone = document.siblings(code) == [None; 2] && document.tag(parent).is_block();
    let is_styled =
        document.attribute(code, "style").is_some_and(|style| style.contains("white-space") && style.contains("pre"));
    // An editor may have wrapped a long name once.
    let wraps = usize::from(!is_styled && document.tag(parent) != Tag::Div);
    (is_alone || is_styled) && line_breaks(document, code) > wraps
}

/// Whether a `<pre>` has a link on each line, as a server's list of files does. A fence would lose their targets.
pub fn lists_links(document: &Document, pre: NodeId) -> bool {
    let mut links = 0;
    for id in document.descendants(pre) {
        match document.tag(id) {
            Tag::A => links += usize::from(document.attribute(id, "href").is_some_and(|href| !href.starts_with('#'))),
            // A signature links its types.
            Tag::Text if document.parent(id) == pre && document.source(id).contains('(') => return false,
            Tag::Text if links > 0 || document.source(id).trim_ascii().is_empty() => {}
            Tag::Img | Tag::Hr => {}
            _ => return false,
        }
    }
    links > 1 && (1..=links).contains(&line_breaks(document, pre))
}
