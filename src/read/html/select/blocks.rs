//! Cuts a page into blocks: the runs of text that are kept or dropped as one.

use std::ops::Range;

use super::measure;
use crate::read::html::dom::{Dom, NodeId, ROOT, Step, Tag};
use crate::read::html::layout::{Display, Layout};
use crate::util::append::append;
use crate::util::scan;
use crate::util::spare::{LARGEST_BYTES, Spare, spare};

/// Text outside links that is at least this long counts as prose.
const SHORTEST_PROSE: u32 = 80;

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Kind {
    #[default]
    Text,
    Heading(u8),
    Grid,
    Code,
}

#[derive(Clone, Default)]
pub struct Block {
    pub kind: Kind,
    pub nodes: Range<NodeId>,
    /// The first and the last text node.
    pub first_text: NodeId,
    pub last_text: NodeId,
    /// Where its text is in [`Blocks::text`].
    pub text: Range<usize>,
    /// This and the other lengths are by [`measure::length`].
    pub length: u32,
    pub link_length: u32,
    /// The part of `link_length` that leads within the page.
    pub jump_length: u32,
    pub bold_length: u32,
    pub italic_length: u32,
    pub code_length: u32,
    pub control_length: u32,
    pub links: u32,
    pub line_breaks: u32,
    /// Images, and form fields, since the block before.
    pub images: u32,
    pub fields: u32,
}

impl Block {
    pub fn prose_length(&self) -> u32 {
        Some(self.length - self.link_length.max(self.control_length))
            .filter(|&plain| plain >= SHORTEST_PROSE)
            .unwrap_or(0)
    }

    pub fn heading_level(&self) -> Option<u8> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }
}

pub struct Blocks {
    pub list: Spare<Vec<Block>>,
    text: Spare<String>,
}

impl Blocks {
    /// `None` if the page has no block, or more than `most`.
    pub fn new(layout: &Layout, most: usize) -> Option<Self> {
        let mut cutter = Cutter::new(Self { list: spare!(Vec<Block>, LARGEST_BYTES), text: spare!(String) });
        let mut walk = layout.dom.walk(ROOT);
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(id) if layout.display(id) == Display::None => walk.skip_over(id),
                Step::Enter(id) if layout.dom.tag(id).is_text() => cutter.text(&layout.dom, id),
                Step::Enter(id) => cutter.enter(layout, id),
                Step::Leave(id) => cutter.leave(layout, id),
            }
            if cutter.blocks.list.len() > most {
                return None;
            }
        }
        Some(cutter.blocks).filter(|blocks| !blocks.list.is_empty())
    }

    /// Roughly as shown: there is a space between any two text nodes.
    #[inline]
    pub fn text(&self, block: &Block) -> &str {
        &self.text[block.text.clone()]
    }
}

/// For each style, the node at which it ends.
#[derive(Default)]
struct Ends {
    link: NodeId,
    jump: NodeId,
    bold: NodeId,
    italic: NodeId,
    code: NodeId,
    control: NodeId,
    heading: NodeId,
}

struct Cutter {
    blocks: Blocks,
    current: Block,
    ends: Ends,
    heading_level: u8,
    /// The table or code block that is being read, which is never cut.
    whole: Option<NodeId>,
    after_break: bool,
}

impl Cutter {
    fn new(blocks: Blocks) -> Self {
        let (current, ends) = Default::default();
        Self { blocks, current, ends, heading_level: 0, whole: None, after_break: false }
    }

    fn enter(&mut self, layout: &Layout, id: NodeId) {
        let dom = &layout.dom;
        let tag = dom.tag(id);
        let end = dom.descendants(id).end;
        match layout.display(id) {
            _ if self.whole.is_some() => {}
            Display::Block => self.cut(id),
            display @ (Display::Grid | Display::Code) => {
                self.cut(id);
                self.current.kind = if display == Display::Grid { Kind::Grid } else { Kind::Code };
                self.whole = Some(id);
            }
            _ if tag == Tag::Br && std::mem::replace(&mut self.after_break, true) => self.cut(id),
            _ => {}
        }
        let extend = |style: &mut NodeId| *style = end.max(*style);
        match tag {
            Tag::A => self.link(dom.attribute(id, "href"), end),
            Tag::B | Tag::Strong => extend(&mut self.ends.bold),
            Tag::I | Tag::Em | Tag::Small => extend(&mut self.ends.italic),
            Tag::Code | Tag::Kbd | Tag::Tt | Tag::Math => extend(&mut self.ends.code),
            Tag::Button | Tag::Select | Tag::Label | Tag::Textarea => extend(&mut self.ends.control),
            Tag::Br if self.current.length > 0 => self.current.line_breaks += 1,
            Tag::Img => self.current.images += 1,
            Tag::Input => self.current.fields += 1,
            _ => {
                if let Some(level) = tag.heading_level() {
                    self.heading_level = level;
                    self.ends.heading = end;
                }
            }
        }
    }

    fn leave(&mut self, layout: &Layout, id: NodeId) {
        self.whole.take_if(|whole| *whole == id);
        if self.whole.is_none() && matches!(layout.display(id), Display::Block | Display::Grid | Display::Code) {
            self.cut(layout.dom.descendants(id).end);
        }
    }

    fn link(&mut self, href: Option<&str>, end: NodeId) {
        let Some(href) = href else { return };
        self.current.links += 1;
        self.ends.link = end;
        if href.starts_with('#') || href.starts_with("javascript:") {
            self.ends.jump = end;
        }
    }

    fn text(&mut self, dom: &Dom, id: NodeId) {
        let block = &mut self.current;
        let out = &mut self.blocks.text;
        let start = out.len();
        let source = dom.source(id).trim_ascii();
        let is_plain = is_plain(source);
        match source {
            "" => return,
            _ if is_plain => append(out, source),
            _ => push_tightened(out, scan::trim(&dom.text(id))),
        }
        if out.len() == start {
            return;
        }
        out.push(' ');
        if block.length == 0 {
            block.first_text = id;
            block.text.start = start;
            if id < self.ends.heading && block.kind == Kind::Text {
                block.kind = Kind::Heading(self.heading_level);
            }
        }
        let length = if is_plain { source.len() as u32 + 1 } else { measure::length(&out[start..]) };
        let length_before = |end: NodeId| if id < end { length } else { 0 };
        block.last_text = id;
        block.text.end = out.len() - 1;
        self.after_break = false;
        block.length += length;
        block.link_length += length_before(self.ends.link);
        block.jump_length += length_before(self.ends.jump.min(self.ends.link));
        block.bold_length += length_before(self.ends.bold);
        block.italic_length += length_before(self.ends.italic);
        block.code_length += length_before(self.ends.code);
        block.control_length += length_before(self.ends.control);
    }

    /// Ends the current block before the node `at`.
    #[inline]
    fn cut(&mut self, at: NodeId) {
        if self.current.length > 0 {
            self.current.nodes.end = at;
            self.blocks.list.push(std::mem::take(&mut self.current));
        }
        self.current.nodes.start = at;
        self.current.kind = Kind::Text;
        self.current.links = 0;
    }
}

/// Whether `source` is ASCII, with no reference to decode and no white space to tighten. Most texts are.
#[inline]
fn is_plain(source: &str) -> bool {
    // As a signed number, a byte beyond ASCII is below the space too.
    let is_special = |byte: u8| ((byte as i8) < b' ' as i8) | (byte == b'&');
    !source.bytes().next().is_some_and(is_special)
        && !scan::has_pair(source, |byte, next| is_special(next) | ((byte == b' ') & (next == b' ')))
}

/// Appends `text`, which is trimmed. If it has a line break or two spaces in a row, each run of white space is one space.
fn push_tightened(out: &mut String, mut text: &str) {
    if !scan::has_pair(text, |byte, next| (byte == b'\n') | ((byte == b' ') & (next == b' '))) {
        return append(out, text);
    }
    let is_break = |byte: u8| (byte == b'\n') | (byte == b'\t') | (byte == b'\r') | (byte == 0x0C);
    let is_loose = |byte: u8, next: u8| is_break(byte) | ((byte == b' ') & ((next == b' ') | is_break(next)));
    while !text.is_empty() {
        let (tight, rest) = text.split_at(scan::find_pair(text.as_bytes(), 0, 1, is_loose));
        append(out, tight);
        text = rest.trim_ascii_start();
        if !text.is_empty() {
            out.push(' ');
        }
    }
}
