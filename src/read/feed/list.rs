//! A feed as a Markdown list: the title, link, date and summary of each entry.

use super::entries::Entries;
use super::entry::{Entry, Field};
use crate::document::blocks::last_break;
use crate::document::visible::visible;
use crate::document::writer::{Container, Gap, Writer};
use crate::document::{Document, Note, SectionKind};
use crate::read::html::layout::Layout;
use crate::read::html::{dom, markdown};
use crate::read::input::{Links, Mode, Options};
use crate::read::links::Targets;
use crate::url::Url;

/// In characters. Many feeds put a whole article where its summary belongs.
const LONGEST_SUMMARY: usize = 400;

/// `None` if there are no entries, so that the XML says more than a list would.
pub fn write(text: &str, media_type: &str, url: &Url, options: &Options) -> Option<Document> {
    let mut list = List {
        writer: Writer::new(text.len()),
        targets: Targets::new(url, options.links),
        addresses: Targets::new(url, if options.links == Links::None { Links::FromRoot } else { options.links }),
        is_full: options.mode == Mode::Full,
        omits_text: false,
    };
    let mut entries = Entries::new(text);
    let first = entries.next()?;
    list.writer.paragraph(&entries.feed.summary().plain(LONGEST_SUMMARY));
    list.writer.open(Container::List(0));
    for entry in [first].into_iter().chain(&mut entries) {
        list.add(&entry);
    }
    list.writer.close();

    let mut document = list.writer.finish().into_document(media_type);
    // The headings of one entry's content do not divide the feed.
    document.sections.retain(|section| section.kind == SectionKind::Entry);
    document.metadata.title = Some(entries.feed.title()).filter(|title| !title.is_empty());
    let omission = Note::OmitsProse { comments: false, reviews: false, teasers: false, other: true };
    document.notes.extend(list.omits_text.then_some(omission));
    (!document.sections.is_empty()).then_some(document)
}

struct List {
    writer: Writer,
    targets: Targets,
    /// For an entry that is nothing but its link, which is kept even where links are not wanted.
    addresses: Targets,
    is_full: bool,
    omits_text: bool,
}

impl List {
    fn add(&mut self, entry: &Entry) {
        let writer = &mut self.writer;
        writer.gap(Gap::Line);
        writer.open(Container::Item(None));
        let section = writer.start_section(SectionKind::Entry, 1);
        writer.set_title(section, &entry.label());
        writer.add_anchor(section, entry.link());
        let title = entry.title();
        let link = Some(entry.link()).filter(|link| !link.is_empty());
        if title.is_empty() {
            // As a formula, so that no `_` of the address is escaped.
            writer.formula(&link.and_then(|link| self.addresses.resolve(link)).unwrap_or_default());
        } else {
            writer.link(&title, link.and_then(|link| self.targets.resolve(link)).as_deref());
        }
        writer.gap(Gap::Space);
        writer.text(&entry.date());
        writer.gap(Gap::Line);
        if self.is_full {
            self.add_content(entry.content());
        } else {
            self.add_summary(entry);
        }
        self.writer.end_section(section);
        self.writer.close();
    }

    fn add_summary(&mut self, entry: &Entry) {
        let mut summary = entry.summary().plain(LONGEST_SUMMARY + 1);
        if summary.chars().count() > LONGEST_SUMMARY {
            summary.truncate(last_break(&summary));
            summary = format!("{}…", summary.trim_end());
            self.omits_text = true;
        }
        self.omits_text |= entry.content().text != entry.summary().text;
        self.writer.text(&summary);
    }

    fn add_content(&mut self, content: &Field) {
        if content.is_html {
            let layout = Layout::new(dom::parse(&content.text));
            markdown::render(&layout, &|_| true, &self.targets, &mut self.writer);
        } else {
            self.writer.text(&visible(content.text.as_str().into()));
        }
    }
}
