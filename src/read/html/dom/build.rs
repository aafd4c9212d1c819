//! Tree construction: the WHATWG rules for implied, unclosed and misplaced tags, with scripting off.
//!
//! One rule is left out, since it changes no text: formatting that a block cuts short is not opened again.

use std::collections::HashMap;

use super::attribute_table::AttributeTable;
use super::name::{Key, Name};
use super::node::{self, LONGEST_SOURCE, Node, NodeId, ROOT, Source};
use super::stack::{Element, Level, OpenElements};
use super::tag::Tag;
use super::tokenize::{Token, Tokenizer};
use super::tree::Dom;
use crate::util::spare::{LARGEST_BYTES, Spare, spare};

/// Deeper elements become siblings, as they do in browsers.
const MAX_DEPTH: usize = 512;
/// How many elements one page may have copied to repair misnested formatting.
const MAX_REPAIRS: usize = 10_000;
/// Copies of longer attributes would each be read again, so a repaired element loses them.
const LONGEST_COPIED_ATTRIBUTES: usize = 2048;
/// Few real pages have more nodes for their length, so the vector seldom has to grow.
const USUAL_BYTES_PER_NODE: usize = 24;
const MOST_FIRST_NODES: usize = 8192;
const HEADINGS: [Tag; 6] = [Tag::H1, Tag::H2, Tag::H3, Tag::H4, Tag::H5, Tag::H6];

pub fn parse(source: &str) -> Dom<'_> {
    build(source, false)
}

/// As [`parse`], but `/>` closes any element and a CDATA section is text.
pub fn parse_xhtml(source: &str) -> Dom<'_> {
    build(source, true)
}

fn build(source: &str, is_xml: bool) -> Dom<'_> {
    let source = &source[..source.floor_char_boundary(LONGEST_SOURCE)];
    let mut nodes = spare!(Vec<Node>, LARGEST_BYTES);
    nodes.reserve((source.len() / USUAL_BYTES_PER_NODE).min(MOST_FIRST_NODES));
    nodes.push(Node::new(Tag::Body, Source::default(), ROOT));
    let mut builder = Builder {
        page: source,
        tokens: Tokenizer::new(source),
        is_xml,
        nodes,
        attributes: AttributeTable::new(source),
        open: OpenElements::new(),
        in_order: true,
        after_block: true,
        repairs_left: MAX_REPAIRS,
        never_closed: Vec::new(),
        placeholders: HashMap::new(),
    };
    builder.take_tokens();
    if !builder.in_order {
        node::sort_into_document_order(&mut builder.nodes);
    }
    node::find_ends(&mut builder.nodes);
    Dom::new(source, builder.nodes, builder.attributes)
}

struct Builder<'a> {
    page: &'a str,
    tokens: Tokenizer<'a>,
    is_xml: bool,
    nodes: Spare<Vec<Node>>,
    attributes: AttributeTable<'a>,
    open: OpenElements<'a>,
    /// Every node so far was added at the end of the document.
    in_order: bool,
    /// White space here would not be shown, and needs no node.
    after_block: bool,
    repairs_left: usize,
    /// The rest of the page has no end tag for these, and need not be searched again.
    never_closed: Vec<Tag>,
    /// Where streamed server rendering will put each late segment, by its number.
    placeholders: HashMap<&'a str, NodeId>,
}

impl<'a> Builder<'a> {
    fn take_tokens(&mut self) {
        let page = self.page.as_bytes();
        loop {
            let mut attributes = Source::of_attributes(self.attributes.len());
            let token = self.tokens.next_visiting(|name, value| {
                let key = Key::at(page, name.clone());
                attributes.add_attribute(key);
                self.attributes.push(key, name, value);
            });
            match token {
                None => return,
                Some(Token::Text(text)) => self.text(Tag::Text, text),
                Some(Token::Cdata(text)) => self.text(Tag::RawText, text),
                Some(Token::Start { name, self_closing, .. }) => self.start(name, attributes, self_closing),
                Some(Token::End { name }) => self.end(name),
            }
            self.take_expected();
            self.tokens.in_foreign_content = self.is_xml || self.open.top().element.foreign;
        }
    }

    fn text(&mut self, tag: Tag, text: &'a str) {
        let ignorable = (self.after_block && self.open.find(&[Tag::Pre], 0).is_none()) || self.is_between_cells();
        if !(ignorable && text.trim_ascii_start().is_empty()) || self.may_indent_code(text) {
            self.append_text(tag, text);
        }
    }

    /// Whether `space` starts a cell or a `<div>` that a style sheet may show as a line of code.
    fn may_indent_code(&self, space: &str) -> bool {
        let Element { node, tag, .. } = self.open.top().element;
        let is_line = || self.attributes.source(self.nodes[node].source.range()).contains("line");
        !matches!(space.as_bytes(), [b'\n' | b'\r', ..])
            && node + 1 == self.nodes.len()
            && (tag == Tag::Td || (tag == Tag::Div && is_line()))
    }

    fn start(&mut self, name: &'a str, attributes: Source, self_closing: bool) {
        let name = Name::in_page(self.page, name);
        let tag = Tag::of(name);
        if tag.leaves_foreign_content() {
            self.leave_foreign_content();
        }
        if self.open.top().element.foreign || matches!(tag, Tag::Svg | Tag::Math) {
            return self.start_foreign(tag, name, attributes, self_closing);
        }
        match tag {
            Tag::Body if self.nodes[ROOT].source.range().is_empty() => self.start_body(attributes),
            Tag::Html | Tag::Head | Tag::Body | Tag::Frameset | Tag::Col | Tag::Colgroup => {}
            Tag::Form if self.is_between_cells() => {}
            _ if tag.is_table_part() => self.start_table_part(tag, name, attributes),
            _ => {
                self.close_implied_by(tag);
                if self_closing && (self.is_xml || self.would_swallow_page(tag, name.text)) {
                    self.append(tag, attributes);
                } else {
                    self.insert(tag, name, attributes);
                }
            }
        }
    }

    /// Whether all the rest of the page would be the text of this element. If it is written as `<title/>`, the page was
    /// made as XHTML and is served as HTML.
    fn would_swallow_page(&mut self, tag: Tag, name: &str) -> bool {
        if !matches!(tag, Tag::Iframe | Tag::Script | Tag::Style | Tag::Textarea | Tag::Title)
            || self.is_unseen_frame(tag)
        {
            return false;
        }
        if !self.never_closed.contains(&tag) {
            let start = self.tokens.offset();
            self.tokens.raw_text(name);
            self.never_closed.extend((self.tokens.offset() == self.page.len()).then_some(tag));
            self.tokens.rewind(start);
        }
        self.never_closed.contains(&tag)
    }

    /// A browser that runs scripts never sees a frame in `<noscript>`, so pages leave it unclosed.
    fn is_unseen_frame(&self, tag: Tag) -> bool {
        tag == Tag::Iframe && self.open.find(&[Tag::Noscript], 0).is_some()
    }

    fn start_body(&mut self, attributes: Source) {
        self.nodes[ROOT].source = attributes;
        self.close_found(&[Tag::Noscript], 0);
    }

    fn start_foreign(&mut self, tag: Tag, name: Name<'a>, attributes: Source, self_closing: bool) {
        let tag = if tag.is_foreign() { tag } else { Tag::Other };
        let holds_html =
            ["foreignObject", "desc", "title", "mtext"].iter().any(|html| name.text.eq_ignore_ascii_case(html));
        self.make_room();
        let node = self.append(Tag::from_svg_name(name.text).unwrap_or(tag), attributes);
        if !self_closing {
            self.open.push(Element { node, tag, name, foreign: !holds_html });
        }
    }

    #[inline(always)]
    fn leave_foreign_content(&mut self) {
        while self.open.top().element.foreign {
            self.open.close(self.open.depth());
        }
    }

    fn start_table_part(&mut self, tag: Tag, name: Name<'a>, attributes: Source) {
        let Some(table) = self.open.find(&[Tag::Table], self.template_level()) else { return };
        let is_cell = matches!(tag, Tag::Td | Tag::Th);
        let parents: &[Tag] = match tag {
            Tag::Td | Tag::Th => &[Tag::Tr, Tag::Tbody, Tag::Thead, Tag::Tfoot],
            Tag::Tr => &[Tag::Tbody, Tag::Thead, Tag::Tfoot],
            _ => &[],
        };
        self.open.close(self.open.find(parents, table).unwrap_or(table) + 1);
        if is_cell && self.open.top().element.tag != Tag::Tr {
            self.insert(Tag::Tr, Name::new("tr"), Source::default());
        }
        self.insert(tag, name, attributes);
    }

    /// Closes what cannot hold a `tag`.
    fn close_implied_by(&mut self, tag: Tag) {
        let scope = self.open.top().scope;
        let item_scope = self.open.top().item_scope;
        match tag {
            Tag::Li => self.close_found(&[Tag::Li], item_scope),
            Tag::Dd | Tag::Dt => self.close_found(&[Tag::Dd, Tag::Dt], item_scope),
            Tag::Table => self.close_found(&[Tag::Table], scope),
            Tag::Button => self.close_found(&[Tag::Button], scope),
            Tag::Select | Tag::Input | Tag::Textarea => self.close_found(&[Tag::Select], scope),
            Tag::Opt | Tag::Optgroup => self.close_found(&[Tag::Opt], self.open.depth()),
            Tag::Rp | Tag::Rt => self.close_found(&[Tag::Rp, Tag::Rt], self.open.depth()),
            Tag::A => self.end_formatting(tag),
            _ => {}
        }
        if tag.closes_paragraph() {
            self.close_found(&[Tag::P], self.scope_within(&[Tag::Button]));
        }
        if tag.heading_level().is_some() {
            self.close_found(&HEADINGS, self.open.depth());
        }
    }

    fn insert(&mut self, tag: Tag, name: Name<'a>, attributes: Source) {
        self.make_room();
        if tag == Tag::Table {
            // The node before each table takes what the page puts between its cells.
            self.append(Tag::Other, Source::default());
        }
        let node = self.append(tag, attributes);
        if tag == Tag::Template || !self.placeholders.is_empty() {
            self.place_streamed(node);
        }
        if tag.is_void() {
            return;
        }
        self.open.push(Element { node, tag, name, foreign: false });
        let (kind, text) = match tag {
            Tag::Script => (Tag::RawText, self.tokens.script_text()),
            _ if self.is_unseen_frame(tag) => return,
            Tag::Style | Tag::Xmp | Tag::Iframe | Tag::Noembed | Tag::Noframes => {
                (Tag::RawText, self.tokens.raw_text(name.text))
            }
            Tag::Title | Tag::Textarea => (Tag::Text, self.tokens.raw_text(name.text)),
            Tag::Plaintext => (Tag::RawText, self.tokens.rest()),
            _ => return,
        };
        self.append_text(kind, text);
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.open.depth() >= MAX_DEPTH {
            self.open.close(MAX_DEPTH);
        }
    }

    #[inline]
    fn append_text(&mut self, tag: Tag, text: &'a str) {
        self.append(tag, Source::of_text(self.page, text));
    }

    #[inline(always)]
    fn append(&mut self, tag: Tag, source: Source) -> NodeId {
        let mut parent = self.open.top().element.node;
        if self.is_between_cells()
            && !tag.is_table_part()
            && !matches!(tag, Tag::Script | Tag::Style | Tag::Template | Tag::Input)
            && let Some(table) = self.open.find(&[Tag::Table], 0)
        {
            parent = self.open.at(table).node - 1;
            self.in_order = false;
        }
        self.after_block = tag.is_block();
        self.nodes.push(Node::new(tag, source, parent));
        self.nodes.len() - 1
    }

    /// Does what React's inline script would: moves a late `<div hidden id="S:1">` to its `<template id="B:1">`.
    fn place_streamed(&mut self, node: NodeId) {
        let Node { tag, source, .. } = self.nodes[node];
        let Some((kind, number)) = self.attributes.get(source.range(), "id").and_then(|id| id.rsplit_once(':')) else {
            return;
        };
        if tag == Tag::Template && kind.ends_with(['B', 'P']) {
            self.placeholders.insert(number, node);
        } else if kind.ends_with('S')
            && tag != Tag::Table
            && let Some(placeholder) = self.placeholders.remove(number)
        {
            self.nodes[placeholder].tag = Tag::Other;
            self.nodes[node] =
                Node::new(if tag == Tag::Div { Tag::Other } else { tag }, Source::default(), placeholder);
            self.in_order = false;
        }
    }

    /// Takes what is quicker to pass over than to make a token of: the end tag of the innermost element, which nearly every
    /// end tag is, and the indentation after a block.
    #[inline]
    fn take_expected(&mut self) {
        loop {
            if self.after_block && self.open.find(&[Tag::Pre], 0).is_none() {
                self.tokens.skip_indentation();
            }
            if self.open.depth() == 0 || !self.tokens.skip_end_tag(self.open.top().element.name) {
                return;
            }
            self.end_innermost();
        }
    }

    #[inline(always)]
    fn end_innermost(&mut self) {
        self.after_block |= self.open.top().element.tag.is_block();
        self.open.close(self.open.depth());
    }

    fn end(&mut self, name: &'a str) {
        let depth = self.open.depth();
        if depth > 0 && self.open.top().element.name.text == name {
            return self.end_innermost();
        }
        let tag = Tag::of(Name::in_page(self.page, name));
        let special = self.open.top().special;
        if self.open.find(&[Tag::Svg, Tag::Math], special).is_some()
            && let Some(level) = self.open.find_named(Tag::Other, name, special)
        {
            return self.open.close(level);
        }
        match tag {
            Tag::Br => self.start(name, Source::default(), false),
            Tag::P => self.end_paragraph(),
            Tag::Li => self.close_found(&[tag], self.scope_within(&[Tag::Ul, Tag::Ol])),
            Tag::Template => self.close_found(&[tag], 0),
            Tag::Table => self.close_found(&[tag], self.template_level()),
            Tag::Form => self.end_form(),
            Tag::Head => self.close_found(&[Tag::Noscript], 0),
            Tag::Svg | Tag::Math | Tag::Noscript => self.close_found(&[tag], self.open.top().scope),
            _ if tag.is_table_part() => {
                self.close_found(&[tag], self.open.find(&[Tag::Table, Tag::Template], 0).unwrap_or(0))
            }
            _ if tag.heading_level().is_some() => self.close_found(&HEADINGS, self.open.top().scope),
            _ if tag.is_formatting() => self.end_formatting(tag),
            _ if tag.is_special() || tag.is_block() => self.close_found(&[tag], self.open.top().scope),
            _ => self.open.find_named(tag, name, special).into_iter().for_each(|level| self.open.close(level)),
        }
        self.after_block |= tag.is_block() && self.open.depth() < depth;
    }

    fn end_paragraph(&mut self) {
        self.leave_foreign_content();
        match self.open.find(&[Tag::P], self.scope_within(&[Tag::Button])) {
            Some(level) => self.open.close(level),
            None => _ = self.append(Tag::P, Source::default()),
        }
    }

    fn end_form(&mut self) {
        if let Some(level) = self.open.find(&[Tag::Form], self.open.top().scope) {
            self.close_found(&[Tag::P, Tag::Li], self.open.depth());
            self.open.close_after_children(level);
        }
    }

    /// The adoption agency: `<b>1<p>2</b>3` becomes `<b>1</b><p><b>2</b>3`.
    fn end_formatting(&mut self, tag: Tag) {
        let Some(level) = self.open.find(&[tag], self.open.top().scope) else { return };
        if self.open.top().special < level {
            return self.open.close(level);
        }
        let inside = level + 1..self.open.depth() + 1;
        let Some(repairs_left) = self.repairs_left.checked_sub(inside.len()) else {
            return self.open.close_after_children(level);
        };
        let formatting = self.nodes[self.open.at(level).node];
        let is_short = self.attributes.source(formatting.source.range()).len() <= LONGEST_COPIED_ATTRIBUTES;
        let source = if is_short { formatting.source } else { Source::default() };
        let blocks: Vec<_> = inside.map(|level| self.open.at(level)).filter(|open| open.tag.is_special()).collect();
        self.open.close(level);
        for block in blocks {
            // The old node keeps its children and turns into the formatting, inside a new node for the block.
            let node = self.append(block.tag, self.nodes[block.node].source);
            self.nodes[block.node] = Node::new(tag, source, node);
            self.open.push(Element { node, ..block });
        }
        self.repairs_left = repairs_left;
        self.in_order = false;
        self.after_block = false;
    }

    #[inline]
    fn close_found(&mut self, tags: &[Tag], floor: Level) {
        if let Some(level) = self.open.find(tags, floor) {
            self.open.close(level);
        }
    }

    /// The current scope, narrowed to the innermost of `tags`.
    fn scope_within(&self, tags: &[Tag]) -> Level {
        let scope = self.open.top().scope;
        self.open.find(tags, scope).unwrap_or(scope)
    }

    fn template_level(&self) -> Level {
        self.open.find(&[Tag::Template], 0).unwrap_or(0)
    }

    fn is_between_cells(&self) -> bool {
        matches!(self.open.top().element.tag, Tag::Table | Tag::Tbody | Tag::Thead | Tag::Tfoot | Tag::Tr)
    }
}
