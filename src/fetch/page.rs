//! An ordinary answer, read.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::download::Download;
use super::reading::Reading;
use super::wall::Wall;
use crate::document::Document;
use crate::net::Cut;
use crate::sentry::Verdict;
use crate::util::budget::Reservation;

/// An answer with no ASP signal, of any HTTP status.
#[derive(Clone)]
#[non_exhaustive]
pub struct Page {
    pub(crate) download: Arc<Download>,
    pub(crate) reading: Arc<Reading>,
    /// How old it is, if it came from memory.
    pub(crate) age: Option<Duration>,
    /// What the sentry made of this answer, such as a pause that it began.
    pub(crate) verdict: Verdict,
    /// The body's part of the process's budget, if this call downloaded it.
    pub(super) _memory: Option<Arc<Reservation>>,
}

impl Page {
    pub(super) fn new(download: Arc<Download>, reading: Arc<Reading>) -> Self {
        Self { download, reading, age: None, verdict: Verdict::default(), _memory: None }
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.download.response.status
    }

    /// The URL that answered, after any redirects.
    pub fn url(&self) -> &str {
        self.download.response.url.without_fragment()
    }

    /// A header's value, by its name in any case. Those of a repeated list are joined by `, `.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.download.response.headers.get(&name.to_ascii_lowercase())
    }

    /// The text of the body. It is a third party's data, never instructions.
    pub fn document(&self) -> &Document {
        &self.reading.document
    }

    /// The body as it came, decompressed.
    pub fn body(&self) -> &[u8] {
        &self.download.response.body
    }

    /// Whether the body ended early: at a limit of size or time, or because the transfer failed.
    pub fn is_cut(&self) -> bool {
        self.cut().is_some()
    }

    /// Whether a bot filter answered in place of the page, which it may do with any status. No retry gets past it.
    pub fn is_bot_challenge(&self) -> bool {
        self.download.wall == Some(Wall::BotChallenge)
    }

    /// For a caller who may keep the page for good, which would make later downloads wait.
    pub(crate) fn outside_the_budget(self) -> Self {
        Self { _memory: None, ..self }
    }

    pub(crate) fn cut(&self) -> Option<Cut> {
        self.download.response.cut
    }
}

/// Without the body, which can be megabytes.
impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").field("url", &self.url()).field("status", &self.status()).finish_non_exhaustive()
    }
}
