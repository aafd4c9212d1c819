//! The depth of the replies in a thread, which is written as that many levels of quotation.
//!
//! A thread of nested lists needs none of this.

use crate::document::writer::{Container, Writer};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// Deeper replies are written at this depth.
const DEEPEST: usize = 16;

/// How the class of a comment ends, unlike those of its parts and of the list that it is in.
const POST_ENDINGS: [&str; 10] =
    ["omment", "-row", "-wrapper", "-node", "-item", "_item", "-thread", "-box", "Box", "-container"];
/// How many elements that are named like a post may be between a post and its reply.
const MOST_POST_PARTS: usize = 4;
/// An anchor and white space may come before a post.
const MOST_LEADING_NODES: usize = 4;

/// A post that is open.
struct Post<'a> {
    element: NodeId,
    depth: usize,
    /// How many quotations it opened.
    quotes: usize,
    /// It holds its replies, and these are elements like it.
    class: Option<&'a str>,
}

/// Follows the walk over a page.
#[derive(Default)]
pub struct Replies<'a> {
    open: Vec<Post<'a>>,
    /// In a flat thread: the indentation of the last post, and of those that it answers.
    indentations: Vec<usize>,
    /// The last text that was written.
    last_text: NodeId,
}

impl<'a> Replies<'a> {
    pub fn note_text(&mut self, text: NodeId) {
        self.last_text = text;
    }

    pub fn enter(&mut self, dom: &Dom<'a>, id: NodeId, writer: &mut Writer) {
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
    fn post_depth(&mut self, dom: &Dom<'a>, id: NodeId) -> (Option<usize>, Option<&'a str>) {
        // Reddit's posts are elements of its own, with a `depth`.
        if let Some(depth) = dom.attribute(id, "depth").filter(|_| dom.tag(id) == Tag::Other) {
            return (depth.parse().ok().map(|depth| self.level(depth)), None);
        }
        let classes = dom.attribute(id, "class").unwrap_or_default();
        // Drupal puts the replies to a comment after it.
        if classes == "indented"
            && dom.children(id).take(MOST_LEADING_NODES).any(|first| post_class(dom, first).is_some())
        {
            return (Some(self.open.last().map_or(0, |outer| outer.depth) + 1), None);
        }
        let Some(class) = post_class(dom, id) else { return (None, None) };
        let Some(outer) = self.open.last() else {
            return (Some(self.level(stated_indentation(dom, id).unwrap_or(0))), Some(class));
        };
        let nearest = self.open.iter().rev().take(MOST_POST_PARTS).take_while(|post| dom.tag(post.element) != Tag::Li);
        let mut alike = nearest.filter(|post| post.class == Some(class) && dom.tag(post.element) == dom.tag(id));
        let outer_depth = outer.depth;
        let depth = match alike.next() {
            // A wrapper starts where its post does, and a parent has its own words first.
            Some(parent) => (self.last_text > parent.element).then_some(parent.depth + 1),
            None if dom.tag(outer.element) == Tag::Li => Some(outer_depth),
            None => Some(stated_indentation(dom, id).map_or(outer_depth, |stated| self.level(stated))),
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

/// The class that names `id` as a post.
fn post_class<'a>(dom: &Dom<'a>, id: NodeId) -> Option<&'a str> {
    dom.classes(id).find(|&class| match class {
        "reply" => true,
        // An article has these too.
        "post" | "message" => dom.attribute(id, "data-depth").is_some(),
        _ => POST_ENDINGS.iter().any(|ending| class.ends_with(ending)) && class.contains("omment"),
    })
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
