//! From the name of an element to its [`Tag`], by a hash table that the compiler fills.

use super::tag::{NAMES, Tag};

const CODE_BITS: u32 = 6;
/// As many as a key holds.
const LONGEST_NAME: usize = (u64::BITS / CODE_BITS) as usize;
const SLOT_BITS: u32 = 9;
const SLOTS: usize = 1 << SLOT_BITS;

/// Letters of either case and digits have a code of their own. No known name has the code of any other byte.
static CODES: [u8; 256] = {
    let mut codes = [(1 << CODE_BITS) - 1; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        if let Some(digit) = (byte as char).to_digit(36) {
            codes[byte as usize] = digit as u8 + 1;
        }
        byte += 1;
    }
    codes
};

/// A name whose slot is taken has the next free one. A free slot has the key 0.
static TABLE: ([u64; SLOTS], [Tag; SLOTS]) = {
    let (mut keys, mut tags) = ([0; SLOTS], [Tag::Other; SLOTS]);
    let mut names = NAMES;
    while let [(name, tag), later @ ..] = names {
        assert!(name.len() <= LONGEST_NAME);
        let slot = slot_for(key(name), &keys);
        keys[slot] = key(name);
        tags[slot] = *tag;
        names = later;
    }
    (keys, tags)
};

const fn key(mut name: &[u8]) -> u64 {
    let mut key = 0;
    while let [byte, rest @ ..] = name {
        key = key << CODE_BITS | CODES[*byte as usize] as u64;
        name = rest;
    }
    key
}

/// The slot that has `key`, or else the free one where it would go.
const fn slot_for(key: u64, keys: &[u64; SLOTS]) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut slot = (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize;
    while keys[slot] != key && keys[slot] != 0 {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

impl Tag {
    pub fn from_name(name: &str) -> Self {
        let (keys, tags) = &TABLE;
        if name.len() > LONGEST_NAME { Self::Other } else { tags[slot_for(key(name.as_bytes()), keys)] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_is_found_in_any_case_and_none_that_is_near_it() {
        for &(name, tag) in NAMES {
            let name = str::from_utf8(name).unwrap();
            assert_eq!([name, &name.to_uppercase()].map(Tag::from_name), [tag; 2]);
            for near in [format!("{name}0"), format!("0{name}"), format!("{name}-"), format!("é{name}")] {
                assert_eq!(Tag::from_name(&near), Tag::Other, "{near}");
            }
        }
    }
}
