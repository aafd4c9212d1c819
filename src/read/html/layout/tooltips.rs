//! The boxes that pop up over a word, whose text would otherwise land in the middle of its sentence.

use super::names::has_word;
use crate::read::html::dom::{Dom, NodeId, Tag};

const MOST_TOOLTIP_NODES: usize = 64;
/// The word that a tooltip explains has no more nodes.
const MOST_TERM_NODES: usize = 24;
const TOOLTIP_WORDS: [&str; 5] = ["tooltip", "tooltiptext", "popover", "popup", "hovercard"];
/// With one of these, a name is that of the box that pops up, and not of the word that it explains.
const BOX_WORDS: [&str; 6] = ["content", "body", "inner", "box", "bubble", "tooltiptext"];
const TRIGGER_WORDS: [&str; 8] = ["trigger", "toggle", "has", "with", "target", "term", "wrapper", "container"];

/// Whether an element's role or `popover` says that it pops up, or the element before it is described by it.
#[inline(always)]
pub fn is_declared(dom: &Dom, id: NodeId) -> bool {
    let describes_term = || {
        let name = dom.attribute(id, "id")?;
        Some(dom.wrapper_attribute(dom.previous_sibling(id)?, "aria-describedby")? == name && dom.tag(id - 1).is_text())
    };
    dom.attribute(id, "role") == Some("tooltip")
        || (dom.attribute(id, "popover").is_some() && !dom.tag(id).is_block())
        || (dom.tag(id) == Tag::Span && describes_term() == Some(true))
}

/// The same names are given to the box that pops up, to the word that it explains, and to a wrapper of both.
pub fn is_named(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let inside = dom.descendants(id);
    if inside.len() > MOST_TOOLTIP_NODES || matches!(dom.tag(id), Tag::A | Tag::Button) {
        return false;
    }
    let Some(class) = classes.split_ascii_whitespace().find(|class| has_word(class, &TOOLTIP_WORDS)) else {
        // `tip` alone is also a box of advice, and a glossary may be the page itself.
        let explains =
            has_word(classes, &["glossary", "rollover"]) && has_word(classes, &["definition", "desc", "block"]);
        return ((explains || has_word(classes, &["tip", "tiptext"])) && ends_term(dom, id))
            || (dom.tag(id) == Tag::Span && appears_on_hover(classes));
    };
    let holds_tip = |name: &str| name.ends_with("title") || name.ends_with("tip") || name == "data-content";
    if dom.attributes(id).any(|(name, _)| holds_tip(&name)) || has_word(class, &TRIGGER_WORDS) {
        return false;
    }
    // A block that is called a popup may be a whole article.
    let is_in_line = !dom.tag(dom.parent(id)).is_block() || !dom.tag(id).is_block();
    if has_word(class, &BOX_WORDS) && (is_in_line || !has_word(class, &["popup"])) {
        return true;
    }
    let is_inner_box = |inner| {
        is_declared(dom, inner) || dom.classes(inner).any(|class| has_word(class, &TOOLTIP_WORDS) || class == "tip")
    };
    let is_muted = is_in_line && dom.attribute(id, "aria-hidden") == Some("true");
    (is_muted || ends_term(dom, id) || touches_word(dom, id)) && !inside.into_iter().any(is_inner_box)
}

/// Whether Tailwind's classes show an element over the text, and only while the pointer is on its parent.
fn appears_on_hover(classes: &str) -> bool {
    let has = |wanted: &[&str]| classes.split_ascii_whitespace().any(|class| wanted.contains(&class));
    classes.contains("group-hover:") && has(&["absolute"]) && has(&["hidden", "invisible", "opacity-0", "scale-0"])
}

/// Whether a `<div>` is a word with a tooltip amid other words, which a style sheet keeps in their line.
pub fn is_term_in_line(dom: &Dom, id: NodeId, classes: &str) -> bool {
    has_word(classes, &TOOLTIP_WORDS)
        && dom.descendants(id).len() <= MOST_TOOLTIP_NODES
        && dom.siblings(id).into_iter().flatten().any(|other| dom.tag(other) == Tag::Text)
}

/// Whether `id` is the last part of a short inline element that is no mere emphasis.
fn ends_term(dom: &Dom, id: NodeId) -> bool {
    let term = dom.parent(id);
    let is_emphasis = matches!(dom.tag(term), Tag::B | Tag::Strong | Tag::I | Tag::Em) && dom.source(term).is_empty();
    !dom.tag(term).is_block()
        && !is_emphasis
        && dom.descendants(term).len() - dom.descendants(id).len() <= MOST_TERM_NODES
        && matches!(dom.siblings(id), [Some(_), None])
}

/// Whether no space parts `id` from the word before it, in a script that has spaces, or from an inline element.
fn touches_word(dom: &Dom, id: NodeId) -> bool {
    let before = dom.previous_sibling(id).filter(|&before| dom.descendants(before).end == id);
    before.is_some_and(|before| match dom.tag(before) {
        Tag::Text => dom.source(before).ends_with(|c: char| c.is_lowercase() || c.is_uppercase()),
        tag => !tag.is_block() && !dom.descendants(before).is_empty(),
    })
}
