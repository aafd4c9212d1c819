//! A map that forgets its oldest entry when it is full.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

#[derive(Debug)]
pub struct Bounded<K, V> {
    capacity: usize,
    entries: HashMap<K, (u64, V)>,
    keys_by_age: BTreeMap<u64, K>,
}

impl<K: Clone + Eq + Hash, V> Bounded<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: HashMap::new(), keys_by_age: BTreeMap::new() }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key).map(|(_, value)| value)
    }

    /// The entry becomes the newest, even if the key was there.
    pub fn insert(&mut self, key: K, value: V) {
        self.remove(&key);
        let age = self.keys_by_age.last_key_value().map_or(0, |(newest, _)| newest + 1);
        self.keys_by_age.insert(age, key.clone());
        self.entries.insert(key, (age, value));
        if self.entries.len() > self.capacity {
            self.remove_oldest();
        }
    }

    /// In no particular order.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.values_mut().map(|(_, value)| value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let (age, value) = self.entries.remove(key)?;
        self.keys_by_age.remove(&age);
        Some(value)
    }

    pub fn remove_oldest(&mut self) -> Option<V> {
        let (_, key) = self.keys_by_age.pop_first()?;
        self.entries.remove(&key).map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_goes_first_and_a_rewrite_is_new() {
        let mut map = Bounded::new(2);
        for key in ["a", "b", "a", "c"] {
            map.insert(key, ());
        }
        assert_eq!(["a", "b", "c"].map(|key| map.get(&key).is_some()), [true, false, true]);
    }
}
