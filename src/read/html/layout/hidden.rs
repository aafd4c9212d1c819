//! Text that a page has but that is no part of what it says.

use super::display::Display;
use crate::read::html::dom::{Dom, NodeId};

const LINE_NUMBER_CLASSES: [&str; 9] =
    ["linenos", "lineno", "linenodiv", "gutter", "rouge-gutter", "line-number", "line-numbers-rows", "lnt", "ln"];
/// How the classes start that mark an icon drawn with a font, or the second copy of a formula.
const GLYPH_CLASSES: [&str; 4] = ["katex-html", "MathJax_Preview", "material-icons", "material-symbols"];
const LONGEST_LABEL: usize = 24;

pub fn is_line_number(dom: &Dom, id: NodeId) -> bool {
    let mut classes = dom.attribute(id, "class").unwrap_or_default().split_ascii_whitespace();
    let is_digits = |inner| {
        !dom.tag(inner).is_text() || dom.source(inner).bytes().all(|b| b.is_ascii_digit() || b.is_ascii_whitespace())
    };
    classes.any(|class| LINE_NUMBER_CLASSES.contains(&class)) && dom.descendants(id).take(16).all(is_digits)
}

/// The `¶` or `#` that links to the heading beside it.
pub fn is_permalink(dom: &Dom, id: NodeId) -> bool {
    let inside = dom.descendants(id);
    (1..=2).contains(&inside.len())
        && matches!(dom.text(inside.end - 1).trim(), "¶" | "#" | "§" | "🔗")
        && dom.text(inside.start).trim().chars().count() <= 1
        && dom.attribute(id, "href").is_some_and(|href| href.contains('#'))
}

/// A button after the words of a heading, such as one that copies its link.
pub fn is_heading_tool(dom: &Dom, button: NodeId) -> bool {
    let is_in_heading = dom.tag(dom.parent(button)).heading_level().is_some();
    let follows_words = || {
        let before = dom.parent(button) + 1..button;
        before.rev().take(6).any(|id| dom.text(id).chars().filter(|c| c.is_alphabetic()).nth(1).is_some())
    };
    is_in_heading && is_label(dom, button) && follows_words()
}

fn is_label(dom: &Dom, id: NodeId) -> bool {
    let texts = dom.descendants(id).filter(|&inner| dom.tag(inner).is_text());
    dom.descendants(id).len() < 8
        && texts.map(|text| dom.source(text).trim_ascii().len()).sum::<usize>() <= LONGEST_LABEL
}

/// Hides icons, words hidden inside a line of text, and the drawn copy of what is also spelled out for screen readers.
pub fn inline_display(dom: &Dom, id: NodeId) -> Display {
    let inside = dom.descendants(id).len();
    let mut display = Display::Inline;
    for (name, value) in dom.attributes(id).take_while(|_| inside > 0) {
        let is_hidden = match name {
            "class" => {
                GLYPH_CLASSES.iter().any(|class| value.starts_with(class))
                    || (matches!(value, "d-none" | "hidden") && is_label(dom, id))
            }
            "aria-hidden" => value == "true" && is_label(dom, id) && is_spelled_out(dom, id),
            _ => inside == 1 && hides(name, value),
        };
        if is_hidden {
            return Display::None;
        }
        if (name == "class" && is_for_screen_readers(value)) || (name == "role" && value != "presentation") {
            display = Display::Apart;
        }
    }
    display
}

/// Whether a neighbour that is meant for screen readers has the same text in it.
fn is_spelled_out(dom: &Dom, id: NodeId) -> bool {
    let letters = |id| -> String {
        let texts = dom.descendants(id).take(16).filter(|&inner| dom.tag(inner).is_text());
        texts.flat_map(|text| dom.source(text).chars().take(200)).filter(|c| c.is_alphanumeric()).collect()
    };
    let neighbours = dom.siblings(id).into_iter().flatten();
    let mut spoken = neighbours.filter(|&other| dom.attribute(other, "class").is_some_and(is_for_screen_readers));
    spoken.any(|other| letters(other).contains(&letters(id)))
}

fn is_for_screen_readers(classes: &str) -> bool {
    classes.split_ascii_whitespace().any(|class| {
        ["sr-only", "-sr", "ly-hidden", "lyhidden", "lyHidden", "reader-text", "reader-only", "offscreen"]
            .iter()
            .any(|end| class.ends_with(end))
    })
}

/// Whether this attribute keeps its element off the screen.
pub fn hides(name: &str, value: &str) -> bool {
    let is_hiding = |declaration: &str| {
        let (property, value) = declaration.split_once(':').unwrap_or_default();
        let value = value.split('!').next().unwrap_or_default();
        matches!((property.trim(), value.trim()), ("display", "none") | ("visibility", "hidden"))
    };
    (name == "hidden" && value != "until-found") || (name == "style" && value.split(';').any(is_hiding))
}
