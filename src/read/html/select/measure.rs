//! Measures text without knowing its language.

const LONGEST_COMPARED: usize = 128;
/// So few characters are counted that each count fits a byte.
const MOST_COUNTED: usize = 200;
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
    text.bytes().map(|byte| u32::from(weight(byte))).sum()
}

/// Counts of the kinds of character in the start of a text.
#[derive(Default)]
pub struct Characters {
    pub all: u32,
    pub digits: u32,
    pub capitals: u32,
    pub pauses: u32,
    pub stops: u32,
    pub separators: u32,
    pub currencies: u32,
    pub copyrights: u32,
}

impl Characters {
    pub fn count(text: &str) -> Self {
        let count = |c: char| ASCII_COUNTS.get(c as usize).copied().unwrap_or_else(|| count_of(c, c.is_uppercase()));
        let counts: u64 = text.chars().take(MOST_COUNTED).map(count).sum();
        let [all, digits, capitals, pauses, stops, separators, currencies, copyrights] =
            counts.to_le_bytes().map(u32::from);
        Self { all, digits, capitals, pauses, stops, separators, currencies, copyrights }
    }
}

/// A one in the first byte, and in the byte of the field of [`Characters`] that counts `c`.
const fn count_of(c: char, is_capital: bool) -> u64 {
    let field = match c {
        '0'..='9' => 1,
        _ if is_capital => 2,
        ',' | ';' | '，' | '、' | '；' | '،' => 3,
        _ if is_stop(c) => 4,
        '|' | '·' | '•' | '»' | '›' | '>' | '/' | '→' | '@' => 5,
        '$' | '€' | '£' | '¥' | '₹' | '₩' | '₽' | '฿' | '₺' | '₫' | '円' | '￥' => 6,
        '©' => 7,
        _ => 0,
    };
    1 | 1 << (8 * field)
}

const fn is_stop(c: char) -> bool {
    matches!(c, '.' | '。' | '．' | '।' | '۔' | '።' | '։')
}

/// How a text ends, from least to most like a sentence.
pub fn ending(text: &str) -> u8 {
    let text = text.trim_end_matches([' ', '"', '”', '’', ')', '」', '）']);
    match text.chars().next_back().unwrap_or(' ') {
        _ if text.ends_with("...") || text.trim_end_matches(']').ends_with('…') => 0,
        '→' | '»' | '›' | '>' => 1,
        '0'..='9' => 2,
        '!' | '！' => 4,
        '?' | '？' | '؟' => 5,
        ':' | '：' => 6,
        c if is_stop(c) => 7,
        _ => 3,
    }
}

pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Equal for texts that repeat each other.
pub fn fingerprint(text: &str) -> u64 {
    let (chunks, rest) = text.as_bytes().as_chunks();
    let values = chunks.iter().take(32).map(|&chunk| u64::from_le_bytes(chunk));
    values.chain(rest.iter().map(|&byte| byte.into())).fold(0, mix)
}

/// The runs of five bytes in a title or a summary. They stand in for words, which many scripts do not mark.
pub struct Shingles {
    bits: [u64; 256],
    count: u32,
}

impl Shingles {
    pub fn new(text: &str) -> Self {
        let mut shingles = Self { bits: [0; _], count: 0 };
        for slot in slots(text.as_bytes()) {
            shingles.bits[slot / 64] |= 1 << (slot % 64);
            shingles.count += 1;
        }
        shingles
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// How many runs the start of `text` has, and how many of them are in each of `sets`.
    pub fn shared<const N: usize>(text: &str, sets: [&Self; N]) -> (u32, [u32; N]) {
        slots(&text.as_bytes()[..text.len().min(LONGEST_COMPARED)]).fold((0, [0; N]), |(all, shared), slot| {
            (all + 1, std::array::from_fn(|set| shared[set] + (sets[set].bits[slot / 64] >> (slot % 64) & 1) as u32))
        })
    }
}

fn slots(text: &[u8]) -> impl Iterator<Item = usize> {
    let windows = text.iter().scan(0u64, |window, byte| {
        *window = (*window << 8 | u64::from(byte | 0x20)) & 0xFF_FFFF_FFFF;
        Some((mix(0, *window) >> 50) as usize)
    });
    windows.skip(4)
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
            ("潮汐表の読み方 - 港", "潮汐表の読み方", "営業時間"),
        ] {
            let title = Shingles::new(title);
            let (all, [shared]) = Shingles::shared(same, [&title]);
            assert!(all > 0 && shared == all);
            assert_eq!(Shingles::shared(other, [&title]).1, [0]);
        }
    }
}
