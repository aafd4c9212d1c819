//! Where a page sends its reader, to show with the little that it says itself.

use std::borrow::Cow;

use super::dom::{Dom, NodeId, Tag, decode_attribute};
use super::layout::hides;
use crate::document::writer::{Gap, Markdown, Writer};
use crate::read::links::Targets;

/// A refresh after more seconds than this ends a session, and is no redirect.
const LONGEST_DELAY: f32 = 30.0;
const MOST_FRAMES: usize = 8;

/// The value of a `Refresh` header or `<meta>` that leads to another page.
#[derive(Clone, Copy)]
pub struct Refresh<'a> {
    /// In seconds.
    pub delay: f32,
    pub target: &'a str,
}

impl<'a> Refresh<'a> {
    /// Reads a value such as `0; url='/new'`.
    pub fn parse(value: &'a str) -> Option<Self> {
        let is_separator = |c: char| c == ';' || c == ',' || c.is_ascii_whitespace();
        let (delay, rest) = value.trim().split_once(is_separator)?;
        let rest = rest.trim_start_matches(is_separator);
        let named = rest.split_once('=').filter(|(name, _)| name.trim_end().eq_ignore_ascii_case("url"));
        let target = named.map_or(rest, |(_, target)| target.trim_start());
        let unquoted = ['\'', '"'].into_iter().find_map(|quote| target.strip_prefix(quote)?.split(quote).next());
        let target = unquoted.unwrap_or(target).trim();
        (!target.is_empty()).then_some(Self { delay: delay.parse().ok()?, target })
    }
}

/// The first `<meta http-equiv=refresh>`, and its value.
pub fn meta_refresh<'a>(dom: &Dom<'a>) -> Option<(NodeId, Cow<'a, str>)> {
    let is_refresh = |&id: &_| dom.attribute(id, "http-equiv").is_some_and(|name| name.eq_ignore_ascii_case("refresh"));
    let meta = dom.elements(Tag::Meta).find(is_refresh)?;
    Some((meta, decode_attribute(dom.attribute(meta, "content")?)))
}

/// Says where a `<meta http-equiv=refresh>` leads. One in `<noscript>` counts only if the page `is_bare`.
pub fn redirect(dom: &Dom, is_bare: bool, targets: &Targets) -> Option<Markdown> {
    let (meta, value) = meta_refresh(dom)?;
    let Refresh { delay, target } = Refresh::parse(&value)?;
    let applies = is_bare || (delay <= LONGEST_DELAY && dom.tag(dom.parent(meta)) != Tag::Noscript);
    applies.then(|| links("This page redirects to", [target.into()], targets))
}

/// Links to the pages that this one shows in frames.
pub fn frames(dom: &Dom, targets: &Targets) -> Markdown {
    let frames = dom.elements(Tag::Frame).chain(dom.elements(Tag::Iframe));
    let is_shown = |&id: &_| {
        dom.tag(dom.parent(id)) != Tag::Noscript && !dom.attributes(id).any(|(name, value)| hides(&name, value))
    };
    let sources = frames.filter(is_shown).filter_map(|id| dom.attribute(id, "src"));
    links("A frame shows", sources.filter(|source| !source.is_empty()).take(MOST_FRAMES).map(decode_attribute), targets)
}

/// A sentence for each of `references`. A script or inline data gives none.
fn links<'a>(words: &str, references: impl IntoIterator<Item = Cow<'a, str>>, targets: &Targets) -> Markdown {
    let mut writer = Writer::new(0);
    for reference in references {
        // The address is all that the sentence has to say, so it is written even where links are not wanted.
        let Ok(url) = targets.base.join(reference.trim()) else { continue };
        writer.gap(Gap::Paragraph);
        writer.text(words);
        writer.gap(Gap::Space);
        writer.link("another page", Some(url.as_str()));
        writer.text(".");
    }
    writer.finish()
}
