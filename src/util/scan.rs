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
            // Read back from memory, the halves are at hand sooner than by the shuffles that the compiler would choose.
            return at + u128::from_le_bytes(*std::hint::black_box(&matches)).trailing_zeros() as usize / 8;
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
