//! Where a byline may be: by the headline, and in nothing that is about another text.

use std::ops::Range;

use super::LONGEST_LINE;
use super::dateline::speaks_of_posting;
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
use crate::read::html::layout::{Layout, has_word};

/// Words in the classes of what is about another text than the page's own.
const OTHER_TEXT_WORDS: [&str; 8] = ["comment", "comments", "review", "reviews", "related", "teaser", "card", "widget"];
/// How many elements around a node may say what it is about.
const MOST_WRAPPERS: usize = 6;
/// A larger `<aside>` is a column of the page.
const MOST_NOTE_NODES: usize = 32;
/// In letters.
const SHORTEST_SENTENCE: usize = 50;
/// A byline is within this many nodes before or after the headline.
const NODES_BEFORE: usize = 30;
const NODES_AFTER: usize = 200;
/// One that nothing marks is among this many texts.
const TEXTS_BEFORE: usize = 2;
const TEXTS_AFTER: usize = 10;
/// How many nodes before a date its label may be.
const LABEL_REACH: usize = 4;

pub struct Place<'p, 'a> {
    layout: &'p Layout<'a>,
    /// The root, if the page has none.
    headline: NodeId,
    near: Range<NodeId>,
}

impl<'p, 'a> Place<'p, 'a> {
    pub fn new(layout: &'p Layout<'a>, headline: Option<NodeId>) -> Self {
        let near = headline.map_or(ROOT..ROOT, |headline| around(&layout.dom, headline));
        Self { layout, headline: headline.unwrap_or(ROOT), near }
    }

    pub fn near(&self) -> Range<NodeId> {
        self.near.clone()
    }

    /// The nodes of the article that has the headline, up to the heading of another text.
    pub fn article(&self) -> Range<NodeId> {
        let dom = &self.layout.dom;
        let is_post = |class: &str| matches!(class, "hentry" | "h-entry" | "post");
        let is_article = |&id: &NodeId| dom.tag(id) == Tag::Article || dom.classes(id).any(is_post);
        let Some(article) = dom.ancestors(self.headline).find(is_article) else { return ROOT..ROOT };
        article..end_of_own(dom, self.headline, dom.descendants(article).end)
    }

    /// The short texts between the headline and the prose. A summary may come first.
    pub fn lines_after(&self) -> impl Iterator<Item = NodeId> {
        let after = self.layout.dom.descendants(self.headline).end..self.near.end;
        let mut texts = after.filter(|&id| self.layout.is_visible_text(id)).take(TEXTS_AFTER).peekable();
        texts.next_if(|&id| self.layout.dom.source(id).trim_ascii().len() > LONGEST_LINE);
        texts.take_while(|&id| self.is_line(id))
    }

    /// The short texts that an element has before the headline, the nearest first. Further up is the site's banner,
    /// which may have today's date.
    pub fn lines_before(&self) -> impl Iterator<Item = NodeId> {
        let parent = self.layout.dom.parent(self.headline);
        let start = if parent != ROOT && self.headline - parent < NODES_BEFORE { parent } else { self.headline };
        let texts = (start..self.headline).rev().filter(|&id| self.layout.is_visible_text(id));
        texts.take(TEXTS_BEFORE).take_while(|&id| self.is_line(id))
    }

    /// The text right before `line`, unless that is the headline, and whether its markup makes it a label.
    pub fn label_of(&self, line: NodeId) -> Option<(NodeId, bool)> {
        let dom = &self.layout.dom;
        let text = (line.saturating_sub(LABEL_REACH)..line).rfind(|&id| self.layout.is_visible_text(id))?;
        let is_term = matches!(dom.tag(dom.parent(text)), Tag::Dt | Tag::Th);
        (!(self.headline..dom.descendants(self.headline).end).contains(&text)).then_some((text, is_term))
    }

    /// Whether a link follows the date in the text `id` with no word between, in an item of a list: an entry's title.
    pub fn starts_entry(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        dom.tag(dom.parent(id)) == Tag::Li
            && !dom.source(id).trim_end().ends_with(char::is_alphabetic)
            && dom.next_sibling(id).is_some_and(|next| dom.tag(next) == Tag::A)
    }

    fn is_line(&self, text: NodeId) -> bool {
        let dom = &self.layout.dom;
        dom.source(text).trim_ascii().len() <= LONGEST_LINE
            && !self.is_about_other_text(text)
            && !self.is_in_prose(dom.parent(text))
    }

    /// What is around the headline too is about the page's own text, whatever its name.
    pub fn is_about_other_text(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let is_apart = |&outer: &NodeId| outer != ROOT && !dom.descendants(outer).contains(&self.headline);
        let is_other_type = |kind: &str| kind.ends_with("Review") || kind.ends_with("Comment");
        // Elementor calls each part of a page a widget.
        let is_other_class = |class: &str| has_word(class, &OTHER_TEXT_WORDS) && !class.starts_with("elementor");
        dom.ancestors(id).take(MOST_WRAPPERS).take_while(is_apart).any(|outer| {
            let first_class = dom.wrapper_attribute(outer, "class").and_then(|classes| classes.split(' ').next());
            let is_about_post = || {
                dom.descendants(outer).len() <= MOST_NOTE_NODES
                    && first_class.is_some_and(|class| has_word(class, &["entry", "post", "meta"]))
            };
            matches!(dom.tag(outer), Tag::Nav | Tag::Blockquote)
                || (dom.tag(outer) == Tag::Aside && !is_about_post())
                || dom.wrapper_attribute(outer, "itemtype").is_some_and(is_other_type)
                || first_class.is_some_and(is_other_class)
                || dom.wrapper_attribute(outer, "id").is_some_and(|name| has_word(name, &["comment", "comments"]))
        })
    }

    /// A date amid a plain paragraph is that of what the paragraph tells. A byline has a class or a link, or is short.
    pub fn is_in_prose(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let paragraph = dom.parent(id);
        let is_plain = dom.tag(paragraph) == Tag::P && dom.source(paragraph).is_empty();
        if !is_plain || dom.children(paragraph).take(4).count() != 3 {
            return false;
        }
        let [before, after] = dom.texts_beside(id);
        let mut letters = before.chars().chain(after.chars()).filter(|c| c.is_alphabetic());
        after.trim_end().ends_with('.')
            && letters.nth(SHORTEST_SENTENCE - 1).is_some()
            && !speaks_of_posting(&before.to_lowercase())
    }
}

fn around(dom: &Dom, headline: NodeId) -> Range<NodeId> {
    let container = dom.ancestors(headline).take(2).last().unwrap_or(ROOT);
    let start = headline.saturating_sub(NODES_BEFORE).max(container + 1);
    start..end_of_own(dom, headline, dom.node_count().min(headline + NODES_AFTER))
}

/// Where another text starts after `headline`, such as the first entry of a list, or else `end`.
fn end_of_own(dom: &Dom, headline: NodeId, end: NodeId) -> NodeId {
    // The heading of a first post in phpBB links to the post itself.
    let is_post_anchor = |href: &str| href.split_once("#p").is_some_and(|(_, number)| number.parse::<u64>().is_ok());
    let leads_away = |id| dom.tag(id) == Tag::A && !dom.attribute(id, "href").is_some_and(is_post_anchor);
    let is_linked = |id: NodeId| (id - 1..dom.descendants(id).end).take(4).any(leads_away);
    let starts_entry = |&id: &NodeId| matches!(dom.tag(id), Tag::H1 | Tag::H2 | Tag::H3) && is_linked(id);
    // An entry's date may come before its heading.
    let start_of = |entry| dom.ancestors(entry).take_while(|&outer| outer > headline).last().unwrap_or(entry);
    (headline + 1..end).find(starts_entry).map_or(end, start_of)
}
