//! A tree to Markdown.

mod code;
mod escape;
mod lines;
mod table;
mod writer;

use std::borrow::Cow;

use super::html::{Document, NodeId, ROOT, Step, Tag, decode_attribute};
use super::layout::{Display, Layout};
use super::visible::visible;
use crate::url::Url;
use lines::Container;
use writer::{Gap, Mark, Writer};

/// Link targets, indentation and empty cells may add this much, and the source's length, to the output.
const BASE_ALLOWANCE: usize = 128 * 1024;
/// Resolving a link copies the base URL, so what a base has beyond this length counts against the allowance.
const ORDINARY_URL: usize = 256;

/// Writes the nodes that `is_kept` accepts. `source_length` bounds what markup may add to the text.
pub fn render(layout: &Layout, is_kept: &dyn Fn(NodeId) -> bool, url: &Url, source_length: usize) -> String {
    let document = &layout.document;
    let base = document.elements(Tag::Base).find_map(|id| document.attribute(id, "href"));
    let base = base.and_then(|href| url.join(&decode_attribute(href)).ok());
    let mut renderer = Renderer {
        layout,
        document,
        is_kept,
        base: base.as_ref().unwrap_or(url),
        writer: Writer::new(BASE_ALLOWANCE + source_length),
        numbers: Vec::new(),
    };
    renderer.subtree(ROOT);
    renderer.writer.finish()
}

struct Renderer<'r, 'a> {
    layout: &'r Layout<'a>,
    document: &'r Document<'a>,
    is_kept: &'r dyn Fn(NodeId) -> bool,
    base: &'r Url,
    writer: Writer,
    /// For each open list, the number of its next item if it is ordered.
    numbers: Vec<Option<u32>>,
}

impl<'a> Renderer<'_, 'a> {
    /// Calls itself for the cells of a grid, and no deeper: a grid holds no table.
    fn subtree(&mut self, top: NodeId) {
        let mut walk = self.document.walk(top);
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(id) if !self.enter(id) => walk.skip_over(id),
                Step::Enter(_) => {}
                Step::Leave(id) => self.leave(id),
            }
        }
    }

    /// Returns whether the node's content is still to be written.
    fn enter(&mut self, id: NodeId) -> bool {
        match self.layout.display(id) {
            Display::None => {}
            _ if !(self.is_kept)(id) => self.writer.gap(Gap::Paragraph),
            Display::Grid => self.table(id),
            Display::Code => self.writer.fence(&code::text(self.layout, id), code::language(self.document, id)),
            Display::Formula => self.writer.text(&visible(code::formula(self.layout, id))),
            Display::Block => {
                self.enter_block(id);
                return true;
            }
            Display::Inline => {
                self.enter_inline(id);
                return true;
            }
        }
        false
    }

    fn enter_block(&mut self, id: NodeId) {
        self.writer.gap(Gap::Paragraph);
        let tag = self.document.tag(id);
        let number = |name| self.document.attribute(id, name).and_then(|value| value.trim().parse::<u32>().ok());
        match tag {
            Tag::Blockquote => self.writer.open(Container::Quote),
            Tag::Hr => self.writer.rule(),
            Tag::Li => {
                let next = self.numbers.last_mut().and_then(Option::as_mut);
                let item = next.map(|next| {
                    // Markdown allows nine digits.
                    let own = number("value").unwrap_or(*next).min(999_999_999);
                    *next = own + 1;
                    own
                });
                self.writer.open(Container::Item(item));
            }
            _ if tag.is_list() => {
                self.numbers.push((tag == Tag::Ol).then(|| number("start").unwrap_or(1)));
                let indentation = match self.document.tag(self.document.parent(id)) {
                    Tag::Ul => 2,
                    Tag::Ol => 3,
                    _ => 0,
                };
                self.writer.open(Container::List(indentation));
            }
            _ => tag.heading_level().into_iter().for_each(|level| self.writer.start_heading(level)),
        }
    }

    fn enter_inline(&mut self, id: NodeId) {
        match self.document.tag(id) {
            Tag::Text | Tag::RawText => self.writer.text(&visible(self.document.text(id))),
            Tag::Br => self.writer.line_break(),
            Tag::Img => self.image(id),
            Tag::A => {
                self.writer.element_edge();
                if let Some(target) = self.link_target(id) {
                    self.writer.start_mark(id, Mark::Link(target.into()));
                }
            }
            Tag::B | Tag::Strong => self.writer.start_mark(id, Mark::Strong),
            Tag::I | Tag::Em => self.writer.start_mark(id, Mark::Emphasis),
            Tag::S | Tag::Strike | Tag::Del => self.writer.start_mark(id, Mark::Struck),
            Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => self.writer.start_code(id),
            Tag::Q => self.writer.text("“"),
            Tag::Button | Tag::Opt | Tag::Label => self.writer.gap(Gap::Space),
            Tag::Sup => self.writer.start_superscript(),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text("("),
            Tag::Input if self.is_task_box(id) => {
                self.writer.task_box(self.document.attribute(id, "checked").is_some())
            }
            Tag::Sub | Tag::Wbr => {}
            _ => self.writer.element_edge(),
        }
    }

    fn leave(&mut self, id: NodeId) {
        let tag = self.document.tag(id);
        match tag {
            Tag::Q => self.writer.text("”"),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text(")"),
            Tag::Button | Tag::Opt | Tag::Label => self.writer.gap(Gap::Space),
            Tag::Blockquote | Tag::Li => self.writer.close(),
            _ if tag.is_list() => {
                self.numbers.pop();
                self.writer.close();
            }
            _ if tag.heading_level().is_some() => self.writer.end_heading(),
            _ if tag.is_block() => self.writer.gap(Gap::Paragraph),
            _ => self.writer.end_inline(id),
        }
    }

    /// Whether a ruby annotation has no `<rp>` after it to set it off from the text.
    fn lacks_parentheses(&self, id: NodeId) -> bool {
        let next = self.document.descendants(id).end;
        next == self.document.node_count() || self.document.tag(next) != Tag::Rp
    }

    fn is_task_box(&self, id: NodeId) -> bool {
        self.document.tag(id - 1) == Tag::Li && self.document.attribute(id, "type") == Some("checkbox")
    }

    fn image(&mut self, id: NodeId) {
        let Some(alt) = alt_text(self.document, id) else { return };
        // Lazy loading leaves a placeholder in `src`.
        let sources =
            ["data-src", "data-lazy-src", "src"].into_iter().filter_map(|name| self.document.attribute(id, name));
        let target = sources.filter(|source| !source.is_empty()).find_map(|source| self.absolute(source));
        self.writer.image(&alt, target.as_deref());
    }

    fn link_target(&mut self, id: NodeId) -> Option<String> {
        let href = self.document.attribute(id, "href")?.trim();
        let leads_nowhere = href == "#" || (href.starts_with('#') && self.writer.is_in_heading());
        if leads_nowhere || self.document.descendants(id).is_empty() { None } else { self.absolute(href) }
    }

    /// The escaped absolute form of `reference`, unless it is a script, inline data or not a URL.
    fn absolute(&mut self, reference: &str) -> Option<String> {
        if !self.writer.spend(self.base.as_str().len().saturating_sub(ORDINARY_URL)) {
            return None;
        }
        let reference = decode_attribute(reference);
        let has_scheme = |scheme: &&str| reference.get(..scheme.len()).is_some_and(|s| s.eq_ignore_ascii_case(scheme));
        if ["mailto:", "tel:", "ftp://"].iter().any(has_scheme) {
            return Some(escape::target(&visible(reference)));
        }
        self.base.join(&reference).ok().map(|url| escape::target(url.as_str()))
    }
}

/// What an image shows, if the page says.
pub fn alt_text<'a>(document: &Document<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    Some(visible(decode_attribute(document.attribute(id, "alt")?))).filter(|alt| !alt.trim().is_empty())
}
