//! MathML on one line, with the brackets and spaces that keep its value.

use crate::read::html::dom::{Dom, NodeId, Step, Tag};
use crate::read::html::layout::{Display, Layout};

/// An operand with more nodes is taken to have several symbols.
const MOST_SYMBOL_NODES: usize = 12;
const RELATIONS: &str = "=≠<>≤≥≈≡";
const INVISIBLE_TIMES: char = '\u{2062}';

pub fn text(layout: &Layout, math: NodeId) -> String {
    let dom = &layout.dom;
    let mut line = Line::default();
    let mut walk = dom.walk(math);
    while let Some(step) = walk.next() {
        match step {
            // An `<annotation-xml>` has the formula once more.
            Step::Enter(id) if layout.display(id) == Display::None || dom.attribute(id, "encoding").is_some() => {
                walk.skip_over(id);
            }
            Step::Enter(id) if dom.tag(id).is_text() => line.push_symbol(dom.text(id).trim()),
            Step::Enter(id) => {
                line.text.push_str(operator_before(dom, id));
                // A whole number before a fraction must not join its numerator.
                line.needs_space |= dom.tag(id) == Tag::Mfrac;
                line.text.push_str(brackets(dom, id).0);
            }
            Step::Leave(id) => {
                line.text.push_str(brackets(dom, id).1);
                line.needs_space |= has_operands(dom.tag(id));
            }
        }
    }
    line.text
}

#[derive(Default)]
struct Line {
    text: String,
    /// A letter or a digit here would read as a part of what came before.
    needs_space: bool,
}

impl Line {
    fn push_symbol(&mut self, symbol: &str) {
        if symbol.is_empty() {
            return;
        }
        let is_word = symbol.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
        let touches = self.text.ends_with(char::is_alphanumeric) && symbol.starts_with(char::is_alphanumeric);
        if touches && (self.needs_space || is_word) {
            self.text.push(' ');
        }
        self.text.push_str(symbol);
        self.needs_space = is_word;
    }
}

fn has_operands(tag: Tag) -> bool {
    matches!(tag, Tag::Mfrac | Tag::Mroot | Tag::Msub | Tag::Msup | Tag::Msubsup)
}

fn operator_before(dom: &Dom, id: NodeId) -> &'static str {
    let parent = dom.parent(id);
    let has_no_bar = || dom.wrapper_attribute(parent, "linethickness").is_some_and(is_zero);
    match dom.tag(parent) {
        _ if dom.previous_sibling(id).is_none() => "",
        Tag::Mfrac if has_no_bar() => " atop ",
        Tag::Mfrac => "/",
        Tag::Mroot => "^(1/",
        Tag::Msup => "^",
        Tag::Msubsup if dom.next_sibling(id).is_none() => "^",
        Tag::Msub | Tag::Msubsup => "_",
        // Equations are aligned at their signs by a table.
        Tag::Mtr if starts_with(dom, id, |c| RELATIONS.contains(c)) => "",
        Tag::Mtr => ", ",
        Tag::Mfenced if dom.wrapper_attribute(parent, "separators") != Some("") => ", ",
        _ if dom.tag(id) == Tag::Mtr => "; ",
        _ => "",
    }
}

fn is_zero(length: &str) -> bool {
    length.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0)
}

/// What goes before and after an element.
fn brackets<'a>(dom: &Dom<'a>, id: NodeId) -> (&'a str, &'a str) {
    let is_operand = has_operands(dom.tag(dom.parent(id)));
    let fence = |name, usual| dom.attribute(id, name).filter(|sign| sign.chars().count() <= 1).unwrap_or(usual);
    match dom.tag(id) {
        Tag::Msqrt => ("√(", ")"),
        // The operator before the index of a root has opened a bracket.
        Tag::Mroot if is_operand => ("(", "))"),
        Tag::Mroot => ("", ")"),
        Tag::Mfenced => (fence("open", "("), fence("close", ")")),
        Tag::Mfrac if precedes_factor(dom, id) => ("(", ")"),
        _ if is_operand && symbols(dom, id).nth(1).is_some() => ("(", ")"),
        _ if is_operand && dom.descendants(id).len() > MOST_SYMBOL_NODES => ("(", ")"),
        _ => ("", ""),
    }
}

/// Whether what follows `fraction` would read as a part of its denominator.
fn precedes_factor(dom: &Dom, fraction: NodeId) -> bool {
    let starts_factor = |c: char| c.is_alphanumeric() || matches!(c, '(' | INVISIBLE_TIMES);
    dom.next_sibling(fraction).is_some_and(|next| starts_with(dom, next, starts_factor))
}

fn starts_with(dom: &Dom, id: NodeId, is_wanted: impl Fn(char) -> bool) -> bool {
    symbols(dom, id).next().is_some_and(|first| dom.text(first).trim().starts_with(is_wanted))
}

/// The first few texts in `id`.
fn symbols(dom: &Dom, id: NodeId) -> impl Iterator<Item = NodeId> {
    let nodes = dom.descendants(id).take(MOST_SYMBOL_NODES);
    nodes.filter(|&inner| dom.tag(inner).is_text() && !dom.is_white_space(inner))
}
