//! The resources that a terminal signal has closed for good.

use std::sync::{Arc, Weak};

use super::keys::{Key, Keys};
use crate::util::bounded::Bounded;

const MAX_HOLDS: usize = 1024;
const MAX_ALIASES: usize = 4 * MAX_HOLDS;

pub struct Holds<R> {
    by_url: Bounded<Key, Arc<R>>,
    /// Other ways to ask for a held resource. They push out no hold, and end with theirs.
    aliases: Bounded<Key, Weak<R>>,
}

impl<R> Holds<R> {
    pub fn new() -> Self {
        Self { by_url: Bounded::new(MAX_HOLDS), aliases: Bounded::new(MAX_ALIASES) }
    }

    pub fn get(&self, keys: &Keys) -> Option<Arc<R>> {
        let by_alias = |key| self.aliases.get(&key)?.upgrade();
        self.by_url.get(&keys.url).cloned().or_else(|| by_alias(keys.resource)).or_else(|| by_alias(keys.targets?))
    }

    /// A URL that is already held keeps its first record.
    pub fn add(&mut self, keys: &Keys, record: &Arc<R>) {
        if self.by_url.get(&keys.url).is_none() {
            self.by_url.insert(keys.url, Arc::clone(record));
            self.add_alias(keys.resource, record);
        }
    }

    pub fn add_alias(&mut self, key: Key, record: &Arc<R>) {
        self.aliases.insert(key, Arc::downgrade(record));
    }
}
