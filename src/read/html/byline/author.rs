//! Who wrote a page.

use std::borrow::Cow;

use super::names::{after_lead, given_name_first, join, may_have_lead};
use super::{Byline, MOST_BYLINE_NODES, as_line};
use crate::json::Raw;
use crate::read::html::date::to_iso;
use crate::read::html::dom::{NodeId, Tag, decode_attribute};
use crate::read::html::layout::has_word;
use crate::read::html::linked_data::{self, Thing, each};
use crate::util::scan;

const CITATION_AUTHOR: &str = "citation_author";
/// The surest first.
#[rustfmt::skip] // One name a line would fill a screen.
pub const META_NAMES: [&str; 10] = [
    CITATION_AUTHOR, "parsely-author", "author", "article:author", "og:article:author", "dc.creator",
    "dcterms.creator", "dc:creator", "sailthru.author", "byl",
];
const AUTHOR_WORDS: [&str; 7] = ["author", "authors", "autor", "auteur", "byline", "username", "hnuser"];
/// A name that nothing marks is among this many lines after the headline.
const MOST_LINES: usize = 5;

impl Byline<'_, '_> {
    pub fn author(&self) -> Option<String> {
        let from_things = |thing: &Thing| join(each(thing.author).filter_map(|author| self.name_of(author)));
        let from_citation = || join(self.contents(CITATION_AUTHOR).map(|name| given_name_first(&name)));
        // Discuz gives its makers as the author of every page.
        let is_own = |name: &Cow<str>| !name.starts_with("Discuz! Team");
        let from_metas =
            || META_NAMES.iter().find_map(|name| join(self.contents(name).filter(is_own).map(Cow::into_owned)));
        (self.own_things().find_map(from_things))
            .or_else(from_citation)
            .or_else(from_metas)
            .or_else(|| self.name_in(self.property("author")?))
            .or_else(|| self.marked_author())
            .or_else(|| self.unmarked_author())
    }

    /// A wrapper has more than the name, so the innermost element of the first byline is taken.
    fn marked_author(&self) -> Option<String> {
        let dom = &self.layout.dom;
        let first = self.place().near().find(|&id| self.is_author(id) && self.name_in(id).is_some())?;
        let inside = dom.descendants(first).filter(|&id| self.is_author(id));
        let mut innermost = inside.filter(|&id| !dom.descendants(id).any(|inner| self.is_author(inner)));
        let linked = dom.descendants(first).filter(|&id| dom.attribute(id, "rel") == Some("author"));
        join(linked.filter_map(|id| self.name_in(id)))
            .or_else(|| innermost.find_map(|id| self.name_in(id)))
            .or_else(|| self.name_in(first))
    }

    fn unmarked_author(&self) -> Option<String> {
        let dom = &self.layout.dom;
        // A link amid other words, such as "Properties (by Name)", sorts a list.
        let is_option = |link| dom.tag(link) == Tag::A && dom.texts_beside(link)[0].trim_end().ends_with(['(', '|']);
        let lines = self.place().lines_after().take(MOST_LINES).filter(|&id| !is_option(dom.parent(id)));
        let texts = lines.map(|id| dom.text(id));
        texts.filter(|text| may_have_lead(text)).find_map(|text| join([after_lead(&as_line(text))?.to_owned()]))
    }

    /// An author is a name, a thing with one, or a reference to such a thing.
    fn name_of(&self, author: Raw) -> Option<String> {
        let referenced = || {
            let id = author.member("@id")?;
            self.things.iter().find(|thing| thing.id.text() == id.text()).map(|thing| thing.name)
        };
        let in_parts = || {
            let parts = ["givenName", "familyName"].map(|part| linked_data::text(author.get(part)));
            Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
        };
        let name = if author.is_object() { author.member("name").or_else(referenced) } else { Some(author) };
        name.map_or_else(in_parts, |name| each(name).next().and_then(linked_data::text))
    }

    fn is_author(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let is_name = |class: &str| {
            let is_other_part =
                has_word(class, &["bio", "avatar", "image", "date", "title", "role", "label", "prefix", "prep"]);
            has_word(class, &AUTHOR_WORDS) && !is_other_part
        };
        let may_be_marked = || {
            let classes = dom.attribute(id, "class").unwrap_or_default();
            dom.tag(id) == Tag::A || (may_name_author(classes) && has_word(classes, &AUTHOR_WORDS))
        };
        let is_marked = || dom.attribute(id, "rel") == Some("author") || dom.classes(id).any(is_name);
        (1..=MOST_BYLINE_NODES).contains(&dom.descendants(id).len())
            && may_be_marked()
            && is_marked()
            && !self.place().is_about_other_text(id)
    }

    /// The name in an element that stands for an author: in the part that is marked as that, in its link, or all of it.
    fn name_in(&self, id: NodeId) -> Option<String> {
        let dom = &self.layout.dom;
        let inside = || dom.descendants(id).take(MOST_BYLINE_NODES);
        let text_of = |id| {
            let content = dom.attribute(id, "content").map(|content| as_line(decode_attribute(content)));
            let text = content.or_else(|| self.short_text(id))?;
            if to_iso(&text).is_some() { after_lead(&text).map(str::to_owned) } else { Some(text) }
        };
        let marked = inside().filter(|&inner| dom.attribute(inner, "itemprop") == Some("name"));
        let links = inside().filter(|&inner| dom.tag(inner) == Tag::A);
        marked.chain(links).chain([id]).find_map(|holder| join(text_of(holder)))
    }
}

/// Each of the [`AUTHOR_WORDS`] has one of these pairs of letters, and few other classes do.
fn may_name_author(classes: &str) -> bool {
    scan::may_have_pair(classes, [b"au", b"by", b"us"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_passes_every_word_for_an_author() {
        assert!(AUTHOR_WORDS.iter().all(|word| may_name_author(word) && may_name_author(&word.to_uppercase())));
        assert!(!may_name_author("entry-content"));
    }
}
