//! Reading bytes, and looking into a [`Document`].

use std::borrow::Cow;

use crate::document::{self, Document, ExcerptKind, Fact, Paging, Section, Selection};
use crate::fetch::Request;
use crate::read::Source;
use crate::tools::inspector::fetch::notes::{self, Occasion};

/// The whole text, in one piece.
const ALL: Selection = Selection {
    section: None,
    find: None,
    outline: false,
    start_index: 0,
    max_length: None,
    paging: Paging::Exact { default_chars: usize::MAX },
};

/// Reads a body that the caller already has: HTML, PDF, JSON or text. It uses no network.
///
/// `request` says how to read it, and its URL is the base of relative links. `content_type` is the header's value, if
/// there was one. No input is an error: what is not text gives an empty text, with its media type.
///
/// ```
/// use asp_mcp_inspector::{Request, read};
///
/// let html = b"<h1>Tides</h1><p>They rise twice a day.<h2 id=cause>Why</h2><p>The <a href=moon>moon</a> pulls.";
/// let document = read(&Request::new("example.org/tides")?, html, Some("text/html"));
///
/// let cause = document.section("#cause").unwrap();
/// assert_eq!(cause.trim(), "## Why\n\nThe [moon](https://example.org/moon) pulls.");
/// # Ok::<(), asp_mcp_inspector::Error>(())
/// ```
pub fn read(request: &Request, body: &[u8], content_type: Option<&str>) -> Document {
    crate::read::read(&Source::new(body, content_type, &request.url), &request.reading)
}

impl Document {
    /// Markdown for HTML and PDF, the decoded source for other text, and empty for a binary.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Declared or sniffed, such as `application/pdf`.
    pub fn media_type(&self) -> &str {
        &self.media_type
    }

    /// On one line.
    pub fn title(&self) -> Option<&str> {
        self.metadata.title.as_deref()
    }

    /// When it was first published, in ISO 8601: a date, with the time if the source gives one.
    pub fn published(&self) -> Option<&str> {
        self.metadata.published.as_deref()
    }

    /// Who wrote it. Several names are joined by commas.
    pub fn author(&self) -> Option<&str> {
        self.metadata.author.as_deref()
    }

    /// The next page of the same text, thread or list, or the next chapter of a manual. A blog's next post is none.
    pub fn next_url(&self) -> Option<&str> {
        self.metadata.next_url.as_deref()
    }

    /// The headings, definitions, pages and other named parts, in the order of their starts.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// One part, named by an anchor, a heading's words, `L10-L20`, `page=3-5` or a JSON Pointer.
    pub fn section(&self, name: &str) -> Option<Cow<'_, str>> {
        let excerpt = document::select(self, &Selection { section: Some(name), ..ALL });
        let is_miss = excerpt.facts.iter().any(|fact| matches!(fact, Fact::NoSuchSection { .. }));
        (!is_miss).then_some(excerpt.text)
    }

    /// The passages that best answer these words, best first and within `max_chars`, each under a line that places it.
    pub fn find(&self, words: &str, max_chars: usize) -> Option<String> {
        let excerpt = document::select(self, &Selection { find: Some(words), max_length: Some(max_chars), ..ALL });
        (excerpt.kind == ExcerptKind::Passages).then(|| excerpt.text.into_owned())
    }

    /// A sentence for each way in which the text falls short of the source, such as a scanned page.
    ///
    /// They are meant for a model to read, and their words may change.
    pub fn warnings(&self) -> Vec<String> {
        let occasion = Occasion { is_wall: false, is_first_window: true, is_command_line: false };
        self.notes.iter().filter_map(|note| notes::sentence(note, occasion)).collect()
    }
}
