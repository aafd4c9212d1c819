//! From downloads to pages, by way of the cache if there is one.

use std::sync::Arc;

use super::cache::{Cache, Cached};
use super::chain::RedirectChain;
use super::download::{Condition, Download};
use super::error::Error;
use super::fetched::{Disposition, Fetched};
use super::limits::would_read_more;
use super::page::Page;
use super::reading::Reading;
use super::request::{Freshness, Request};
use crate::net::Limits;
use crate::read;
use crate::url::Url;
use crate::util::budget::Reservation;
use crate::util::cancel::Cancel;

pub struct Pages(pub Option<Cache>);

impl Pages {
    /// The kept body, if the request may be answered from it.
    pub fn recent(&self, request: &Request, limits: Limits) -> Option<Cached> {
        let cached = match request.freshness {
            Freshness::Current | Freshness::Growing => return None,
            _ => self.0.as_ref()?.get(&request.url)?,
        };
        let has_enough = !would_read_more(cached.download.response.cut, limits);
        let will_do = match request.freshness {
            // The first window came from this body, whatever it is, and the next must fit it.
            Freshness::Continuing { .. } => has_enough || !request.extent.is_explicit(),
            _ => has_enough && cached.download.is_good(),
        };
        will_do.then_some(cached)
    }

    pub fn answer_from(&self, cached: Cached, request: &Request, memory: &mut Reservation) -> Result<Fetched, Error> {
        let mut page = self.read(cached.download, &request.reading, &request.cancel, memory)?;
        page.age = Some(cached.age);
        Ok(Fetched { disposition: Disposition::Page(page), chain: cached.chain, requests_sent: 0 })
    }

    /// What asks the host to confirm the kept body, if that is what a download within `limits` would give.
    pub fn condition(&self, request: &Request, limits: Limits) -> Option<Condition> {
        let download = self.0.as_ref()?.get(&request.url)?.download;
        let response = &download.response;
        let fits = response.body.len() <= limits.wire_bytes || !request.extent.is_explicit();
        let will_do = download.is_good() && fits && !would_read_more(response.cut, limits);
        download.condition(request.freshness == Freshness::Growing).filter(|_| will_do)
    }

    /// The body that a 304 has confirmed, unless it has left the cache since.
    pub fn confirmed(&self, condition: &Condition) -> Option<Arc<Download>> {
        Some(self.0.as_ref()?.get(&condition.url)?.download).filter(|kept| kept.id == condition.download)
    }

    pub fn keep(&self, url: &Url, chain: &RedirectChain, download: &Arc<Download>) {
        if let Some(cache) = &self.0 {
            cache.put(url, chain, download);
        }
    }

    /// A reading that was not cached stays counted in `memory`.
    pub fn read(
        &self,
        download: Arc<Download>,
        options: &read::Options,
        cancel: &Cancel,
        memory: &mut Reservation,
    ) -> Result<Page, Error> {
        let kept = || self.0.as_ref()?.reading(&download, options);
        if let Some(reading) = kept() {
            return Ok(Page::new(download, reading));
        }
        let read = || {
            // Another call may have read it while this one waited.
            let reading = kept().unwrap_or_else(|| Arc::new(Reading::new(&download, options)));
            if let Some(cache) = &self.0 {
                cache.put_reading(&download, &reading);
            }
            reading
        };
        let reading = memory.run(download.memory_to_read, cancel, read, |reading| reading.bytes())?;
        Ok(Page::new(download, reading))
    }
}
