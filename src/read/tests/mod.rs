//! Tests of the whole reader, from bytes to text.

mod bodies;
mod content;
mod facts;
mod generators;
mod golden;
mod headlines;
mod manuals;
mod markdown;
mod metadata;
mod noise;
mod omissions;
mod pages;
mod parsing;
mod properties;
mod repeats;
mod sections;
mod sites;
mod tabs;
mod threads;

use super::{Mode, Source, read};
use crate::document::Document;
use crate::url::Url;

fn read_bytes(bytes: &[u8], content_type: Option<&str>, mode: Mode) -> Document {
    read(&Source::new(bytes, content_type, &Url::parse("https://example.com/dir/page").unwrap()), &mode.into())
}

fn read_html(html: &str, mode: Mode) -> Document {
    read_bytes(html.as_bytes(), Some("text/html; charset=utf-8"), mode)
}

/// Checks the Markdown of each whole page, and reports all that differ.
#[track_caller]
fn assert_markdown(cases: &[(&str, &str)]) {
    let results = cases.iter().map(|&(html, expected)| (html, expected, read_html(html, Mode::Full).text));
    let wrong: Vec<_> = results.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "(source, expected, found): {wrong:#?}");
}
