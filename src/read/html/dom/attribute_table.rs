//! Where each attribute of a page is, so that no tag has to be read twice.

use std::ops::Range;

use crate::util::spare::{LARGEST_BYTES, Spare, spare};

/// The attributes of all elements, in the order of the source. An element knows the range of its own.
pub struct AttributeTable<'a> {
    page: &'a str,
    entries: Spare<Vec<Entry>>,
}

struct Entry {
    name: Range<u32>,
    value: Range<u32>,
}

impl<'a> AttributeTable<'a> {
    /// The length of `page` must fit 32 bits.
    pub fn new(page: &'a str) -> Self {
        Self { page, entries: spare!(Vec<Entry>, LARGEST_BYTES / 2) }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// `name` and `value` are places in the page.
    #[inline(always)]
    pub fn push(&mut self, name: Range<usize>, value: Range<usize>) {
        self.entries
            .push(Entry { name: name.start as u32..name.end as u32, value: value.start as u32..value.end as u32 });
    }

    /// The value of the first of the `own` attributes that is called `name`, which is in lower case.
    #[inline(never)]
    pub fn get(&self, own: Range<usize>, name: &str) -> Option<&'a str> {
        let is_named = |entry: &&Entry| {
            let written = self.page.as_bytes()[entry.name.start as usize..].iter();
            (entry.name.end - entry.name.start) as usize == name.len()
                && written.zip(name.bytes()).all(|(byte, wanted)| byte.to_ascii_lowercase() == wanted)
        };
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
