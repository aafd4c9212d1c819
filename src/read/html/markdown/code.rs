//! The exact text of code blocks.

use super::images::alt_text;
use super::language::language_in_class;
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Step, Tag};
use crate::read::html::layout::{Display, Layout, has_word, is_colored_as_line_number, is_line_class};

const NO_BREAK_SPACE: char = '\u{A0}';
/// How far into a `<pre>` that has a toolbar its `<code>` is looked for.
const MOST_TOOLBAR_NODES: usize = 48;

/// The text of `listing`, without the line break that may follow its start tag or precede its end tag.
pub fn text(layout: &Layout, listing: NodeId) -> String {
    let dom = &layout.dom;
    let mut lines = Lines::default();
    // Outside `<pre>`, white space with a line break only formats the source.
    let is_styled = dom.attribute(listing, "style").is_some_and(|style| style.contains("white-space"));
    let has_own_breaks = is_styled || !matches!(dom.tag(listing), Tag::Table | Tag::Td | Tag::Div | Tag::Ol);
    let mut preformatted_end = if has_own_breaks { dom.descendants(listing).end } else { listing };
    let mut walk = dom.walk(code_after_toolbar(dom, listing).unwrap_or(listing));
    while let Some(step) = walk.next() {
        let (Step::Enter(id) | Step::Leave(id)) = step;
        match (step, dom.tag(id)) {
            _ if layout.display(id) == Display::None => walk.skip_over(id),
            (_, Tag::Text) if id >= preformatted_end && dom.is_white_space(id) && dom.source(id).contains('\n') => {}
            (_, Tag::Text)
                if id >= preformatted_end && dom.tag(id - 1) == Tag::Br && starts_new_line(dom.source(id)) =>
            {
                lines.push(visible(dom.text(id)).trim_ascii_start());
            }
            (_, Tag::Text) if follows_colored_number(layout, id) => {
                let text = visible(dom.text(id));
                lines.push(text.strip_prefix(' ').unwrap_or(&text));
            }
            (_, Tag::Text | Tag::RawText) => lines.push(&visible(dom.text(id))),
            (Step::Enter(_), Tag::Img) => lines.push(&alt_text(dom, id).filter(|alt| is_code(alt)).unwrap_or_default()),
            (Step::Enter(_), Tag::Br) => lines.push("\n"),
            (Step::Enter(_), Tag::Pre | Tag::Code) => {
                preformatted_end = preformatted_end.max(dom.descendants(id).end);
                if follows_listing(dom, id) {
                    lines.end();
                }
            }
            (Step::Enter(_), _) if is_line(dom, id) => {
                lines.start();
                lines.signs.extend(change_sign(dom, id).map(|sign| (lines.line_start, sign)));
            }
            (Step::Leave(_), tag) if is_line(dom, id) => lines.leave(tag != Tag::Span),
            // Doxygen has a parameter's type and its name in two cells.
            (Step::Enter(_), Tag::Td) if dom.attribute(id, "class") == Some("paramname") => lines.end_word(),
            // GitHub draws the `+` and the `-` of a diff from this.
            (Step::Enter(_), Tag::Span) => {
                dom.attribute(id, "data-code-marker").into_iter().for_each(|sign| lines.push(&visible(sign.into())))
            }
            (_, Tag::Div | Tag::P | Tag::SvgLabel) | (Step::Leave(_), Tag::Pre) if id != listing => lines.end(),
            _ => {}
        }
    }
    lines.finish()
}

/// Whether a picture with this text stands for a part of the code, and is no callout and no button.
fn is_code(alt: &str) -> bool {
    alt.trim_matches(['(', ')']).parse::<u32>().is_err() && !has_word(alt, &["copy", "clipboard"])
}

fn follows_colored_number(layout: &Layout, text: NodeId) -> bool {
    let number = layout.dom.parent(text - 1);
    layout.display(number) == Display::None && is_colored_as_line_number(&layout.dom, number)
}

fn starts_new_line(source: &str) -> bool {
    source.starts_with(['\n', '\r'])
}

fn is_line(dom: &Dom, id: NodeId) -> bool {
    match dom.tag(id) {
        Tag::Tr | Tag::Li => true,
        Tag::Div | Tag::Span => dom.classes(id).any(is_line_class),
        _ => false,
    }
}

/// The sign of a line that a diff adds or removes, where Shiki and Expressive Code draw it by a class.
fn change_sign(dom: &Dom, line: NodeId) -> Option<char> {
    let has = |name| dom.classes(line).any(|class| class == name);
    match (has("diff"), has("ec-line")) {
        (true, _) if has("add") => Some('+'),
        (true, _) if has("remove") => Some('-'),
        (_, true) if has("ins") => Some('+'),
        (_, true) if has("del") => Some('-'),
        _ => None,
    }
}

/// Code that is being put together from text and from elements that are each a line.
#[derive(Default)]
struct Lines {
    out: String,
    /// Where the last line element started.
    line_start: usize,
    /// That element was empty, and no line break has followed it.
    is_after_empty_line: bool,
    /// Where each line starts that a diff adds or removes, and its sign.
    signs: Vec<(usize, char)>,
}

impl Lines {
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
        self.is_after_empty_line = false;
    }

    fn start(&mut self) {
        if self.is_after_empty_line {
            self.push("\n");
        }
        self.end();
        self.line_start = self.out.len();
    }

    fn leave(&mut self, is_block: bool) {
        self.is_after_empty_line = self.line_start == self.out.len();
        if is_block {
            self.end();
        }
    }

    fn end(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    fn end_word(&mut self) {
        if self.out.ends_with(char::is_alphanumeric) {
            self.push(" ");
        }
    }

    /// The code with a column for the signs, which keeps the indentation of its lines in step.
    fn as_diff(&self) -> String {
        let mut diff = String::new();
        let mut signs = self.signs.iter().peekable();
        let mut start = 0;
        for line in self.out.split_inclusive('\n') {
            let own = std::iter::from_fn(|| signs.next_if(|(at, _)| *at <= start)).last();
            if own.is_some() || line != "\n" {
                diff.extend([own.map_or(' ', |&(_, sign)| sign), ' ']);
            }
            diff.push_str(line);
            start += line.len();
        }
        diff
    }

    fn finish(self) -> String {
        let mut out = if self.signs.is_empty() { self.out } else { self.as_diff() };
        if out.contains('\r') {
            out = out.replace("\r\n", "\n").replace('\r', "\n");
        }
        // Highlighters indent with these, and no compiler takes them.
        if out.contains(NO_BREAK_SPACE) {
            out = out.replace("\n\u{A0}\n", "\n\n").replace(NO_BREAK_SPACE, " ");
        }
        if out.ends_with('\n') {
            out.pop();
        }
        if out.starts_with('\n') {
            out.remove(0);
        }
        out
    }
}

/// The `<code>` of a `<pre>` that starts with a bar of its language's name and a button.
fn code_after_toolbar(dom: &Dom, pre: NodeId) -> Option<NodeId> {
    let inside = dom.descendants(pre);
    let code = inside.clone().take(MOST_TOOLBAR_NODES).find(|&id| dom.tag(id) == Tag::Code)?;
    let has_toolbar = dom.tag(pre + 1) == Tag::Div && (pre..code).any(|id| dom.tag(id) == Tag::Button);
    (has_toolbar && dom.descendants(code).end == inside.end).then_some(code)
}

/// Whether `code` and the node that it touches are each a listing or a line, and not a highlighter's tokens.
fn follows_listing(dom: &Dom, code: NodeId) -> bool {
    let is_listing = |id| {
        dom.tag(id) == Tag::Code && dom.attribute(id, "class").is_none_or(|class| language_in_class(class).is_some())
    };
    let touches = |before| dom.descendants(before).end == code;
    is_listing(code) && dom.previous_sibling(code).is_some_and(|before| touches(before) && is_listing(before))
}
