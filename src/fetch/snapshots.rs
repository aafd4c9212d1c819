//! Long pages kept for a while, so that their later parts cost no request and fit the first.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::chain::RedirectChain;
use super::page::Page;
use super::request::Request;
use crate::read::Mode;
use crate::util::bounded::Bounded;
use crate::util::locks::lock;

const LIFETIME: Duration = Duration::from_secs(5 * 60);
const MAX_BYTES: usize = 8 << 20;
/// Charged for what surrounds a text, so that tiny pages are bounded too.
const OVERHEAD: usize = 8 << 10;

struct Snapshot {
    taken: Instant,
    chain: RedirectChain,
    page: Page,
}

impl Snapshot {
    fn bytes(&self) -> usize {
        self.page.document.text.capacity() + OVERHEAD
    }
}

struct Store {
    snapshots: Bounded<(String, Mode), Snapshot>,
    bytes: usize,
}

pub struct Snapshots(Mutex<Store>);

impl Default for Snapshots {
    fn default() -> Self {
        Self(Mutex::new(Store { snapshots: Bounded::new(usize::MAX), bytes: 0 }))
    }
}

impl Snapshots {
    pub fn get(&self, request: &Request, now: Instant) -> Option<(RedirectChain, Page)> {
        let store = lock(&self.0);
        let snapshot = store.snapshots.get(&(request.url.key(), request.reading.mode))?;
        (now < snapshot.taken + LIFETIME).then(|| (snapshot.chain.clone(), snapshot.page.clone()))
    }

    /// Forgets what the URL gave before, and keeps `page` if it is long.
    pub fn replace(&self, request: &Request, chain: &RedirectChain, page: &Page, now: Instant) {
        let key = (request.url.key(), request.reading.mode);
        let mut store = lock(&self.0);
        store.bytes -= store.snapshots.remove(&key).map_or(0, |old| old.bytes());
        if page.total_chars <= request.kept_over_chars {
            return;
        }
        let snapshot = Snapshot { taken: now, chain: chain.clone(), page: page.clone() };
        let Some(room) = MAX_BYTES.checked_sub(snapshot.bytes()) else { return };
        while store.bytes > room {
            store.bytes -= store.snapshots.remove_oldest().map_or(store.bytes, |oldest| oldest.bytes());
        }
        store.bytes += snapshot.bytes();
        store.snapshots.insert(key, snapshot);
    }
}
