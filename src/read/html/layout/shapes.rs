//! Elements that pages use for more than one purpose.

use crate::read::html::dom::{Dom, NodeId, Tag};

/// A cell with more text than this is a column of the page, unless the table has headers.
const LONGEST_DATA_CELL: usize = 1000;
/// A highlighter makes no more nodes of one line.
const MOST_LINE_NODES: usize = 64;

/// Whether a table's cells are values: each fits on a line, or is code in a column that has a name.
pub fn holds_data(dom: &Dom, table: NodeId) -> bool {
    let mut rows = 0;
    let mut columns = 0;
    let mut column_names = 0;
    let mut cells_in_row = 0;
    let mut cell_length = 0;
    let mut longest = 0;
    let mut has_headers = false;
    let mut has_sections = false;
    let mut pre_end = 0;
    for id in dom.descendants(table) {
        match dom.tag(id) {
            Tag::Table | Tag::Article | Tag::Main | Tag::Nav | Tag::H1 => return false,
            Tag::Pre if id < pre_end || !((rows > 1 && column_names > 1) || is_one_line(dom, id)) => return false,
            Tag::Pre => {
                has_sections = true;
                pre_end = dom.descendants(id).end;
            }
            Tag::H2 | Tag::H3 | Tag::Blockquote | Tag::Form | Tag::Hr => has_sections = true,
            Tag::Tr => {
                rows += 1;
                cells_in_row = 0;
            }
            tag @ (Tag::Td | Tag::Th) => {
                cells_in_row += 1;
                cell_length = 0;
                columns = columns.max(cells_in_row);
                has_headers |= tag == Tag::Th;
                column_names += usize::from(tag == Tag::Th && rows == 1);
            }
            Tag::Text => {
                cell_length += dom.source(id).trim_ascii().len();
                longest = longest.max(cell_length);
            }
            _ => {}
        }
    }
    let is_plain = !has_sections && longest <= if rows > 1 { LONGEST_DATA_CELL } else { LONGEST_DATA_CELL / 10 };
    let is_for_layout = matches!(dom.attribute(table, "role"), Some("presentation" | "none"));
    !is_for_layout && if has_headers { columns > 1 || (is_plain && rows > 1) } else { is_plain && columns > 1 }
}

/// The line breaks between the first and the last word of `id`.
fn line_breaks(dom: &Dom, id: NodeId) -> usize {
    let mut breaks = 0;
    let mut pending = 0;
    let mut has_word = false;
    for inner in dom.descendants(id) {
        let text = match dom.tag(inner) {
            Tag::Text => dom.source(inner),
            Tag::Br | Tag::Div | Tag::P => "\n",
            _ => "",
        };
        for byte in text.bytes() {
            pending += usize::from(has_word && byte == b'\n');
            if !byte.is_ascii_whitespace() {
                breaks += std::mem::take(&mut pending);
                has_word = true;
            }
        }
    }
    breaks
}

fn is_one_line(dom: &Dom, pre: NodeId) -> bool {
    dom.descendants(pre).len() <= MOST_LINE_NODES && line_breaks(dom, pre) == 0
}

/// Whether a `<code>` stands alone with several lines, as where a style sheet takes the place of `<pre>`.
pub fn is_code_block(dom: &Dom, code: NodeId) -> bool {
    let parent = dom.parent(code);
    let is_alone = dom.siblings(code) == [None; 2] && dom.tag(parent).is_block();
    let is_styled =
        dom.attribute(code, "style").is_some_and(|style| style.contains("white-space") && style.contains("pre"));
    // An editor may have wrapped a long name once.
    let wraps = usize::from(!is_styled && dom.tag(parent) != Tag::Div);
    (is_alone || is_styled) && line_breaks(dom, code) > wraps
}

/// Whether a `<pre>` has a link on each line, as a server's list of files does. A fence would lose their targets.
pub fn lists_links(dom: &Dom, pre: NodeId) -> bool {
    let mut links = 0;
    for id in dom.descendants(pre) {
        match dom.tag(id) {
            Tag::A => links += usize::from(dom.attribute(id, "href").is_some_and(|href| !href.starts_with('#'))),
            // A signature links its types.
            Tag::Text if dom.parent(id) == pre && dom.source(id).contains('(') => return false,
            Tag::Text if links > 0 || dom.source(id).trim_ascii().is_empty() => {}
            Tag::Img | Tag::Hr => {}
            _ => return false,
        }
    }
    links > 1 && (1..=links).contains(&line_breaks(dom, pre))
}
