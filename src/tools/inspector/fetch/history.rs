//! What earlier calls gave, so that a call can say that nothing has changed, or that something has.

use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use super::view::View;
use crate::document::Format;
use crate::fetch::Page;
use crate::sentry::Key;
use crate::util::bounded::Bounded;
use crate::util::locks::lock;

const URLS: usize = 2048;

/// How a page compares with the calls before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// The last call for this URL gave the same part of the same text.
    pub is_repeat: bool,
    pub change: Change,
}

/// How a text differs from the last good one of its URL that was read in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    Unknown,
    Same,
    /// It only has more at its end, so earlier indexes hold.
    Grown,
    Different,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    length: usize,
    hash: u64,
}

/// Keys and texts are hashed, to stay small.
pub struct History {
    hasher: RandomState,
    texts: Mutex<Bounded<u64, Fingerprint>>,
    results: Mutex<Bounded<Key, u64>>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            hasher: RandomState::new(),
            texts: Mutex::new(Bounded::new(URLS)),
            results: Mutex::new(Bounded::new(URLS)),
        }
    }
}

impl History {
    /// Compares, and remembers this call for the next. A cache buster does not change `resource`, so it hides no repeat.
    pub fn add(&self, page: &Page, resource: Key, view: &View) -> Comparison {
        let document = page.document();
        let text = if document.format == Format::Binary { page.body() } else { document.text.as_bytes() };
        let own = self.fingerprint(text);
        let url = page.download.response.url.key();

        let text_key = self.hasher.hash_one((&url, &page.reading.options));
        let earlier = lock(&self.texts).get(&text_key).copied();
        if page.download.is_good() {
            lock(&self.texts).insert(text_key, own);
        }
        let change = match earlier {
            None => Change::Unknown,
            Some(earlier) if earlier == own => Change::Same,
            Some(earlier) if text.get(..earlier.length).map(|start| self.fingerprint(start)) == Some(earlier) => {
                Change::Grown
            }
            Some(_) => Change::Different,
        };

        let result = self.hasher.hash_one((own.hash, page.status(), view));
        let mut results = lock(&self.results);
        let is_repeat = results.get(&resource) == Some(&result);
        results.insert(resource, result);
        Comparison { is_repeat, change }
    }

    fn fingerprint(&self, text: &[u8]) -> Fingerprint {
        Fingerprint { length: text.len(), hash: self.hasher.hash_one(text) }
    }
}
