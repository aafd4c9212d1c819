//! Puts the name of each tab before its panel. A page has all names in a bar, and then all panels.

use std::iter;

use super::images::{alt_text, is_undescribed_figure};
use crate::document::visible::one_line;
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};
use crate::read::html::layout::{Display, Layout, has_word};
use crate::util::order::Order;

const MOST_BAR_NODES: usize = 512;
const MOST_TABS: usize = 32;
/// In characters. A tab with more text is a card, which is written where it is.
const LONGEST_NAME: usize = 80;
/// The same in bytes, with the white space that indents it.
const LONGEST_SOURCE: usize = 1024;
/// How many elements may wrap a bar, or its panels.
const MOST_WRAPPERS: usize = 3;
/// How many empty elements may stand before a panel.
const MOST_MARKS: usize = 4;
/// How far into a panel its first text or picture is looked for.
const MOST_LEADING_NODES: usize = 64;
/// The classes of a bar that has no role: in MkDocs Material, VitePress and Bootstrap.
const BAR_CLASSES: [&str; 3] = ["tabbed-labels", "tabs", "nav-tabs"];
const TARGET_ATTRIBUTES: [&str; 3] = ["data-bs-target", "data-target", "href"];
/// Words in the classes of a panel that has no role, or of the element that holds all panels.
const PANEL_WORDS: [&str; 3] = ["pane", "tabbed", "blocks"];

#[derive(PartialEq)]
pub enum Role {
    /// It is written before its panel, and not in its place.
    Tab,
    /// The name is empty if the panel's own heading has it.
    Panel { tab: NodeId, name: String },
}

/// The tabs and the panels of a page, the last first.
pub struct Tabs(Vec<(NodeId, Role)>);

impl Tabs {
    pub fn new(layout: &Layout, is_kept: &dyn Fn(NodeId) -> bool) -> Self {
        let dom = &layout.dom;
        let is_content = |&id: &NodeId| (layout.is_visible_text(id) || is_written_image(layout, id)) && is_kept(id);
        let shown_bars = bars(dom).filter(|&bar| layout.display(bar) != Display::None);
        let mut roles = Vec::new();
        for (tab, panel) in shown_bars.flat_map(|bar| pairs(dom, bar)) {
            if is_kept(panel)
                && !is_in_whole(layout, panel)
                && let Some(first) = dom.descendants(panel).take(MOST_LEADING_NODES).find(is_content)
                && let Some(name) = name(layout, tab)
            {
                let is_heading = dom.ancestors(first).take(2).any(|id| dom.tag(id).heading_level().is_some());
                let name = if is_heading && dom.text(first).trim() == name { String::new() } else { name };
                roles.extend([(tab, Role::Tab), (panel, Role::Panel { tab, name })]);
            }
        }
        roles.order_by(|one, other| other.0.cmp(&one.0));
        Self(roles)
    }

    /// What `id` is. Nodes must be asked for in document order.
    #[inline]
    pub fn take(&mut self, id: NodeId) -> Option<Role> {
        while self.0.pop_if(|(earlier, _)| *earlier < id).is_some() {}
        self.0.pop_if(|(next, _)| *next == id).map(|(_, role)| role)
    }
}

fn is_written_image(layout: &Layout, id: NodeId) -> bool {
    let dom = &layout.dom;
    dom.tag(id) == Tag::Img
        && layout.display(id) != Display::None
        && (alt_text(dom, id).is_some() || is_undescribed_figure(dom, id))
}

/// Whether `panel` is a part of a table or a listing, which has no place for a name.
fn is_in_whole(layout: &Layout, panel: NodeId) -> bool {
    let mut wrappers = layout.dom.ancestors(panel).take(MOST_WRAPPERS);
    wrappers.any(|id| matches!(layout.display(id), Display::Grid | Display::Code))
}

fn bars(dom: &Dom) -> impl Iterator<Item = NodeId> {
    let by_role = dom.elements_with("role").filter(|&(_, role)| role == "tablist").map(|(id, _)| id);
    let lists_and_labels = dom.elements_of_either([Tag::Ul, Tag::Label]);
    let holders = lists_and_labels.filter_map(|id| match dom.tag(id) {
        Tag::Label => dom.next_sibling(id).is_none().then(|| dom.parent(id)),
        _ => Some(id),
    });
    let is_named = |id| dom.classes(id).any(|class| BAR_CLASSES.contains(&class));
    let is_of_asciidoctor = |id| dom.wrapper_attribute(dom.parent(id), "class") == Some("ulist tablist");
    let by_class =
        holders.filter(move |&id| dom.attribute(id, "role").is_none() && (is_named(id) || is_of_asciidoctor(id)));
    by_role.chain(by_class).filter(|&bar| bar != ROOT && dom.descendants(bar).len() <= MOST_BAR_NODES)
}

/// Each tab of `bar` that has a panel of its own, with that panel. An id pairs them, or else their order does.
#[inline(never)]
fn pairs(dom: &Dom, bar: NodeId) -> Vec<(NodeId, NodeId)> {
    let mut tabs: Vec<_> = dom.descendants(bar).filter(|&id| dom.attribute(id, "role") == Some("tab")).collect();
    if tabs.is_empty() {
        tabs.extend(dom.children(bar).filter(|&id| matches!(dom.tag(id), Tag::Li | Tag::Label)));
    }
    if tabs.len() > MOST_TABS {
        return Vec::new();
    }
    let panels = panels(dom, bar);
    let by_id = tabs.iter().filter_map(|&tab| Some((tab, *panels.iter().find(|&&panel| opens(dom, tab, panel))?)));
    let by_id: Vec<_> = by_id.collect();
    if by_id.is_empty() && tabs.len() == panels.len() {
        return tabs.into_iter().zip(panels).collect();
    }
    // Tabs that share a panel filter it.
    let is_own = |&(tab, panel): &(NodeId, NodeId)| by_id.iter().all(|other| other.0 == tab || other.1 != panel);
    by_id.iter().copied().filter(is_own).collect()
}

/// The panels that follow `bar` or a wrapper of it, or that are in the element that does.
fn panels(dom: &Dom, bar: NodeId) -> Vec<NodeId> {
    let first_child = |&id: &NodeId| part_from(dom, dom.children(id).next());
    let mut wrappers = iter::once(bar).chain(dom.ancestors(bar)).take(MOST_WRAPPERS).take_while(|&id| id != ROOT);
    let next = wrappers.find_map(|id| part_from(dom, dom.next_sibling(id)));
    let with_role = iter::successors(next, first_child).take(MOST_WRAPPERS).find(|&id| has_panel_role(dom, id));
    let by_class =
        |holder| first_child(&holder).filter(|&first| has_panel_class(dom, holder) || has_panel_class(dom, first));
    let parts = iter::successors(with_role.or_else(|| by_class(next?)), |&id| part_from(dom, dom.next_sibling(id)));
    parts.take(MOST_TABS + 1).take_while(|&id| with_role.is_none() || has_panel_role(dom, id)).collect()
}

/// The first of `start` and its next siblings that is no mere mark, such as an `<input>` or a rule.
#[inline(never)]
fn part_from(dom: &Dom, start: Option<NodeId>) -> Option<NodeId> {
    let mut siblings = iter::successors(start, |&id| dom.next_sibling(id)).take(MOST_MARKS + 1);
    siblings.find(|&id| !dom.descendants(id).is_empty() || has_panel_role(dom, id) || has_panel_class(dom, id))
}

fn has_panel_role(dom: &Dom, id: NodeId) -> bool {
    // Asciidoctor leaves it to a script to turn this class into the role.
    dom.attribute(id, "role").or_else(|| dom.attribute(id, "class")) == Some("tabpanel")
}

fn has_panel_class(dom: &Dom, id: NodeId) -> bool {
    dom.wrapper_attribute(id, "class").is_some_and(|names| has_word(names, &PANEL_WORDS))
}

/// Whether the tab, or the control in it, names the panel's id, or the panel names the tab's.
fn opens(dom: &Dom, tab: NodeId, panel: NodeId) -> bool {
    let control = dom.children(tab).find(|&id| matches!(dom.tag(id), Tag::A | Tag::Button)).unwrap_or(tab);
    let fragment = || TARGET_ATTRIBUTES.iter().find_map(|name| dom.wrapper_attribute(control, name)?.strip_prefix('#'));
    let target = dom.wrapper_attribute(tab, "aria-controls").or_else(fragment);
    let is_id_of = |name: Option<&str>, id| name.is_some() && name == dom.wrapper_attribute(id, "id");
    is_id_of(target, panel) || is_id_of(dom.wrapper_attribute(panel, "aria-labelledby"), tab)
}

/// `None` if the tab has more to it than a name: a heading, a picture, a link to another page, or much text.
#[inline(never)]
fn name(layout: &Layout, tab: NodeId) -> Option<String> {
    let dom = &layout.dom;
    let leads_away = |href: &str| !href.is_empty() && !href.starts_with('#') && !href.starts_with("javascript:");
    let mut words = String::new();
    for id in (tab..dom.descendants(tab).end).filter(|&id| layout.display(id) != Display::None) {
        match dom.tag(id) {
            Tag::Text if words.len() + dom.source(id).len() > LONGEST_SOURCE => return None,
            Tag::Text => words.push_str(&dom.text(id)),
            Tag::Img if alt_text(dom, id).is_some() => return None,
            Tag::A if dom.attribute(id, "href").is_some_and(leads_away) => return None,
            tag if tag.heading_level().is_some() || matches!(tag, Tag::Sup | Tag::Sub) => return None,
            tag if tag == Tag::Br || layout.display(id) != Display::Inline => words.push(' '),
            _ => {}
        }
    }
    Some(one_line(words.into(), LONGEST_SOURCE)).filter(|name| (1..=LONGEST_NAME).contains(&name.chars().count()))
}
