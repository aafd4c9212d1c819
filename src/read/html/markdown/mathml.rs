//! MathML on one line, with the brackets and spaces that keep its value.

use std::borrow::Cow;
use std::iter;

use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Step, Tag, decode_attribute};
use crate::read::html::layout::{Display, Layout};

/// An operand with more nodes is taken to have several symbols.
const MOST_SYMBOL_NODES: usize = 12;
const RELATIONS: [char; 8] = ['=', '≠', '<', '>', '≤', '≥', '≈', '≡'];
const INVISIBLE_TIMES: char = '\u{2062}';
const TERM_ENDS: &str = "+-−±×⋅·,.;)]}|";
/// How many groups around a fraction may end with it.
const MOST_WRAPPERS: usize = 3;
const ROW_END: &str = "; ";
/// The signs that are set over a letter, each with the mark that combines with it.
const ACCENTS: [(&str, &str); 5] =
    [("^ˆ", "\u{302}"), ("~˜", "\u{303}"), ("¯‾", "\u{304}"), ("˙", "\u{307}"), ("→\u{20D7}", "\u{20D7}")];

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
            Step::Enter(id) if dom.tag(id).is_text() => line.push_symbol(dom.text(id)),
            Step::Enter(id) => match accent(dom, id) {
                Some(mark) => {
                    line.text.push_str(mark);
                    walk.skip_over(id);
                }
                None => line.enter(dom, id),
            },
            Step::Leave(id) => line.leave(dom, id),
        }
    }
    line.text
}

#[derive(Default)]
struct Line {
    text: String,
    /// A letter or a digit here would read as a part of what came before.
    needs_space: bool,
    is_after_times: bool,
}

impl Line {
    fn enter(&mut self, dom: &Dom, id: NodeId) {
        // A table also aligns equations, at their signs.
        let is_aligned = || {
            self.text.ends_with(RELATIONS)
                || (self.text.ends_with(ROW_END) && !starts_with(dom, id, char::is_alphanumeric))
                || starts_with(dom, id, |c| RELATIONS.contains(&c))
        };
        if !(dom.tag(dom.parent(id)) == Tag::Mtr && is_aligned()) {
            self.text.push_str(&operator_before(dom, id));
        }
        self.needs_space |= matches!(dom.tag(id), Tag::Mfrac | Tag::Mroot);
        self.text.push_str(&brackets(dom, id).0);
    }

    fn leave(&mut self, dom: &Dom, id: NodeId) {
        self.text.push_str(&brackets(dom, id).1);
        self.needs_space |= has_operands(dom.tag(id));
    }

    fn push_symbol(&mut self, source: Cow<str>) {
        self.is_after_times |= source.contains(INVISIBLE_TIMES);
        let symbol = visible(source);
        let symbol = symbol.trim();
        if symbol.is_empty() {
            return;
        }
        let is_word = symbol.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
        let joins = |is_part: fn(char) -> bool| self.text.ends_with(is_part) && symbol.starts_with(is_part);
        // Digits with nothing between them are one number: KaTeX raises only the last digit of ten.
        if self.is_after_times && joins(char::is_numeric) {
            self.text.push('·');
        } else if (self.needs_space || is_word) && joins(char::is_alphanumeric) {
            self.text.push(' ');
        }
        self.text.push_str(symbol);
        self.needs_space = is_word;
        self.is_after_times = false;
    }
}

fn has_operands(tag: Tag) -> bool {
    matches!(tag, Tag::Mfrac | Tag::Mroot | Tag::Msub | Tag::Msup | Tag::Msubsup)
}

/// The combining mark for `id`, if it is a sign over one symbol.
fn accent(dom: &Dom, id: NodeId) -> Option<&'static str> {
    let base = (dom.tag(dom.parent(id)) == Tag::Msup).then(|| dom.previous_sibling(id))??;
    let sign = only_symbol(dom, id).filter(|sign| sign.trim().chars().count() == 1)?;
    let (_, mark) = ACCENTS.iter().find(|(signs, _)| signs.contains(sign.trim()))?;
    only_symbol(dom, base).map(|_| *mark)
}

fn operator_before<'a>(dom: &Dom<'a>, id: NodeId) -> Cow<'a, str> {
    let parent = dom.parent(id);
    let has_no_bar = || dom.wrapper_attribute(parent, "linethickness").is_some_and(is_zero);
    Cow::Borrowed(match dom.tag(parent) {
        _ if dom.previous_sibling(id).is_none() => "",
        Tag::Mfenced => return sign(dom, parent, "separators", ", "),
        Tag::Mfrac if has_no_bar() => " atop ",
        Tag::Mfrac => "/",
        Tag::Mroot => "^(1/",
        Tag::Msup => "^",
        Tag::Msubsup if dom.next_sibling(id).is_none() => "^",
        Tag::Msub | Tag::Msubsup => "_",
        Tag::Mtr => ", ",
        _ if dom.tag(id) == Tag::Mtr => ROW_END,
        _ => "",
    })
}

fn is_zero(length: &str) -> bool {
    length.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0)
}

/// What an attribute of an `<mfenced>` gives in place of the `usual` sign. It may be nothing.
fn sign<'a>(dom: &Dom<'a>, fenced: NodeId, name: &str, usual: &'a str) -> Cow<'a, str> {
    let given = dom.wrapper_attribute(fenced, name).map(decode_attribute).map(visible);
    given.filter(|sign| sign.chars().nth(1).is_none()).unwrap_or(usual.into())
}

/// What goes before and after an element.
fn brackets<'a>(dom: &Dom<'a>, id: NodeId) -> (Cow<'a, str>, Cow<'a, str>) {
    let is_operand = has_operands(dom.tag(dom.parent(id)));
    let is_simple = |symbol: Cow<str>| {
        let signs = || symbol.trim().chars();
        signs().nth(1).is_none() || signs().all(char::is_alphabetic) || signs().all(|c| c.is_numeric() || c == '.')
    };
    let (open, close) = match dom.tag(id) {
        Tag::Mfenced if !(is_operand && sign(dom, id, "open", "(").is_empty()) => {
            return (sign(dom, id, "open", "("), sign(dom, id, "close", ")"));
        }
        Tag::Msqrt => ("√(", ")"),
        // The operator before the index of a root has opened a bracket.
        Tag::Mroot if is_operand => ("(", "))"),
        Tag::Mroot => ("", ")"),
        Tag::Mfrac if precedes_factor(dom, id) => ("(", ")"),
        _ if is_operand && !only_symbol(dom, id).is_some_and(is_simple) => ("(", ")"),
        _ => ("", ""),
    };
    (open.into(), close.into())
}

/// Whether what follows `fraction` would read as a part of its denominator.
fn precedes_factor(dom: &Dom, fraction: NodeId) -> bool {
    let wrappers = dom.ancestors(fraction).take(MOST_WRAPPERS);
    let wrappers = wrappers.take_while(|&outer| dom.tag(outer) == Tag::Other && dom.tag(dom.parent(outer)) != Tag::Mtr);
    let mut last_parts = iter::once(fraction).chain(wrappers).take_while(|&id| !has_operands(dom.tag(dom.parent(id))));
    let Some(next) = last_parts.find_map(|id| dom.next_sibling(id)) else { return false };
    let ends_term = |c: char| RELATIONS.contains(&c) || TERM_ENDS.contains(c);
    dom.tag(next) != Tag::Annotation && (dom.tag(next) != Tag::Other || !starts_with(dom, next, ends_term))
}

fn starts_with(dom: &Dom, id: NodeId, is_wanted: impl Fn(char) -> bool) -> bool {
    symbols(dom, id).next().is_some_and(|first| dom.text(first).trim().starts_with(is_wanted))
}

/// The text of `id`, unless it has several. It may be empty.
fn only_symbol<'a>(dom: &Dom<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    let mut symbols = symbols(dom, id);
    let first = symbols.next();
    (symbols.next().is_none() && dom.descendants(id).len() <= MOST_SYMBOL_NODES)
        .then(|| first.map(|first| dom.text(first)).unwrap_or_default())
}

/// The first few texts in `id`.
fn symbols(dom: &Dom, id: NodeId) -> impl Iterator<Item = NodeId> {
    let nodes = dom.descendants(id).take(MOST_SYMBOL_NODES);
    nodes.filter(|&inner| dom.tag(inner).is_text() && !dom.is_white_space(inner))
}
