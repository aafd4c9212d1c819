//! Lists, and the numbers of their items.

use crate::document::writer::{Container, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// Markdown allows nine digits.
const HIGHEST_ITEM_NUMBER: u32 = 999_999_999;

const FEWEST_PARAGRAPHS: usize = 3;

/// How an ordered list counts.
struct Numbering {
    next: u32,
    step: i32,
}

enum List {
    Bulleted,
    Numbered(Numbering),
    /// Its items are the columns of a page, and all but one were left out.
    Layout,
}

/// Follows the walk over a page.
#[derive(Default)]
pub struct Lists {
    open: Vec<List>,
}

impl Lists {
    pub fn open(&mut self, dom: &Dom, list: NodeId, is_kept: &dyn Fn(NodeId) -> bool, writer: &mut Writer) {
        let items = || dom.children(list).filter(|&child| dom.tag(child) == Tag::Li);
        let start = number_in(dom, list, "start");
        self.open.push(match dom.tag(list) {
            Tag::Ol if dom.attribute(list, "reversed").is_some() => {
                List::Numbered(Numbering { next: start.unwrap_or_else(|| items().count() as u32), step: -1 })
            }
            Tag::Ol => List::Numbered(Numbering { next: start.unwrap_or(1), step: 1 }),
            // A list in another shows the depth of a reply.
            _ if self.open.is_empty() && is_one_text(dom, &mut items().filter(|&item| is_kept(item))) => List::Layout,
            _ => List::Bulleted,
        });
        let indentation = match dom.tag(dom.parent(list)) {
            // With no item before it to belong to, an indented list would be read as code.
            _ if dom.previous_sibling(list).is_none() => 0,
            Tag::Ul => "- ".len(),
            Tag::Ol => "1. ".len(),
            _ => 0,
        };
        writer.open(Container::List(indentation));
    }

    pub fn open_item(&mut self, dom: &Dom, item: NodeId, writer: &mut Writer) {
        writer.open(match self.open.last_mut() {
            Some(List::Numbered(numbering)) => {
                let own = number_in(dom, item, "value").unwrap_or(numbering.next).min(HIGHEST_ITEM_NUMBER);
                numbering.next = own.saturating_add_signed(numbering.step);
                Container::Item(Some(own))
            }
            Some(List::Layout) => Container::List(0),
            Some(List::Bulleted) | None => Container::Item(None),
        });
    }

    pub fn close(&mut self, writer: &mut Writer) {
        self.open.pop();
        writer.close();
    }
}

/// Whether there is only one of the `items`, and it is a whole text with a heading.
fn is_one_text(dom: &Dom, items: &mut dyn Iterator<Item = NodeId>) -> bool {
    let (Some(item), None) = (items.next(), items.next()) else { return false };
    let tags = || dom.descendants(item).map(|id| dom.tag(id));
    tags().any(|tag| tag.heading_level().is_some())
        && tags().filter(|&tag| tag == Tag::P).nth(FEWEST_PARAGRAPHS - 1).is_some()
}

/// What to write for `id`, if it is the box that starts an item of a list of tasks. Asciidoctor draws it with a font.
pub fn task_box(dom: &Dom, id: NodeId) -> Option<&'static str> {
    let is_done = match dom.tag(id) {
        Tag::Input if dom.attribute(id, "type") == Some("checkbox") => dom.attribute(id, "checked").is_some(),
        Tag::I if dom.attribute(id, "class") == Some("fa fa-check-square-o") => true,
        Tag::I if dom.attribute(id, "class") == Some("fa fa-square-o") => false,
        _ => return None,
    };
    let is_first = |&inner: &NodeId| dom.previous_sibling(inner).is_none();
    let mut parents =
        [id].into_iter().chain(dom.ancestors(id)).take(3).take_while(is_first).map(|inner| dom.tag(dom.parent(inner)));
    let starts_item = parents.find(|tag| !matches!(tag, Tag::P | Tag::Label)) == Some(Tag::Li);
    starts_item.then_some(if is_done { "[x] " } else { "[ ] " })
}

fn number_in(dom: &Dom, id: NodeId, attribute: &str) -> Option<u32> {
    dom.attribute(id, attribute)?.trim().parse().ok()
}
