//! Byte searches that the compiler turns into vector instructions.

use std::hint::select_unpredictable;

/// The width of a vector register, in bytes.
const LANES: usize = 16;

type Chunk = [u8; LANES];

/// The position of the first byte at or after `from` that is `wanted`, or the length of `bytes`.
#[inline(always)]
pub fn find(bytes: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let mut at = from;
    while let Some(chunk) = chunk_at(bytes, at) {
        if has_any(chunk, &wanted) {
            return at + first_lane(matches(chunk, chunk, |byte, _| wanted(byte)));
        }
        at += LANES;
    }
    find_near(bytes, at, wanted)
}

/// As [`find`], for one byte. It has its answer sooner, which counts where the next search starts from there.
#[inline(always)]
pub fn find_byte(bytes: &[u8], from: usize, wanted: u8) -> usize {
    find_either(bytes, from, [wanted; 2])
}

/// The same, for either of two.
#[inline(always)]
pub fn find_either(bytes: &[u8], from: usize, [one, other]: [u8; 2]) -> usize {
    let is_wanted = |byte| (byte == one) | (byte == other);
    let mut at = from;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ 2 * LANES }>) {
        if has_any(chunk, is_wanted) {
            return at + first_marked(chunk, |word| equal_bytes(word, one) | equal_bytes(word, other));
        }
        at += chunk.len();
    }
    find_near(bytes, at, is_wanted)
}

/// The first byte in which `marks` sets a bit, or the length of `chunk`. `marks` is given eight bytes at a time.
#[inline(always)]
pub fn first_marked<const N: usize>(chunk: &[u8; N], marks: impl Fn(u64) -> u64) -> usize {
    const { assert!(N > 0 && N.is_multiple_of(8)) };
    let (mut start, mut marked) = (N - 8, 0u64);
    for (index, &word) in chunk.as_chunks().0.iter().enumerate().rev() {
        let own = marks(u64::from_le_bytes(word));
        start = select_unpredictable(own != 0, 8 * index, start);
        marked = select_unpredictable(own != 0, own, marked);
    }
    start + marked.trailing_zeros() as usize / 8
}

/// The highest bit of each byte of `word` that is `wanted`. After the first, others may have it too.
#[inline(always)]
fn equal_bytes(word: u64, wanted: u8) -> u64 {
    let differences = word ^ repeated(wanted);
    differences.wrapping_sub(repeated(1)) & !differences & repeated(0x80)
}

#[inline(always)]
pub const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// As [`find`], for one byte that may be thousands of places away.
#[inline]
pub fn find_far(bytes: &[u8], from: usize, wanted: u8) -> usize {
    const STEP: usize = 4 * LANES;
    let lacks_it = |step: &&[u8; STEP]| !has_any(step, |byte| byte == wanted);
    let steps = bytes.get(from..).unwrap_or_default().as_chunks().0.iter().take_while(lacks_it).count();
    find_byte(bytes, from + steps * STEP, wanted)
}

/// As [`find`], for a byte that is only a few places away.
#[inline]
pub fn find_near(bytes: &[u8], mut from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while from < bytes.len() && !wanted(bytes[from]) {
        from += 1;
    }
    from.min(bytes.len())
}

/// As [`find`], but `wanted` is also given the byte `distance` further on, or 0 past the end.
#[inline(always)]
pub fn find_pair(bytes: &[u8], from: usize, distance: usize, wanted: impl Fn(u8, u8) -> bool) -> usize {
    let chunks = |from: usize| bytes.get(from..).unwrap_or_default().as_chunks().0;
    let mut at = from;
    for (firsts, seconds) in chunks(from).iter().zip(chunks(from + distance)) {
        let found = matches(firsts, seconds, &wanted);
        if found != 0 {
            return at + first_lane(found);
        }
        at += LANES;
    }
    let is_wanted = |&at: &usize| wanted(bytes[at], bytes.get(at + distance).copied().unwrap_or(0));
    (at..bytes.len()).find(is_wanted).unwrap_or(bytes.len())
}

/// As [`find_pair`], for a pair that may be thousands of places away.
#[inline(always)]
pub fn find_far_pair(bytes: &[u8], from: usize, distance: usize, wanted: impl Fn(u8, u8) -> bool) -> usize {
    const STEP: usize = 4 * LANES;
    let steps = |from: usize| bytes.get(from..).unwrap_or_default().as_chunks::<STEP>().0;
    let mut at = from;
    for (firsts, seconds) in steps(from).iter().zip(steps(from + distance)) {
        let mut found = 0;
        for lane in 0..STEP {
            found |= u8::from(wanted(firsts[lane], seconds[lane]));
        }
        if found != 0 {
            break;
        }
        at += STEP;
    }
    find_pair(bytes, at, distance, wanted)
}

/// As `contains`, which takes longer to start than a short text takes to search.
#[inline(always)]
pub fn has(text: &str, wanted: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    let Some(last) = bytes.last_chunk::<LANES>() else { return !bytes.is_empty() && has_any(&spread(bytes), &wanted) };
    bytes.as_chunks::<LANES>().0.iter().any(|chunk| has_any(chunk, &wanted)) || has_any(last, &wanted)
}

/// As [`has`], for two bytes in a row.
#[inline(always)]
pub fn has_pair(text: &str, wanted: impl Fn(u8, u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    let Some(last) = bytes.len().checked_sub(LANES + 1) else {
        let ([firsts @ .., _], [_, seconds @ ..]) = (bytes, bytes) else { return false };
        return !firsts.is_empty() && matches(&spread(firsts), &spread(seconds), &wanted) != 0;
    };
    let mut at = 0;
    // The last chunk overlaps the one before, which is quicker than taking the rest byte by byte.
    while let (Some(firsts), Some(seconds)) = (chunk_at(bytes, at), chunk_at(bytes, at + 1)) {
        let is_found = matches(firsts, seconds, &wanted) != 0;
        if is_found || at == last {
            return is_found;
        }
        at = last.min(at + LANES);
    }
    false
}

/// A quick test before a slower search: whether `text` may have one of these lower-case `pairs`, in any case.
#[inline(always)]
pub fn may_have_pair<const N: usize>(text: &str, pairs: [&[u8; 2]; N]) -> bool {
    has_pair(text, |one, other| {
        pairs.iter().fold(false, |is, pair| is | ((one | 0x20 == pair[0]) & (other | 0x20 == pair[1])))
    })
}

/// As `str::trim`, which decodes each character that it looks at.
#[inline]
pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    if is_plain(text.as_bytes().first()) && is_plain(text.as_bytes().last()) { text } else { text.trim() }
}

/// Where the first `part` at or after `from` ends. It starts sooner than `str::find`, and is meant for a short `part`.
#[inline(never)]
pub fn end_of(part: &[u8], bytes: &[u8], mut from: usize) -> Option<usize> {
    let (&first, &last) = (part.first()?, part.last()?);
    loop {
        from = find_pair(bytes, from, part.len() - 1, |one, other| (one == first) & (other == last));
        if bytes.get(from..from + part.len())?.iter().eq(part) {
            return Some(from + part.len());
        }
        from += 1;
    }
}

/// As `strip_prefix`, with ASCII letters in any case.
#[inline]
pub fn after_start<'t>(start: &str, text: &'t str) -> Option<&'t str> {
    text.split_at_checked(start.len()).filter(|(found, _)| found.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// The rest of `text` after each `part` in it.
pub fn after_each<'t>(part: &str, text: &'t str) -> impl Iterator<Item = &'t str> {
    let next = move |&from: &usize| end_of(part.as_bytes(), text.as_bytes(), from);
    std::iter::successors(next(&0), next).map(move |end| &text[end..])
}

/// Fills a chunk with all of 1 to 16 `bytes`, repeating some. One test of it is quicker than a loop.
///
/// Which byte goes to which lane depends only on the length.
#[inline]
fn spread(bytes: &[u8]) -> Chunk {
    let halves = if let (Some(&first), Some(&last)) = (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        [first, last].map(u64::from_le_bytes)
    } else if let (Some(&first), Some(&last)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        [u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)); 2]
    } else {
        let [first, middle, last] = [0, bytes.len() / 2, bytes.len() - 1].map(|at| bytes[at]);
        [u64::from_le_bytes([first, middle, last, last, last, last, last, last]); 2]
    };
    (u128::from(halves[1]) << 64 | u128::from(halves[0])).to_le_bytes()
}

#[inline(always)]
fn has_any<const N: usize>(bytes: &[u8; N], wanted: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(false, |found, &byte| found | wanted(byte))
}

/// A byte of ones for each lane that is `wanted`, the first lane lowest.
#[inline(always)]
fn matches(firsts: &Chunk, seconds: &Chunk, wanted: impl Fn(u8, u8) -> bool) -> u128 {
    let mut matches = *firsts;
    let seconds = *seconds;
    for lane in 0..LANES {
        matches[lane] = u8::from(wanted(matches[lane], seconds[lane])).wrapping_neg();
    }
    // Only if the lanes must be in memory does the compiler make them all as one vector.
    u128::from_le_bytes(*std::hint::black_box(&matches))
}

#[inline(always)]
fn first_lane(matches: u128) -> usize {
    matches.trailing_zeros() as usize / 8
}

#[inline(always)]
fn chunk_at(bytes: &[u8], at: usize) -> Option<&Chunk> {
    bytes.get(at..)?.first_chunk()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn a_pair_is_found_at_every_place() {
        let has_ab = |text: String| has_pair(&text, |first, second| (first == b'a') & (second == b'b'));
        for (before, after) in (0..40).flat_map(|before| (0..40).map(move |after| (before, after))) {
            let around = |middle: &str| "b".repeat(before) + middle + &"a".repeat(after);
            assert!(has_ab(around("ab")) && !has_ab(around("a b")), "{before}, {after}");
        }
    }

    #[test]
    fn a_byte_is_found_at_every_place_of_a_short_text() {
        for (before, after) in (0..20).flat_map(|before| (0..20).map(move |after| (before, after))) {
            let has_a = |middle: &str| has(&("b".repeat(before) + middle + &"c".repeat(after)), |byte| byte == b'a');
            assert!(has_a("a") && !has_a(""), "{before}, {after}");
        }
        assert!(!has("", |_| true) && !has("abc", |byte| byte == 0) && !has_pair("a", |_, _| true));
    }

    #[test]
    fn a_far_pair_is_found_at_every_distance() {
        for before in 0..300 {
            let text = format!("{}a..b{}", "a".repeat(before), ".".repeat(before % 70));
            let find = |last| find_far_pair(text.as_bytes(), 0, 3, |one, other| (one == b'a') & (other == last));
            assert_eq!([find(b'b'), find(b'c')], [before, text.len()]);
        }
    }

    #[test]
    fn a_byte_is_found_at_every_distance() {
        for distance in 0..200 {
            let text = format!("ab{}a{}", "b".repeat(distance), "b".repeat(distance % 70));
            let bytes = text.as_bytes();
            assert_eq!([find(bytes, 1, |byte| byte == b'a'), find_far(bytes, 1, b'a')], [distance + 2; 2]);
            assert_eq!([find(bytes, 1, |byte| byte == b'c'), find_far(bytes, 1, b'c')], [text.len(); 2]);
            assert!(has(&text[1..], |byte| byte == b'a') && !has(&text, |byte| byte == b'c'));
        }
    }

    #[test]
    fn either_of_two_bytes_is_found_among_those_that_are_nearly_the_same() {
        let mut rng = Rng::new(2);
        for _ in 0..5000 {
            let text =
                rng.splice(&["a", "q", "`", "b", "p", "á", "\0", "````````````````", "\u{1}ppppppppppppppp"], 12);
            let bytes = text.as_bytes();
            for from in 0..bytes.len() + 2 {
                let first = |wanted: &[u8]| find_near(bytes, from, |byte| wanted.contains(&byte));
                assert_eq!(
                    [find_byte(bytes, from, b'a'), find_either(bytes, from, *b"aq")],
                    [first(b"a"), first(b"aq")]
                );
            }
        }
    }

    #[test]
    fn a_part_is_found_where_the_standard_search_finds_it() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let text = rng.splice(&["a", "b", "ab", "é", "\0", "cccccccccccccc"], 16);
            for part in ["a", "ab", "aba", "éb", "b\0", "accccccccccccccccccccccccccccb"] {
                let expected = text.match_indices(part).map(|(at, _)| &text[at + part.len()..]);
                assert!(after_each(part, &text).eq(expected), "{part:?} in {text:?}");
            }
        }
    }
}
