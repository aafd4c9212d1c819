//! An ordinary answer, read.

use std::sync::Arc;
use std::time::Duration;

use super::download::Download;
use super::reading::Reading;
use crate::document::Document;
use crate::net::Cut;
use crate::sentry::Verdict;
use crate::util::budget::Reservation;

/// An answer with no ASP signal, of any HTTP status.
#[derive(Clone, Debug)]
pub struct Page {
    pub(crate) download: Arc<Download>,
    pub(crate) reading: Arc<Reading>,
    pub(crate) age: Option<Duration>,
    /// What the sentry made of this answer, such as a pause that it began.
    pub(crate) verdict: Verdict,
    /// The body's share of the process's budget, if this call downloaded it.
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

    /// How old it is, if it came from memory.
    pub fn age(&self) -> Option<Duration> {
        self.age
    }

    pub(crate) fn cut(&self) -> Option<Cut> {
        self.download.response.cut
    }
}
