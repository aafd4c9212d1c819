//! Which attributes a tag may have. Most look-ups find nothing, and this saves them from searching its attributes.

use super::name::Key;
use crate::util::key_table::slot_of;

/// The attributes that are asked of most elements. Each line has a bit to itself.
const NAMES: [&[&str]; 12] = [
    &["class"],
    &["id"],
    &["style"],
    &["href"],
    &["role"],
    &["hidden"],
    &["name"],
    &["aria-hidden"],
    &["rel", "type"],
    &["title", "aria-label"],
    &["colspan", "rowspan", "data-testid"],
    &["popover", "depth", "indent"],
];
/// The other names share a bit by their first letter, which tells `item…`, `data-…` and `aria-…` from the rest.
const INITIALS: [u8; 3] = *b"ida";
/// Enough for each of [`NAMES`] to have its own.
const SLOTS: usize = 1024;

/// By [`hash`], the bit of [`NAMES`] or 0. Any other name with that hash has the same bit, which costs only a look.
static BY_HASH: [u16; SLOTS] = {
    let mut table = [0; _];
    let mut line = 0;
    while line < NAMES.len() {
        let mut names = NAMES[line];
        while let [name, later @ ..] = names {
            let slot = hash(Key::of(name.as_bytes()));
            assert!(table[slot] == 0, "two names have one hash");
            table[slot] = 1 << line;
            names = later;
        }
        line += 1;
    }
    table
};

/// By the low bits of a name's first letter, the bit that it shares.
static BY_INITIAL: [u16; 32] = {
    let mut table = [1 << NAMES.len(); _];
    let mut at = 0;
    while at < INITIALS.len() {
        table[INITIALS[at] as usize % 32] = 1 << (NAMES.len() + 1 + at);
        at += 1;
    }
    table
};

#[inline(always)]
const fn hash(name: Key) -> usize {
    slot_of(name.0, SLOTS)
}

#[derive(Clone, Copy, Default)]
pub struct NameFilter(u16);

impl NameFilter {
    #[inline(always)]
    pub fn may_have(self, name: &str) -> bool {
        self.overlaps(Self::of(Key::of(name.as_bytes())))
    }

    /// It has no branch on the name, which the processor could not foresee. For a literal name it is a constant.
    #[inline(always)]
    pub fn of(name: Key) -> Self {
        let own = BY_HASH[hash(name)];
        Self(std::hint::select_unpredictable(own == 0, BY_INITIAL[name.0 as usize % 32], own))
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
