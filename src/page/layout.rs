//! How each node is shown. The extractor and the Markdown writer both follow this.

use super::html::{Document, NodeId, Tag};

/// A cell with more text than this is a column of the page, unless the table has headers.
const LONGEST_DATA_CELL: usize = 1000;
const LINE_NUMBER_CLASSES: [&str; 9] =
    ["linenos", "lineno", "linenodiv", "gutter", "rouge-gutter", "line-number", "line-numbers-rows", "lnt", "ln"];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Display {
    None,
    Inline,
    Block,
    /// A table of data. A table that only lays the page out is a `Block`.
    Grid,
    /// Preformatted text.
    Code,
    /// MathML.
    Formula,
}

/// A document, and how to show it.
pub struct Layout<'a> {
    pub document: Document<'a>,
    displays: Vec<Display>,
}

impl<'a> Layout<'a> {
    pub fn new(document: Document<'a>) -> Self {
        let mut displays = vec![Display::None; document.node_count()];
        let (mut id, mut code_end) = (0, 0);
        while id < displays.len() {
            displays[id] = display(&document, id, id < code_end);
            if displays[id] == Display::Code || document.tag(id) == Tag::Code {
                code_end = code_end.max(document.descendants(id).end);
            }
            id = if displays[id] == Display::None { document.descendants(id).end } else { id + 1 };
        }
        Self { document, displays }
    }

    /// All that is inside a [`Display::None`] is that too.
    pub fn display(&self, id: NodeId) -> Display {
        self.displays[id]
    }

    /// Whether `id` is text that shows as more than white space.
    pub fn has_ink(&self, id: NodeId) -> bool {
        self.document.tag(id).is_text()
            && self.display(id) != Display::None
            && !self.document.text(id).trim().is_empty()
    }
}

fn display(document: &Document, id: NodeId, in_code: bool) -> Display {
    use Tag::*;
    match document.tag(id) {
        Text | RawText => Display::Inline,
        Script | Style | Title | Svg | Iframe | Noembed | Datalist | Audio | Video | Canvas | Annotation => {
            Display::None
        }
        Template if document.attribute(id, "shadowrootmode").is_none() => Display::None,
        Button if in_code => Display::None,
        Span | Div | A | Td if (in_code || document.tag(id) == Td) && is_line_number(document, id) => Display::None,
        A if is_permalink(document, id) => Display::None,
        Span | I | B | Em | Strong | Small | Font if is_hidden_inline(document, id) => Display::None,
        Pre | Xmp | Plaintext => Display::Code,
        Math => Display::Formula,
        Table if holds_data(document, id) => Display::Grid,
        tag if tag.is_block() => Display::Block,
        _ => Display::Inline,
    }
}

fn is_line_number(document: &Document, id: NodeId) -> bool {
    let mut classes = document.attribute(id, "class").unwrap_or_default().split_ascii_whitespace();
    let is_digits = |inner| {
        !document.tag(inner).is_text()
            || document.source(inner).bytes().all(|b| b.is_ascii_digit() || b.is_ascii_whitespace())
    };
    classes.any(|class| LINE_NUMBER_CLASSES.contains(&class)) && document.descendants(id).take(16).all(is_digits)
}

/// The `¶` or `#` that links to the heading beside it.
fn is_permalink(document: &Document, id: NodeId) -> bool {
    let inside = document.descendants(id);
    (1..=2).contains(&inside.len())
        && matches!(document.text(inside.end - 1).trim(), "¶" | "#" | "§" | "🔗")
        && document.text(inside.start).trim().chars().count() <= 1
        && document.attribute(id, "href").is_some_and(|href| href.contains('#'))
}

/// Icons drawn with a font, the second copy of a formula, and words hidden inside a line of text.
fn is_hidden_inline(document: &Document, id: NodeId) -> bool {
    let inside = document.descendants(id);
    !inside.is_empty()
        && document.attributes(id).any(|(name, value)| match name {
            "class" => {
                ["katex-html", "material-icons", "material-symbols"].iter().any(|class| value.starts_with(class))
            }
            _ => inside.len() == 1 && hides(name, value),
        })
}

/// Whether this attribute keeps its element off the screen.
pub fn hides(name: &str, value: &str) -> bool {
    let is_hiding = |declaration: &str| {
        let (property, value) = declaration.split_once(':').unwrap_or_default();
        let value = value.split('!').next().unwrap_or_default();
        matches!((property.trim(), value.trim()), ("display", "none") | ("visibility", "hidden"))
    };
    (name == "hidden" && value != "until-found") || (name == "style" && value.split(';').any(is_hiding))
}

/// Whether a table's cells are values that each fit on a line.
fn holds_data(document: &Document, table: NodeId) -> bool {
    let (mut rows, mut columns, mut in_row, mut in_cell, mut longest) = (0, 0, 0, 0, 0);
    let (mut has_headers, mut has_sections) = (false, false);
    for id in document.descendants(table) {
        match document.tag(id) {
            Tag::Table | Tag::Pre | Tag::Article | Tag::Main | Tag::Nav | Tag::H1 => return false,
            Tag::H2 | Tag::H3 | Tag::Blockquote | Tag::Form | Tag::Hr => has_sections = true,
            Tag::Tr => (rows, in_row) = (rows + 1, 0),
            tag @ (Tag::Td | Tag::Th) => {
                (in_row, in_cell) = (in_row + 1, 0);
                columns = columns.max(in_row);
                has_headers |= tag == Tag::Th;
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
