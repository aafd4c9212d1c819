//! Which hidden elements a person still gets to see: tabs, accordions, streamed parts, and a page that waits for a script.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use super::names::has_word;
use super::shapes::starts_with_pre;
use super::style::Hiding;
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
use crate::util::scan;

/// Words in the names of what a control opens, and of the widgets that hold it.
#[rustfmt::skip] // One name a line would fill a screen.
const PANEL_WORDS: [&str; 26] = [
    "tab", "tabs", "tabbed", "tabpanel", "tabcontent", "tabpane", "tabset", "pane", "accordion", "collapse",
    "collapsed", "collapsible", "collapsable", "toggle", "faq", "faqs", "spoiler", "expand", "expanded", "expandable", "expander",
    "codetabs", "disclosure", "slide", "slider", "carousel",
];
/// Words that say so only on the element itself.
const OWN_PANEL_WORDS: [&str; 5] = ["panel", "answer", "more", "readmore", "solution"];
/// The attributes by which a control names what it opens.
const TARGET_ATTRIBUTES: [&str; 5] =
    ["aria-controls", "data-target", "data-bs-target", "data-tab", "data-toggle-target"];
const MOST_TARGETS: usize = 10_000;
/// How many elements around a panel may be the widget that names it.
const WIDGET_DEPTH: usize = 2;
const MOST_HEADER_NODES: usize = 24;
/// An element with fewer blocks is a remark, and not the page.
const FEWEST_PAGE_BLOCKS: usize = 4;
/// Each costs a pass over most of the page.
const MOST_PAGE_WRAPPERS: usize = 8;

/// Judges the hidden elements of one page.
pub struct Hidden<'d, 'a> {
    dom: &'d Dom<'a>,
    /// The ids that controls name.
    targets: OnceCell<HashSet<&'a str>>,
    page_length: OnceCell<usize>,
    page_wrappers: usize,
}

impl<'d, 'a> Hidden<'d, 'a> {
    pub fn new(dom: &'d Dom<'a>) -> Self {
        Self { dom, targets: OnceCell::new(), page_length: OnceCell::new(), page_wrappers: 0 }
    }

    /// Whether a person can come to see the hidden element `id`.
    pub fn is_shown_later(&mut self, id: NodeId, hiding: Hiding) -> bool {
        let dom = self.dom;
        let is_modal = dom.classes(id).any(|class| class == "modal");
        if is_modal || matches!(dom.attribute(id, "role"), Some("dialog" | "alertdialog" | "tooltip" | "alert")) {
            return false;
        }
        is_streamed(dom, id)
            || is_default_case(dom, id)
            || holds_formula(dom, id)
            || self.is_panel(id)
            || self.is_whole_page(id, hiding)
    }

    fn is_panel(&self, id: NodeId) -> bool {
        let dom = self.dom;
        let says_so = dom.attributes(id).any(|(name, value)| match &*name {
            "role" => value == "tabpanel",
            "aria-labelledby" | "aria-expanded" | "x-show" | "x-collapse" | "v-show" => true,
            "data-state" => matches!(value, "closed" | "inactive"),
            // The spoiler of many forums.
            "class" if value == "sp-body" => true,
            "class" | "id" => has_word(value, &PANEL_WORDS) || has_word(value, &OWN_PANEL_WORDS),
            _ => name.starts_with("data-") && has_word(&name, &PANEL_WORDS),
        });
        let is_container = match dom.tag(id) {
            Tag::Span | Tag::A => false,
            // An answer under its question.
            Tag::P => dom.previous_sibling(id).is_some_and(|before| dom.tag(before).heading_level().is_some()),
            Tag::Li => is_widget(dom, dom.parent(id)),
            _ => true,
        };
        says_so
            || (is_container && is_in_widget(dom, id))
            || (dom.tag(id).is_block() && (follows_control(dom, id) || is_later_listing(dom, id)))
            || dom.attribute(id, "id").is_some_and(|name| self.targets.get_or_init(|| targets(dom)).contains(name))
    }

    /// Whether `id` has so much of the page's text that it can only be hidden while the page loads.
    fn is_whole_page(&mut self, id: NodeId, hiding: Hiding) -> bool {
        let dom = self.dom;
        let inside = dom.descendants(id);
        let mut blocks = inside.clone().filter(|&inner| dom.tag(inner).is_block() || dom.tag(inner) == Tag::Br);
        if self.page_wrappers == MOST_PAGE_WRAPPERS {
            return false;
        }
        let has_landmark = || (id..inside.end).any(|inner| matches!(dom.tag(inner), Tag::Main | Tag::H1));
        if blocks.nth(FEWEST_PAGE_BLOCKS - 1).is_none() && !has_landmark() {
            return false;
        }
        let page_length = *self.page_length.get_or_init(|| text_length(dom, dom.descendants(ROOT)));
        let parts = if hiding == Hiding::Invisible { 5 } else { 2 };
        let is_page = text_length(dom, inside) > page_length / parts;
        self.page_wrappers += usize::from(is_page);
        is_page
    }
}

fn text_length(dom: &Dom, nodes: Range<NodeId>) -> usize {
    nodes.filter(|&id| dom.tag(id) == Tag::Text).map(|id| dom.source(id).trim_ascii().len()).sum()
}

/// React sends a late part of a page as `<div hidden id="S:1">`.
fn is_streamed(dom: &Dom, id: NodeId) -> bool {
    let is_segment = |id| dom.attribute(id, "id").is_some_and(|name| name.contains("S:"));
    // Rows come in a hidden table.
    is_segment(id) || (dom.tag(id) == Tag::Table && dom.descendants(id).take(2).any(is_segment))
}

/// LibreOffice's help hides the words for each system, and a script shows those for the reader's.
fn is_default_case(dom: &Dom, id: NodeId) -> bool {
    let switch = |name| dom.wrapper_attribute(dom.parent(id), name).unwrap_or_default();
    dom.attribute(id, "id").is_some_and(|name| name.starts_with("default"))
        && matches!(switch("class"), "switch" | "switchinline")
        && switch("id").starts_with("swl")
}

/// MediaWiki hides the MathML of a formula, and shows a picture of it.
fn holds_formula(dom: &Dom, id: NodeId) -> bool {
    dom.attribute(id, "class").is_some_and(|classes| classes.contains("mathml"))
}

fn is_in_widget(dom: &Dom, id: NodeId) -> bool {
    let mut wrappers = dom.ancestors(id).take(WIDGET_DEPTH).filter(|&wrapper| wrapper != ROOT);
    // What is hidden inside an open panel is no panel itself.
    let parent = dom.parent(id);
    let is_in_panel = dom.wrapper_attribute(parent, "role") == Some("tabpanel")
        || dom
            .wrapper_attribute(parent, "class")
            .is_some_and(|classes| classes.split(' ').any(|class| class == "tab-pane"));
    !is_in_panel && wrappers.any(|wrapper| is_widget(dom, wrapper))
}

fn is_widget(dom: &Dom, id: NodeId) -> bool {
    ["class", "id"]
        .iter()
        .any(|name| dom.wrapper_attribute(id, name).is_some_and(|names| has_word(names, &PANEL_WORDS)))
}

/// Whether the element before `id` is, or closely wraps, a control that opens something.
fn follows_control(dom: &Dom, id: NodeId) -> bool {
    let Some(header) = dom.previous_sibling(id) else { return false };
    let nodes = header..dom.descendants(header).end;
    let is_control = |node| {
        let is_button = dom.tag(node) == Tag::Button
            && dom.tag(id) != Tag::P
            && (node == header || dom.tag(header).heading_level().is_some());
        is_button || dom.attribute(node, "aria-expanded").is_some() || dom.attribute(node, "onclick").is_some()
    };
    nodes.len() <= MOST_HEADER_NODES && nodes.into_iter().any(is_control)
}

/// Whether `id` is a listing after another, in a box that starts with a button for each language.
fn is_later_listing(dom: &Dom, id: NodeId) -> bool {
    let is_listing = |id| starts_with_pre(dom, id);
    let start = dom.descendants(dom.parent(id)).take(MOST_HEADER_NODES);
    let mut buttons =
        start.take_while(|&inner| dom.tag(inner) != Tag::Pre).filter(|&inner| dom.tag(inner) == Tag::Button);
    is_listing(id) && dom.previous_sibling(id).is_some_and(is_listing) && buttons.nth(1).is_some()
}

/// The ids that controls and links within the page name.
fn targets<'a>(dom: &Dom<'a>) -> HashSet<&'a str> {
    let named_by = |id| {
        let is_control = matches!(dom.tag(id), Tag::A | Tag::Button | Tag::Li | Tag::Label | Tag::Summary);
        // Most links lead to another page, and have no other attribute that counts.
        let may_name = || {
            dom.tag(id) != Tag::A
                || scan::has(dom.source(id), |byte| byte == b'#')
                || dom.source(id).contains("script:")
        };
        let attributes =
            ((is_control || dom.attribute(id, "role").is_some()) && may_name()).then(|| dom.attributes(id));
        attributes.into_iter().flatten().filter_map(|(name, value)| match &*name {
            "href" => value.strip_prefix('#'),
            "onclick" => value.split(['\'', '"']).nth(1),
            _ => TARGET_ATTRIBUTES.contains(&&*name).then_some(value),
        })
    };
    let names = dom.descendants(ROOT).flat_map(named_by).flat_map(str::split_ascii_whitespace);
    names.map(|name| name.trim_start_matches('#')).take(MOST_TARGETS).collect()
}
