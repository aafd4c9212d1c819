//! The text of an SVG diagram: its title, a line for each label, and the edges of a Graphviz graph.

use std::collections::HashSet;

use crate::document::visible::one_line;
use crate::read::html::dom::{Dom, NodeId, Step, Tag};
use crate::read::html::layout::{Display, Layout};

/// Only this many edges are checked against this many labels.
const MOST_GRAPH_PARTS: usize = 4096;
/// Graphviz titles each edge with the names of its ends, and one of these between them.
const EDGE_SIGNS: [&str; 2] = ["->", "--"];

pub fn text(layout: &Layout, svg: NodeId) -> String {
    let dom = &layout.dom;
    let mut out = String::new();
    let mut edges = Vec::new();
    let mut walk = dom.walk(svg);
    while let Some(step) = walk.next() {
        let Step::Enter(id) = step else { continue };
        let line = match dom.tag(id) {
            Tag::SvgTitle if dom.parent(id) == svg => one_line(dom.own_text(id), usize::MAX),
            Tag::SvgTitle if edges.len() < MOST_GRAPH_PARTS => {
                edges.push(id);
                String::new()
            }
            _ if layout.display(id) == Display::None => String::new(),
            Tag::SvgLabel => label(layout, id),
            _ => continue,
        };
        walk.skip_over(id);
        if !line.is_empty() {
            out.extend([&line, "\n"]);
        }
    }
    let labels: HashSet<_> = out.lines().take(MOST_GRAPH_PARTS).collect();
    let edges: String = edges.into_iter().filter_map(|title| edge(&dom.own_text(title), &labels)).collect();
    out.push_str(&edges);
    out.pop();
    out
}

/// A line for the edge with this `title`, if its ends are named as they are labelled.
fn edge(title: &str, labels: &HashSet<&str>) -> Option<String> {
    EDGE_SIGNS.iter().find_map(|sign| {
        let (from, to) = title.split_once(sign)?;
        (labels.contains(from) && labels.contains(to)).then(|| format!("{from} {sign} {to}\n"))
    })
}

/// A label on one line.
fn label(layout: &Layout, label: NodeId) -> String {
    let dom = &layout.dom;
    let mut out = String::new();
    for id in dom.descendants(label).filter(|&id| layout.display(id) != Display::None) {
        let tag = dom.tag(id);
        if tag.is_block() || tag == Tag::Br || (tag == Tag::SvgSpan && starts_line(dom, id)) {
            out.push(' ');
        }
        out.push_str(&dom.text(id));
    }
    one_line(out.into(), usize::MAX)
}

/// Whether a `<tspan>` has a position of its own.
pub fn starts_line(dom: &Dom, span: NodeId) -> bool {
    dom.attributes(span).any(|(name, _)| matches!(&*name, "x" | "y" | "dy"))
}
