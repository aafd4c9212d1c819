//! Reads the hints of elements.

use super::classes::of_classes;
use super::set::{Hint, Hints};
use super::text_parts::{is_named_by_heading, is_note};
use super::words::of_words;
use crate::read::html::dom::{Dom, NodeId, Tag};
use crate::read::html::select::generator::HELP_PROPERTY;
use crate::read::html::select::measure::{fingerprint, mix};

/// What a note looks like at first. It is then taken for a quotation: a part of the text that is set off from it.
const NOTE_LIKE: Hints = Hints::of(&[Hint::Aside, Hint::Footnote]);
const LONGEST_STYLE: usize = 32;

/// Reads elements. A page uses the same classes again and again, so it remembers the hints in some of them.
pub struct Reader {
    recent: [Classes; 256],
}

#[derive(Clone, Copy, Default)]
struct Classes {
    /// Of the names, and of more of them than is read.
    fingerprint: u64,
    hints: Hints,
    /// A hash of the first name, up to any number in it.
    style: u64,
}

impl Reader {
    pub fn new() -> Self {
        Self { recent: [Classes::default(); _] }
    }

    /// An element's hints, and a hash that elements made from the same template share.
    pub fn read(&mut self, dom: &Dom, id: NodeId) -> (Hints, u64) {
        let (mut hints, mut style) = of_element(dom.tag(id));
        if let Some(classes) = dom.attribute(id, "class") {
            let known = self.classes(classes);
            hints = hints.with(known.hints);
            style = mix(style, known.style);
        } else if matches!(dom.tag(id), Tag::Table | Tag::Td) {
            // A layout of tables tells its columns apart by their widths.
            style = mix(style, dom.attribute(id, "width").map_or(0, fingerprint));
        }
        if let Some(named) = dom.attribute(id, "id").map(of_words)
            && !named.is_empty()
            && !is_named_by_heading(dom, id)
        {
            hints = hints.with(named);
        }
        for name in ["itemprop", "data-testid", "aria-label"] {
            hints = dom.attribute(id, name).map_or(hints, |words| hints.with(of_words(words)));
        }
        hints.add((dom.attribute(id, "itemprop") == Some(HELP_PROPERTY)).then_some(Hint::Main));
        hints.add(dom.attribute(id, "role").and_then(of_role));
        hints.add((dom.attribute(id, "aria-hidden") == Some("true")).then_some(Hint::Muted));
        hints.add((dom.attribute(id, "aria-modal") == Some("true")).then_some(Hint::Dialog));
        if hints.has_any(NOTE_LIKE) && is_note(dom, id) {
            hints = hints.without(NOTE_LIKE);
            hints.add(Some(Hint::Quote));
        }
        (hints, style)
    }

    fn classes(&mut self, names: &str) -> &Classes {
        let fingerprint = fingerprint(names);
        let recent = &mut self.recent[(fingerprint >> 56) as usize];
        if recent.fingerprint != fingerprint {
            let first = names.trim_ascii_start().bytes().take_while(|byte| *byte > b' ' && !byte.is_ascii_digit());
            let style = first.take(LONGEST_STYLE).fold(0, |hash, byte| mix(hash, byte.into()));
            *recent = Classes { fingerprint, hints: of_classes(names), style };
        }
        recent
    }
}

/// What [`Reader::read`] gives for an element with no attributes.
#[inline]
pub fn of_element(tag: Tag) -> (Hints, u64) {
    let mut hints = Hints::default();
    hints.add(of_tag(tag));
    (hints, tag as u64)
}

#[inline(always)]
fn of_tag(tag: Tag) -> Option<Hint> {
    Some(match tag {
        Tag::Nav => Hint::Nav,
        Tag::Footer => Hint::Footer,
        Tag::Header => Hint::Header,
        Tag::Aside => Hint::Aside,
        Tag::Main => Hint::Main,
        Tag::Article => Hint::Article,
        Tag::Section => Hint::SectionTag,
        Tag::Form | Tag::Fieldset => Hint::Form,
        Tag::Button | Tag::Select | Tag::Textarea | Tag::Label => Hint::Control,
        Tag::Li | Tag::Dd | Tag::Dt => Hint::Item,
        Tag::Table => Hint::Table,
        Tag::Figure | Tag::Figcaption => Hint::Figure,
        Tag::Blockquote => Hint::Quote,
        Tag::Details => Hint::Details,
        Tag::P => Hint::Paragraph,
        Tag::A => Hint::Link,
        Tag::Noscript => Hint::Noscript,
        Tag::Dialog => Hint::Dialog,
        Tag::Time => Hint::Time,
        _ => return None,
    })
}

fn of_role(role: &str) -> Option<Hint> {
    Some(match role {
        "navigation" | "menu" | "menubar" | "search" => Hint::Nav,
        "contentinfo" => Hint::Footer,
        "banner" => Hint::Header,
        "complementary" => Hint::Aside,
        "main" => Hint::Main,
        "article" => Hint::Article,
        "button" | "tab" | "option" | "listbox" => Hint::Control,
        "listitem" => Hint::Item,
        "table" | "grid" => Hint::Table,
        "alert" | "status" => Hint::Status,
        "tabpanel" => Hint::Details,
        "dialog" | "alertdialog" | "tooltip" => Hint::Dialog,
        _ => return None,
    })
}
