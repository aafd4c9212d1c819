//! Bodies kept for a while, so that every view of a document comes from one download.
//!
//! A body that came compressed is kept that way. Beside each are its latest readings, which spare a long page or a PDF
//! a second parse. They count towards the limit, and are left out when there is no room for them.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::chain::{LastAnswer, RedirectChain};
use super::download::{Download, DownloadId};
use super::reading::Reading;
use crate::net::Response;
use crate::read;
use crate::url::Url;
use crate::util::bounded::Bounded;
use crate::util::clock::Clock;
use crate::util::locks::lock;

const LIFETIME: Duration = Duration::from_secs(5 * 60);
const MAX_BYTES: usize = 32 << 20;
/// Charged for what surrounds a body, so that tiny pages are bounded too.
const OVERHEAD: usize = 8 << 10;
/// The main content and the whole page.
const READINGS_PER_BODY: usize = 2;
const REDIRECTED_URLS: usize = 256;
/// How often expired bodies are dropped, so that a server at rest gives its memory back.
const SWEEP_INTERVAL: Duration = Duration::from_secs(20);

/// What the cache has for a URL.
pub struct Cached {
    pub download: Arc<Download>,
    /// The redirects from that URL to the download, and its answer.
    pub chain: RedirectChain,
    pub age: Duration,
}

struct Entry {
    download: Arc<Download>,
    /// When the host last sent or confirmed it.
    stored: Instant,
    /// The newest is last.
    readings: Vec<Arc<Reading>>,
    bytes: usize,
}

/// Where a URL led.
struct Redirect {
    chain: RedirectChain,
    /// With any fragment that the redirects gave it.
    final_url: Url,
    /// The very download, since cookies can make one final URL give different pages.
    download: DownloadId,
}

struct Store {
    /// By the key of the URL that answered.
    entries: Bounded<String, Entry>,
    redirects: Bounded<String, Redirect>,
    bytes: usize,
    has_sweeper: bool,
}

pub struct Cache {
    store: Arc<Mutex<Store>>,
    clock: Clock,
}

impl Cache {
    pub fn new(clock: Clock) -> Self {
        let entries = Bounded::new(usize::MAX);
        let store = Store { entries, redirects: Bounded::new(REDIRECTED_URLS), bytes: 0, has_sweeper: false };
        Self { store: Arc::new(Mutex::new(store)), clock }
    }

    pub fn get(&self, url: &Url) -> Option<Cached> {
        let key = url.key();
        let store = lock(&self.store);
        let redirect = store.redirects.get(&key);
        let entry = match redirect {
            Some(redirect) => store.entry(&redirect.final_url, redirect.download)?,
            None => store.entries.get(&key)?,
        };
        let response = &entry.download.response;
        let final_url = redirect.map_or(&response.url, |redirect| &redirect.final_url);
        let mut chain = redirect.map(|redirect| redirect.chain.clone()).unwrap_or_default();
        chain.last = Some(LastAnswer::new(final_url.clone(), response));
        let chain = chain.repeated_for(url);
        let age = self.clock.now().saturating_duration_since(entry.stored);
        (age < LIFETIME).then(|| Cached { download: entry.download.smallest_form(), chain, age })
    }

    /// Keeps what `url` gave, unless that would lose a better body.
    pub fn put(&self, url: &Url, chain: &RedirectChain, download: &Arc<Download>) {
        let final_url = &download.response.url;
        let earlier = [url, final_url].map(|url| self.get(url));
        if earlier.iter().flatten().any(|earlier| is_better(&earlier.download, download)) {
            return;
        }
        let mut store = lock(&self.store);
        let final_key = final_url.key();
        store.redirects.remove(&final_key);
        let replaced = store.remove(&final_key);
        // Indexes into a longer, older version must not be answered from the start of this one.
        let is_shorter = |entry: &Entry| download.response.body.len() < entry.download.response.body.len();
        if download.is_cut_by_size() && replaced.as_ref().is_some_and(is_shorter) {
            return;
        }
        let readings = replaced.filter(|entry| entry.download.id == download.id).map(|entry| entry.readings);
        let entry = Entry::new(download.smallest_form(), self.clock.now(), readings.unwrap_or_default());
        let key = url.key();
        if key != final_key {
            let final_url = chain.last.as_ref().map_or(final_url, |last| &last.final_url).clone();
            let chain = RedirectChain { last: None, answers: 0, ..chain.clone() };
            store.redirects.insert(key, Redirect { chain, final_url, download: download.id });
        }
        store.insert(final_key, entry);
        if !store.has_sweeper {
            store.has_sweeper = self.start_sweeper();
        }
    }

    pub fn reading(&self, download: &Download, options: &read::Options) -> Option<Arc<Reading>> {
        let store = lock(&self.store);
        store.entry_of(download)?.readings.iter().find(|reading| reading.options == *options).cloned()
    }

    pub fn put_reading(&self, download: &Download, reading: &Arc<Reading>) {
        let mut store = lock(&self.store);
        let Some(entry) = store.entry_of(download) else { return };
        let others = entry.readings.iter().filter(|own| own.options != reading.options);
        let mut readings: Vec<_> = others.rev().take(READINGS_PER_BODY - 1).cloned().collect();
        readings.push(Arc::clone(reading));
        let entry = Entry::new(Arc::clone(&entry.download), entry.stored, readings);
        store.insert(download.response.url.key(), entry);
    }

    /// If the system has no thread to give, expired bodies stay until they are pushed out.
    fn start_sweeper(&self) -> bool {
        let store = Arc::downgrade(&self.store);
        let clock = self.clock.clone();
        let sweep = move || {
            loop {
                thread::sleep(SWEEP_INTERVAL);
                let Some(store) = store.upgrade() else { return };
                let mut store = lock(&store);
                store.drop_expired(clock.now());
                if store.bytes == 0 {
                    store.redirects = Bounded::new(REDIRECTED_URLS);
                    store.has_sweeper = false;
                    return;
                }
            }
        };
        thread::Builder::new().spawn(sweep).is_ok()
    }
}

/// An error never replaces a good body, nor does the mere start of that body.
fn is_better(earlier: &Download, later: &Download) -> bool {
    let earlier_body = &earlier.response.body;
    let later_body = &later.response.body;
    let is_start =
        later.is_cut_by_size() && later_body.len() < earlier_body.len() && earlier_body.starts_with(later_body);
    earlier.is_good() && (!later.is_good() || is_start)
}

impl Entry {
    /// Drops the oldest readings until it fits.
    fn new(download: Arc<Download>, stored: Instant, mut readings: Vec<Arc<Reading>>) -> Self {
        let Response { url, headers, body, .. } = &download.response;
        // The URL is there again as the key, which the map has twice.
        let own_bytes = OVERHEAD + 3 * url.as_str().len() + headers.bytes() + body.least_bytes();
        loop {
            let bytes = own_bytes + readings.iter().map(|reading| reading.bytes()).sum::<usize>();
            if bytes <= MAX_BYTES || readings.is_empty() {
                return Self { download, stored, readings, bytes };
            }
            readings.remove(0);
        }
    }
}

impl Store {
    fn entry_of(&self, download: &Download) -> Option<&Entry> {
        self.entry(&download.response.url, download.id)
    }

    fn entry(&self, url: &Url, download: DownloadId) -> Option<&Entry> {
        self.entries.get(&url.key()).filter(|entry| entry.download.id == download)
    }

    fn remove(&mut self, key: &String) -> Option<Entry> {
        let entry = self.entries.remove(key)?;
        self.bytes -= entry.bytes;
        Some(entry)
    }

    /// The oldest make room, but not for one that cannot fit. Their readings go before any body does.
    fn insert(&mut self, key: String, entry: Entry) {
        self.remove(&key);
        let Some(room) = MAX_BYTES.checked_sub(entry.bytes) else { return };
        if self.bytes > room {
            self.drop_readings();
        }
        while self.bytes > room {
            self.bytes -= self.entries.remove_oldest().map_or(self.bytes, |oldest| oldest.bytes);
        }
        self.bytes += entry.bytes;
        self.entries.insert(key, entry);
    }

    fn drop_readings(&mut self) {
        for entry in self.entries.values_mut().filter(|entry| !entry.readings.is_empty()) {
            let bare = Entry::new(Arc::clone(&entry.download), entry.stored, Vec::new());
            self.bytes -= entry.bytes - bare.bytes;
            *entry = bare;
        }
    }

    fn drop_expired(&mut self, now: Instant) {
        let expired = self.entries.values_mut().filter(|entry| now >= entry.stored + LIFETIME);
        let keys: Vec<_> = expired.map(|entry| entry.download.response.url.key()).collect();
        for key in keys {
            self.remove(&key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fetch::Hop;
    use crate::net::{Cut, Headers};
    use crate::read::Mode;
    use crate::util::clock::ManualClock;

    fn url(page: usize) -> Url {
        Url::parse(&format!("https://a.example/{page}")).unwrap()
    }

    fn download(page: usize, status: u16, body: &[u8], cut: Option<Cut>) -> Arc<Download> {
        let response = Response::made_up(url(page), status, body, cut);
        Arc::new(Download::new(response))
    }

    fn body(cache: &Cache, page: usize) -> Option<Vec<u8>> {
        cache.get(&url(page)).map(|cached| cached.download.response.body.to_vec())
    }

    #[test]
    fn a_body_lasts_five_minutes_under_both_its_urls() {
        let time = ManualClock::default();
        let cache = Cache::new(time.clock());
        let chain = RedirectChain { hops: vec![Hop { url: url(0), status: 301 }], ..RedirectChain::default() };
        cache.put(&url(0), &chain, &download(1, 200, b"a", None));
        time.advance(Duration::from_secs(299));
        assert_eq!([0, 1].map(|page| cache.get(&url(page)).unwrap().chain.hops.len()), [1, 0]);
        assert_eq!(cache.get(&url(0)).unwrap().age.as_secs(), 299);
        time.advance(Duration::from_secs(1));
        assert_eq!([0, 1].map(|page| body(&cache, page)), [None, None]);
        lock(&cache.store).drop_expired(cache.clock.now());
        assert_eq!(lock(&cache.store).bytes, 0);
    }

    #[test]
    fn a_compressed_body_is_kept_small_and_is_still_the_same_download() {
        let cache = Cache::new(Clock::system());
        let options = Mode::Raw.into();
        let text = b"High water at six. ".repeat(10_000);
        let first = Arc::new(Download::new(Response::made_up_in_gzip(url(1), &text)));
        cache.put(&url(0), &RedirectChain::default(), &first);
        assert!(lock(&cache.store).bytes < text.len() / 10);
        assert_eq!([0, 1].map(|page| body(&cache, page).unwrap()), [&text[..]; 2]);

        cache.put_reading(&first, &Arc::new(Reading::new(&first, &options)));
        assert!(cache.reading(&cache.get(&url(0)).unwrap().download, &options).is_some());
        let second = Arc::new(Download::new(Response::made_up_in_gzip(url(1), &text)));
        cache.put(&url(1), &RedirectChain::default(), &second);
        assert!(cache.reading(&second, &options).is_none() && cache.get(&url(0)).is_none());
    }

    #[test]
    fn headers_count_towards_the_limit() {
        let cache = Cache::new(Clock::system());
        let value = vec![b'a'; MAX_BYTES / 3];
        for page in 0..3 {
            let mut response = Response::made_up(url(page), 200, b"a", None);
            response.headers = Headers::new(vec![(b"x-padding", &value)]);
            cache.put(&url(page), &RedirectChain::default(), &Arc::new(Download::new(response)));
        }
        assert_eq!([0, 1, 2].map(|page| cache.get(&url(page)).is_some()), [false, true, true]);
    }

    #[test]
    fn neither_an_error_nor_its_own_start_replaces_a_good_body() {
        let cache = Cache::new(Clock::system());
        let cut = Some(Cut::WireLimit(2));
        for (status, sent, cut, kept) in [
            (503, "down", None, Some("down")),
            (200, "abcd", None, Some("abcd")),
            (500, "oops", None, Some("abcd")),
            (200, "wxyz", Some(Cut::Broken), Some("abcd")),
            (200, "ab", cut, Some("abcd")),
            (200, "xy", cut, None),
            (200, "xy", cut, Some("xy")),
            (200, "z", None, Some("z")),
        ] {
            cache.put(&url(0), &RedirectChain::default(), &download(0, status, sent.as_bytes(), cut));
            assert_eq!(body(&cache, 0).as_deref(), kept.map(str::as_bytes), "after {sent}");
        }
    }

    #[test]
    fn readings_go_first_then_the_oldest_but_not_for_a_body_that_cannot_fit() {
        let cache = Cache::new(Clock::system());
        let options = Mode::Raw.into();
        let put = |page, mebibytes: usize| {
            let download = download(page, 200, &vec![b'a'; mebibytes << 20], None);
            cache.put(&url(page), &RedirectChain::default(), &download);
            download
        };
        let kept = || [0, 1, 2, 3].map(|page| cache.get(&url(page)).is_some());
        let first = put(0, 12);
        cache.put_reading(&first, &Arc::new(Reading::new(&first, &options)));
        assert!(cache.reading(&first, &options).is_some());
        put(1, 12);
        assert!(cache.reading(&first, &options).is_none());
        assert_eq!(kept(), [true, true, false, false]);
        put(2, 12);
        put(3, 33);
        assert_eq!(kept(), [false, true, true, false]);
    }
}
