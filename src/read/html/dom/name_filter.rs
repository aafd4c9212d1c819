//! Which attributes a tag may have. Most look-ups find nothing, and this saves them from searching its attributes.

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

/// By [`hash`], the bit of [`NAMES`] or 0. Any other name with that hash has the same bit, which costs only a look.
static BY_HASH: [u16; 512] = {
    let mut table = [0; _];
    let mut line = 0;
    while line < NAMES.len() {
        let mut names = NAMES[line];
        while let [name, later @ ..] = names {
            assert!(table[hash(name.as_bytes())] == 0, "two names have one hash");
            table[hash(name.as_bytes())] = 1 << line;
            names = later;
        }
        line += 1;
    }
    table
};

/// The same in any case.
#[inline(always)]
const fn hash(name: &[u8]) -> usize {
    let (Some(&first), Some(&last)) = (name.first(), name.last()) else { return 0 };
    (first as usize % 32 * 16 + last as usize % 32 * 9 + name.len()) % 512
}

/// It has no branch on the name, which the processor could not foresee. For a literal name it is a constant.
#[inline(always)]
fn bit_of(name: &[u8]) -> u16 {
    let initial = name.first().map_or(0, |first| first | 0x20);
    let rank = (1..).zip(INITIALS).map(|(rank, letter)| rank * usize::from(initial == letter)).sum::<usize>();
    let own = BY_HASH[hash(name)];
    std::hint::select_unpredictable(own == 0, 1 << (NAMES.len() + rank), own)
}

#[derive(Clone, Copy, Default)]
pub struct NameFilter(u16);

impl NameFilter {
    #[inline(always)]
    pub fn may_have(self, name: &str) -> bool {
        self.overlaps(Self::of(name.as_bytes()))
    }

    #[inline(always)]
    pub fn of(name: &[u8]) -> Self {
        Self(bit_of(name))
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
