//! What an image shows, and where it is.

use std::borrow::Cow;

use crate::document::visible::{one_line, visible};
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::read::html::layout::Layout;

/// An image no wider than this many pixels stands for a character, and its alt text says all.
const WIDEST_GLYPH: u32 = 32;
/// A rule, a spacer or a counter of visits is no more pixels wide, or no more high.
const THICKEST_SPACER: u32 = 10;
const SMALLEST_FIGURE: u32 = 100;
/// A link with more nodes is more than an icon.
const MOST_ICON_NODES: usize = 32;
/// The icon of a box is in the first cell of its table.
const ADMONITION_ICON_REACH: usize = 6;
const LONGEST_ICON_LABEL: usize = 200;

/// What an image shows, if the page says.
pub fn alt_text<'a>(dom: &Dom<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    Some(visible(decode_attribute(dom.attribute(id, "alt")?))).filter(|alt| !alt.trim().is_empty())
}

/// Whether an image that nothing describes may show something. An empty `alt` says that it does not, as does a tiny side.
pub fn is_undescribed_figure(dom: &Dom, image: NodeId) -> bool {
    let pixels = |side| dom.attribute(image, side).and_then(|value| value.trim_end_matches("px").parse::<u32>().ok());
    let sides = || ["width", "height"].into_iter().filter_map(pixels);
    let may_be_figure = || match dom.tag(dom.parent(image)) {
        Tag::Noscript => false,
        // Buttons and the edges of a layout are there too.
        Tag::A | Tag::Td => sides().min().is_some_and(|least| least >= SMALLEST_FIGURE),
        _ => sides().all(|side| side > THICKEST_SPACER),
    };
    dom.attribute(image, "alt").is_none() && may_be_figure()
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

/// What kind of box `id` is, such as "Warning", if Asciidoctor says so only by an icon.
pub fn admonition_icon(dom: &Dom, id: NodeId) -> Option<String> {
    let mut start = dom.descendants(id).take(ADMONITION_ICON_REACH);
    let icon = start.find(|&inner| dom.tag(inner) == Tag::I && dom.descendants(inner).is_empty())?;
    dom.classes(id).find(|&class| class == "admonitionblock")?;
    Some(one_line(decode_attribute(dom.attribute(icon, "title")?), LONGEST_ICON_LABEL))
}
