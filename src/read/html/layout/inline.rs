//! Inline elements that are icons, second copies of a text, or notes for screen readers.

use super::display::Display;
use super::names::{Classes, Topic};
use crate::read::html::dom::{Dom, NodeId, Tag};

/// How the classes start that mark an icon drawn with a font, or the second copy of a formula.
const GLYPH_CLASSES: [&str; 4] = ["katex-html", "MathJax_Preview", "material-icons", "material-symbols"];
const LONGEST_LABEL: usize = 24;
const MOST_LABEL_NODES: usize = 8;
const FORMULA_IMAGE_CLASSES: [&str; 5] = ["latex", "tex", "math", "ql-img-inline-formula", "ztext-gif"];

/// Whether `id` holds no more than a few words.
pub fn is_label(dom: &Dom, id: NodeId) -> bool {
    let texts = dom.descendants(id).filter(|&inner| dom.tag(inner).is_text());
    dom.descendants(id).len() < MOST_LABEL_NODES
        && texts.map(|text| dom.source(text).trim_ascii().len()).sum::<usize>() <= LONGEST_LABEL
}

/// Hides icons, and the drawn copy of what is also spelled out for screen readers.
pub fn display(dom: &Dom, id: NodeId, classes: Classes) -> Display {
    if dom.descendants(id).is_empty() {
        return Display::Inline;
    }
    // KaTeX may be told to leave out the MathML that comes before its drawing.
    if classes.text == "katex-html" && dom.previous_sibling(id).is_none() {
        return Display::Formula;
    }
    let is_hidden = GLYPH_CLASSES.iter().any(|class| classes.text.starts_with(class))
        || (dom.attribute(id, "aria-hidden") == Some("true") && is_label(dom, id) && is_spelled_out(dom, id));
    if is_hidden {
        return Display::None;
    }
    let has_role = dom.attribute(id, "role").is_some_and(|role| role != "presentation");
    let is_spoken = classes.may_name(Topic::ScreenReader) && is_for_screen_readers(classes.text);
    if has_role || is_spoken { Display::Apart } else { Display::Inline }
}

/// A picture of a formula has its TeX as alt text.
pub fn image_display(dom: &Dom, image: NodeId, classes: &str) -> Display {
    if classes.starts_with("mwe-math-fallback") {
        let has_mathml = dom.previous_sibling(image).is_some_and(|before| dom.source(before).contains("mathml"));
        return if has_mathml { Display::None } else { Display::Formula };
    }
    let is_formula = classes.split_ascii_whitespace().any(|class| FORMULA_IMAGE_CLASSES.contains(&class));
    if is_formula { Display::Formula } else { Display::Inline }
}

/// Whether `id` is what MathJax 2 drew from the script of TeX after it.
pub fn is_drawn_formula(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let is_tex = |next| dom.attribute(next, "type").is_some_and(|kind| kind.starts_with("math/tex"));
    classes.contains("MathJax") && dom.next_sibling(id).is_some_and(is_tex)
}

/// Whether `id` is what MathJax 3 drew, before its MathML for screen readers.
pub fn precedes_mathml(dom: &Dom, id: NodeId) -> bool {
    let holds_mathml = |next| dom.children(next).next().is_some_and(|first| dom.tag(first) == Tag::Math);
    dom.attribute(id, "aria-hidden") == Some("true") && dom.next_sibling(id).is_some_and(holds_mathml)
}

/// Whether a neighbour that is meant for screen readers has the same text in it.
fn is_spelled_out(dom: &Dom, id: NodeId) -> bool {
    let letters = |id| -> String {
        let texts = dom.descendants(id).take(16).filter(|&inner| dom.tag(inner) == Tag::Text);
        texts.flat_map(|text| dom.source(text).chars().take(200)).filter(|c| c.is_alphanumeric()).collect()
    };
    let neighbours = dom.siblings(id).into_iter().flatten();
    let mut spoken = neighbours.filter(|&other| dom.attribute(other, "class").is_some_and(is_for_screen_readers));
    spoken.any(|other| letters(other).contains(&letters(id)))
}

pub fn is_for_screen_readers(classes: &str) -> bool {
    const ENDINGS: [&str; 8] =
        ["sr-only", "-sr", "ly-hidden", "lyhidden", "lyHidden", "reader-text", "reader-only", "offscreen"];
    classes.split_ascii_whitespace().any(|class| ENDINGS.iter().any(|end| class.ends_with(end)))
}
