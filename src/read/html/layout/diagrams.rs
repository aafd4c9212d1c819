//! Inline SVG: most of it is icons, and some is diagrams whose labels are text.

use super::display::Display;
use crate::read::html::dom::{Dom, NodeId, Tag};

/// A drawing with fewer labels is a logo or a badge, and its text is a part of the line.
const FEWEST_DIAGRAM_LABELS: usize = 2;
/// In bytes. A shorter title is the name of an icon.
const SHORTEST_DESCRIPTION: usize = 48;
/// An icon may be described at length too, but has few shapes.
const FEWEST_DRAWING_NODES: usize = 24;

/// How an outermost `<svg>` is shown.
pub fn display(dom: &Dom, svg: NodeId) -> Display {
    let mut labels = 0;
    let mut length = 0;
    let mut label_end = 0;
    for id in dom.descendants(svg) {
        match dom.tag(id) {
            // Slides are written as HTML inside SVG.
            Tag::H1 | Tag::H2 | Tag::H3 | Tag::Pre => return Display::Block,
            Tag::SvgLabel => {
                labels += 1;
                label_end = label_end.max(dom.descendants(id).end);
            }
            Tag::Text | Tag::RawText if id < label_end => length += dom.text(id).trim().chars().count(),
            _ => {}
        }
    }
    if labels == 0 && is_described(dom, svg) {
        return Display::Code;
    }
    // One character is an icon.
    let is_decoration = labels < FEWEST_DIAGRAM_LABELS || dom.attribute(svg, "focusable") == Some("false");
    if length <= 1 || (is_decoration && dom.attribute(svg, "aria-hidden") == Some("true")) {
        return Display::None;
    }
    if labels >= FEWEST_DIAGRAM_LABELS && !is_in_control(dom, svg) { Display::Code } else { Display::Apart }
}

/// Whether a drawing says in words what it shows, as one whose letters are outlines may.
fn is_described(dom: &Dom, svg: NodeId) -> bool {
    let titles = dom.children(svg).filter(|&child| dom.tag(child) == Tag::SvgTitle);
    dom.attribute(svg, "role") == Some("img")
        && dom.descendants(svg).len() >= FEWEST_DRAWING_NODES
        && titles.map(|title| dom.own_text(title).len()).sum::<usize>() >= SHORTEST_DESCRIPTION
        && dom.attribute(svg, "aria-hidden") != Some("true")
        && !is_in_control(dom, svg)
}

fn is_in_control(dom: &Dom, svg: NodeId) -> bool {
    dom.ancestors(svg).take(2).any(|id| matches!(dom.tag(id), Tag::A | Tag::Button))
}

/// Whether `id` is a fallback in a `<switch>`, of which only the first child is drawn.
pub fn is_fallback(dom: &Dom, id: NodeId) -> bool {
    dom.tag(dom.parent(id)) == Tag::SvgSwitch && dom.previous_sibling(id).is_some()
}
