//! Code that is laid out as a table or as a `<div>` for each line, and the line numbers beside code.

use super::names::has_word;
use crate::read::html::dom::{Dom, NodeId, Tag};

const GUTTER_CLASSES: [&str; 7] = ["ln", "lnt", "gl", "gutter", "rouge-gutter", "pre-numbering", "hljs-ln-n"];
#[rustfmt::skip] // One name a line would fill a screen.
const GUTTER_WORDS: [&str; 9] = [
    "lineno", "linenos", "linenodiv", "linenr", "linenum", "linenumber", "linenumbers", "gutter", "gutters",
];
const NUMBER_WORDS: [&str; 6] = ["number", "numbers", "num", "nums", "no", "nr"];
/// Words in the classes of a table of code, of its wrapper or of its cells.
#[rustfmt::skip] // One name a line would fill a screen.
const LISTING_WORDS: [&str; 14] = [
    "highlight", "highlighttable", "syntaxhighlighter", "codehilite", "codehilitetable", "hljs", "chroma", "lntable",
    "blob", "crayon", "rouge", "sourcecode", "listing", "diff",
];
/// The classes of an element in which an editor or a generator puts a `<div>` for each line.
const LINE_HOLDER_CLASSES: [&str; 6] =
    ["cm-content", "CodeMirror-code", "react-code-lines", "view-lines", "ace_text-layer", "code-lines"];
/// How many nodes at each end of an element are read to see that it holds only numbers.
const SAMPLED_NODES: usize = 16;
const SAMPLED_BYTES: usize = 256;

/// Whether a highlighter shows an element of this class as one line.
pub fn is_line_class(class: &str) -> bool {
    matches!(class, "line" | "ace_line" | "react-code-text" | "giallo-l")
        || (class.ends_with("-line") && !class.contains("first") && !class.contains("command"))
}

fn is_gutter_class(class: &str) -> bool {
    GUTTER_CLASSES.contains(&class)
        || has_word(class, &GUTTER_WORDS)
        || (has_word(class, &NUMBER_WORDS) && has_word(class, &["line", "lines", "blob", "crayon", "ln", "code"]))
}

/// The texts at both ends of `id` that are more than white space.
fn sampled_texts<'a>(dom: &Dom<'a>, id: NodeId) -> impl Iterator<Item = &'a str> {
    let inside = dom.descendants(id);
    let ends = inside.clone().take(SAMPLED_NODES).chain(inside.skip(SAMPLED_NODES).rev().take(SAMPLED_NODES));
    let texts = ends.filter(|&inner| dom.tag(inner) == Tag::Text).map(|text| dom.source(text).trim_ascii());
    texts.filter(|text| !text.is_empty())
}

fn is_numbers(text: &str) -> bool {
    if text.starts_with(|c: char| !c.is_ascii_digit() && c != '&') {
        return false;
    }
    // Each element around a text may ask, so only the start of a long one is read.
    if let Some(start) = text.as_bytes().first_chunk::<SAMPLED_BYTES>() {
        return start
            .iter()
            .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || b"&#nbsp;".contains(byte));
    }
    let is_part = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    text.trim_end_matches(['.', ':']).split("&nbsp;").flat_map(|part| part.split("&#160;")).all(is_part)
}

fn holds_only_numbers(dom: &Dom, id: NodeId) -> bool {
    sampled_texts(dom, id).all(is_numbers)
}

/// Whether `id`, which is inside code, is the number of a line or a column of them.
pub fn is_line_number(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let starts_with_digit = || sampled_texts(dom, id).next().is_some();
    let is_marked = || {
        let is_own_anchor = |href: &str| href.starts_with('#') && href.ends_with(|c: char| c.is_ascii_digit());
        let starts_line = || !dom.tag(id - 1).is_text() || dom.source(id - 1).ends_with('\n');
        classes.split_ascii_whitespace().any(is_gutter_class)
            || dom.attribute(id, "data-nosnippet").is_some()
            || dom.attribute(id, "aria-hidden") == Some("true")
            || classes.contains("select-none")
            || (dom.parent(id) + 1 == id
                && dom.tag(id) == Tag::Span
                && dom.next_sibling(id).is_some_and(|line| dom.tag(line) == Tag::Div))
            || dom.attribute(id, "style").is_some_and(|style| style.contains("user-select") && style.contains("none"))
            || (dom.attribute(id, "style").is_some_and(|style| style.contains("padding")) && starts_line())
            || (dom.attribute(id, "href").is_some_and(is_own_anchor) && starts_line())
            || is_colored_as_line_number(dom, id)
    };
    holds_only_numbers(dom, id) && starts_with_digit() && is_marked()
}

/// CodeHighlighter marks a line's number only by its color, and puts a space after it.
pub fn is_colored_as_line_number(dom: &Dom, id: NodeId) -> bool {
    let color = dom.wrapper_attribute(id, "style").and_then(|style| style.strip_prefix("color:"));
    color.is_some_and(|color| matches!(color.trim_matches([' ', ';']), "#008080" | "rgba(0, 128, 128, 1)"))
        && (dom.tag(id - 1) == Tag::Pre || (dom.tag(id - 1) == Tag::Text && dom.source(id - 1).ends_with('\n')))
        && dom.wrapper_attribute(dom.parent(dom.parent(id)), "class") == Some("cnblogs_code")
}

/// Whether `id`, which is outside code, is a column of line numbers.
pub fn is_gutter(dom: &Dom, id: NodeId, classes: &str) -> bool {
    // Prism puts `line-numbers` on the code itself.
    let is_code = || classes.contains("language-") || dom.children(id).any(|child| dom.tag(child) == Tag::Code);
    let is_beside_code = || {
        let is_code = |other: NodeId| {
            dom.classes(other).any(|class| LINE_HOLDER_CLASSES.contains(&class))
                || (other..dom.descendants(other).end).take(SAMPLED_NODES).any(|inner| dom.tag(inner) == Tag::Pre)
        };
        let wrapper = Some(dom.parent(id)).filter(|&parent| parent + 1 == id);
        std::iter::once(id).chain(wrapper).flat_map(|column| dom.siblings(column)).flatten().any(is_code)
    };
    holds_only_numbers(dom, id)
        && sampled_texts(dom, id).next().is_some()
        && classes.split_ascii_whitespace().any(is_gutter_class)
        && !is_code()
        && is_beside_code()
}

/// Whether `id` holds code as an element for each line, as editors and Doxygen write it.
pub fn holds_lines(dom: &Dom, id: NodeId, classes: &str) -> bool {
    let is_in_highlighter =
        || dom.wrapper_attribute(dom.parent(id), "class").is_some_and(|names| names.contains("highlighter"));
    let starts_with_line = || dom.children(id).next().is_some_and(|first| dom.classes(first).any(is_line_class));
    classes.split_ascii_whitespace().any(|class| match class {
        "fragment" => starts_with_line(),
        // The first two versions of SyntaxHighlighter.
        "lines" => is_in_highlighter() && starts_with_line(),
        _ => LINE_HOLDER_CLASSES.contains(&class) || (dom.tag(id) == Tag::Ol && is_in_highlighter()),
    })
}

/// Whether each child of `id` starts with the number of its line as a link to itself, as gitweb writes them.
pub fn has_numbered_lines(dom: &Dom, id: NodeId) -> bool {
    let is_numbered = |line: NodeId| {
        dom.tag(line) == Tag::Div
            && dom.descendants(line).len() > 1
            && dom.tag(line + 1) == Tag::A
            && dom.attribute(line + 1, "href").is_some_and(|href| href.starts_with('#'))
            && dom.classes(line + 1).any(is_gutter_class)
            && holds_only_numbers(dom, line + 1)
    };
    dom.children(id).all(is_numbered) && dom.children(id).nth(1).is_some()
}

/// Whether each item of `list` is a line of code, as GeSHi numbers them.
pub fn is_numbered_by_list(dom: &Dom, list: NodeId) -> bool {
    let line = dom.children(list).find(|&item| dom.tag(item) == Tag::Li).and_then(|item| dom.children(item).next());
    line.is_some_and(|line| matches!(dom.attribute(line, "class"), Some("de1" | "de2")))
}

/// Whether a `<textarea>` has a listing once more, to copy from, as in Crayon and its successor.
pub fn is_plain_copy(classes: &str) -> bool {
    classes.starts_with("crayon-plain") || classes.contains("highlighter-plain")
}

fn cells(dom: &Dom, row: NodeId) -> impl Iterator<Item = NodeId> {
    dom.children(row).filter(|&id| matches!(dom.tag(id), Tag::Td | Tag::Th))
}

/// The rows of `table`, without those of tables inside it.
fn rows(dom: &Dom, table: NodeId) -> impl Iterator<Item = NodeId> {
    let groups = dom.children(table).flat_map(|child| std::iter::once(child).chain(dom.children(child)));
    let header = header(dom, table);
    groups.filter(move |&id| dom.tag(id) == Tag::Tr && Some(dom.parent(id)) != header)
}

/// The `<thead>` that names the gutter of a listing, as Trac writes one.
pub fn header(dom: &Dom, table: NodeId) -> Option<NodeId> {
    let head = dom.children(table).next().filter(|&first| dom.tag(first) == Tag::Thead)?;
    let first_cell = dom.children(dom.children(head).next()?).next()?;
    dom.classes(first_cell).any(|class| class == "lineno").then_some(head)
}

/// The cells of a listing that come before the code of their row.
pub fn gutter_cells(dom: &Dom, table: NodeId) -> impl Iterator<Item = NodeId> {
    rows(dom, table).flat_map(|row| cells(dom, row).filter(|&cell| dom.next_sibling(cell).is_some()))
}

/// Whether each row of `table` is line numbers and then code. It has one row in all, or one for each line.
pub fn is_listing(dom: &Dom, table: NodeId, in_code: bool) -> bool {
    let Some(first_row) = rows(dom, table).next() else { return false };
    let Some(code) = cells(dom, first_row).last() else { return false };
    let gutter = cells(dom, first_row).next().filter(|&cell| cell != code);
    if dom.tag(code) == Tag::Th || !gutter_cells(dom, table).all(|cell| holds_only_numbers(dom, cell)) {
        return false;
    }
    let has_name = |id, words: &[&str]| dom.wrapper_attribute(id, "class").is_some_and(|names| has_word(names, words));
    let is_named = [table, dom.parent(table), code].into_iter().any(|id| has_name(id, &LISTING_WORDS));
    let is_code_cell = has_name(code, &["code", "line", "lines", "src", "source"]);
    let Some(gutter) = gutter else {
        let only_child = |id| dom.children(id).next().filter(|&first| dom.next_sibling(first).is_none());
        let is_code = |cell| {
            let line = only_child(cell)
                .and_then(|child| if dom.tag(child) == Tag::P { only_child(child) } else { Some(child) });
            line.is_some_and(|line| matches!(dom.tag(line), Tag::Code | Tag::Tt))
        };
        let is_of_scribble = dom.attribute(table, "class") == Some("RktBlk");
        let lines = || rows(dom, table).flat_map(|row| cells(dom, row));
        let is_lines_of_code = || {
            lines().nth(1).is_some()
                && lines().all(|cell| is_code(cell) || sampled_texts(dom, cell).all(|text| text == "&nbsp;"))
                && (is_code_cell || has_name(table, &["code"]) || lines().any(|cell| starts_indented(dom, cell)))
        };
        // `highlight` alone also marks a box of prose.
        return ((is_named && is_code_cell) || is_of_scribble || is_lines_of_code())
            && rows(dom, table).all(|row| cells(dom, row).count() == 1);
    };
    let is_named_gutter =
        dom.classes(gutter).any(is_gutter_class) || dom.attribute(gutter, "data-line-number").is_some();
    let holds = |tags: &[Tag]| dom.descendants(code).take(4).any(|id| tags.contains(&dom.tag(id)));
    let is_preformatted = holds(&[Tag::Pre]) || dom.attribute(code, "style").is_some_and(|style| style.contains("pre"));
    let is_indented =
        || rows(dom, table).filter_map(|row| cells(dom, row).last()).any(|cell| starts_indented(dom, cell));
    let looks_like_code = is_code_cell || is_preformatted || holds(&[Tag::Code, Tag::Tt]);
    in_code
        || (header(dom, table).is_some() && has_name(table, &["code"]))
        || (is_named_gutter && (is_named || looks_like_code))
        || (counts_lines(dom, table)
            && (is_preformatted || (looks_like_code && (is_named || is_indented() || has_name(table, &["code"])))))
}

fn starts_indented(dom: &Dom, cell: NodeId) -> bool {
    let first = dom.descendants(cell).take(SAMPLED_NODES).find(|&id| dom.tag(id) == Tag::Text);
    first.is_some_and(|text| dom.text(text).starts_with([' ', '\t', '\u{A0}']))
}

/// Whether the first numbers in the gutter count up by one.
fn counts_lines(dom: &Dom, table: NodeId) -> bool {
    let texts = gutter_cells(dom, table).take(2).flat_map(|cell| sampled_texts(dom, cell));
    let digits = texts.flat_map(|text| text.split(|c: char| !c.is_ascii_digit()));
    let mut numbers = digits.filter_map(|digits| digits.parse::<u32>().ok());
    match (numbers.next(), numbers.next()) {
        (Some(first), Some(second)) => second.checked_sub(first) == Some(1),
        (first, _) => first == Some(1),
    }
}
