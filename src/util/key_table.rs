//! A hash table that the compiler fills, for short names that are packed into a number.

/// A product with it has all the bits of a key in its highest.
pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Where `key` belongs in a table. The number of `slots` is a power of two.
#[inline(always)]
pub const fn slot_of(key: u64, slots: usize) -> usize {
    (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - slots.ilog2())) as usize
}

/// `SLOTS` is a power of two, and well above the number of keys.
pub struct KeyTable<V, const SLOTS: usize> {
    /// A key whose slot is taken has the next free one. A free slot has the key 0.
    keys: [u64; SLOTS],
    values: [Option<V>; SLOTS],
}

impl<V: Copy, const SLOTS: usize> KeyTable<V, SLOTS> {
    pub const fn new() -> Self {
        Self { keys: [0; _], values: [None; _] }
    }

    pub const fn insert(&mut self, key: u64, value: V) {
        let slot = self.slot_for(key);
        assert!(self.keys[slot] != key, "a key is 0, or is used twice");
        self.keys[slot] = key;
        self.values[slot] = Some(value);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<V> {
        self.values[self.slot_for(key)]
    }

    /// The slot that has `key`, or else the free one where it would go.
    #[inline]
    const fn slot_for(&self, key: u64) -> usize {
        let mut slot = slot_of(key, SLOTS);
        while self.keys[slot] != key && self.keys[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}
