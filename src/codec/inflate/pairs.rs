//! Reading symbols two at a time: a length with its distance, or a byte with the next if that is a byte too.
//!
//! Bytes and matches alternate in no order that a processor can foresee. So both kinds of pair take the same
//! instructions, and differ only in their entries of two tables.

use super::alphabets::END_OF_BLOCK;
use super::bits::{Bits, low_bits};
use super::huffman::{Code, Entry, QUICK_BITS};
use super::output::{Pair, Room};

const ENTRIES: usize = 1 << QUICK_BITS;

pub struct Pairs {
    /// For each value of the next bits.
    firsts: [First; ENTRIES],
    /// The same after a byte, and then after a length.
    seconds: [Second; 2 * ENTRIES],
}

impl Pairs {
    #[inline]
    pub fn empty() -> Self {
        Self { firsts: [First(0); _], seconds: [Second::NONE; _] }
    }

    pub fn set(&mut self, literals: &Code, distances: &Code) {
        for bits in 0..ENTRIES {
            let (symbol, distance) = (literals.look_up(bits as u64), distances.look_up(bits as u64));
            self.firsts[bits] = First::new(symbol);
            self.seconds[bits] = Second::after_byte(symbol);
            self.seconds[ENTRIES + bits] = Second::after_length(distance);
        }
    }

    /// Stops before a long code, a fault, or the end of the block, the input or the room.
    ///
    /// With none of those to handle, its state stays in registers.
    #[inline(always)]
    pub fn fill<'a>(&self, room: &mut Room, mut bits: Bits<'a>) -> Bits<'a> {
        let mut first = self.firsts[low_bits(bits.peek(), QUICK_BITS)];
        while room.takes_a_symbol() && bits.load_within_input() {
            let (rest, length_bits) = split(bits.word(), first.bits());
            let second = self.seconds[first.start_of_seconds() | low_bits(rest, QUICK_BITS)];
            let (after, distance_bits) = split(rest, second.bits());
            let pair = Pair {
                is_match: first.is_length(),
                bytes: [first.byte(), second.byte()],
                length: first.length(length_bits),
                distance: second.distance(distance_bits),
                is_two_bytes: second.is_byte(),
            };
            if !room.push_pair(pair) {
                break;
            }
            bits.skip(first.bits());
            bits.skip(second.bits());
            // A pair takes 38 bits at most, which leaves enough for the next code.
            first = self.firsts[low_bits(after, QUICK_BITS)];
        }
        bits
    }
}

/// What follows the first `count` bits of `word`, and those bits.
#[inline(always)]
fn split(word: u64, count: u32) -> (u64, u64) {
    let rest = word >> count;
    (rest, word ^ rest << count)
}

/// A byte or a length. From the lowest bit:
///
/// | Bits | Field |
/// |---|---|
/// | 10 | The length of its code with the extra bits |
/// | 1 | Whether it is a length |
/// | 4 | The length of its code alone |
/// | 8 | The byte |
/// | 9 | The least length, or 1 for a byte |
#[derive(Clone, Copy)]
struct First(u32);

impl First {
    const IS_LENGTH: u32 = ENTRIES as u32;
    /// No match has this length, so the room refuses it.
    const REFUSED: u32 = 511;

    fn new(symbol: Entry) -> Self {
        let least = symbol.least() as u32;
        let meaning = match least.checked_sub(END_OF_BLOCK as u32) {
            None => 1 << 23 | least << 15,
            Some(0) => Self::REFUSED << 23 | Self::IS_LENGTH,
            Some(length) => length << 23 | Self::IS_LENGTH,
        };
        Self(meaning | symbol.code_bits() << 11 | symbol.bits())
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0 & 63
    }

    #[inline(always)]
    fn is_length(self) -> bool {
        self.0 & Self::IS_LENGTH != 0
    }

    #[inline(always)]
    fn start_of_seconds(self) -> usize {
        (self.0 & Self::IS_LENGTH) as usize
    }

    #[inline(always)]
    fn byte(self) -> u8 {
        (self.0 >> 15) as u8
    }

    #[inline(always)]
    fn length(self, own_bits: u64) -> usize {
        (self.0 >> 23) as usize + (own_bits >> (self.0 >> 11 & 15)) as usize
    }
}

/// A distance, a second byte, or nothing. From the lowest bit:
///
/// | Bits | Field |
/// |---|---|
/// | 7 | The length of its code with the extra bits |
/// | 1 | Whether it is a byte |
/// | 8 | The length of its code alone |
/// | 16 | The least distance, or the byte |
#[derive(Clone, Copy)]
struct Second(u32);

impl Second {
    const IS_BYTE: u32 = 1 << 7;
    /// It takes no bits. After a length it is a distance of 0, which the room refuses.
    const NONE: Self = Self(0);

    fn new(symbol: Entry) -> Self {
        Self((symbol.least() as u32) << 16 | symbol.code_bits() << 8 | symbol.bits())
    }

    fn after_byte(symbol: Entry) -> Self {
        if symbol.least() < END_OF_BLOCK { Self(Self::new(symbol).0 | Self::IS_BYTE) } else { Self::NONE }
    }

    fn after_length(distance: Entry) -> Self {
        if distance.is_known() { Self::new(distance) } else { Self::NONE }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0 & 63
    }

    #[inline(always)]
    fn is_byte(self) -> bool {
        self.0 & Self::IS_BYTE != 0
    }

    #[inline(always)]
    fn byte(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    fn distance(self, own_bits: u64) -> usize {
        (self.0 >> 16) as usize + (own_bits >> (self.0 >> 8 & 63)) as usize
    }
}
