//! Controls amid the text, which are no part of it: permalinks, edit links and copy buttons.

use super::inline::{is_for_screen_readers, is_label};
use super::names::has_word;
use super::shapes::starts_with_pre;
use crate::read::html::dom::{Dom, NodeId, Tag};
use crate::util::scan;

/// A control has no more nodes, with its icons, nor more bytes of text.
const MOST_CONTROL_NODES: usize = 24;
const LONGEST_CONTROL_TEXT: usize = 64;
const CONTROL_WORDS: [&str; 11] =
    ["button", "btn", "link", "links", "icon", "section", "page", "code", "clipboard", "action", "this"];
const COPY_WORDS: [&str; 6] = ["copy", "copied", "clipboard", "copybtn", "copybutton", "copycode"];
const EDIT_WORDS: [&str; 5] = ["editsection", "editlink", "editbutton", "secedit", "editpage"];
const EDIT_LABELS: [&str; 7] = [
    "edit this page",
    "edit on git",
    "edit page",
    "improve this page",
    "suggest an edit",
    "suggest edits",
    "edit this doc",
];
/// Parts of the addresses at which wikis and code hosts edit a page.
const EDIT_ADDRESSES: [&str; 6] = ["action=edit", "do=edit", "/edit/main/", "/edit/master/", "/-/edit/", "/_edit"];
/// The files that manuals are written in.
const SOURCE_ENDINGS: [&str; 4] = [".md", ".mdx", ".rst", ".adoc"];

/// Whether the classes of `id` name it as an edit link or a copy button.
pub fn is_named_as_control(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let names_control = |class: &str| {
        let names_action = has_word(class, &["edit", "copy"]) && has_word(class, &CONTROL_WORDS);
        names_action || has_word(class, &EDIT_WORDS) || has_word(class, &COPY_WORDS[3..])
    };
    // What is to be copied, such as a command, often has these names too.
    let is_control = || {
        let holds_code = (id..dom.descendants(id).end).any(|inner| matches!(dom.tag(inner), Tag::Code | Tag::Pre));
        let copies = has_word(classes, &COPY_WORDS);
        !holds_code && (!copies || says_copy(dom, id) || (dom.tag(id) == Tag::Button && is_label(dom, id)))
    };
    let says_only_copy = || {
        let is_copy = |text: &str| COPY_WORDS.iter().any(|word| text.trim_end_matches('!').eq_ignore_ascii_case(word));
        texts(dom, id).next().is_some_and(is_copy) && is_label(dom, id) && has_word(classes, &COPY_WORDS)
    };
    is_small(dom, id)
        && (classes.split_ascii_whitespace().any(names_control) || says_only_copy())
        && is_control()
        && !is_in_sentence(dom, id)
}

/// Whether a generator gives these classes to a hint for the mouse, or to a summary that the full text repeats.
pub fn is_aid(dom: &Dom, id: NodeId, classes: &str) -> bool {
    match classes {
        // RDoc, cppreference and pdoc.
        "method-click-advice" | "t-example-live-link" | "view-source-button" => true,
        // Scaladoc.
        "shortcomment cmt" => {
            dom.next_sibling(id).is_some_and(|full| dom.attribute(full, "class") == Some("fullcomment"))
        }
        _ => false,
    }
}

/// Whether a link is a permalink, leads to an editor, copies something, or folds a post or a section.
pub fn is_control_link(dom: &Dom, link: NodeId) -> bool {
    if dom.descendants(link).len() > MOST_CONTROL_NODES {
        return false;
    }
    let href = dom.attribute(link, "href").unwrap_or_default();
    let acts_in_place = href.is_empty() || href == "#" || href.starts_with("javascript:");
    let is_fold = || ["[–]", "[-]", "[−]", "[+]"].into_iter().any(|sign| texts(dom, link).eq([sign]));
    // YARD puts it in small type after the words of a heading.
    let is_switch = || {
        let tool = if dom.parent(link) + 1 == link { dom.parent(link) } else { link };
        dom.tag(dom.parent(tool)).heading_level().is_some()
            && has_word(dom.attribute(link, "class").unwrap_or_default(), &["toggle"])
            && dom.previous_sibling(tool).is_some()
    };
    is_permalink(dom, link, href)
        || is_edit_link(dom, link, href)
        || (acts_in_place && (is_copy_button(dom, link) || is_fold() || is_switch()))
}

/// Whether a button copies something, or belongs to a heading or a listing.
pub fn is_control_button(dom: &Dom, button: NodeId) -> bool {
    is_small(dom, button)
        && (is_copy_button(dom, button) || is_heading_tool(dom, button) || is_listing_tool(dom, button))
}

/// Whether an element of a site's own making, such as `<clipboard-copy>`, is a copy button.
pub fn is_copy_element(dom: &Dom, id: NodeId) -> bool {
    is_label(dom, id) && is_copy_button(dom, id)
}

fn is_small(dom: &Dom, id: NodeId) -> bool {
    dom.descendants(id).len() <= MOST_CONTROL_NODES
        && texts(dom, id).map(str::len).sum::<usize>() <= LONGEST_CONTROL_TEXT
}

/// The sources of the texts in `id`, trimmed, without those that are only white space.
fn texts<'a>(dom: &Dom<'a>, id: NodeId) -> impl Iterator<Item = &'a str> {
    let nodes = dom.descendants(id).filter(|&inner| dom.tag(inner) == Tag::Text);
    nodes.map(|text| dom.source(text).trim_ascii()).filter(|text| !text.is_empty())
}

fn says_copy(dom: &Dom, id: NodeId) -> bool {
    texts(dom, id).next().is_none_or(|text| has_word(text, &COPY_WORDS)) || is_beside_listing(dom, id)
}

fn is_copy_button(dom: &Dom, button: NodeId) -> bool {
    let starts_with_copy = |text: &str| has_word(text.split(' ').next().unwrap_or_default(), &COPY_WORDS);
    let is_named = || {
        dom.attributes(button).any(|(name, value)| match &*name {
            "class" | "title" | "aria-label" | "onclick" => has_word(value, &COPY_WORDS),
            _ => name.starts_with("data-clipboard"),
        })
    };
    // A button may show what it copies, such as a code for a discount.
    let is_word = |text: &str| !text.contains(|c: char| c.is_ascii_digit() || c.is_ascii_punctuation() || c == ' ');
    texts(dom, button).next().is_some_and(|text| starts_with_copy(text) || (is_word(text) && is_named()))
        && is_small(dom, button)
        && !is_in_sentence(dom, button)
}

/// A sentence that goes on after a control speaks of it, as in "press Copy in its row".
fn is_in_sentence(dom: &Dom, id: NodeId) -> bool {
    let [before, after] = dom.texts_beside(id);
    before.trim_end().ends_with(char::is_alphabetic)
        && after.trim_start().starts_with(|c: char| c.is_alphabetic() || ".,;:。，".contains(c))
}

/// The `¶` or `#` that links to the heading beside it, or an icon that does and has words only for screen readers.
fn is_permalink(dom: &Dom, link: NodeId, href: &str) -> bool {
    let inside = dom.descendants(link);
    let is_sign = || {
        (1..=2).contains(&inside.len())
            && (matches!(dom.text(inside.end - 1).trim(), "¶" | "#" | "§" | "🔗")
                || dom.attribute(link, "class") == Some("headerlink"))
            && dom.text(inside.start).trim().chars().count() <= 1
    };
    let is_spoken = |text| dom.attribute(dom.parent(text), "class").is_some_and(is_for_screen_readers);
    let is_icon = || {
        let mut words = inside.clone().filter(|&id| dom.tag(id) == Tag::Text && !dom.is_white_space(id)).peekable();
        words.peek().is_some() && words.all(is_spoken)
    };
    let says_link = || {
        dom.tag(dom.parent(link)).heading_level().is_some()
            && dom.previous_sibling(link).is_some_and(|title| dom.text(title).contains(char::is_alphabetic))
            && texts(dom, link).next().is_some_and(|text| has_word(text, &["permalink", "link", "anchor"]))
            && dom.attribute(link, "class").is_some_and(|names| has_word(names, &["permalink", "anchor", "headerlink"]))
    };
    scan::has(href, |byte| byte == b'#') && (is_sign() || (href.starts_with('#') && (is_icon() || says_link())))
}

fn is_edit_link(dom: &Dom, link: NodeId, href: &str) -> bool {
    let is_amid_words = || {
        let is_words = |id| dom.tag(id) == Tag::Text && dom.text(id).contains(char::is_alphabetic);
        dom.tag(dom.parent(link)).heading_level().is_none() && dom.siblings(link).into_iter().flatten().any(is_words)
    };
    let label = texts(dom, link).next().or_else(|| dom.attribute(link, "title")).unwrap_or_default();
    let initial = label.bytes().next().map(|first| first.to_ascii_lowercase());
    // The first letter rules out nearly all.
    let starts_with = |start: &&str| start.bytes().next() == initial && scan::after_start(start, label).is_some();
    // "Edit" alone may be the name of a command in a manual.
    let is_bare_label = || label.eq_ignore_ascii_case("edit") || matches!(label, "✎" | "✏" | "✏️");
    let is_named = || has_word(dom.attribute(link, "class").unwrap_or_default(), &["edit"]);
    let ends_heading = || dom.tag(dom.parent(link)).heading_level().is_some() && dom.previous_sibling(link).is_some();
    let edits_source = || href.contains("/edit/") && SOURCE_ENDINGS.iter().any(|ending| href.ends_with(ending));
    // A code host's address has a branch and a file after the word.
    let edits_file = || {
        let file = href.split_once("/edit/").and_then(|(_, rest)| rest.rsplit_once('/'));
        file.is_some_and(|(_, name)| name.contains('.') && !name.contains(".htm"))
    };
    let leads_to_editor = || {
        // Each such address has "edit". Its middle rules out most others sooner than the word does.
        scan::has_pair(href, |first, second| (first == b'd') & (second == b'i'))
            && scan::end_of(b"edit", href.as_bytes(), 0).is_some()
            && (EDIT_ADDRESSES.iter().any(|part| href.contains(part)) || edits_source())
    };
    let is_edit = EDIT_LABELS.iter().any(starts_with)
        || (is_bare_label() && (is_named() || edits_file() || (ends_heading() && !href.starts_with('#'))))
        || leads_to_editor();
    // A heading may link to itself.
    let is_own_heading = || href.len() > 1 && href.starts_with('#') && dom.siblings(link) == [None; 2];
    // A wiki's link to a page that does not exist yet leads to the editor too.
    is_edit && !href.contains("redlink") && !is_own_heading() && is_small(dom, link) && !is_amid_words()
}

/// A button after the words of a heading, such as one that copies its link.
fn is_heading_tool(dom: &Dom, button: NodeId) -> bool {
    let is_in_heading = dom.tag(dom.parent(button)).heading_level().is_some();
    let follows_words = || {
        let before = dom.parent(button) + 1..button;
        before.rev().take(6).any(|id| dom.text(id).chars().filter(|c| c.is_alphabetic()).nth(1).is_some())
    };
    is_in_heading && is_label(dom, button) && follows_words()
}

/// A button on a listing copies or runs it, in whatever language it says so. A row of buttons is its tabs.
fn is_listing_tool(dom: &Dom, button: NodeId) -> bool {
    let is_in_row = dom.siblings(button).into_iter().flatten().any(|other| dom.tag(other) == Tag::Button);
    let opens_something = dom.attribute(button, "aria-expanded").is_some() || dom.attribute(button, "role").is_some();
    !is_in_row && !opens_something && is_beside_listing(dom, button)
}

/// Whether `id`, or the small toolbar that it is in, is next to a `<pre>`.
fn is_beside_listing(dom: &Dom, id: NodeId) -> bool {
    let toolbars = dom.ancestors(id).take(2).take_while(|&bar| dom.tag(bar) == Tag::Div && is_small(dom, bar));
    std::iter::once(id)
        .chain(toolbars)
        .flat_map(|tool| dom.siblings(tool))
        .flatten()
        .any(|other| starts_with_pre(dom, other))
}
