//! An entry of a feed, and which elements fill its fields.

use std::ops::Range;

use crate::document::visible::one_line;
use crate::document::{Section, SectionKind};
use crate::read::html::dom::{self, decode_attribute};
use crate::read::html::layout::{Display, Layout};

/// The elements that can fill each field, the best first.
const TITLES: [&str; 3] = ["title", "dc:title", "news:title"];
const DATES: [&str; 6] = ["pubDate", "published", "dc:date", "updated", "lastmod", "news:publication_date"];
const LINKS: [&str; 5] = ["link", "loc", "guid", "enclosure", "id"];
const SUMMARIES: [&str; 6] =
    ["description", "summary", "subtitle", "itunes:summary", "media:description", "dc:description"];
const CONTENTS: [&str; 2] = ["content:encoded", "content"];
const LONGEST_TITLE: usize = 300;
const LONGEST_DATE: usize = 40;

/// The text of an element.
#[derive(Default)]
pub struct Field {
    pub text: String,
    pub is_html: bool,
}

impl Field {
    /// The first `most` characters that a reader would see, on one line.
    pub fn plain(&self, most: usize) -> String {
        if !self.is_html {
            return one_line(self.text.as_str().into(), most);
        }
        let layout = Layout::new(dom::parse(&self.text));
        let is_apart =
            |id| !matches!(layout.display(id), Display::Inline | Display::None) || layout.dom.tag(id) == dom::Tag::Br;
        let mut text = String::new();
        for id in 0..layout.dom.node_count() {
            if is_apart(id) || layout.dom.previous_sibling(id).is_some_and(is_apart) {
                text.push(' ');
            }
            if layout.dom.tag(id).is_text() && layout.display(id) != Display::None {
                text.push_str(&layout.dom.text(id));
            }
        }
        one_line(text.into(), most)
    }
}

/// An item of a feed or a URL of a sitemap. A feed describes itself by the same fields.
#[derive(Default)]
pub struct Entry {
    /// Each with the place of its element in the list of those that can fill it.
    title: (usize, Field),
    date: (usize, Field),
    link: (usize, Field),
    summary: (usize, Field),
    content: (usize, Field),
    /// Bytes of the XML.
    pub range: Range<usize>,
}

impl Entry {
    pub fn title(&self) -> String {
        let title = self.title.1.plain(LONGEST_TITLE);
        // RSS does not say whether a title is HTML, and many feeds escape their quotes and dashes twice.
        one_line(decode_attribute(&title), LONGEST_TITLE)
    }

    /// As the feed writes it.
    pub fn date(&self) -> String {
        self.date.1.plain(LONGEST_DATE)
    }

    pub fn link(&self) -> &str {
        self.link.1.text.trim()
    }

    /// The summary, or else the content.
    pub fn summary(&self) -> &Field {
        if self.summary.1.text.is_empty() { &self.content.1 } else { &self.summary.1 }
    }

    /// The content, or else the summary.
    pub fn content(&self) -> &Field {
        if self.content.1.text.is_empty() { &self.summary.1 } else { &self.content.1 }
    }

    /// Its title, or else its link, and its date.
    pub fn label(&self) -> String {
        let title = self.title();
        let title = if title.is_empty() { self.link.1.plain(LONGEST_TITLE) } else { title };
        let date = self.date();
        if date.is_empty() { title } else { format!("{title} ({date})") }
    }

    pub fn section(&self) -> Section {
        let anchors = (!self.link().is_empty()).then(|| self.link().to_owned()).into_iter().collect();
        Section { kind: SectionKind::Entry, level: 1, title: self.label(), anchors, range: self.range.clone() }
    }

    /// Takes the `value` of the element `name`, if that fills a field better than any before it.
    pub fn offer(&mut self, name: &str, value: Field) {
        let fields: [(&[&str], _); 5] = [
            (&TITLES, &mut self.title),
            (&DATES, &mut self.date),
            (&LINKS, &mut self.link),
            (&SUMMARIES, &mut self.summary),
            (&CONTENTS, &mut self.content),
        ];
        for (names, (best_rank, best)) in fields {
            let Some(rank) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else { continue };
            if !value.text.trim().is_empty() && (best.text.is_empty() || rank < *best_rank) {
                *best_rank = rank;
                *best = value;
            }
            return;
        }
    }
}
