//! Long pages kept for a while, so that their later parts cost no request and fit the first.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Document, Trail, View};
use crate::read::Mode;
use crate::url::Url;
use crate::util::bounded::Bounded;
use crate::util::locks::lock;

const LIFETIME: Duration = Duration::from_secs(5 * 60);
const MAX_BYTES: usize = 8 << 20;
/// Charged for what surrounds a text, so that tiny pages are bounded too.
const OVERHEAD: usize = 8 << 10;

struct Snapshot {
    taken: Instant,
    trail: Trail,
    document: Arc<Document>,
}

impl Snapshot {
    fn bytes(&self) -> usize {
        self.document.page.text.capacity() + OVERHEAD
    }
}

struct Shelf {
    snapshots: Bounded<(String, Mode), Snapshot>,
    bytes: usize,
}

pub struct Snapshots(Mutex<Shelf>);

impl Default for Snapshots {
    fn default() -> Self {
        Self(Mutex::new(Shelf { snapshots: Bounded::new(usize::MAX), bytes: 0 }))
    }
}

impl Snapshots {
    pub(super) fn get(&self, url: &Url, mode: Mode, now: Instant) -> Option<(Trail, Arc<Document>)> {
        let shelf = self.lock();
        let snapshot = shelf.snapshots.get(&(url.key(), mode)).filter(|snapshot| now < snapshot.taken + LIFETIME)?;
        Some((snapshot.trail.clone(), Arc::clone(&snapshot.document)))
    }

    /// Forgets what the URL gave before, and keeps `document` if it has more than one page.
    pub(super) fn replace(&self, url: &Url, view: View, trail: &Trail, document: &Arc<Document>, now: Instant) {
        let (key, mut shelf) = ((url.key(), view.mode), self.lock());
        shelf.bytes -= shelf.snapshots.remove(&key).map_or(0, |old| old.bytes());
        if document.total_chars <= view.max_length {
            return;
        }
        let snapshot = Snapshot { taken: now, trail: trail.clone(), document: Arc::clone(document) };
        let Some(room) = MAX_BYTES.checked_sub(snapshot.bytes()) else { return };
        while shelf.bytes > room {
            shelf.bytes -= shelf.snapshots.remove_oldest().map_or(shelf.bytes, |oldest| oldest.bytes());
        }
        shelf.bytes += snapshot.bytes();
        shelf.snapshots.insert(key, snapshot);
    }

    fn lock(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::{Headers, Response};

    fn url(page: usize) -> Url {
        Url::parse(&format!("https://a.example/{page}")).unwrap()
    }

    fn keep(snapshots: &Snapshots, page: usize, length: usize, now: Instant) {
        let response =
            Response { url: url(page), status: 200, headers: Headers::default(), body: vec![b'a'; length], cut: None };
        let view = View { mode: Mode::Raw, start_index: 0, max_length: 10 };
        snapshots.replace(&url(page), view, &Trail::default(), &Arc::new(Document::read(response, Mode::Raw)), now);
    }

    #[test]
    fn a_snapshot_lasts_five_minutes_or_until_the_page_is_read_again() {
        let (snapshots, now) = (Snapshots::default(), Instant::now());
        let is_kept = |mode, seconds| snapshots.get(&url(0), mode, now + Duration::from_secs(seconds)).is_some();
        keep(&snapshots, 0, 11, now);
        assert_eq!([is_kept(Mode::Raw, 299), is_kept(Mode::Raw, 300), is_kept(Mode::Main, 0)], [true, false, false]);
        keep(&snapshots, 0, 10, now);
        assert!(!is_kept(Mode::Raw, 0));
    }

    #[test]
    fn the_oldest_make_room_but_not_for_one_that_cannot_fit() {
        let (snapshots, now) = (Snapshots::default(), Instant::now());
        for (page, mebibytes) in [3, 3, 3, 9].into_iter().enumerate() {
            keep(&snapshots, page, mebibytes << 20, now);
        }
        assert_eq!(
            [0, 1, 2, 3].map(|page| snapshots.get(&url(page), Mode::Raw, now).is_some()),
            [false, true, true, false]
        );
    }
}
