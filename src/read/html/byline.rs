//! When a page was published and who wrote it: by its JSON-LD, its `<meta>` elements, or the line by its headline.

use std::borrow::Cow;
use std::ops::Range;

use super::authors::{LONGEST_AUTHORS, after_lead, given_name_first, join, may_have_lead};
use super::date::to_iso;
use super::dom::{Dom, NodeId, ROOT, Tag, decode_attribute};
use super::layout::{Layout, has_word};
use super::linked_data::{self, Thing, each};
use crate::document::visible::one_line;
use crate::json::Raw;

/// The types of JSON-LD whose date and author are the page's, the surest first.
const OWN_TYPES: [&[&str]; 2] = [
    &["Article", "Posting", "Post", "Question", "Recipe", "Report", "HowTo", "Episode", "SourceCode", "Dataset"],
    &["Page", "CreativeWork"],
];
/// The names of `<meta>` elements, the surest first.
#[rustfmt::skip] // One name a line would fill a screen.
const DATE_NAMES: [&str; 22] = [
    "article:published_time", "og:article:published_time", "og:published_time", "article:published",
    "citation_publication_date", "citation_date", "dcterms.issued", "dc.date.issued", "parsely-pub-date", "pubdate",
    "publishdate", "publish_date", "publish-date", "published_at", "og:release_date", "sailthru.date",
    "datepublished", "publication_date", "dcterms.created", "dc.date.created", "dc.date", "date",
];
const CITATION_AUTHOR: &str = "citation_author";
#[rustfmt::skip] // As above.
const AUTHOR_NAMES: [&str; 10] = [
    CITATION_AUTHOR, "parsely-author", "author", "article:author", "og:article:author", "dc.creator",
    "dcterms.creator", "dc:creator", "sailthru.author", "byl",
];
/// Words in the classes of what is about another text than the page's own.
const OTHER_TEXT_WORDS: [&str; 8] = ["comment", "comments", "review", "reviews", "related", "teaser", "card", "widget"];
const DATE_WORDS: [&str; 10] =
    ["date", "time", "published", "pubtime", "pubdate", "posted", "timestamp", "dateline", "byline", "meta"];
const AUTHOR_WORDS: [&str; 7] = ["author", "authors", "autor", "auteur", "byline", "username", "hnuser"];
const UPDATE_WORDS: [&str; 6] = ["updated", "update", "modified", "edited", "joined", "event"];
const POSTING_WORDS: [&str; 2] = ["published", "posted"];
/// In letters.
const SHORTEST_SENTENCE: usize = 50;
/// A byline is within this many nodes before or after the headline.
const NODES_BEFORE: usize = 30;
const NODES_AFTER: usize = 200;
const MOST_BYLINE_NODES: usize = 24;
const LONGEST_NAME: usize = 100;
const LONGEST_DATE_LINE: usize = 100;
/// A byline that nothing marks is among this many texts after the headline.
const MOST_BYLINE_TEXTS: usize = 5;

pub struct Byline<'b, 'a> {
    layout: &'b Layout<'a>,
    things: &'b [Thing<'b>],
    /// The name and the content of each `<meta>` that has a date or an author.
    metas: Vec<(&'a str, &'a str)>,
    /// The nodes around the headline. Empty if the page has none.
    near_headline: Range<NodeId>,
    headline: Option<NodeId>,
}

impl<'b, 'a> Byline<'b, 'a> {
    pub fn new(layout: &'b Layout<'a>, things: &'b [Thing<'b>], headline: Option<NodeId>) -> Self {
        let dom = &layout.dom;
        let is_wanted =
            |name: &&str| DATE_NAMES.iter().chain(&AUTHOR_NAMES).any(|wanted| name.eq_ignore_ascii_case(wanted));
        let metas = dom.named_metas().chunk_by(|one, other| one.0 == other.0).filter_map(|names| {
            let (id, name) = names[0];
            Some((Some(name).filter(is_wanted)?, dom.attribute(id, "content")?))
        });
        let near_headline = headline.map_or(ROOT..ROOT, |headline| around(dom, headline));
        Self { layout, things, metas: metas.collect(), near_headline, headline }
    }

    pub fn published(&self) -> Option<String> {
        let from_metas = || DATE_NAMES.iter().flat_map(|name| self.contents(name)).find_map(|date| to_iso(&date));
        (self.own_things().find_map(|thing| to_iso(&linked_data::text(each(thing.published).next()?)?)))
            .or_else(from_metas)
            .or_else(|| self.date_in(self.property("datePublished")?))
            .or_else(|| self.near_headline.clone().filter(|&id| self.is_date(id)).find_map(|id| self.date_in(id)))
            .or_else(|| self.unmarked_date())
    }

    pub fn author(&self) -> Option<String> {
        let from_things = |thing: &Thing| join(each(thing.author).filter_map(|author| self.name_of(author)));
        let from_citation = || join(self.contents(CITATION_AUTHOR).map(|name| given_name_first(&name)));
        // Discuz gives its makers as the author of every page.
        let is_own = |name: &Cow<str>| !name.starts_with("Discuz! Team");
        let from_metas =
            || AUTHOR_NAMES.iter().find_map(|name| join(self.contents(name).filter(is_own).map(Cow::into_owned)));
        // A wrapper has more than the name, so the innermost element of the first byline is taken.
        let from_byline = || {
            let first = self.near_headline.clone().find(|&id| self.is_author(id) && self.name_in(id).is_some())?;
            let inside = self.layout.dom.descendants(first).filter(|&id| self.is_author(id));
            let mut innermost =
                inside.filter(|&id| !self.layout.dom.descendants(id).any(|inner| self.is_author(inner)));
            let is_linked = |&id: &NodeId| self.layout.dom.attribute(id, "rel") == Some("author");
            let linked = self.layout.dom.descendants(first).filter(is_linked);
            join(linked.filter_map(|id| self.name_in(id)))
                .or_else(|| innermost.find_map(|id| self.name_in(id)))
                .or_else(|| self.name_in(first))
        };
        (self.own_things().find_map(from_things))
            .or_else(from_citation)
            .or_else(from_metas)
            .or_else(|| self.name_in(self.property("author")?))
            .or_else(from_byline)
            .or_else(|| {
                let lines = self.texts_after_headline().filter(|text| may_have_lead(text)).map(as_line);
                lines.filter_map(|line| after_lead(&line).map(str::to_owned)).find_map(|names| join([names]))
            })
    }

    /// The short texts between the headline and the prose.
    fn texts_after_headline(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let dom = &self.layout.dom;
        let start = self.headline.map_or(ROOT, |headline| dom.descendants(headline).end);
        let texts = (start..self.near_headline.end).filter(|&id| self.layout.is_visible_text(id));
        let is_line = |&id: &NodeId| {
            dom.source(id).trim_ascii().len() <= LONGEST_DATE_LINE
                && !is_about_other_text(dom, id)
                && !is_in_prose(dom, dom.parent(id))
        };
        texts.take(MOST_BYLINE_TEXTS).take_while(is_line).map(|id| dom.text(id))
    }

    /// A date that stands alone or in a byline. One in a sentence may be that of anything.
    fn unmarked_date(&self) -> Option<String> {
        let is_dateline = |text: &str| {
            let is_alone = text.chars().filter(|c| c.is_alphabetic()).nth("September".len()).is_none();
            let has_lead = || may_have_lead(text) && after_lead(&as_line(text.into())).is_some();
            is_alone || has_lead() || has_word(text, &POSTING_WORDS)
        };
        let mut datelines = self.texts_after_headline().enumerate().filter(|(_, text)| is_dateline(text));
        let (index, date) = datelines.find_map(|(index, text)| Some((index, to_iso(&as_line(text))?)))?;
        let is_of_update = self.texts_after_headline().take(index + 1).any(|text| has_word(&text, &UPDATE_WORDS));
        (!is_of_update).then_some(date)
    }

    fn own_things(&self) -> impl Iterator<Item = &Thing<'b>> {
        OWN_TYPES.iter().flat_map(|types| self.things.iter().filter(|thing| thing.is(types)))
    }

    fn contents(&self, wanted: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let named = self.metas.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(wanted));
        named.map(|(_, content)| decode_attribute(&content[..content.floor_char_boundary(LONGEST_AUTHORS)]))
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

    /// The first element with this microdata property, if it is about the page's own text.
    fn property(&self, property: &str) -> Option<NodeId> {
        let dom = &self.layout.dom;
        let mut marked = dom.elements_with("itemprop").filter(|&(id, _)| id != ROOT);
        let (first, _) = marked.find(|(_, names)| names.split(' ').any(|name| name == property))?;
        Some(first).filter(|&id| !is_about_other_text(dom, id))
    }

    fn is_date(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let classes = dom.attribute(id, "class").unwrap_or_default();
        let has_digit =
            |inner| dom.tag(inner) == Tag::Text && dom.source(inner).bytes().any(|byte| byte.is_ascii_digit());
        let is_time =
            || dom.tag(id) == Tag::Time || (dom.tag(id) == Tag::Other && dom.attribute(id, "datetime").is_some());
        let is_marked = || is_time() || (dom.descendants(id).any(has_digit) && has_word(classes, &DATE_WORDS));
        let holds_time = || dom.descendants(id).any(|inner| dom.tag(inner) == Tag::Time);
        let is_update = || {
            (has_word(classes, &UPDATE_WORDS) && !has_word(classes, &["published"]))
                || dom.attribute(id, "itemprop") == Some("dateModified")
        };
        let follows_update = || dom.tag(id - 1) == Tag::Text && has_word(dom.source(id - 1), &UPDATE_WORDS);
        dom.descendants(id).len() <= MOST_BYLINE_NODES
            && is_marked()
            && !(holds_time()
                || is_update()
                || follows_update()
                || is_in_prose(dom, id)
                || is_about_other_text(dom, id))
    }

    fn date_in(&self, id: NodeId) -> Option<String> {
        let dom = &self.layout.dom;
        let mut values = ["datetime", "content", "title"].into_iter().filter_map(|name| dom.attribute(id, name));
        let from_text = || self.short_text(id, LONGEST_DATE_LINE).filter(|text| !has_word(text, &UPDATE_WORDS));
        let from_value = |value: &str| (value.len() <= LONGEST_DATE_LINE).then(|| to_iso(&decode_attribute(value)))?;
        values.find_map(from_value).or_else(|| to_iso(&from_text()?))
    }

    fn is_author(&self, id: NodeId) -> bool {
        let dom = &self.layout.dom;
        let is_name = |class: &str| {
            let is_other_part =
                has_word(class, &["bio", "avatar", "image", "date", "title", "role", "label", "prefix"]);
            has_word(class, &AUTHOR_WORDS) && !is_other_part
        };
        let may_be_marked = || {
            let classes = dom.attribute(id, "class").unwrap_or_default();
            dom.tag(id) == Tag::A || has_word(classes, &AUTHOR_WORDS)
        };
        let is_marked = || dom.attribute(id, "rel") == Some("author") || dom.classes(id).any(is_name);
        (1..=MOST_BYLINE_NODES).contains(&dom.descendants(id).len())
            && may_be_marked()
            && is_marked()
            && !is_about_other_text(dom, id)
    }

    /// The name in an element that stands for an author: in the part that is marked as that, in its link, or all of it.
    fn name_in(&self, id: NodeId) -> Option<String> {
        let dom = &self.layout.dom;
        let inside = || dom.descendants(id).take(MOST_BYLINE_NODES);
        let text_of = |id| {
            let content = dom.attribute(id, "content").map(|content| one_line(decode_attribute(content), LONGEST_NAME));
            let text = content.or_else(|| self.short_text(id, LONGEST_NAME))?;
            if to_iso(&text).is_some() { after_lead(&text).map(str::to_owned) } else { Some(text) }
        };
        let marked = inside().filter(|&inner| dom.attribute(inner, "itemprop") == Some("name"));
        let links = inside().filter(|&inner| dom.tag(inner) == Tag::A);
        marked.chain(links).chain([id]).find_map(|holder| join(text_of(holder)))
    }

    /// What `id` shows, unless that is more than `longest` bytes.
    fn short_text(&self, id: NodeId, longest: usize) -> Option<String> {
        let dom = &self.layout.dom;
        let inside = Some(dom.descendants(id)).filter(|inside| inside.len() <= MOST_BYLINE_NODES)?;
        let texts = inside.filter(|&inner| self.layout.is_visible_text(inner));
        let length: usize = texts.clone().map(|text| dom.source(text).trim_ascii().len()).sum();
        (length <= longest)
            .then(|| one_line(texts.map(|text| dom.text(text) + " ").collect::<String>().into(), longest))
    }
}

/// A date amid a plain paragraph is that of what the paragraph tells. A byline has a class or a link, or is short.
fn is_in_prose(dom: &Dom, id: NodeId) -> bool {
    let paragraph = dom.parent(id);
    let is_plain = dom.tag(paragraph) == Tag::P && dom.source(paragraph).is_empty();
    if !is_plain || dom.children(paragraph).take(4).count() != 3 {
        return false;
    }
    let [before, after] = dom.texts_beside(id);
    let mut letters = before.chars().chain(after.chars()).filter(|c| c.is_alphabetic());
    after.trim_end().ends_with('.')
        && letters.nth(SHORTEST_SENTENCE - 1).is_some()
        && !has_word(&before, &POSTING_WORDS)
}

fn as_line(text: Cow<str>) -> String {
    one_line(text, LONGEST_DATE_LINE)
}

/// The nodes near `headline`, up to the heading of another text, such as the first entry of a list.
fn around(dom: &Dom, headline: NodeId) -> Range<NodeId> {
    // The heading of a first post in phpBB links to the post itself.
    let is_post_anchor = |href: &str| href.split_once("#p").is_some_and(|(_, number)| number.parse::<u64>().is_ok());
    let leads_away = |id| dom.tag(id) == Tag::A && !dom.attribute(id, "href").is_some_and(is_post_anchor);
    let is_linked = |id: NodeId| (id - 1..dom.descendants(id).end).take(4).any(leads_away);
    let starts_entry = |&id: &NodeId| matches!(dom.tag(id), Tag::H1 | Tag::H2 | Tag::H3) && is_linked(id);
    let end = dom.node_count().min(headline + NODES_AFTER);
    let container = dom.ancestors(headline).take(2).last().unwrap_or(ROOT);
    let start = headline.saturating_sub(NODES_BEFORE).max(container + 1);
    match (headline + 1..end).find(starts_entry) {
        // An entry's date may come before its heading.
        Some(entry) => start..dom.ancestors(entry).take_while(|&outer| outer > headline).last().unwrap_or(entry),
        None => start..end,
    }
}

fn is_about_other_text(dom: &Dom, id: NodeId) -> bool {
    const ANCESTORS: usize = 6;
    dom.ancestors(id).take(ANCESTORS).filter(|&outer| outer != ROOT).any(|outer| {
        let is_other_type = |kind: &str| kind.ends_with("Review") || kind.ends_with("Comment");
        matches!(dom.tag(outer), Tag::Aside | Tag::Nav | Tag::Blockquote)
            || dom.wrapper_attribute(outer, "itemtype").is_some_and(is_other_type)
            || dom
                .wrapper_attribute(outer, "class")
                .and_then(|classes| classes.split(' ').next())
                .is_some_and(|class| has_word(class, &OTHER_TEXT_WORDS))
    })
}
