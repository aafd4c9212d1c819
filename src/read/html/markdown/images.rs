//! What an image shows, and where it is.

use std::borrow::Cow;

use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};

/// An image no wider than this many pixels stands for a character, and its alt text says all.
const WIDEST_GLYPH: u32 = 32;

/// What an image shows, if the page says.
pub fn alt_text<'a>(dom: &Dom<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    Some(visible(decode_attribute(dom.attribute(id, "alt")?))).filter(|alt| !alt.trim().is_empty())
}

/// The references to the image's file, the best first. A glyph has none.
pub fn sources<'a>(dom: &Dom<'a>, image: NodeId) -> impl Iterator<Item = &'a str> {
    // Lazy loading leaves a placeholder in `src`.
    let names: &[&str] = if is_glyph(dom, image) { &[] } else { &["data-src", "data-lazy-src", "src", "srcset"] };
    let sources = names.iter().filter_map(move |&name| match name {
        "srcset" => dom.attribute(image, name)?.split_ascii_whitespace().next(),
        _ => dom.attribute(image, name),
    });
    sources.filter(|source| !source.is_empty())
}

fn is_glyph(dom: &Dom, image: NodeId) -> bool {
    dom.attributes(image).any(|(name, value)| match name {
        "width" => value.parse().is_ok_and(|width: u32| (1..=WIDEST_GLYPH).contains(&width)),
        "class" => value.contains("emoji") || value.contains("smil"),
        _ => false,
    })
}

/// The image that a script would load, if `image` is its copy in `<noscript>`.
pub fn original_of(dom: &Dom, image: NodeId) -> Option<NodeId> {
    let parent = dom.parent(image);
    if dom.tag(parent) != Tag::Noscript || image != parent + 1 {
        return None;
    }
    let before = parent - 1;
    (dom.tag(before) == Tag::Img && dom.attribute(before, "alt") == dom.attribute(image, "alt")).then_some(before)
}
