//! An ordinary answer as it came, which every view of a document is made from.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::wall::Wall;
use crate::net::{Cut, Response};
use crate::read;
use crate::url::Url;

/// Tells a download, and the copies of it, from any other of the same URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DownloadId(u64);

#[derive(Debug)]
pub struct Download {
    pub id: DownloadId,
    pub response: Response,
    pub wall: Option<Wall>,
    /// The most that a reading takes while it runs. It is known here, so that a packed body need not be unpacked to tell.
    pub memory_to_read: usize,
}

/// A request header for one URL, and the download that a 304 to it confirms.
///
/// It does not hold that download: no budget would count one that left the cache while its host took its time.
pub struct Condition {
    pub download: DownloadId,
    pub url: Url,
    pub header: &'static str,
    pub value: String,
}

impl Download {
    pub fn new(response: Response) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: DownloadId(COUNT.fetch_add(1, Ordering::Relaxed)),
            wall: Wall::in_answer(&response),
            memory_to_read: read::memory_needed(&response.body, response.headers.get("content-type")),
            response,
        }
    }

    /// Itself, or a copy with the body packed. Whoever unpacks the body of one copy does not make another grow.
    pub fn smallest_form(self: &Arc<Self>) -> Arc<Self> {
        self.response.packed_copy().map_or_else(|| Arc::clone(self), |response| Arc::new(Self { response, ..**self }))
    }

    /// Whether it is the document, or its start, as opposed to an error or a transfer that failed.
    pub fn is_good(&self) -> bool {
        let has_arrived = self.response.cut.is_none() || self.is_cut_by_size();
        (200..300).contains(&self.response.status) && self.wall.is_none() && has_arrived
    }

    pub fn may_be_pdf(&self) -> bool {
        read::is_pdf(&self.response.body, self.response.headers.get("content-type"))
    }

    pub fn is_cut_by_size(&self) -> bool {
        matches!(self.response.cut, Some(Cut::WireLimit(_) | Cut::GrowthLimit(_)))
    }

    /// The size of the whole body, if it is known.
    pub fn whole_size(&self) -> Option<u64> {
        let response = &self.response;
        if response.cut.is_none() {
            return Some(response.body.len() as u64);
        }
        let is_compressed = response.headers.get("content-encoding").is_some();
        response.headers.get("content-length").filter(|_| !is_compressed)?.parse().ok()
    }

    /// What asks the host whether this is still the document.
    ///
    /// A date has whole seconds, so it misses a second change within one. `is_exact` leaves it out.
    pub fn condition(&self, is_exact: bool) -> Option<Condition> {
        let sendable = |name| self.response.headers.get(name).filter(|value| value.is_ascii() && !value.is_empty());
        let (header, value) = match sendable("etag") {
            Some(tag) => ("if-none-match", tag),
            None if is_exact => return None,
            None => ("if-modified-since", sendable("last-modified")?),
        };
        Some(Condition { download: self.id, url: self.response.url.clone(), header, value: value.to_owned() })
    }
}
