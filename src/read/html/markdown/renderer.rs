//! The walk over the tree.

use super::anchors::{Anchors, mark_place};
use super::lists::{Lists, task_box};
use super::replies::Replies;
use super::tabs::{Role, Tabs};
use super::tex::{Part, Tex};
use super::{code, diagram, formula, images, language, table};
use crate::document::visible::visible;
use crate::document::writer::{Container, Gap, Mark, SpanId, Writer};
use crate::read::html::dom::{Dom, NodeId, ROOT, Step, Tag, decode_attribute};
use crate::read::html::layout::{Display, Layout};
use crate::read::links::Targets;
use crate::util::scan;

/// Resolving a link copies the base URL, so what a base has beyond this length counts against the allowance.
const ORDINARY_URL: usize = 256;

/// Writes the nodes that `is_kept` accepts.
pub fn render(layout: &Layout, is_kept: &dyn Fn(NodeId) -> bool, targets: &Targets, writer: &mut Writer) {
    let dom = &layout.dom;
    Renderer {
        layout,
        dom,
        is_kept,
        targets,
        writer,
        anchors: Anchors::default(),
        replies: Replies::default(),
        tex: Tex::default(),
        lists: Lists::default(),
        tabs: Tabs::new(layout, is_kept),
        lines_end: ROOT,
        one_line_row: None,
    }
    .subtree(ROOT);
}

struct Renderer<'r, 'a> {
    layout: &'r Layout<'a>,
    dom: &'r Dom<'a>,
    is_kept: &'r dyn Fn(NodeId) -> bool,
    targets: &'r Targets,
    writer: &'r mut Writer,
    anchors: Anchors,
    replies: Replies<'a>,
    tex: Tex,
    lists: Lists,
    tabs: Tabs,
    /// Text before this node keeps its line breaks.
    lines_end: NodeId,
    /// The last row that was entered, if its cells are written on one line.
    one_line_row: Option<NodeId>,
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
        let display = self.layout.display(id);
        if display == Display::None || !(self.is_kept)(id) {
            self.anchors.skip(self.layout, id, self.writer);
            match self.dom.tag(id) {
                _ if display == Display::None => {}
                Tag::Img if images::alt_text(self.dom, id).is_none() => {}
                Tag::Img => self.writer.gap(Gap::Space),
                _ => self.writer.gap(Gap::Paragraph),
            }
            return false;
        }
        if self.dom.tag(id).is_text() {
            self.replies.note_text(id);
            self.text(id);
            return false;
        }
        let role = self.tabs.take(id);
        if role == Some(Role::Tab) {
            return false;
        }
        self.anchors.enter(self.layout, id, self.writer);
        if let Some(Role::Panel { tab, name }) = role {
            mark_place(self.layout, tab, self.writer);
            self.label(id, &name);
        }
        match display {
            Display::Grid => self.table(id),
            Display::Code => self.code(id),
            Display::Formula => self.writer.formula(&formula::text(self.layout, id)),
            Display::Block => self.enter_block(id),
            Display::Apart => {
                self.writer.gap(Gap::Space);
                self.enter_inline(id);
            }
            Display::Inline | Display::None => self.enter_inline(id),
        }
        let is_written = matches!(display, Display::Grid | Display::Code | Display::Formula);
        if is_written {
            self.anchors.leave(id, self.writer);
        } else {
            self.replies.enter(self.dom, id, self.writer);
        }
        !is_written
    }

    /// Writes the name of `id` in bold, as a paragraph.
    fn label(&mut self, id: NodeId, name: &str) {
        self.writer.gap(Gap::Paragraph);
        self.writer.start_mark(SpanId(id), Mark::Strong);
        self.writer.text(name);
        self.writer.end_span(SpanId(id));
        self.writer.gap(Gap::Paragraph);
    }

    fn code(&mut self, id: NodeId) {
        if self.dom.tag(id) == Tag::Svg {
            return self.writer.code_block(&diagram::text(self.layout, id), "");
        }
        if self.dom.tag(id) == Tag::Table {
            // A signature has the name by which links lead to it.
            for link in self.dom.descendants(id).filter(|&inner| self.dom.tag(inner) == Tag::A) {
                mark_place(self.layout, link, self.writer);
            }
        }
        let language = language::language(self.dom, id).to_ascii_lowercase();
        self.writer.code_block(&code::text(self.layout, id), &language);
    }

    fn enter_block(&mut self, id: NodeId) {
        let tag = self.dom.tag(id);
        self.writer.gap(self.gap_around(id));
        match tag {
            Tag::Blockquote => self.writer.open(Container::Quote),
            Tag::Hr => self.writer.rule(),
            Tag::Tr => self.enter_row(id),
            Tag::Pre => self.lines_end = self.dom.descendants(id).end,
            Tag::Dd => self.writer.set_description(self.is_short_description(id)),
            Tag::Li => self.lists.open_item(self.dom, id, self.writer),
            _ if tag.is_list() => self.lists.open(self.dom, id, self.is_kept, self.writer),
            _ => {}
        }
    }

    /// For a row of a table that is not written as one.
    fn enter_row(&mut self, row: NodeId) {
        self.one_line_row = table::is_one_line(self.layout, row).then_some(row);
        let first_cell = self.dom.children(row).next();
        if let Some(name) = first_cell.and_then(|cell| images::admonition_icon(self.layout, cell)) {
            self.label(row, &name);
        }
    }

    fn gap_around(&self, block: NodeId) -> Gap {
        if self.one_line_row == Some(self.dom.parent(block)) { Gap::Tab } else { Gap::Paragraph }
    }

    fn table(&mut self, id: NodeId) {
        let dom = self.dom;
        for caption in dom.children(id).filter(|&child| dom.tag(child) == Tag::Caption) {
            self.subtree(caption);
        }
        let grid = table::Grid::new(self.layout, id);
        if grid.cells.is_empty() {
            return self.writer.gap(Gap::Paragraph);
        }
        self.writer.start_table(grid.width, grid.rows(dom).count(), grid.cells.len());
        for row in grid.rows(dom) {
            let row_element = Some(dom.parent(row[0].node())).filter(|&parent| parent != id);
            self.writer.start_row();
            row_element.into_iter().for_each(|row| self.anchors.enter(self.layout, row, self.writer));
            for cell in row {
                self.writer.start_cell(cell.column());
                if table::has_text(self.layout, cell.node()) {
                    self.subtree(cell.node());
                } else {
                    self.writer.text(&table::icon_label(dom, cell.node()).unwrap_or_default());
                }
                self.writer.end_cell();
            }
            row_element.into_iter().for_each(|row| self.anchors.leave(row, self.writer));
            self.writer.end_row();
        }
    }

    fn image(&mut self, id: NodeId) {
        let alt = images::alt_text(self.dom, id);
        let is_blank = alt.is_none() && (self.writer.is_in_heading() || !images::is_undescribed_figure(self.dom, id));
        if is_blank || images::original_of(self.dom, id).is_some_and(self.is_kept) {
            return;
        }
        let target = images::sources(self.dom, id).find_map(|source| self.resolve(source));
        if alt.is_some() || target.is_some() {
            self.writer.image(&alt.unwrap_or_default(), target.as_deref());
        }
    }

    fn link(&mut self, id: NodeId) {
        self.writer.element_edge(Gap::Edge);
        let Some(href) = self.dom.attribute(id, "href").map(str::trim) else { return };
        let is_in_heading = self.writer.is_in_heading();
        let label = if is_in_heading { None } else { images::icon_link_label(self.layout, id) };
        let leads_nowhere = href == "#" || (href.starts_with('#') && is_in_heading);
        if leads_nowhere || (label.is_none() && self.dom.descendants(id).is_empty()) {
            return;
        }
        if let Some(target) = self.resolve(href) {
            self.writer.start_mark(SpanId(id), Mark::link(&target));
        }
        if let Some(label) = label {
            self.writer.gap(Gap::Space);
            self.writer.text(&label);
            let has_symbol = self.dom.descendants(id).any(|inner| self.layout.is_visible_text(inner));
            self.writer.gap(if has_symbol { Gap::Space } else { Gap::Edge });
        }
    }

    /// `reference` is an attribute's source.
    fn resolve(&mut self, reference: &str) -> Option<String> {
        if !self.writer.spend(self.targets.base.as_str().len().saturating_sub(ORDINARY_URL)) {
            return None;
        }
        self.targets.resolve(&decode_attribute(reference))
    }

    fn enter_inline(&mut self, id: NodeId) {
        if let Some(state) = task_box(self.dom, id) {
            return self.writer.text(state);
        }
        match self.dom.tag(id) {
            Tag::Br if self.tex.is_open() => self.writer.gap(Gap::Space),
            Tag::Br => self.writer.line_break(),
            Tag::SvgSpan if diagram::starts_line(self.dom, id) => self.writer.gap(Gap::Space),
            Tag::Img => self.image(id),
            Tag::A => self.link(id),
            Tag::B | Tag::Strong => self.writer.start_mark(SpanId(id), Mark::Strong),
            // Asciidoctor draws the arrows of a path through menus with a font.
            Tag::I if self.dom.attribute(id, "class") == Some("fa fa-angle-right caret") => self.writer.text(" › "),
            Tag::I | Tag::Em => self.writer.start_mark(SpanId(id), Mark::Emphasis),
            Tag::S | Tag::Strike | Tag::Del => self.writer.start_mark(SpanId(id), Mark::Struck),
            Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => self.writer.start_code(SpanId(id)),
            Tag::Q => self.writer.text("“"),
            Tag::Sup | Tag::Sub => self.writer.start_script(formula::script_marks(self.dom, id).0),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text("("),
            Tag::Wbr => {}
            Tag::Span | Tag::Other | Tag::Time if !self.dom.source(id).is_empty() => {
                self.writer.element_edge(Gap::StyledEdge)
            }
            _ => self.writer.element_edge(Gap::Edge),
        }
    }

    fn leave(&mut self, id: NodeId) {
        let tag = self.dom.tag(id);
        self.anchors.leave(id, self.writer);
        self.replies.leave(id, self.writer);
        match tag {
            Tag::Q => self.writer.text("”"),
            Tag::Rt if self.lacks_parentheses(id) => self.writer.text(")"),
            Tag::Sup | Tag::Sub => self.writer.end_script(formula::script_marks(self.dom, id).1),
            Tag::Blockquote | Tag::Li => self.writer.close(),
            Tag::Dd => {
                self.writer.set_description(false);
                self.writer.gap(Gap::Paragraph);
            }
            _ if tag.is_list() => self.lists.close(self.writer),
            _ if tag.heading_level().is_some() => self.writer.end_heading(),
            _ if tag.is_block() && self.layout.display(id) != Display::Inline => self.writer.gap(self.gap_around(id)),
            _ => self.writer.end_span(SpanId(id)),
        }
        if self.layout.display(id) == Display::Apart {
            self.writer.gap(Gap::Space);
        }
    }

    fn text(&mut self, id: NodeId) {
        let text = visible(self.dom.text(id));

        let words = text.trim_ascii();
        let has_lines = scan::has(words, |byte| byte == b'\n');
        let is_styled = || {
            let style = self.dom.wrapper_attribute(self.dom.parent(id), "style").unwrap_or_default();
            let classes = self.dom.wrapper_attribute(self.dom.parent(id), "class").unwrap_or_default();
            [style, classes].iter().any(|names| names.contains("pre-wrap") || names.contains("pre-line"))
        };
        if id >= self.lines_end && !(has_lines && is_styled()) {
            let writer = &mut *self.writer;
            return self.tex.split(self.layout, id, &text, |part| match part {
                Part::Prose(prose) => writer.text(prose),
                Part::Formula(formula) => writer.formula(formula),
            });
        }
        for (number, line) in text.split('\n').enumerate() {
            if number > 0 {
                self.writer.line_break();
            }
            self.writer.text(line);
        }
    }

    /// Whether `id` is one line that follows its term.
    fn is_short_description(&self, id: NodeId) -> bool {
        let dom = self.dom;
        let follows_term = dom
            .previous_sibling(id)
            .is_some_and(|before| matches!(dom.tag(before), Tag::Dt | Tag::Dd) && (self.is_kept)(before));
        follows_term && dom.descendants(id).all(|inner| !dom.tag(inner).is_block())
    }

    /// Whether a ruby annotation has no `<rp>` after it to set it off from the text.
    fn lacks_parentheses(&self, id: NodeId) -> bool {
        let next = self.dom.descendants(id).end;
        next == self.dom.node_count() || self.dom.tag(next) != Tag::Rp
    }
}
