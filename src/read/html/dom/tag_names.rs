//! From the name of an element to its [`Tag`], by a hash table that the compiler fills.

use super::tag::{NAMES, Tag};
use crate::util::key_table::KeyTable;

const CODE_BITS: u32 = 6;
/// As many as a key holds.
const LONGEST_NAME: usize = (u64::BITS / CODE_BITS) as usize;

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

static TABLE: KeyTable<Tag, 512> = {
    let mut table = KeyTable::new();
    let mut names = NAMES;
    while let [(name, tag), later @ ..] = names {
        assert!(name.len() <= LONGEST_NAME);
        table.insert(key(name), *tag);
        names = later;
    }
    table
};

const fn key(mut name: &[u8]) -> u64 {
    let mut key = 0;
    while let [byte, rest @ ..] = name {
        key = key << CODE_BITS | CODES[*byte as usize] as u64;
        name = rest;
    }
    key
}

impl Tag {
    pub fn from_name(name: &str) -> Self {
        if name.len() > LONGEST_NAME { Self::Other } else { TABLE.get(key(name.as_bytes())).unwrap_or(Self::Other) }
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
