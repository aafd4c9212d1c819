//! The depth of the replies in a thread, which is written as that many levels of quotation.
//!
//! A thread of nested lists needs none of this.

use crate::document::writer::{Container, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// Deeper replies are written at this depth.
const DEEPEST: usize = 16;
/// The width in pixels of the spacer image for one level, where a table indents its row by one.
const SPACER_WIDTH: usize = 40;
const POST_CLASSES: [&str; 4] = ["comment", "reply", "comment-node", "comment-item"];

/// A post that is open.
struct Post {
    element: NodeId,
    depth: usize,
    /// How many quotations it opened.
    quotes: usize,
    /// It holds its replies, and these are elements like it.
    class: Option<&'static str>,
}

/// Follows the walk over a page.
#[derive(Default)]
pub struct Replies {
    open: Vec<Post>,
}

impl Replies {
    pub fn enter(&mut self, dom: &Dom, id: NodeId, writer: &mut Writer) {
        let outer_depth = self.open.last().map_or(0, |post| post.depth);
        let (depth, class) = match dom.tag(id) {
            Tag::Tr => (row_depth(dom, id), None),
            Tag::Div | Tag::Article | Tag::Section | Tag::Details | Tag::Other => self.post_depth(dom, id),
            // The list shows the depth of what is in it.
            Tag::Li if !self.open.is_empty() => (Some(outer_depth), None),
            _ => return,
        };
        let Some(depth) = depth.map(|depth| depth.clamp(outer_depth, DEEPEST)) else { return };
        let is_in_item = dom.ancestors(id).take(2).any(|outer| dom.tag(outer) == Tag::Li);
        let quotes = if is_in_item { 0 } else { depth - outer_depth };
        (0..quotes).for_each(|_| writer.open(Container::Quote));
        self.open.push(Post { element: id, depth, quotes, class });
    }

    pub fn leave(&mut self, id: NodeId, writer: &mut Writer) {
        if let Some(post) = self.open.pop_if(|post| post.element == id) {
            (0..post.quotes).for_each(|_| writer.close());
        }
    }

    /// The depth of `id` if it is a post, and the class that says so.
    fn post_depth(&self, dom: &Dom, id: NodeId) -> (Option<usize>, Option<&'static str>) {
        let source = dom.source(id);
        // Reddit's posts are elements of its own, with a `depth`.
        let stated = dom.attribute(id, "depth").filter(|_| dom.tag(id) == Tag::Other);
        if stated.is_none() && !source.contains("omment") && !source.contains("reply") {
            return (None, None);
        }
        let stated = stated
            .or_else(|| ["data-depth", "data-level", "data-indent"].iter().find_map(|name| dom.attribute(id, name)));
        if let Some(depth) = stated.and_then(|depth| depth.parse().ok()) {
            return (Some(depth), None);
        }
        let Some(class) = POST_CLASSES.into_iter().find(|&name| dom.classes(id).any(|class| class == name)) else {
            return (None, None);
        };
        let depth = match self.open.last() {
            None => Some(0),
            Some(outer) if dom.tag(outer.element) == Tag::Li => Some(outer.depth),
            // A wrapper starts where its post does, and a parent has its own words first.
            Some(outer) if outer.class == Some(class) && dom.tag(outer.element) == dom.tag(id) => {
                (outer.element..id).rev().any(|before| dom.tag(before) == Tag::Text).then_some(outer.depth + 1)
            }
            Some(_) => None,
        };
        (depth, Some(class))
    }
}

/// The depth of a row that starts with an empty cell to indent it, as on Hacker News.
fn row_depth(dom: &Dom, row: NodeId) -> Option<usize> {
    let cell = dom.children(row).next()?;
    if let Some(depth) = dom.attribute(cell, "indent") {
        return depth.parse().ok();
    }
    let spacer = dom.children(cell).next().filter(|&image| dom.tag(image) == Tag::Img)?;
    let is_indentation =
        dom.descendants(cell).len() == 1 && dom.classes(cell).any(|class| matches!(class, "ind" | "indent"));
    let width: usize = dom.attribute(spacer, "width").filter(|_| is_indentation)?.parse().ok()?;
    Some(width.div_ceil(SPACER_WIDTH))
}
