//! RSS, Atom and sitemaps: as a list of their entries, or as their XML with a section for each entry.

mod entries;
mod entry;
mod list;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use super::cost::most_sections;
use super::input::{Mode, Options, Source};
use crate::document::{Document, Format};
use entries::Entries;
pub use entries::is_feed;

/// Reads a `text` of which [`is_feed`] holds.
pub fn read_feed(text: Cow<str>, media_type: &str, source: &Source, options: &Options) -> Document {
    if options.lists_feeds
        && options.mode != Mode::Raw
        && let Some(list) = list::write(&text, media_type, source.url, options)
    {
        return list;
    }
    let entries = Entries::new(&text).take(most_sections(text.len()));
    let sections = entries.map(|entry| entry.section()).collect();
    Document { sections, ..Document::new(Format::Text, text.into_owned(), media_type) }
}
