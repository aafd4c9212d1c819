//! What earlier calls gave, so that a call can say that nothing has changed, or that something has.

use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use super::shown::Shown;
use super::view::View;
use crate::document::Format;
use crate::fetch::Page;
use crate::read::Options;
use crate::sentry::Key;
use crate::util::bounded::Bounded;
use crate::util::locks::lock;

const URLS: usize = 2048;
const SOURCES: usize = 4096;
/// One long outline must not push out what every other call gave.
const INDEXES_PER_CALL: usize = 256;

/// How a page compares with the calls before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// The last call for this URL gave the same part of the same text.
    pub is_repeat: bool,
    pub change: Change,
}

/// How a text differs from the one that gave a call its start, or else from the last good one that was read alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    Unknown,
    Same,
    /// It only has more at its end, so earlier indexes hold.
    Grown,
    Different,
    /// The start counts the characters of a text that was read with other options.
    ReadOtherwise,
    /// An error came in place of the text.
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    length: usize,
    hash: u64,
}

/// A text as one call had it.
#[derive(Clone, Copy)]
struct Version {
    whole: Fingerprint,
    /// For a body that was cut: all but its last block, which more of the body may change.
    settled: Option<Fingerprint>,
}

/// What a version is remembered by, besides its URL.
#[derive(Hash)]
enum Source<'a> {
    /// The last that was read with these options.
    Latest(&'a Options),
    /// The last that was read with these options and gave this index.
    Index(&'a Options, usize),
    /// The last that gave this index, however it was read.
    IndexOfAny(usize),
}

/// Keys and texts are hashed, to stay small.
pub struct History {
    hasher: RandomState,
    versions: Mutex<Bounded<u64, Version>>,
    results: Mutex<Bounded<Key, u64>>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            hasher: RandomState::new(),
            versions: Mutex::new(Bounded::new(SOURCES)),
            results: Mutex::new(Bounded::new(URLS)),
        }
    }
}

impl History {
    /// Compares, and remembers this call for the next. A cache buster does not change `resource`, so it hides no repeat.
    pub fn add(&self, page: &Page, resource: Key, view: &View, shown: &Shown) -> Comparison {
        let own = self.version(page);
        let url = self.hasher.hash_one(page.download.response.url.key());
        let key = |source: Source| self.hasher.hash_one((url, source));
        let options = &page.reading.options;

        let earlier = |source| lock(&self.versions).get(&key(source)).copied();
        let compare = |earlier| self.compare(earlier, own, page);
        let change = match earlier(Source::Index(options, view.start_index)) {
            Some(version) => compare(version),
            None => match earlier(Source::IndexOfAny(view.start_index)).map(compare) {
                Some(Change::Different) => Change::ReadOtherwise,
                Some(change) => change,
                None => earlier(Source::Latest(options)).map_or(Change::Unknown, compare),
            },
        };

        if page.download.is_good() {
            let mut versions = lock(&self.versions);
            let given = shown.next_start_index.iter().chain(&shown.listed_indexes);
            for &index in given.filter(|&&index| index > 0).take(INDEXES_PER_CALL) {
                versions.insert(key(Source::IndexOfAny(index)), own);
                versions.insert(key(Source::Index(options, index)), own);
            }
            versions.insert(key(Source::Latest(options)), own);
        }

        let result = self.hasher.hash_one((own.whole.hash, page.status(), view));
        let mut results = lock(&self.results);
        let is_repeat = results.get(&resource) == Some(&result);
        results.insert(resource, result);
        Comparison { is_repeat, change }
    }

    fn compare(&self, earlier: Version, own: Version, page: &Page) -> Change {
        let starts_with = |start: Fingerprint| {
            compared_bytes(page).get(..start.length).is_some_and(|bytes| self.fingerprint(bytes) == start)
        };
        match earlier.settled {
            _ if earlier.whole == own.whole => Change::Same,
            _ if !(200..300).contains(&page.status()) || page.download.wall.is_some() => Change::Failed,
            // More of it was downloaded, which is no change.
            Some(settled) if starts_with(settled) => Change::Same,
            None if starts_with(earlier.whole) => Change::Grown,
            _ => Change::Different,
        }
    }

    fn version(&self, page: &Page) -> Version {
        let bytes = compared_bytes(page);
        let settled = page.is_cut().then(|| {
            let last_block = page.document().text.trim_end().rfind("\n\n").filter(|&end| end > bytes.len() / 2);
            self.fingerprint(&bytes[..last_block.unwrap_or(bytes.len())])
        });
        Version { whole: self.fingerprint(bytes), settled }
    }

    fn fingerprint(&self, bytes: &[u8]) -> Fingerprint {
        Fingerprint { length: bytes.len(), hash: self.hasher.hash_one(bytes) }
    }
}

fn compared_bytes(page: &Page) -> &[u8] {
    let document = page.document();
    if document.format == Format::Binary { page.body() } else { document.text.as_bytes() }
}
