//! Where each attribute of a page is, so that no tag has to be read twice.

use std::ops::Range;

use super::name::{KEY_BYTES, Key};
use crate::util::spare::{MEDIUM_BYTES, Spare, spare};

/// The attributes of all elements, in the order of the source. An element knows the range of its own.
pub struct AttributeTable<'a> {
    page: &'a str,
    entries: Spare<Vec<Entry>>,
}

struct Entry {
    key: Key,
    name: Range<u32>,
    value: Range<u32>,
}

impl<'a> AttributeTable<'a> {
    /// The length of `page` must fit 32 bits.
    pub fn new(page: &'a str) -> Self {
        Self { page, entries: spare!(Vec<Entry>, MEDIUM_BYTES) }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// `name` and `value` are places in the page.
    #[inline(always)]
    pub fn push(&mut self, key: Key, name: Range<usize>, value: Range<usize>) {
        self.entries.push(Entry {
            key,
            name: name.start as u32..name.end as u32,
            value: value.start as u32..value.end as u32,
        });
    }

    /// The value of the first of the `own` attributes that is called `name`, which has only letters and hyphens.
    #[inline(always)] // For a literal name, the key is a constant.
    pub fn get(&self, own: Range<usize>, name: &str) -> Option<&'a str> {
        let key = Key::of(name.as_bytes());
        if name.len() < KEY_BYTES { self.get_by_key(own, key) } else { self.get_by_name(own, key, name) }
    }

    #[inline(never)]
    fn get_by_key(&self, own: Range<usize>, key: Key) -> Option<&'a str> {
        self.entries[own].iter().find(|entry| entry.key == key).map(|entry| self.text(&entry.value))
    }

    #[inline(never)]
    fn get_by_name(&self, own: Range<usize>, key: Key, name: &str) -> Option<&'a str> {
        let is_named = |entry: &&Entry| entry.key == key && self.text(&entry.name).eq_ignore_ascii_case(name);
        self.entries[own].iter().find(is_named).map(|entry| self.text(&entry.value))
    }

    /// Each name as it is written, with its value.
    pub fn pairs(&self, own: Range<usize>) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entries[own].iter().map(|entry| (self.text(&entry.name), self.text(&entry.value)))
    }

    /// The page from the first name to the last value.
    pub fn source(&self, own: Range<usize>) -> &'a str {
        let entries = &self.entries[own];
        entries.first().zip(entries.last()).map_or("", |(first, last)| self.text(&(first.name.start..last.value.end)))
    }

    #[inline(always)]
    fn text(&self, place: &Range<u32>) -> &'a str {
        &self.page[place.start as usize..place.end as usize]
    }
}
