//! The depth of the replies in a thread, which is written as that many levels of quotation.
//!
//! A thread of nested lists needs none of this.

use crate::document::writer::{Container, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// Deeper replies are written at this depth.
const DEEPEST: usize = 16;

const POST_CLASSES: [&str; 6] = ["comment", "reply", "comment-row", "comment-wrapper", "comment-node", "comment-item"];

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
    /// In a flat thread: the indentation of the last post, and of those that it answers.
    indentations: Vec<usize>,
    /// The last text that was written.
    last_text: NodeId,
}

impl Replies {
    pub fn note_text(&mut self, text: NodeId) {
        self.last_text = text;
    }

    pub fn enter(&mut self, dom: &Dom, id: NodeId, writer: &mut Writer) {
        let outer_depth = self.open.last().map_or(0, |post| post.depth);
        let (depth, class) = match dom.tag(id) {
            Tag::Tr => (row_indentation(dom, id).map(|indentation| self.level(indentation)), None),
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
    fn post_depth(&mut self, dom: &Dom, id: NodeId) -> (Option<usize>, Option<&'static str>) {
        // Reddit's posts are elements of its own, with a `depth`.
        if let Some(depth) = dom.attribute(id, "depth").filter(|_| dom.tag(id) == Tag::Other) {
            return (depth.parse().ok().map(|depth| self.level(depth)), None);
        }
        let Some(class) = dom.classes(id).find_map(|class| POST_CLASSES.into_iter().find(|&name| name == class)) else {
            return (None, None);
        };
        let depth = match self.open.last() {
            None => Some(self.level(stated_indentation(dom, id).unwrap_or(0))),
            Some(outer) if dom.tag(outer.element) == Tag::Li => Some(outer.depth),
            // A wrapper starts where its post does, and a parent has its own words first.
            Some(outer) if outer.class == Some(class) && dom.tag(outer.element) == dom.tag(id) => {
                (self.last_text > outer.element).then_some(outer.depth + 1)
            }
            Some(_) => None,
        };

        (depth, Some(class))
    }

    /// The depth of a post in a flat thread. Its `indentation` may be in any unit, and count from any number.
    fn level(&mut self, indentation: usize) -> usize {
        self.indentations.retain(|&outer| outer < indentation);
        self.indentations.truncate(DEEPEST);
        self.indentations.push(indentation);
        self.indentations.len() - 1
    }
}

/// How far a post is indented, by its data, its class or its margin.
fn stated_indentation(dom: &Dom, post: NodeId) -> Option<usize> {
    let margin = || {
        let style = dom.attribute(post, "style")?;
        ["margin-left:", "padding-left:"].iter().find_map(|property| Some(style.split_once(property)?.1))
    };
    let in_class = || dom.classes(post).find_map(|class| class.strip_prefix("depth-").or(class.strip_prefix("level-")));
    let in_data = ["data-depth", "data-level", "data-indent"].iter().find_map(|name| dom.attribute(post, name));
    let value = in_data.or_else(in_class).or_else(margin)?.trim_start();
    value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// How far a row is indented by the empty cell that it starts with, as on Hacker News.
fn row_indentation(dom: &Dom, row: NodeId) -> Option<usize> {
    let cell = dom.children(row).next()?;
    if let Some(depth) = dom.attribute(cell, "indent") {
        return depth.parse().ok();
    }
    let spacer = dom.children(cell).next().filter(|&image| dom.tag(image) == Tag::Img)?;
    let is_indentation =
        dom.descendants(cell).len() == 1 && dom.classes(cell).any(|class| matches!(class, "ind" | "indent"));
    dom.attribute(spacer, "width").filter(|_| is_indentation)?.parse().ok()
}
