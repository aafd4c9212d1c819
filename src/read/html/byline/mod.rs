//! When a page was published and who wrote it: by its JSON-LD, its `<meta>` elements, or the lines by its headline.

mod author;
mod dateline;
mod headline;
mod names;
mod place;
mod published;

use std::borrow::Cow;
use std::cell::OnceCell;

use super::dom::{NodeId, ROOT, decode_attribute};
use super::layout::Layout;
use super::linked_data::Thing;
use crate::document::visible::one_line;
use place::Place;

/// The types of JSON-LD whose date and author are the page's, the surest first.
const OWN_TYPES: [&[&str]; 2] = [
    &["Article", "Posting", "Post", "Question", "Recipe", "Report", "HowTo", "Episode", "SourceCode", "Dataset"],
    &["Page", "CreativeWork"],
];
const MOST_BYLINE_NODES: usize = 24;
/// In bytes.
const LONGEST_LINE: usize = 100;

pub struct Byline<'b, 'a> {
    layout: &'b Layout<'a>,
    things: &'b [Thing<'b>],
    title: &'b str,
    /// The name and the content of each `<meta>` that has a date or an author.
    metas: Vec<(&'a str, &'a str)>,
    /// Most pages state both facts in their head, and their text need not be searched.
    place: OnceCell<Place<'b, 'a>>,
}

impl<'b, 'a> Byline<'b, 'a> {
    pub fn new(layout: &'b Layout<'a>, things: &'b [Thing<'b>], title: &'b str) -> Self {
        let dom = &layout.dom;
        let is_wanted = |name: &&str| {
            published::META_NAMES.iter().chain(&author::META_NAMES).any(|wanted| name.eq_ignore_ascii_case(wanted))
        };
        let metas = dom.named_metas().chunk_by(|one, other| one.0 == other.0).filter_map(|names| {
            let (id, name) = names[0];
            Some((Some(name).filter(is_wanted)?, dom.attribute(id, "content")?))
        });
        Self { layout, things, title, metas: metas.collect(), place: OnceCell::new() }
    }

    fn place(&self) -> &Place<'b, 'a> {
        self.place.get_or_init(|| Place::new(self.layout, headline::find(self.layout, self.title)))
    }

    fn own_things(&self) -> impl Iterator<Item = &Thing<'b>> {
        OWN_TYPES.iter().flat_map(|types| self.things.iter().filter(|thing| thing.is(types)))
    }

    fn contents(&self, wanted: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let named = self.metas.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(wanted));
        named.map(|(_, content)| decode_attribute(&content[..content.floor_char_boundary(names::LONGEST_AUTHORS)]))
    }

    /// The first element with this microdata property, if it is about the page's own text.
    fn property(&self, property: &str) -> Option<NodeId> {
        let dom = &self.layout.dom;
        let mut marked = dom.elements_with("itemprop").filter(|&(id, _)| id != ROOT);
        let (first, _) = marked.find(|(_, names)| names.split(' ').any(|name| name == property))?;
        Some(first).filter(|&id| !self.place().is_about_other_text(id))
    }

    /// What `id` shows, unless that is more than a line.
    fn short_text(&self, id: NodeId) -> Option<String> {
        let dom = &self.layout.dom;
        let inside = Some(dom.descendants(id)).filter(|inside| inside.len() <= MOST_BYLINE_NODES)?;
        let texts = inside.filter(|&inner| self.layout.is_visible_text(inner));
        let length: usize = texts.clone().map(|text| dom.source(text).trim_ascii().len()).sum();
        (length <= LONGEST_LINE).then(|| as_line(texts.map(|text| dom.text(text) + " ").collect::<String>().into()))
    }
}

fn as_line(text: Cow<str>) -> String {
    one_line(text, LONGEST_LINE)
}
