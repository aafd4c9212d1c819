//! How each node is shown. The extractor and the Markdown writer both follow this.

mod hidden;
mod shapes;

use super::html::{Document, NodeId, Tag};
pub use hidden::hides;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Display {
    None,
    Inline,
    /// Inline, but never part of the word beside it: a button, or a note for screen readers.
    Apart,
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
            if displays[id] == Display::Code || matches!(document.tag(id), Tag::Code | Tag::Pre) {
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
            && (self.document.source(id).trim_start().starts_with(|c| c != '&')
                || !self.document.text(id).trim().is_empty())
    }
}

fn display(document: &Document, id: NodeId, in_code: bool) -> Display {
    use Tag::*;
    match document.tag(id) {
        Text | RawText => Display::Inline,
        Script if document.attribute(id, "type").is_some_and(|kind| kind.starts_with("math/tex")) => Display::Formula,
        Script | Style | Title | Svg | Iframe | Noembed | Noframes | Datalist | Audio | Video | Canvas | Annotation => {
            Display::None
        }
        Template if document.attribute(id, "shadowrootmode").is_none() => Display::None,
        Button if in_code || hidden::is_heading_tool(document, id) => Display::None,
        Span | Div | A | Td if (in_code || document.tag(id) == Td) && hidden::is_line_number(document, id) => {
            Display::None
        }
        A if hidden::is_permalink(document, id) => Display::None,
        Span | I | B | Em | Strong | Small | Font => hidden::inline_display(document, id),
        Button | Opt | Label => Display::Apart,
        Pre if !in_code && shapes::lists_links(document, id) => Display::Block,
        Pre | Xmp | Plaintext => Display::Code,
        Code if !in_code && shapes::is_code_block(document, id) => Display::Code,
        Math => Display::Formula,
        Table if shapes::holds_data(document, id) => Display::Grid,
        tag if tag.is_block() => Display::Block,
        _ => Display::Inline,
    }
}
