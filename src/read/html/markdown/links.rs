//! Links and images, with absolute targets.

use std::borrow::Cow;

use super::{Renderer, escape};
use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::url::Url;

/// Resolving a link copies the base URL, so what a base has beyond this length counts against the allowance.
const ORDINARY_URL: usize = 256;
/// An image no wider than this many pixels stands for a character, and its alt text says all.
const WIDEST_GLYPH: u32 = 32;

impl Renderer<'_, '_> {
    pub(super) fn image(&mut self, id: NodeId) {
        let dom = self.dom;
        let Some(alt) = alt_text(dom, id) else { return };
        if is_fallback(dom, id) && (self.is_kept)(id - 2) {
            return;
        }
        // Lazy loading leaves a placeholder in `src`.
        let sources = ["data-src", "data-lazy-src", "src"].into_iter().filter_map(|name| dom.attribute(id, name));
        let candidates =
            std::iter::once(id).filter_map(|id| dom.attribute(id, "srcset")?.split_ascii_whitespace().next());
        let mut sources = sources.chain(candidates).filter(|source| !source.is_empty());
        let target = if is_glyph(dom, id) { None } else { sources.find_map(|source| self.absolute(source)) };
        self.writer.image(&alt, target.as_deref());
    }

    pub(super) fn link_target(&mut self, id: NodeId) -> Option<String> {
        let href = self.dom.attribute(id, "href")?.trim();
        let leads_nowhere = href == "#" || (href.starts_with('#') && self.writer.is_in_heading());
        if leads_nowhere || self.dom.descendants(id).is_empty() { None } else { self.absolute(href) }
    }

    /// The escaped absolute form of `reference`, unless it is a script, inline data or not a URL.
    fn absolute(&mut self, reference: &str) -> Option<String> {
        if !self.writer.spend(self.base.as_str().len().saturating_sub(ORDINARY_URL)) {
            return None;
        }
        let reference = decode_attribute(reference);
        let has_scheme = |scheme: &&str| reference.get(..scheme.len()).is_some_and(|s| s.eq_ignore_ascii_case(scheme));
        if ["mailto:", "tel:", "ftp://"].iter().any(has_scheme) {
            return Some(escape::target(&visible(reference)));
        }
        self.base.join(&reference).ok().map(|url| escape::target(url.as_str()))
    }
}

/// What the links of a page at `url` are relative to.
pub fn base_url(dom: &Dom, url: &Url) -> Url {
    let href = dom.elements(Tag::Base).find_map(|id| dom.attribute(id, "href"));
    href.and_then(|href| url.join(&decode_attribute(href)).ok()).unwrap_or_else(|| url.clone())
}

/// What an image shows, if the page says.
pub fn alt_text<'a>(dom: &Dom<'a>, id: NodeId) -> Option<Cow<'a, str>> {
    Some(visible(decode_attribute(dom.attribute(id, "alt")?))).filter(|alt| !alt.trim().is_empty())
}

fn is_glyph(dom: &Dom, image: NodeId) -> bool {
    dom.attributes(image).any(|(name, value)| match name {
        "width" => value.parse().is_ok_and(|width: u32| (1..=WIDEST_GLYPH).contains(&width)),
        "class" => value.contains("emoji") || value.contains("smil"),
        _ => false,
    })
}

/// Whether `image` is the copy in `<noscript>` of one that a script would load.
fn is_fallback(dom: &Dom, image: NodeId) -> bool {
    let parent = dom.parent(image);
    let is_original = |other| dom.tag(other) == Tag::Img && dom.attribute(other, "alt") == dom.attribute(image, "alt");
    dom.tag(parent) == Tag::Noscript && image == parent + 1 && is_original(parent - 1)
}
