//! A tree to Markdown.

mod code;
mod escape;
mod formula;
mod lines;
mod links;
mod seam;
mod table;
mod writer;

use super::layout::{Display, Layout};
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, ROOT, Step, Tag};
use crate::url::Url;
use lines::Container;
pub use links::{alt_text, base_url};
use writer::{Gap, Mark, Writer};

/// Link targets, indentation and empty cells may add this much, and the source's length, to the output.
const BASE_ALLOWANCE: usize = 128 * 1024;
/// The short links of an index grow many times over when they are made absolute, so there is more for those.
const LINK_GROWTH: usize = 16;
const MOST_LINK_ALLOWANCE: usize = 1024 * 1024;
/// A parent's attributes are read again for each child, so longer ones are not read at all.
const LONGEST_WRAPPER: usize = 512;

pub struct Markdown {
    pub text: String,
    /// The allowance ran out, so some link targets, indentation or empty cells are missing.
    pub lacks_markup: bool,
}

/// Writes the nodes that `is_kept` accepts. `source_length` bounds what markup may add to the text.
pub fn render(layout: &Layout, is_kept: &dyn Fn(NodeId) -> bool, base: &Url, source_length: usize) -> Markdown {
    let dom = &layout.dom;
    let mut renderer = Renderer {
        layout,
        dom,
        is_kept,
        base,
        writer: Writer::new(BASE_ALLOWANCE + source_length + MOST_LINK_ALLOWANCE.min(LINK_GROWTH * source_length)),
        numbers: Vec::new(),
        lines_end: ROOT,
    };
    renderer.subtree(ROOT);
    renderer.writer.finish()
}

struct Renderer<'r, 'a> {
    layout: &'r Layout<'a>,
    dom: &'r Dom<'a>,
    is_kept: &'r dyn Fn(NodeId) -> bool,
    base: &'r Url,
    writer: Writer,
    /// For each open list that is ordered, the number of its next item and the step to the one after.
    numbers: Vec<Option<(u32, i32)>>,
    /// Text before this node keeps its line breaks.
    lines_end: NodeId,
}

impl<'a> Renderer<'_, 'a> {
    /// Calls itself for the cells of a grid, and no deeper: a grid holds no table.
    fn subtree(&mut self, top: NodeId) {
        let mut walk = self.dom.walk(top);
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
            _ if !(self.is_kept)(id) => {
                self.writer.gap(if self.dom.tag(id) == Tag::Img { Gap::Space } else { Gap::Paragraph })
            }
            Display::Grid => self.table(id),
            Display::Code => self.writer.fence(&code::text(self.layout, id), code::language(self.dom, id)),
            Display::Formula => self.formula(id),
            Display::Apart => {
                self.writer.gap(Gap::Space);
                self.enter_inline(id);
                return true;
            }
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
        let tag = self.dom.tag(id);
        let number = |name| self.dom.attribute(id, name).and_then(|value| value.trim().parse::<u32>().ok());
        match tag {
            Tag::Blockquote => self.writer.open(Container::Quote),
            Tag::Hr => self.writer.rule(),
            Tag::Pre => self.lines_end = self.dom.descendants(id).end,
            Tag::Dd => self.writer.set_definition(self.is_short_definition(id)),
            Tag::Li => {
                let next = self.numbers.last_mut().and_then(Option::as_mut);
                let item = next.map(|(next, step)| {
                    // Markdown allows nine digits.
                    let own = number("value").unwrap_or(*next).min(999_999_999);
                    *next = own.saturating_add_signed(*step);
                    own
                });
                self.writer.open(Container::Item(item));
            }
            _ if tag.is_list() => {
                let items = || self.dom.children(id).filter(|&child| self.dom.tag(child) == Tag::Li).count() as u32;
                self.numbers.push((tag == Tag::Ol).then(|| match self.dom.attribute(id, "reversed") {
                    Some(_) => (number("start").unwrap_or_else(items), -1),
                    None => (number("start").unwrap_or(1), 1),
                }));
                let indentation = match self.dom.tag(self.dom.parent(id)) {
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
        match self.dom.tag(id) {
            Tag::Text | Tag::RawText => self.text(id),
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
            Tag::Sup | Tag::Sub => self.writer.start_script(formula::script_marks(self.dom, id).0),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text("("),
            Tag::Input if self.is_task_box(id) => self.writer.task_box(self.dom.attribute(id, "checked").is_some()),
            Tag::Wbr => {}
            Tag::Span | Tag::Other | Tag::Time if !self.dom.source(id).is_empty() => self.writer.styled_edge(),
            _ => self.writer.element_edge(),
        }
    }

    fn leave(&mut self, id: NodeId) {
        let tag = self.dom.tag(id);
        match tag {
            Tag::Q => self.writer.text("”"),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text(")"),
            Tag::Sup | Tag::Sub => self.writer.end_script(formula::script_marks(self.dom, id).1),
            Tag::Blockquote | Tag::Li => self.writer.close(),
            Tag::Dd => {
                self.writer.set_definition(false);
                self.writer.gap(Gap::Paragraph);
            }
            _ if tag.is_list() => {
                self.numbers.pop();
                self.writer.close();
            }
            _ if tag.heading_level().is_some() => self.writer.end_heading(),
            _ if tag.is_block() => self.writer.gap(Gap::Paragraph),
            _ => self.writer.end_inline(id),
        }
        if self.layout.display(id) == Display::Apart {
            self.writer.gap(Gap::Space);
        }
    }

    fn text(&mut self, id: NodeId) {
        let text = visible(self.dom.text(id));
        let wrapper = self.dom.source(self.dom.parent(id));
        let is_styled =
            || wrapper.len() <= LONGEST_WRAPPER && (wrapper.contains("pre-wrap") || wrapper.contains("pre-line"));
        if id >= self.lines_end && !(text.trim_ascii().contains('\n') && is_styled()) {
            return self.writer.text(&text);
        }
        for (number, line) in text.split('\n').enumerate() {
            if number > 0 {
                self.writer.line_break();
            }
            self.writer.text(line);
        }
    }

    /// Whether `id` is one line that follows its term.
    fn is_short_definition(&self, id: NodeId) -> bool {
        let dom = self.dom;
        let follows_term = dom.siblings(id)[0]
            .is_some_and(|before| matches!(dom.tag(before), Tag::Dt | Tag::Dd) && (self.is_kept)(before));
        follows_term && dom.descendants(id).all(|inner| !dom.tag(inner).is_block())
    }

    /// Whether a ruby annotation has no `<rp>` after it to set it off from the text.
    fn lacks_parentheses(&self, id: NodeId) -> bool {
        let next = self.dom.descendants(id).end;
        next == self.dom.node_count() || self.dom.tag(next) != Tag::Rp
    }

    fn is_task_box(&self, id: NodeId) -> bool {
        self.dom.tag(id - 1) == Tag::Li && self.dom.attribute(id, "type") == Some("checkbox")
    }
}
