//! Lists, and the numbers of their items.

use crate::document::writer::{Container, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// Markdown allows nine digits.
const HIGHEST_ITEM_NUMBER: u32 = 999_999_999;

/// How an ordered list counts.
struct Numbering {
    next: u32,
    step: i32,
}

/// Follows the walk over a page.
#[derive(Default)]
pub struct Lists {
    /// A list that is not ordered is `None`.
    open: Vec<Option<Numbering>>,
}

impl Lists {
    pub fn open(&mut self, dom: &Dom, list: NodeId, writer: &mut Writer) {
        let items = || dom.children(list).filter(|&child| dom.tag(child) == Tag::Li).count() as u32;
        let start = number_in(dom, list, "start");
        self.open.push((dom.tag(list) == Tag::Ol).then(|| match dom.attribute(list, "reversed") {
            Some(_) => Numbering { next: start.unwrap_or_else(items), step: -1 },
            None => Numbering { next: start.unwrap_or(1), step: 1 },
        }));
        let indentation = match dom.tag(dom.parent(list)) {
            Tag::Ul => "- ".len(),
            Tag::Ol => "1. ".len(),
            _ => 0,
        };
        writer.open(Container::List(indentation));
    }

    pub fn open_item(&mut self, dom: &Dom, item: NodeId, writer: &mut Writer) {
        let value = number_in(dom, item, "value");
        let number = self.open.last_mut().and_then(Option::as_mut).map(|numbering| {
            let own = value.unwrap_or(numbering.next).min(HIGHEST_ITEM_NUMBER);
            numbering.next = own.saturating_add_signed(numbering.step);
            own
        });
        writer.open(Container::Item(number));
    }

    pub fn close(&mut self, writer: &mut Writer) {
        self.open.pop();
        writer.close();
    }
}

fn number_in(dom: &Dom, id: NodeId, attribute: &str) -> Option<u32> {
    dom.attribute(id, attribute)?.trim().parse().ok()
}
