//! Elements that pages use for more than one purpose.

use crate::read::html::dom::{Dom, NodeId, Tag};
use crate::util::scan;

const MONOSPACE_FONTS: [&str; 4] = ["monospace", "Consolas", "Courier", "Menlo"];
/// A highlighter makes no more nodes of one line.
const MOST_LINE_NODES: usize = 64;
/// In bytes of source.
const LONGEST_LINE: usize = 512;

/// The line breaks between the first and the last word of `id`.
fn line_breaks(dom: &Dom, id: NodeId) -> usize {
    let mut breaks = 0;
    let mut pending = 0;
    let mut has_word = false;
    for inner in dom.descendants(id) {
        let text = match dom.tag(inner) {
            Tag::Text => dom.source(inner),
            Tag::Br | Tag::Div | Tag::P => "\n",
            _ => "",
        };
        for byte in text.bytes() {
            pending += usize::from(has_word && byte == b'\n');
            if !byte.is_ascii_whitespace() {
                breaks += std::mem::take(&mut pending);
                has_word = true;
            }
        }
    }
    breaks
}

/// Whether `id` is a `<pre>`, or starts with one.
pub fn starts_with_pre(dom: &Dom, id: NodeId) -> bool {
    (id..dom.descendants(id).end).take(2).any(|inner| dom.tag(inner) == Tag::Pre)
}

pub fn is_one_line(dom: &Dom, pre: NodeId) -> bool {
    dom.descendants(pre).len() <= MOST_LINE_NODES && line_breaks(dom, pre) == 0
}

/// Whether a `<code>` stands alone with several lines, as where a style sheet takes the place of `<pre>`.
pub fn is_code_block(dom: &Dom, code: NodeId) -> bool {
    let parent = dom.parent(code);
    let is_alone = dom.siblings(code) == [None; 2] && dom.tag(parent).is_block();
    let is_styled =
        dom.attribute(code, "style").is_some_and(|style| style.contains("white-space") && style.contains("pre"));
    // An editor may have wrapped a long name once.
    let has_break = || dom.children(code).any(|child| dom.tag(child) == Tag::Br);
    let is_prose = !is_styled && dom.tag(parent) != Tag::Div;
    (is_alone || is_styled) && line_breaks(dom, code) > usize::from(is_prose && !has_break())
}

/// Whether a `<div>` or a cell is styled to show several lines of code, as editors write what is copied from them.
pub fn is_styled_as_code(dom: &Dom, id: NodeId) -> bool {
    let is_code_style = |style: &str| {
        let keeps_spaces =
            scan::after_each("white-space:", style).next().is_some_and(|value| value.trim_start().starts_with("pre"));
        keeps_spaces && MONOSPACE_FONTS.iter().any(|font| style.contains(font))
    };
    dom.attribute(id, "style").is_some_and(is_code_style) && has_lines(dom, id)
}

/// Whether a box that is named as code has lines that `<br>` ends. A code may also be one for a discount, so the lines
/// must be indented, or be kept from translation.
pub fn is_named_as_code(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let nodes = || dom.descendants(id).take(MOST_LINE_NODES);
    let is_indented = |text: NodeId| {
        dom.tag(text - 1) == Tag::Br && dom.source(text).len() <= LONGEST_LINE && {
            let line = dom.text(text);
            line.trim_ascii_start().starts_with('\u{A0}') && !line.trim().is_empty()
        }
    };
    let is_prose = |inner| dom.tag(inner).is_block() || matches!(dom.tag(inner), Tag::A | Tag::Img);
    classes.split_ascii_whitespace().any(|class| class == "code" || class.ends_with("-code"))
        && !nodes().any(is_prose)
        && (nodes().any(is_indented) || (classes.contains("notranslate") && has_lines(dom, id)))
}

/// Whether a `<span>` is all of its block, and is code from MediaWiki's highlighter.
pub fn is_highlighted_span(dom: &Dom, span: NodeId, classes: &str) -> bool {
    classes.starts_with("mw-geshi") && dom.tag(dom.parent(span)).is_block() && dom.siblings(span) == [None; 2]
}

/// Whether a `<span>` stands in for a `<pre>`. Sphinx gives the same class to each word of inline code.
pub fn is_named_as_pre(dom: &Dom, span: NodeId, classes: &str) -> bool {
    let starts_on_new_line = || dom.own_text(span).starts_with(['\n', '\r']);
    (classes == "pre" || classes.starts_with("pre ")) && has_lines(dom, span) && starts_on_new_line()
}

/// Whether `id` has several lines. Only its start is read.
pub fn has_lines(dom: &Dom, id: NodeId) -> bool {
    let is_break = |inner| match dom.tag(inner) {
        Tag::Text => dom.source(inner).trim_ascii().contains('\n'),
        tag => matches!(tag, Tag::Br | Tag::Div),
    };
    dom.descendants(id).take(MOST_LINE_NODES).any(is_break)
}

/// Whether a `<pre>` has a link on each line, as a server's list of files does. A fence would lose their targets.
pub fn lists_links(dom: &Dom, pre: NodeId) -> bool {
    let mut links = 0;
    for id in dom.descendants(pre) {
        match dom.tag(id) {
            Tag::A => links += usize::from(dom.attribute(id, "href").is_some_and(|href| !href.starts_with('#'))),
            // A signature links its types.
            Tag::Text if dom.parent(id) == pre && dom.source(id).contains('(') => return false,
            Tag::Text if links > 0 || dom.source(id).trim_ascii().is_empty() => {}
            Tag::Img | Tag::Hr => {}
            _ => return false,
        }
    }
    links > 1 && (1..=links).contains(&line_breaks(dom, pre))
}
