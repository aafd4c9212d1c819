//! From the name of an element to its [`Tag`], by a hash table that the compiler fills.

use super::name::{KEY_BYTES, Key, Name};
use super::tag::{NAMES, Tag};
use crate::util::key_table::KeyTable;

/// The place of each name in [`NAMES`].
static TABLE: KeyTable<u8, 512> = {
    let mut table = KeyTable::new();
    let mut at = 0;
    while at < NAMES.len() {
        table.insert(Key::of(NAMES[at].0).0, at as u8);
        at += 1;
    }
    table
};

impl Tag {
    pub fn from_name(name: &str) -> Self {
        Self::of(Name::new(name))
    }

    #[inline]
    pub(super) fn of(Name { text, key }: Name) -> Self {
        let Some(at) = TABLE.get(key.0) else { return Self::Other };
        let (known, tag) = NAMES[usize::from(at)];
        if text.len() < KEY_BYTES || text.as_bytes().eq_ignore_ascii_case(known) { tag } else { Self::Other }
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
