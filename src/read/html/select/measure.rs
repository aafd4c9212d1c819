//! Measures text without knowing its language.

use crate::util::key_table::{GOLDEN_RATIO, slot_of};
use crate::util::spare::{Spare, spare};

const LONGEST_COMPARED: usize = 96;
const START_BYTES: usize = 10;
const RUN_LETTERS: usize = 5;
const SLOTS: usize = 1 << 14;
/// So few characters are counted that each count fits a byte.
const MOST_COUNTED: usize = 120;
/// The place of each ASCII character's count, as a one in that byte.
const ASCII_COUNTS: [u64; 128] = {
    let mut table = [0; 128];
    let mut at = 0;
    while at < table.len() {
        table[at] = count_of(at as u8 as char, (at as u8).is_ascii_uppercase());
        at += 1;
    }
    table
};

/// How much `text` says, in Latin letters: a Chinese or Japanese character counts as three and a Korean one as two.
pub fn length(text: &str) -> u32 {
    let weight = |byte: u8| {
        u8::from(!(0x80..0xC0).contains(&byte))
            + u8::from((0xE3..=0xED).contains(&byte))
            + u8::from((0xE4..=0xE9).contains(&byte))
    };
    // Summing in a byte lets the compiler use vector instructions.
    let of_chunk = |chunk: &[u8]| u32::from(chunk.iter().map(|&byte| weight(byte)).sum::<u8>());
    if text.is_ascii() { text.len() as u32 } else { text.as_bytes().chunks(80).map(of_chunk).sum() }
}

/// Counts of the kinds of character in the start of a text.
#[derive(Default)]
pub struct Characters {
    pub all: u32,
    pub digits: u32,
    pub capitals: u32,
    pub pauses: u32,
    pub separators: u32,
    pub currencies: u32,
    pub copyrights: u32,
}

impl Characters {
    pub fn count(text: &str) -> Self {
        let count = |c: char| ASCII_COUNTS.get(c as usize).copied().unwrap_or_else(|| count_of(c, c.is_uppercase()));
        let start = &text.as_bytes()[..text.len().min(MOST_COUNTED)];
        let counts: u64 = match start.is_ascii() {
            true => start.iter().map(|byte| ASCII_COUNTS[usize::from(byte & 0x7F)]).sum(),
            false => text.chars().take(MOST_COUNTED).map(count).sum(),
        };
        let [all, digits, capitals, pauses, separators, currencies, copyrights, _] =
            counts.to_le_bytes().map(u32::from);
        Self { all, digits, capitals, pauses, separators, currencies, copyrights }
    }
}

/// A one in the first byte, and in the byte of the field of [`Characters`] that counts `c`.
const fn count_of(c: char, is_capital: bool) -> u64 {
    let field = match c {
        '0'..='9' => 1,
        _ if is_capital => 2,
        ',' | ';' | '，' | '、' | '；' | '،' => 3,
        '|' | '·' | '•' | '»' | '›' | '>' | '/' | '→' | '@' => 4,
        '$' | '€' | '£' | '¥' | '₹' | '₩' | '₽' | '฿' | '₺' | '₫' | '円' | '￥' => 5,
        '©' => 6,
        _ => 0,
    };
    1 | 1 << (8 * field)
}

const fn is_stop(c: char) -> bool {
    matches!(c, '.' | '。' | '．' | '।' | '۔' | '።' | '։')
}

/// The least [`ending`] of a sentence, that of a question, and that of a statement.
pub const SENTENCE_ENDING: u8 = 4;
pub const QUESTION_ENDING: u8 = 5;
pub const STOP_ENDING: u8 = 7;

/// How a text ends, from least to most like a sentence.
pub fn ending(text: &str) -> u8 {
    let is_closer = |c| matches!(c, ' ' | '"' | '”' | '’' | ')' | '」' | '）');
    let text = text.trim_end_matches(is_closer);
    match text.chars().next_back().unwrap_or(' ') {
        '.' if text.ends_with("...") => 0,
        ']' | '…' if text.trim_end_matches(']').ends_with('…') => 0,
        '→' | '»' | '›' | '>' => 1,
        '0'..='9' => 2,
        '!' | '！' => SENTENCE_ENDING,
        '?' | '？' | '؟' => QUESTION_ENDING,
        ':' | '：' => 6,
        c if is_stop(c) => STOP_ENDING,
        _ => 3,
    }
}

/// How a text starts, from least to most like a sentence.
pub fn opening(text: &str) -> u8 {
    match text.chars().next().unwrap_or(' ') {
        '(' | '[' | '（' | '【' => 0,
        '0'..='9' => 2,
        '"' | '“' | '„' | '«' | '「' => 5,
        c if c.is_lowercase() => 3,
        c if c.is_alphabetic() => 4,
        _ => 1,
    }
}

/// Whether a text has a time of day, or a year beside another number, as a byline or a comment's header does.
pub fn is_dated(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut numbers = 0;
    let mut has_year = false;
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(u8::is_ascii_digit) {
        at += skipped;
        let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match (digits, &bytes[at..]) {
            (1, [_, b':', b'0'..=b'5', b'0'..=b'9', ..]) | (2, [_, _, b':', b'0'..=b'5', b'0'..=b'9', ..]) => {
                return true;
            }
            (1 | 2, _) => numbers += 1,
            (4, [b'1', b'9', ..] | [b'2', b'0', ..]) => has_year = true,
            _ => {}
        }
        at += digits;
    }
    has_year && numbers > 0
}

pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(GOLDEN_RATIO)
}

/// Equal for texts that repeat each other.
pub fn fingerprint(text: &str) -> u64 {
    let (chunks, rest) = text.as_bytes().as_chunks();
    let hash = chunks.iter().take(32).fold(rest.len() as u64, |hash, &chunk| mix(hash, u64::from_le_bytes(chunk)));
    // The last bytes overlap the last chunk, which is quicker than taking the rest one by one.
    let short = || rest.iter().fold(0, |rest, &byte| rest << 8 | u64::from(byte));
    mix(hash, text.as_bytes().last_chunk().map_or_else(short, |&last| u64::from_le_bytes(last)))
}

/// Equal for texts that start alike, but for their numbers.
pub fn start_fingerprint(text: &str) -> u64 {
    let start = text.bytes().take(START_BYTES).filter(|byte| !byte.is_ascii_digit());
    start.fold(0, |hash, byte| hash.rotate_left(7) ^ u64::from(byte))
}

/// The runs of five letters in a title or a summary. They stand in for words, which many scripts do not mark.
pub struct Shingles {
    /// For the hash of each run, a bit for each text that has it.
    marks: Spare<Vec<u8>>,
    counts: [u32; 2],
}

impl Shingles {
    pub fn new(texts: [&str; 2]) -> Self {
        let mut shingles = Self { marks: spare!(Vec<u8>).with_copies(0, SLOTS), counts: [0; _] };
        for (number, text) in texts.into_iter().enumerate() {
            shingles.counts[number] = each_slot(letters(text.as_bytes()), |slot| shingles.marks[slot] |= 1 << number);
        }
        shingles
    }

    /// How many runs each text has.
    pub fn counts(&self) -> [u32; 2] {
        self.counts
    }

    /// How many runs the start of `text` has, and how many of them are in each of the two texts.
    pub fn shared(&self, text: &str) -> (u32, [u32; 2]) {
        let marks = &self.marks[..SLOTS];
        let mut first = 0;
        let mut both = 0;
        let count = |slot: usize| {
            first += u32::from(marks[slot] & 1);
            both += u32::from(marks[slot]);
        };
        let start = |longest: usize| &text.as_bytes()[..text.len().min(longest)];
        let all = match text.is_ascii() {
            true => each_slot(start(LONGEST_COMPARED).iter(), count),
            false => each_slot(letters(start(2 * LONGEST_COMPARED)), count),
        };
        (all, [first, (both - first) / 2])
    }
}

/// A Greek or Cyrillic letter is taken as its last byte, and a Chinese character as its three.
fn letters(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !(0xC0..0xE0).contains(*byte))
}

/// Visits the hash of each run, and returns how many there are.
#[inline(always)]
fn each_slot<'t>(mut letters: impl Iterator<Item = &'t u8>, mut visit: impl FnMut(usize)) -> u32 {
    const LOWER_CASE: u64 = 0x20_2020_2020;
    let add = |run: u64, &letter: &u8| run >> 8 | u64::from(letter) << (8 * (RUN_LETTERS - 1));
    let mut run = letters.by_ref().take(RUN_LETTERS - 1).fold(0, add);
    let mut count = 0;
    for letter in letters {
        run = add(run, letter);
        visit(slot_of(run | LOWER_CASE, SLOTS));
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_follows_meaning_and_not_bytes() {
        for (text, expected) in [("cat", 3), ("кот", 3), ("แมว", 3), ("猫", 3), ("ねこ", 4), ("고양이", 6)]
        {
            assert_eq!(length(text), expected, "{text}");
        }
    }

    #[test]
    fn shingles_find_shared_text_in_any_script() {
        for (title, same, other) in [
            ("Tide Tables | Port", "tide tables", "opening hours"),
            ("Таблица приливов | Порт", "Таблица приливов", "Часы работы порта"),
            ("潮汐表の読み方 - 港", "潮汐表の読み方", "営業時間"),
        ] {
            let shingles = Shingles::new([title, other]);
            let (all, shared) = shingles.shared(same);
            assert!(all > 0);
            assert_eq!(shared, [all, 0], "{title}");
        }
    }

    #[test]
    fn dates_are_found_in_any_script() {
        for text in ["12 марта 2011", "2012年1月5日", "Άννα, 9:41", "03.02.1999"] {
            assert!(is_dated(text), "{text}");
        }
        for text in ["In 2011", "3 of 12", "Won 2:1", "Room 20115, floor 3", ""] {
            assert!(!is_dated(text), "{text}");
        }
    }
}
