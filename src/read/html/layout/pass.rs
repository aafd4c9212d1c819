//! The one pass over a tree that decides how each node is shown.

use super::display::Display;
use super::hidden::Hidden;
use super::names::{Classes, Topic};
use super::sheets::Sheets;
use super::style::{self, Hiding};
use super::{controls, diagrams, inline, listings, shapes, tables, tooltips};
use crate::read::html::dom::{Dom, NodeId, ROOT, Tag};

/// How far into an element with no font size one is looked for that may set its own.
const FONT_SEARCH_NODES: usize = 32;

pub fn displays(dom: &Dom) -> Vec<Display> {
    let mut pass = Pass {
        dom,
        displays: vec![Display::Inline; dom.node_count()],
        hidden: Hidden::new(dom),
        sheets: Sheets::default(),
        code_end: ROOT,
        svg_end: ROOT,
        label_end: ROOT,
    };
    pass.displays[ROOT] = Display::Block;
    let mut id = ROOT + 1;
    while id < dom.node_count() {
        // An earlier node may have hidden this one.
        let is_shown = pass.displays[id] != Display::None;
        // Half of all nodes are text, which keeps the `Inline` that it starts with unless it is in a drawing.
        if is_shown && dom.tag(id).is_text() && id >= pass.svg_end {
            id += 1;
            continue;
        }
        let display = if is_shown { pass.display(id) } else { Display::None };
        if display == Display::None {
            let end = dom.descendants(id).end;
            pass.displays[id..end].fill(display);
            id = end;
            continue;
        }
        pass.displays[id] = display;
        if display == Display::Code || matches!(dom.tag(id), Tag::Code | Tag::Pre | Tag::Tt) {
            pass.code_end = pass.code_end.max(dom.descendants(id).end);
        }
        id += 1;
    }
    pass.displays
}

struct Pass<'d, 'a> {
    dom: &'d Dom<'a>,
    displays: Vec<Display>,
    hidden: Hidden<'d, 'a>,
    sheets: Sheets<'a>,
    /// The nodes before these are in code, in a drawing, and in one of its labels.
    code_end: NodeId,
    svg_end: NodeId,
    label_end: NodeId,
}

impl Pass<'_, '_> {
    fn display(&mut self, id: NodeId) -> Display {
        use Tag::*;
        let dom = self.dom;
        let tag = dom.tag(id);
        if id < self.svg_end && id >= self.label_end {
            return self.display_in_drawing(id);
        }
        match tag {
            Text | RawText => return Display::Inline,
            Script if dom.attribute(id, "type").is_some_and(|kind| kind.starts_with("math/tex")) => {
                return Display::Formula;
            }
            Style => {
                self.sheets.read(dom, id);
                return Display::None;
            }
            Script | Title | Iframe | Noembed | Noframes | Datalist | Audio | Video | Canvas | Annotation => {
                return Display::None;
            }
            Template if dom.attribute(id, "shadowrootmode").is_none() => return Display::None,
            _ => {}
        }
        let has_content = !dom.descendants(id).is_empty() || matches!(tag, Img | A);
        let classes = Classes::new(if has_content { dom.attribute(id, "class").unwrap_or_default() } else { "" });
        if has_content && (self.is_hidden(id, classes.text) || self.is_control(id, classes)) {
            return Display::None;
        }
        let in_code = id < self.code_end;
        match tag {
            Svg if id < self.svg_end => Display::None,
            Svg => {
                self.svg_end = dom.descendants(id).end;
                diagrams::display(dom, id)
            }
            Span if !in_code && shapes::is_highlighted_span(dom, id, classes.text) => Display::Code,
            Span if !in_code && shapes::is_named_as_pre(dom, id, classes.text) => Display::Code,
            Span | I | B | Em | Strong | Small | Font => inline::display(dom, id, classes),
            Img => inline::image_display(dom, id, classes.text),
            Button | Opt | Label => Display::Apart,
            Pre if !in_code && shapes::lists_links(dom, id) => Display::Block,
            Pre | Xmp | Plaintext => Display::Code,
            Code | Tt if !in_code && shapes::is_code_block(dom, id) => Display::Code,
            Div | Td if !in_code && shapes::is_styled_as_code(dom, id) => Display::Code,
            // Crayon has its listing once more, to copy from.
            Textarea if listings::is_plain_copy(classes.text) => Display::None,
            Textarea if shapes::has_lines(dom, id) => Display::Code,
            Other if inline::precedes_mathml(dom, id) => Display::None,
            Div | Ol if classes.may_name(Topic::Listing) && listings::holds_lines(dom, id, classes.text) => {
                Display::Code
            }
            Div | Td
                if !in_code && classes.may_name(Topic::Listing) && shapes::is_named_as_code(dom, id, classes.text) =>
            {
                Display::Code
            }
            Div if !in_code && listings::has_numbered_lines(dom, id) => Display::Code,
            // TypeDoc's signature of a member.
            Div if !in_code && classes.text == "tsd-signature" => Display::Code,
            Div if classes.text == "mermaid" && dom.descendants(id).len() == 1 => Display::Code,
            Ol if !in_code && listings::is_numbered_by_list(dom, id) => Display::Code,
            Div if classes.may_name(Topic::Tooltip) && tooltips::is_term_in_line(dom, id, classes.text) => {
                Display::Inline
            }
            Div if tables::columns_of_grid(classes.text).is_some() && tables::is_flat(dom, id) => Display::Grid,
            Math => Display::Formula,
            Table => self.table_display(id),
            _ if tag.is_block() => Display::Block,
            _ => Display::Inline,
        }
    }

    /// Of a drawing, only the labels are text.
    fn display_in_drawing(&mut self, id: NodeId) -> Display {
        let dom = self.dom;
        let tag = dom.tag(id);
        let is_undrawn = dom.attribute(id, "display") == Some("none") || style::hiding(dom, id).is_some();
        if tag.is_text() || tag == Tag::SvgTitle || is_undrawn || diagrams::is_fallback(dom, id) {
            return Display::None;
        }
        if tag != Tag::SvgLabel {
            return Display::Inline;
        }
        self.label_end = dom.descendants(id).end;
        Display::Apart
    }

    fn table_display(&mut self, table: NodeId) -> Display {
        let dom = self.dom;
        if listings::is_listing(dom, table, table < self.code_end) {
            for id in listings::gutter_cells(dom, table).chain(listings::header(dom, table)) {
                self.displays[id] = Display::None;
            }
            return Display::Code;
        }
        // Doxygen and Scribble align the parameters of a signature with a table.
        if matches!(dom.attribute(table, "class"), Some("memname" | "boxed RBoxed")) {
            return Display::Code;
        }
        if tables::holds_data(dom, table) { Display::Grid } else { Display::Block }
    }

    /// Whether no person sees the element.
    fn is_hidden(&mut self, id: NodeId, classes: &str) -> bool {
        let dom = self.dom;
        // With other classes, or on a container, these often hold only for some screens or until a click.
        let has_hiding_class =
            matches!(classes, "hidden" | "d-none" | "is-hidden") && (!dom.tag(id).is_block() || dom.tag(id) == Tag::P);
        let by_class = || has_hiding_class.then_some(Hiding::Removed).or_else(|| self.sheets.hiding(dom, id, classes));
        match style::hiding(dom, id).or_else(by_class) {
            None => false,
            // Scripts that load an image lazily show it then.
            Some(_)
                if dom.tag(id) == Tag::Img
                    && ["data-", "lazy", "onload"].iter().any(|sign| dom.source(id).contains(sign)) =>
            {
                false
            }
            Some(Hiding::NoFont) if dom.tag(id) == Tag::Img => false,
            Some(Hiding::NoFont) => self.hide_own_text(id),
            Some(hiding) => !self.hidden.is_shown_later(id, hiding),
        }
    }

    /// Hides the text that takes its font from `id`. Returns whether that is all that it holds.
    fn hide_own_text(&mut self, id: NodeId) -> bool {
        let dom = self.dom;
        let may_show = |inner| {
            let sets_font = |style: &str| style.contains("font") || style.contains("color");
            dom.tag(inner) == Tag::Img
                || dom.attribute(inner, "class").is_some()
                || dom.attribute(inner, "style").is_some_and(sets_font)
        };
        for text in dom.children(id).filter(|&child| dom.tag(child).is_text() && !dom.is_white_space(child)) {
            self.displays[text] = Display::None;
        }
        !dom.descendants(id).take(FONT_SEARCH_NODES).any(may_show)
    }

    /// Whether the element is shown, but is no part of what the page says.
    fn is_control(&mut self, id: NodeId, classes: Classes) -> bool {
        let dom = self.dom;
        let tag = dom.tag(id);
        // Doxygen puts its tooltips in a listing, Sphinx its links back to the manual, Quarto the numbers of notes, and
        // Nim the dots that unfold a part.
        let is_tool = || {
            tag == Tag::Button
                || matches!(classes.text, "ttc" | "viewcode-back" | "code-annotation-anchor" | "Other pragmadots")
        };
        if id < self.code_end && (is_tool() || (tag != Tag::Img && listings::is_line_number(dom, id, classes.text))) {
            return true;
        }
        let is_control = match tag {
            Tag::A => controls::is_control_link(dom, id),
            Tag::Button => controls::is_control_button(dom, id),
            Tag::Other if dom.attribute(id, "aria-label").is_some() => controls::is_copy_element(dom, id),
            Tag::Span if classes.text == "lang" => dom.next_sibling(id).is_some_and(|next| dom.tag(next) == Tag::Pre),
            _ => dom.attribute(id, "role") == Some("button") && controls::is_control_button(dom, id),
        };
        if is_control && tag == Tag::A {
            self.hide_brackets_around(id);
        }
        let names = classes.text;
        is_control
            || controls::is_aid(dom, id, names)
            || tooltips::is_declared(dom, id)
            || (classes.may_name(Topic::Control) && controls::is_named_as_control(dom, id, names))
            || (classes.may_name(Topic::Tooltip) && tooltips::is_named(dom, id, names))
            || (classes.may_name(Topic::Listing) && listings::is_gutter(dom, id, names))
            || (classes.may_name(Topic::Formula) && inline::is_drawn_formula(dom, id, names))
    }

    fn hide_brackets_around(&mut self, link: NodeId) {
        let dom = self.dom;
        if let [Some(before), Some(after)] = dom.siblings(link)
            && matches!((dom.text(before).trim(), dom.text(after).trim()), ("[", "]") | ("(", ")"))
        {
            self.displays[before] = Display::None;
            self.displays[after] = Display::None;
        }
    }
}
