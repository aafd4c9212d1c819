//! Formulas, superscripts and subscripts, written so that `2` to the `n` does not read as `2n`.

use std::borrow::Cow;

use super::mathml;
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::Layout;

const ORDINAL_ENDINGS: [&str; 10] = ["st", "nd", "rd", "th", "e", "er", "re", "ème", "o", "TM"];
const MOST_SCRIPT_NODES: usize = 8;
const UNREADABLE: &str = "[formula]";

/// The formula's TeX between dollar signs, or else its symbols.
pub fn text(layout: &Layout, formula: NodeId) -> String {
    let dom = &layout.dom;
    let is_displayed = dom.attribute(formula, "type").is_some_and(|kind| kind.contains("mode=display"));
    let sign = if is_displayed { "$$" } else { "$" };
    match tex(dom, formula).map(visible).filter(|tex| !tex.trim().is_empty()) {
        Some(tex) if tex.trim_start().starts_with('$') => tex.into_owned(),
        Some(tex) => format!("{sign}{}{sign}", without_cdata(tex.trim())),
        None if is_stacked(dom, formula) => UNREADABLE.to_owned(),
        None => mathml::text(layout, formula),
    }
}

/// Kramdown wraps a formula that has a `<` or an `&` in `% <![CDATA[` and `%]]>`.
fn without_cdata(tex: &str) -> &str {
    let start = tex.trim_start_matches(['%', ' ']).strip_prefix("<![CDATA[");
    let inside = start.and_then(|rest| rest.strip_suffix("]]>"));
    inside.map_or(tex, |inside| inside.strip_suffix('%').unwrap_or(inside).trim())
}

/// A formula as its author typed it, if the page says.
fn tex<'a>(dom: &Dom<'a>, formula: NodeId) -> Option<Cow<'a, str>> {
    let mut holders = formula..dom.descendants(formula).end;
    let source = holders.find(|&id| matches!(dom.tag(id), Tag::Annotation | Tag::Script));
    let alt = dom.attribute(formula, if dom.tag(formula) == Tag::Img { "alt" } else { "alttext" });
    alt.map(decode_attribute).or_else(|| Some(dom.own_text(source?)))
}

/// Whether KaTeX drew parts of the formula above or over each other. Its symbols in a row would say something else.
fn is_stacked(dom: &Dom, formula: NodeId) -> bool {
    dom.descendants(formula).any(|id| matches!(dom.attribute(id, "class"), Some("vlist" | "rlap" | "llap")))
}

/// What goes before and after a `<sup>` or `<sub>`. Ordinals, signs and the digits of H₂O read well without.
pub fn script_marks(dom: &Dom, id: NodeId) -> (&'static str, &'static str) {
    let inside = dom.descendants(id);
    if inside.len() > MOST_SCRIPT_NODES {
        return ("", "");
    }
    let text: String = inside.map(|inner| dom.text(inner)).collect();
    let text = text.trim();
    let is_raised = dom.tag(id) == Tag::Sup;
    let is_term =
        text.starts_with(|c: char| c.is_alphanumeric() || "-−".contains(c)) && !ORDINAL_ENDINGS.contains(&text);
    let is_sum = text.chars().skip(1).any(|c| "+-−*/=".contains(c));
    match (is_raised, is_sum) {
        _ if !is_term || (!is_raised && text.bytes().all(|byte| byte.is_ascii_digit())) => ("", ""),
        (true, true) => ("^(", ")"),
        (true, false) => ("^", ""),
        (false, true) => ("_(", ")"),
        (false, false) => ("_", ""),
    }
}
