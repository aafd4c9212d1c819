//! What an element's classes say that it is. Authors name these in English in most languages.

/// Only the start of a longer class list is read.
const LONGEST_NAMES: usize = 256;

/// The words in `names`, which end at anything but a letter and before the capitals of camel case.
fn words(names: &str) -> impl Iterator<Item = &[u8]> {
    let mut rest = &names.as_bytes()[..names.len().min(LONGEST_NAMES)];
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(u8::is_ascii_alphabetic)?..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let lowercase = rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let (word, after) = rest.split_at(capitals + lowercase);
        rest = after;
        Some(word)
    })
}

/// Whether `names` has one of the `wanted` words, in any case.
pub fn has_word(names: &str, wanted: &[&str]) -> bool {
    // A test of the length alone would pass too often for the processor to foresee it.
    let may_be = |word: &[u8], wanted: &[u8]| (word.len() == wanted.len()) & (word[0] | 0x20 == wanted[0] | 0x20);
    let is = |word: &[u8], wanted: &[u8]| may_be(word, wanted) && word.eq_ignore_ascii_case(wanted);
    words(names).any(|word| wanted.iter().any(|wanted| is(word, wanted.as_bytes())))
}

/// What a class list may name. Nearly all name none of these, and one scan then saves each of the closer looks.
#[derive(Clone, Copy)]
pub enum Topic {
    Control,
    Tooltip,
    Listing,
    Formula,
    ScreenReader,
}

/// Parts of the names of each topic, in lower case. They have at most 64 letters together.
#[rustfmt::skip] // A topic a line.
const STEMS: [(Topic, &[&str]); 5] = [
    (Topic::Control, &["dit", "cop", "lip"]),
    (Topic::Tooltip, &["tip", "pov", "pup", "rcar", "p-h", "lov", "oss"]),
    (Topic::Listing, &["line", "dp", "agm", "m-co", "code", "ce_"]),
    (Topic::Formula, &["hj"]),
    (Topic::ScreenReader, &["sr", "dde", "der-", "fs"]),
];

const LONGEST_STEM: usize = 4;

/// The tables of a shift-and search, in which each letter of each stem has a bit.
struct Search {
    /// For each byte, the letters that it is.
    letters: [u64; 256],
    firsts: u64,
    /// For each topic, the last letters of its stems.
    lasts: [u64; STEMS.len()],
}

static SEARCH: Search = {
    let mut search = Search { letters: [0; _], firsts: 0, lasts: [0; _] };
    let mut position = 0;
    let mut row = 0;
    while row < STEMS.len() {
        let (topic, mut stems) = STEMS[row];
        while let [stem, later_stems @ ..] = stems {
            assert!(stem.len() <= LONGEST_STEM);
            search.firsts |= 1 << position;
            let mut letters = stem.as_bytes();
            while let [letter, later_letters @ ..] = letters {
                search.letters[*letter as usize] |= 1 << position;
                search.letters[letter.to_ascii_uppercase() as usize] |= 1 << position;
                position += 1;
                letters = later_letters;
            }
            search.lasts[topic as usize] |= 1 << (position - 1);
            stems = later_stems;
        }
        row += 1;
    }
    search
};

/// An element's `class`, scanned for the stems of each [`Topic`].
#[derive(Clone, Copy)]
pub struct Classes<'a> {
    pub text: &'a str,
    matched: u64,
}

impl<'a> Classes<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = &text.as_bytes()[..text.len().min(LONGEST_NAMES)];
        // Each step waits for the one before, so two halves are searched at once. They overlap, so that no stem is cut.
        let half = bytes.len().min((bytes.len() + LONGEST_STEM) / 2);
        let step = |matching: u64, byte: u8| (matching << 1 | SEARCH.firsts) & SEARCH.letters[usize::from(byte)];
        let (mut early, mut late, mut matched) = (0, 0, 0);
        for (&first, &second) in bytes[..half].iter().zip(&bytes[bytes.len() - half..]) {
            (early, late) = (step(early, first), step(late, second));
            matched |= early | late;
        }
        Self { text, matched }
    }

    pub fn may_name(self, topic: Topic) -> bool {
        self.matched & SEARCH.lasts[topic as usize] != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stem_is_found_at_every_place() {
        for (topic, stem) in STEMS.iter().flat_map(|&(topic, stems)| stems.iter().map(move |stem| (topic, stem))) {
            for (before, after) in (0..9).flat_map(|before| (0..9).map(move |after| (before, after))) {
                let names =
                    |middle: &str| Classes::new(&("x".repeat(before) + middle + &"x".repeat(after))).may_name(topic);
                assert!(names(stem) && !names(&stem[1..]), "{before}, {stem}, {after}");
            }
        }
    }
}
