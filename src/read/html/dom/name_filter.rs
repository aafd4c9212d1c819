//! Which attributes a tag may have. Most look-ups find nothing, and this saves them from reading the tag again.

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
const CLASS: u16 = 1;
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

#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(Rust, packed)] // So that a node stays small.
pub struct NameFilter {
    bits: u16,
    /// See [`Self::class_start`]. It is 0 if that is not known.
    class_start: u8,
}

impl NameFilter {
    #[inline(always)]
    pub fn may_have(self, name: &str) -> bool {
        self.bits & bit_of(name.as_bytes()) != 0
    }

    /// Where the value of `class` starts, after a double quote. It is asked for most of all.
    #[inline(always)]
    pub fn class_start(self) -> Option<usize> {
        (self.class_start != 0).then_some(self.class_start.into())
    }

    /// `after_quote` is where the value starts, if a double quote stands before that.
    #[inline(always)]
    pub fn add(&mut self, name: &[u8], after_quote: Option<usize>) {
        if name == b"class" && self.bits & CLASS == 0 {
            self.class_start = after_quote.and_then(|start| start.try_into().ok()).unwrap_or(0);
        }
        self.bits |= bit_of(name);
    }
}
