//! Byte searches that the compiler turns into vector instructions.

/// The width of a vector register, in bytes.
const LANES: usize = 16;

/// The position of the first byte at or after `from` that is `wanted`, or the length of `bytes`.
#[inline(always)]
pub fn find(bytes: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let mut at = from;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<LANES>) {
        if chunk.iter().fold(false, |found, &byte| found | wanted(byte)) {
            let mut matches = *chunk;
            for byte in &mut matches {
                *byte = if wanted(*byte) { u8::MAX } else { 0 };
            }
            return at + first_match(&matches);
        }
        at += LANES;
    }
    find_near(bytes, at, wanted)
}

/// As `contains`, which takes longer to start than a short text takes to search.
#[inline(always)]
pub fn has(text: &str, wanted: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    let Some(last) = bytes.last_chunk::<LANES>() else { return bytes.iter().any(|&byte| wanted(byte)) };
    let has_any = |chunk: &[u8; LANES]| chunk.iter().fold(false, |found, &byte| found | wanted(byte));
    bytes.as_chunks().0.iter().any(has_any) || has_any(last)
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
    let chunk = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk::<LANES>);
    let mut at = from;
    while let (Some(firsts), Some(seconds)) = (chunk(at), chunk(at + distance)) {
        if (0..LANES).fold(false, |found, lane| found | wanted(firsts[lane], seconds[lane])) {
            let mut matches = [0; LANES];
            for lane in 0..LANES {
                matches[lane] = if wanted(firsts[lane], seconds[lane]) { u8::MAX } else { 0 };
            }
            return at + first_match(&matches);
        }
        at += LANES;
    }
    let is_wanted = |&at: &usize| wanted(bytes[at], bytes.get(at + distance).copied().unwrap_or(0));
    (at..bytes.len()).find(is_wanted).unwrap_or(bytes.len())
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

/// The rest of `text` after each `part` in it.
pub fn after_each<'t>(part: &str, text: &'t str) -> impl Iterator<Item = &'t str> {
    let next = move |&from: &usize| end_of(part.as_bytes(), text.as_bytes(), from);
    std::iter::successors(next(&0), next).map(move |end| &text[end..])
}

#[inline(always)]
fn first_match(matches: &[u8; LANES]) -> usize {
    // Read back from memory, the halves are at hand sooner than by the shuffles that the compiler would choose.
    u128::from_le_bytes(*std::hint::black_box(matches)).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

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
