//! Parts of a text whose markup looks like that of boilerplate.

use crate::read::html::dom::{Dom, NodeId};

/// How many nodes into a section its heading may start, and how many of the heading's are read.
const HEADING_REACH: usize = 12;
const LONGEST_SLUG: usize = 64;
/// A parent's attributes are read again for each child.
const LONGEST_ATTRIBUTES: usize = 512;
/// How the classes start that Texinfo and DocBook give to the parts of a manual.
const SECTION_CLASSES: [&str; 6] = ["subsection", "subsubsection", "chapter", "appendix", "unnumbered", "refsect"];
const NOTE_ROLES: [&str; 6] = ["note", "doc-footnote", "doc-endnote", "doc-endnotes", "doc-notice", "doc-tip"];
const NOTE_WORDS: [&str; 8] = ["note", "footnote", "footnotes", "admonition", "warning", "caution", "important", "tip"];

/// Whether a generator made the id from the heading, so that it tells what the section is about and not what it is.
/// A box of related links may repeat its heading too, but its neighbours do not. Some generators name their sections by
/// a class, and put a bar of links before the heading.
pub fn is_named_by_heading(dom: &Dom, id: NodeId) -> bool {
    let is_section =
        dom.classes(id).next().is_some_and(|class| SECTION_CLASSES.iter().any(|name| class.starts_with(name)));
    let mut neighbours = dom.siblings(id).into_iter().flatten().chain([dom.parent(id)]);
    is_section || (has_slug(dom, id) && neighbours.any(|near| has_slug(dom, near)))
}

fn has_slug(dom: &Dom, id: NodeId) -> bool {
    if dom.source(id).len() > LONGEST_ATTRIBUTES {
        return false;
    }
    let mut inside = dom.descendants(id).take(HEADING_REACH);
    let Some(heading) = inside.find(|&inner| dom.tag(inner).heading_level().is_some()) else { return false };
    let texts = dom.descendants(heading).take(HEADING_REACH).filter(|&inner| dom.tag(inner).is_text());
    let mut words = texts.flat_map(|text| letters(dom.source(text)));
    let mut slug = letters(dom.attribute(id, "id").unwrap_or_default()).peekable();
    slug.peek().is_some() && slug.all(|letter| words.next() == Some(letter))
}

fn letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().take(LONGEST_SLUG).filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase())
}

/// Whether a role or a class says that the element is a footnote or a warning.
pub fn is_note(dom: &Dom, id: NodeId) -> bool {
    dom.attributes(id).any(|(name, value)| match &*name {
        "role" => NOTE_ROLES.contains(&value),
        "class" => value.split([' ', '-', '_']).any(|word| NOTE_WORDS.contains(&word)),
        _ => false,
    })
}
