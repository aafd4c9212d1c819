//! What a reader made of a download.

use super::chain::MAX_URL_CHARS;
use super::download::Download;
use crate::codec::link_header;
use crate::document::{Document, Section};
use crate::net::Response;
use crate::read::{self, Source};

#[derive(Debug)]
pub struct Reading {
    pub options: read::Options,
    pub document: Document,
    pub total_chars: usize,
}

impl Reading {
    pub fn new(download: &Download, options: &read::Options) -> Self {
        let mut document = read::read(&source(download), options);
        document.text.shrink_to_fit();
        if let Some(next_url) = next_url(&download.response) {
            document.metadata.next_url = Some(next_url);
        }
        Self { options: options.clone(), total_chars: document.text.chars().count(), document }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let section_bytes = |section: &Section| {
            let anchors: usize = section.anchors.iter().map(|anchor| size_of::<String>() + anchor.len()).sum();
            size_of::<Section>() + section.title.len() + anchors
        };
        self.document.text.capacity() + self.document.sections.iter().map(section_bytes).sum::<usize>()
    }
}

fn source(download: &Download) -> Source<'_> {
    let response = &download.response;
    let mut source = Source::new(&response.body, response.headers.get("content-type"), &response.url);
    source.is_cut = response.cut.is_some();
    source.nosniff = response.headers.get("x-content-type-options").is_some_and(says_nosniff);
    source
}

/// The next page by the `Link` header, as paged APIs give it.
fn next_url(response: &Response) -> Option<String> {
    let target = link_header::target(response.headers.get("link")?, "next")?;
    let next = response.url.join(target).ok()?;
    (next.as_str().len() <= MAX_URL_CHARS && next.key() != response.url.key()).then(|| next.as_str().to_owned())
}

/// Only the first value counts, by the Fetch Standard.
fn says_nosniff(value: &str) -> bool {
    value.split(',').next().is_some_and(|first| first.trim().eq_ignore_ascii_case("nosniff"))
}
