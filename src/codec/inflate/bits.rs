//! A stream of bits, least significant first.

use super::error::Error;

#[derive(Clone, Copy)]
pub struct Bits<'a> {
    input: &'a [u8],
    /// How many bits have been taken. Past the end of the input, the stream gives zeros.
    taken: usize,
}

impl<'a> Bits<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, taken: 0 }
    }

    /// At least the next 56 bits.
    #[inline]
    pub fn peek(&self) -> u64 {
        self.peek_within_input().unwrap_or_else(|| last_word(self.input, self.taken / 8) >> (self.taken % 8))
    }

    /// The same, unless the input is nearly at its end.
    #[inline(always)]
    pub fn peek_within_input(&self) -> Option<u64> {
        let start = self.taken / 8;
        Some(u64::from_le_bytes(*self.input.get(start..start + 8)?.first_chunk()?) >> (self.taken % 8))
    }

    #[inline(always)]
    pub fn skip(&mut self, count: u32) {
        self.taken += count as usize;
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
        if self.taken.div_ceil(8) > self.input.len() { Err(Error::Broken) } else { Ok(()) }
    }

    /// The input from the next whole byte on.
    pub fn rest(&self) -> &'a [u8] {
        self.input.get(self.taken.div_ceil(8)..).unwrap_or_default()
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
