//! The start of a tag's or an attribute's name as a number, so that names are compared with no loop.

use std::ops::Range;

use crate::util::scan::repeated;

/// A name of fewer bytes is all in its [`Key`].
pub const KEY_BYTES: usize = 8;

/// For each length of a name, ones in the bytes of a key that lie past it. UTF-8 has no such byte.
const PADDING: [u64; KEY_BYTES + 1] = {
    let mut table = [0; _];
    let mut length = 0;
    while length < KEY_BYTES {
        table[length] = u64::MAX << (8 * length);
        length += 1;
    }
    table
};

/// The first [`KEY_BYTES`] of a name in lower case.
#[derive(Clone, Copy, PartialEq)]
pub struct Key(pub u64);

impl Key {
    /// For a literal name it is a constant.
    #[inline(always)]
    pub const fn of(name: &[u8]) -> Self {
        let mut word = u64::MAX;
        let mut length = if name.len() < KEY_BYTES { name.len() } else { KEY_BYTES };
        while length > 0 {
            length -= 1;
            word = word << 8 | name[length] as u64;
        }
        Self::in_lower_case(word)
    }

    /// As [`Self::of`], but quicker, since it can read past the name's end.
    #[inline(always)]
    pub fn at(page: &[u8], name: Range<usize>) -> Self {
        match page[name.start..].first_chunk() {
            Some(&bytes) => Self::in_lower_case(u64::from_le_bytes(bytes) | PADDING[name.len().min(KEY_BYTES)]),
            None => Self::at_end(&page[name]),
        }
    }

    #[cold]
    fn at_end(name: &[u8]) -> Self {
        Self::of(name)
    }

    #[inline(always)]
    const fn in_lower_case(word: u64) -> Self {
        // Each sum carries into the highest bit of the bytes that are at least that letter.
        let low_bits = word & repeated(0x7F);
        let from_a = low_bits + repeated(0x80 - b'A');
        let past_z = low_bits + repeated(0x80 - b'Z' - 1);
        Self(word | (from_a & !past_z & !word & repeated(0x80)) >> 2)
    }
}

/// The name of an element, as it is written.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    pub key: Key,
}

impl<'a> Name<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, key: Key::of(text.as_bytes()) }
    }

    /// As [`Self::new`], but quicker. `text` is a slice of `page`.
    #[inline(always)]
    pub fn in_page(page: &str, text: &'a str) -> Self {
        let start = text.as_ptr().addr() - page.as_ptr().addr();
        Self { text, key: Key::at(page.as_bytes(), start..start + text.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_the_same_anywhere_in_a_page_and_in_any_case() {
        let page = b"<Data-Test1 ID>";
        for (start, end) in (0..=page.len()).flat_map(|end| (0..=end).map(move |start| (start, end))) {
            assert!(Key::at(page, start..end) == Key::of(&page[start..end].to_ascii_lowercase()), "{start}..{end}");
        }
    }

    #[test]
    fn only_ascii_capitals_change() {
        for (before, byte) in (0..KEY_BYTES).flat_map(|before| (0..u8::MAX).map(move |byte| (before, byte))) {
            let mut name = vec![b'Z'; before];
            name.push(byte);
            let mut expected = name.to_ascii_lowercase();
            expected.resize(KEY_BYTES, u8::MAX);
            assert_eq!(Key::of(&name).0.to_le_bytes(), *expected);
        }
    }
}
