//! A stream of bits, least significant first.

use super::error::Error;

#[derive(Clone, Copy)]
pub struct Bits<'a> {
    input: &'a [u8],
    /// How many bytes have been loaded. Past the end of the input, the stream gives zeros.
    loaded: usize,
    /// The next bits. Keeping them at hand means that no symbol waits for a load from the input.
    word: u64,
    /// How many bits of the loaded bytes are left in `word`.
    left: u32,
}

impl<'a> Bits<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, loaded: 0, word: 0, left: 0 }
    }

    /// At least the next 56 bits.
    #[inline]
    pub fn peek(&mut self) -> u64 {
        if !self.load_within_input() {
            self.load(last_word(self.input, self.loaded));
        }
        self.word
    }

    /// Makes [`Self::word`] at least 56 bits of the input, unless that is nearly at its end.
    #[inline(always)]
    pub fn load_within_input(&mut self) -> bool {
        let Some(&bytes) = self.input.get(self.loaded..).and_then(<[u8]>::first_chunk) else { return false };
        self.load(u64::from_le_bytes(bytes));
        true
    }

    /// The bits that are loaded and not yet skipped.
    #[inline(always)]
    pub fn word(&self) -> u64 {
        self.word
    }

    #[inline(always)]
    fn load(&mut self, more: u64) {
        self.word |= more << self.left;
        // Only the bytes that fitted whole count as loaded, which makes `left` 56 to 63.
        self.loaded += (63 - self.left as usize) / 8;
        self.left |= 56;
    }

    /// Skips bits that are loaded.
    #[inline]
    pub fn skip(&mut self, count: u32) {
        self.word >>= count;
        self.left -= count;
    }

    pub fn take(&mut self, count: u32) -> usize {
        let value = low_bits(self.peek(), count);
        self.skip(count);
        value
    }

    /// Fails if more bits have then been taken than the input has.
    #[inline]
    pub fn skip_within_input(&mut self, count: u32) -> Result<(), Error> {
        self.skip(count);
        if self.loaded > self.input.len() && self.bytes_begun() > self.input.len() {
            Err(Error::Broken)
        } else {
            Ok(())
        }
    }

    /// The input from the next whole byte on.
    pub fn rest(&self) -> &'a [u8] {
        self.input.get(self.bytes_begun()..).unwrap_or_default()
    }

    fn bytes_begun(&self) -> usize {
        self.loaded - self.left as usize / 8
    }
}

/// The fewer than eight bytes from `start` on.
#[cold]
fn last_word(input: &[u8], start: usize) -> u64 {
    input.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[inline]
pub fn low_bits(word: u64, count: u32) -> usize {
    (word & ((1 << count) - 1)) as usize
}
