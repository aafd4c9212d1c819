//! A stream of bits, least significant first.

#[derive(Clone, Copy)]
pub struct Bits<'a> {
    input: &'a [u8],
    /// How many bits were taken. Past the end of the input, the stream gives zeros.
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline]
    pub fn peek(&self) -> u64 {
        let rest = self.input.get(self.position / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
    }

    #[inline]
    pub fn skip(&mut self, count: u32) {
        self.position += count as usize;
    }

    pub fn take(&mut self, count: u32) -> usize {
        let value = low_bits(self.peek(), count);
        self.skip(count);
        value
    }

    /// Whether more bits were taken than the input has.
    #[inline]
    pub fn is_overrun(&self) -> bool {
        self.position > self.input.len() * 8
    }

    /// The input from the next whole byte on.
    pub fn rest(&self) -> &'a [u8] {
        self.input.get(self.position.div_ceil(8)..).unwrap_or_default()
    }
}

#[inline]
pub fn low_bits(word: u64, count: u32) -> usize {
    (word & ((1 << count) - 1)) as usize
}
