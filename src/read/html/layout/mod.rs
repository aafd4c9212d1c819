//! How each node is shown. The extractor and the Markdown writer both follow this.

mod controls;
mod diagrams;
mod display;
mod hidden;
mod inline;
mod listings;
mod names;
mod pass;
mod shapes;
mod sheets;
mod style;
mod tables;
mod tooltips;

use crate::read::html::dom::{Dom, NodeId};
pub use display::Display;
pub use listings::{is_colored_as_line_number, is_line_class};
pub use names::has_word;
pub use style::{declarations, hides};
pub use tables::{columns_of_grid, shows_state};

/// A parsed page, and how to show it.
pub struct Layout<'a> {
    pub dom: Dom<'a>,
    displays: Vec<Display>,
}

impl<'a> Layout<'a> {
    pub fn new(dom: Dom<'a>) -> Self {
        let displays = pass::displays(&dom);
        Self { dom, displays }
    }

    /// All that is inside a [`Display::None`] is that too.
    pub fn display(&self, id: NodeId) -> Display {
        self.displays[id]
    }

    /// Whether `id` is text that shows as more than white space.
    pub fn is_visible_text(&self, id: NodeId) -> bool {
        if !self.dom.tag(id).is_text() || self.display(id) == Display::None {
            return false;
        }
        match self.dom.source(id).trim_ascii_start().bytes().next() {
            None => false,
            Some(first) if first.is_ascii_graphic() && first != b'&' => true,
            Some(_) => !self.dom.text(id).trim().is_empty(),
        }
    }
}
