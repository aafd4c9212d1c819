//! When a page was published.

use super::dateline::{Dateline, speaks_of_change};
use super::{Byline, LONGEST_LINE, MOST_BYLINE_NODES, as_line};
use crate::read::html::date::to_iso;
use crate::read::html::dom::{NodeId, Tag, decode_attribute};
use crate::read::html::layout::has_word;
use crate::read::html::linked_data::{self, each};

/// The surest first.
#[rustfmt::skip] // One name a line would fill a screen.
pub const META_NAMES: [&str; 22] = [
    "article:published_time", "og:article:published_time", "og:published_time", "article:published",
    "citation_publication_date", "citation_date", "dcterms.issued", "dc.date.issued", "parsely-pub-date", "pubdate",
    "publishdate", "publish_date", "publish-date", "published_at", "og:release_date", "sailthru.date",
    "datepublished", "publication_date", "dcterms.created", "dc.date.created", "dc.date", "date",
];
/// Words in the classes of a date.
const DATE_WORDS: [&str; 11] =
    ["date", "datum", "time", "published", "pubtime", "pubdate", "posted", "timestamp", "dateline", "byline", "meta"];
/// Words in the classes of a date that is not that of the text.
const OTHER_DATE_WORDS: [&str; 6] = ["updated", "update", "modified", "edited", "joined", "event"];
/// The classes that blogs give to the date of a post, and to the line that has it.
const POST_DATE_CLASSES: [&str; 4] = ["published", "dt-published", "entry-date", "post-date"];
const FACTS_CLASSES: [&str; 7] =
    ["entry-meta", "entry-footer", "entry-utility", "post-meta", "post-footer", "postmetadata", "posted-on"];
const MOST_WRAPPERS: usize = 4;

impl Byline<'_, '_> {
    pub fn published(&self) -> Option<String> {
        let from_metas = || META_NAMES.iter().flat_map(|name| self.contents(name)).find_map(|date| to_iso(&date));
        (self.own_things().find_map(|thing| to_iso(&linked_data::text(each(thing.published).next()?)?)))
            .or_else(from_metas)
            .or_else(|| self.date_in(self.property("datePublished")?))
            .or_else(|| self.marked_date(&mut self.place().near()))
            .or_else(|| self.unmarked_date(&mut self.place().lines_after()))
            .or_else(|| self.unmarked_date(&mut self.place().lines_before()))
            .or_else(|| self.marked_date(&mut self.place().article().filter(|&id| self.is_date_of_post(id))))
    }

    fn marked_date(&self, nodes: &mut dyn Iterator<Item = NodeId>) -> Option<String> {
        nodes.filter(|&id| self.is_date(id)).find_map(|id| self.date_in(id))
    }

    /// The first date in `lines`, if it is that of the text. Its label may be a line of its own.
    fn unmarked_date(&self, lines: &mut dyn Iterator<Item = NodeId>) -> Option<String> {
        let dom = &self.layout.dom;
        let mut numbered = lines.filter(|&id| has_digit(dom.source(id)));
        let (line, own) = numbered.find_map(|id| Some((id, Dateline::of(&as_line(dom.text(id)))?)))?;
        let label =
            self.place().label_of(line).map(|(id, is_term)| as_line(dom.text(id)) + if is_term { ":" } else { "" });
        own.of_publication(&label.unwrap_or_default()).filter(|_| !self.place().starts_entry(line))
    }

    fn is_date(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let classes = dom.attribute(id, "class").unwrap_or_default();
        let is_numbered = |inner| dom.tag(inner) == Tag::Text && has_digit(dom.source(inner));
        let is_time =
            || dom.tag(id) == Tag::Time || (dom.tag(id) == Tag::Other && dom.attribute(id, "datetime").is_some());
        let is_marked = || is_time() || (dom.descendants(id).any(is_numbered) && has_word(classes, &DATE_WORDS));
        let holds_time = || dom.descendants(id).any(|inner| dom.tag(inner) == Tag::Time);
        let is_update = || {
            (has_word(classes, &OTHER_DATE_WORDS) && !has_word(classes, &["published"]))
                || dom.attribute(id, "itemprop") == Some("dateModified")
        };
        let follows_update =
            || dom.tag(id - 1) == Tag::Text && speaks_of_change(&as_line(dom.text(id - 1)).to_lowercase());
        dom.descendants(id).len() <= MOST_BYLINE_NODES
            && is_marked()
            && !(holds_time()
                || is_update()
                || follows_update()
                || self.place().is_in_prose(id)
                || self.place().is_about_other_text(id))
    }

    /// Far from the headline, only the post's own line of facts has its date. Comments and teasers have theirs.
    fn is_date_of_post(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let is_facts = |outer| {
            dom.wrapper_attribute(outer, "class")
                .is_some_and(|names| names.split(' ').any(|name| FACTS_CLASSES.contains(&name)))
        };
        dom.classes(id).any(|class| POST_DATE_CLASSES.contains(&class))
            && dom.ancestors(id).take(MOST_WRAPPERS).any(is_facts)
    }

    fn date_in(&self, id: NodeId) -> Option<String> {
        let dom = &self.layout.dom;
        let mut values = ["datetime", "content", "title"].into_iter().filter_map(|name| dom.attribute(id, name));
        let from_value = |value: &str| (value.len() <= LONGEST_LINE).then(|| to_iso(&decode_attribute(value)))?;
        values.find_map(from_value).or_else(|| Dateline::of(&self.short_text(id)?)?.unless_updated())
    }
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
