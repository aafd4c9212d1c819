//! How each node is shown. The extractor and the Markdown writer both follow this.

mod display;
mod hidden;
mod shapes;

use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
pub use display::Display;
pub use hidden::hides;

/// A parsed page, and how to show it.
pub struct Layout<'a> {
    pub dom: Dom<'a>,
    displays: Vec<Display>,
}

impl<'a> Layout<'a> {
    pub fn new(dom: Dom<'a>) -> Self {
        let mut displays = vec![Display::None; dom.node_count()];
        let mut id = ROOT;
        let mut code_end = ROOT;
        while id < displays.len() {
            displays[id] = display(&dom, id, id < code_end);
            if displays[id] == Display::Code || matches!(dom.tag(id), Tag::Code | Tag::Pre) {
                code_end = code_end.max(dom.descendants(id).end);
            }
            id = if displays[id] == Display::None { dom.descendants(id).end } else { id + 1 };
        }
        Self { dom, displays }
    }

    /// All that is inside a [`Display::None`] is that too.
    pub fn display(&self, id: NodeId) -> Display {
        self.displays[id]
    }

    /// Whether `id` is text that shows as more than white space.
    pub fn is_visible_text(&self, id: NodeId) -> bool {
        self.dom.tag(id).is_text()
            && self.display(id) != Display::None
            && (self.dom.source(id).trim_start().starts_with(|c| c != '&') || !self.dom.text(id).trim().is_empty())
    }
}

fn display(dom: &Dom, id: NodeId, in_code: bool) -> Display {
    use Tag::*;
    match dom.tag(id) {
        Text | RawText => Display::Inline,
        Script if dom.attribute(id, "type").is_some_and(|kind| kind.starts_with("math/tex")) => Display::Formula,
        Script | Style | Title | Svg | Iframe | Noembed | Noframes | Datalist | Audio | Video | Canvas | Annotation => {
            Display::None
        }
        Template if dom.attribute(id, "shadowrootmode").is_none() => Display::None,
        Button if in_code || hidden::is_heading_tool(dom, id) => Display::None,
        Span | Div | A | Td if (in_code || dom.tag(id) == Td) && hidden::is_line_number(dom, id) => Display::None,
        A if hidden::is_permalink(dom, id) => Display::None,
        Span | I | B | Em | Strong | Small | Font => hidden::inline_display(dom, id),
        Button | Opt | Label => Display::Apart,
        Pre if !in_code && shapes::lists_links(dom, id) => Display::Block,
        Pre | Xmp | Plaintext => Display::Code,
        Code if !in_code && shapes::is_code_block(dom, id) => Display::Code,
        Math => Display::Formula,
        Table if shapes::holds_data(dom, id) => Display::Grid,
        tag if tag.is_block() => Display::Block,
        _ => Display::Inline,
    }
}
