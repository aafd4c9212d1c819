//! Finds the TeX that a page leaves in its text for MathJax or KaTeX.

use crate::read::html::dom::{NodeId, Tag};
use crate::read::html::layout::{Display, Layout, has_word};
use crate::util::scan;

/// The end of a formula is looked for this many bytes on, and this many nodes on.
const LONGEST_FORMULA: usize = 8192;
const MOST_FORMULA_NODES: usize = 64;
/// After this many openers that nothing closes, a page is taken to have no more formulas. That bounds the search.
const MOST_UNCLOSED: usize = 256;
const LONGEST_INLINE_FORMULA: usize = 512;
const LONGEST_ENVIRONMENT_NAME: usize = 24;
/// Words in the classes of an element that holds TeX with no delimiters.
const FORMULA_WORDS: [&str; 5] = ["math", "arithmatex", "tex", "latex", "katex"];
/// Blogs and forums put a formula between `[name]` and `[/name]`.
const SHORTCODES: [&str; 5] = ["latex", "tex", "itex", "math", "imath"];

pub enum Part<'t> {
    Prose(&'t str),
    /// With its delimiters.
    Formula(&'t str),
}

/// Follows the texts of a page, since a `<br>` may cut a formula in several.
#[derive(Default)]
pub struct Tex {
    /// What will close the formula that an earlier text opened, and the text that has it.
    open: Option<(String, NodeId)>,
    unclosed: usize,
}

impl Tex {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Gives each part of `text`, which is that of the node `id`, to `write`.
    pub fn split<'t>(&mut self, layout: &Layout, id: NodeId, text: &'t str, mut write: impl FnMut(Part<'t>)) {
        let is_sign = |byte| (byte == b'$') | (byte == b'\\') | (byte == b'[') | (byte == b'_') | (byte == b'*');
        if !self.is_open() && !scan::has(text, is_sign) {
            return write(Part::Prose(text));
        }
        let mut written = 0;
        if let Some((closer, last)) = self.open.take().filter(|(_, last)| id <= *last) {
            written = text.find(&closer).filter(|_| id == last).map_or(text.len(), |at| at + closer.len());
            write(Part::Formula(&text[..written]));
            self.open = (id < last).then_some((closer, last));
        }
        let next_sign =
            |from| scan::find(text.as_bytes(), from, |byte| (byte == b'$') | (byte == b'\\') | (byte == b'['));
        let mut at = next_sign(written);
        while at < text.len() {
            let length = self.formula_length(layout, id, &text[at..]);
            if let Some(length) = length {
                write(Part::Prose(&text[written..at]));
                written = at + length;
                write(Part::Formula(&text[at..written]));
            }
            at = next_sign(at + length.unwrap_or(1));
        }
        let rest = &text[written..];
        write(if written == 0 && is_bare_formula(layout, id) { Part::Formula(rest) } else { Part::Prose(rest) });
    }

    /// How much of `text` is the formula that it starts with.
    fn formula_length(&mut self, layout: &Layout, id: NodeId, text: &str) -> Option<usize> {
        let closer = match text.as_bytes() {
            [b'$', b'$', ..] => "$$".to_owned(),
            [b'$', ..] => return inline_length(text),
            [b'\\', b'(', ..] => r"\)".to_owned(),
            [b'\\', b'[', ..] => r"\]".to_owned(),
            [b'[', ..] => format!("[/{}]", shortcode(text)?),
            _ => format!(r"\end{{{}}}", environment(text)?),
        };
        if self.unclosed == MOST_UNCLOSED {
            return None;
        }
        let opener = "$$".len();
        if let Some(at) = start_of(&text[opener..], LONGEST_FORMULA).find(&closer) {
            return Some(opener + at + closer.len());
        }
        let Some(last) = closing_text(layout, id, &closer).filter(|_| text.len() <= LONGEST_FORMULA) else {
            self.unclosed += 1;
            return None;
        };
        self.open = Some((closer, last));
        Some(text.len())
    }
}

fn start_of(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// The name in the `\begin{name}` that `text` starts with.
fn environment(text: &str) -> Option<&str> {
    let rest = start_of(text.strip_prefix(r"\begin{")?, LONGEST_ENVIRONMENT_NAME);
    Some(rest.split_once('}')?.0)
}

/// The name in the `[name]` that `text` starts with, if that opens a formula.
fn shortcode(text: &str) -> Option<&'static str> {
    SHORTCODES.into_iter().find(|name| text[1..].strip_prefix(name).is_some_and(|rest| rest.starts_with(']')))
}

/// The length of the `$…$` that `text` starts with. Prices such as `$5 and $6` are none.
fn inline_length(text: &str) -> Option<usize> {
    let (inside, after) = start_of(&text[1..], LONGEST_INLINE_FORMULA).split_once('$')?;
    let is_tight = inside.trim().len() == inside.len();
    let has_command = inside.split('\\').skip(1).any(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    let has_group = inside.contains("_{") || inside.contains("^{");
    let is_formula = (is_tight || has_command || has_group) && !after.starts_with(|c: char| c.is_ascii_digit());
    is_formula.then_some(inside.len() + "$$".len())
}

/// The later text in the same paragraph that has `closer`.
fn closing_text(layout: &Layout, id: NodeId, closer: &str) -> Option<NodeId> {
    let dom = &layout.dom;
    let later = (id + 1..dom.descendants(dom.parent(id)).end).take(MOST_FORMULA_NODES);
    let mut in_paragraph = later.take_while(|&next| !dom.tag(next).is_block() && dom.tag(next) != Tag::Code);
    in_paragraph.find(|&next| {
        dom.tag(next) == Tag::Text
            && layout.display(next) != Display::None
            && start_of(dom.source(next), LONGEST_FORMULA).contains(closer)
    })
}

/// Whether the text `id` is all of an element that is marked as a formula.
fn is_bare_formula(layout: &Layout, id: NodeId) -> bool {
    let dom = &layout.dom;
    let parent = dom.parent(id);
    dom.descendants(parent).len() == 1
        && dom.attribute(parent, "class").is_some_and(|names| has_word(names, &FORMULA_WORDS))
}
