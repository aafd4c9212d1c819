//! Sums over runs and classes of blocks, and the ways to fit a number into a byte.

use std::hash::{BuildHasher, RandomState};
use std::ops::{Add, Range};

use crate::util::spare::{Spare, spare};

/// Running totals of a value, which give its sum over any range of blocks at once.
pub struct Totals(Spare<Vec<u32>>);

impl Totals {
    pub fn new(values: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut totals = numbers();
        totals.reserve(values.len() + 1);
        let mut sum = 0;
        totals.push(sum);
        totals.extend(values.map(|value| {
            sum += value;
            sum
        }));
        Self(totals)
    }

    /// `block` may lie past the last one.
    #[inline]
    pub fn before(&self, block: usize) -> u32 {
        self.0[block.min(self.0.len() - 1)]
    }

    /// The range may reach past the last block.
    #[inline]
    pub fn over(&self, blocks: &Range<usize>) -> u32 {
        self.before(blocks.end) - self.before(blocks.start)
    }

    #[inline]
    pub fn at(&self, block: usize) -> u32 {
        self.over(&(block..block + 1))
    }

    #[inline]
    pub fn all(&self) -> u32 {
        self.0[self.0.len() - 1]
    }
}

/// Room for a number for each block or region. A page takes dozens of these.
#[inline(never)]
pub fn numbers() -> Spare<Vec<u32>> {
    spare!(Vec<u32>)
}

/// The same, for the place of another block or region.
#[inline(never)]
pub fn places() -> Spare<Vec<usize>> {
    spare!(Vec<usize>)
}

/// For each key, the position of the first that equals it.
pub fn first_equal(keys: impl Iterator<Item = u64>) -> Spare<Vec<usize>> {
    const EMPTY: u32 = u32::MAX;
    let keys = spare!(Vec<u64>).with(keys);
    let mut slots = spare!(Vec<u32>).with_copies(EMPTY, (2 * keys.len()).next_power_of_two().max(2));
    let shift = u64::BITS - slots.len().ilog2();
    // The keys are hashes already. A random factor keeps a page from choosing which of them collide.
    let factor = RandomState::new().hash_one(0) | 1;
    let first = |(at, &key): (usize, &u64)| {
        let mut slot = (key.wrapping_mul(factor) >> shift) as usize;
        while slots[slot] != EMPTY && keys[slots[slot] as usize] != key {
            slot = (slot + 1) & (slots.len() - 1);
        }
        slots[slot] = slots[slot].min(at as u32);
        slots[slot] as usize
    };
    places().with(keys.iter().enumerate().map(first))
}

/// For each member of the classes that [`first_equal`] gives, the sum of `value` over its class.
pub fn class_sums<T: Copy + Default + Add<Output = T>>(firsts: &[usize], value: impl Fn(usize) -> T) -> Vec<T> {
    let mut sums = vec![T::default(); firsts.len()];
    firsts.iter().enumerate().for_each(|(at, &first)| sums[first] = sums[first] + value(at));
    firsts.iter().enumerate().for_each(|(at, &first)| sums[at] = sums[first]);
    sums
}

/// A count on a logarithmic scale, with four steps to each doubling.
#[inline]
pub fn scale(count: u32) -> u8 {
    (((count as f32 + 1.0).to_bits() >> 21) - (127 << 2)) as u8
}

/// A part of a whole, from 0 to 100.
#[inline]
pub fn percent(part: u32, whole: u32) -> u8 {
    (u64::from(part) * 100 / u64::from(whole.max(1))).min(100) as u8
}

/// A distance forwards or backwards, on either side of 128.
#[inline]
pub fn offset(from: u32, to: u32) -> u8 {
    if to < from { 128 - scale(from - to) } else { 128u8.saturating_add(scale(to - from)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_share_their_first_position_and_their_sum() {
        let firsts = first_equal([7, 0, 7, u64::MAX, 0].into_iter());
        assert_eq!(*firsts, [0, 1, 0, 3, 1]);
        assert_eq!(class_sums(&firsts, |at| at), [2, 5, 2, 3, 5]);
    }
}
