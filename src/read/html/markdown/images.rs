//! What an image shows, and where it is.

use std::borrow::Cow;

use crate::document::visible::{one_line, visible};
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::{Display, Layout, declarations, hides};

/// An image no wider than this many pixels stands for a character, and its alt text says all.
const WIDEST_GLYPH: u32 = 32;
/// A rule, a spacer or a counter of visits is no more pixels wide, or no more high.
const THICKEST_SPACER: u32 = 10;
const SMALLEST_FIGURE: u32 = 100;
/// How many elements around an image tell what it is for.
const IMAGE_WRAPPERS: usize = 2;
/// A link with more nodes is more than an icon.
const MOST_ICON_NODES: usize = 32;
const LONGEST_ICON_LABEL: usize = 200;

/// What an image shows, if the page says.
pub fn alt_text<'a>(dom: &Dom<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    Some(visible(decode_attribute(dom.attribute(id, "alt")?))).filter(|alt| !alt.trim().is_empty())
}

/// Whether an image that nothing describes may show something. A tiny one does not, nor one that the page
/// marks as a decoration.
pub fn is_undescribed_figure(dom: &Dom, image: NodeId) -> bool {
    let sides = || ["width", "height"].into_iter().filter_map(|side| pixels(dom, image, side));
    let is_in = |tags: &[Tag]| dom.ancestors(image).take(IMAGE_WRAPPERS).any(|id| tags.contains(&dom.tag(id)));
    // Buttons and the edges of a layout are in links and cells too.
    let is_large_enough = || match is_in(&[Tag::A, Tag::Td]) {
        true => sides().min().is_some_and(|least| least >= SMALLEST_FIGURE),
        false => sides().all(|side| side > THICKEST_SPACER),
    };
    // Markdown gives an empty `alt` to a figure whose author wrote none.
    let stands_alone = || is_in(&[Tag::Figure]) || (is_in(&[Tag::P]) && dom.siblings(image) == [None; 2]);
    ["role", "aria-hidden"].iter().all(|name| dom.attribute(image, name).is_none())
        && (dom.attribute(image, "alt").is_none() || stands_alone())
        && !is_in(&[Tag::Noscript])
        && is_large_enough()
}

/// The `width` or the `height` of an image, by its style or its attribute.
fn pixels(dom: &Dom, image: NodeId, side: &str) -> Option<u32> {
    let mut styled = declarations(dom.attribute(image, "style").unwrap_or_default());
    let value = styled.find(|&(property, _)| property == side).map(|(_, value)| value);
    value.or_else(|| dom.attribute(image, side))?.trim_end_matches("px").parse().ok()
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
    dom.attributes(image).any(|(name, value)| match &*name {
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

/// Whether `text` is an arrow, an emoji, or a character for private use, which icon fonts draw.
fn is_symbol(text: &str) -> bool {
    text.chars().all(|c| !c.is_ascii() && !c.is_alphanumeric())
}

/// The name of a link to another page that shows only an icon: its own `aria-label` or `title`, or the icon's.
pub fn icon_link_label(layout: &Layout, link: NodeId) -> Option<String> {
    let dom = &layout.dom;
    let inside = dom.descendants(link);
    let shows_words = |id| match dom.tag(id) {
        Tag::Text => layout.is_visible_text(id) && !is_symbol(dom.text(id).trim()),
        Tag::Img => alt_text(dom, id).is_some(),
        _ => false,
    };
    if dom.tag(link) != Tag::A || inside.len() > MOST_ICON_NODES || inside.clone().any(shows_words) {
        return None;
    }
    dom.attribute(link, "href").filter(|href| !href.starts_with('#') && !href.starts_with("javascript:"))?;
    let mut labels = (link..inside.end).flat_map(|id| match dom.tag(id) {
        Tag::A | Tag::Svg | Tag::I | Tag::Span | Tag::Img => {
            ["aria-label", "title"].map(|name| dom.attribute(id, name).map(decode_attribute))
        }
        Tag::SvgTitle => [Some(dom.own_text(id)), None],
        _ => [None, None],
    });
    labels.find_map(|label| Some(one_line(label?, LONGEST_ICON_LABEL)).filter(|label| !label.is_empty()))
}

/// What kind of box `cell` starts, such as "Warning", if Asciidoctor says so only by an icon in it.
pub fn admonition_icon(layout: &Layout, cell: NodeId) -> Option<String> {
    let dom = &layout.dom;
    let icon = dom.children(cell).find(|&id| !dom.is_white_space(id))?;
    dom.attribute(cell, "class").filter(|&class| class == "icon")?;
    let is_shown =
        || layout.display(icon) != Display::None && !dom.attributes(icon).any(|(name, value)| hides(&name, value));
    let title = dom.attribute(icon, "title").filter(|_| dom.tag(icon) == Tag::I && is_shown())?;
    Some(one_line(decode_attribute(title), LONGEST_ICON_LABEL))
}
