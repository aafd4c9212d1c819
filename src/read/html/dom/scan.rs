//! Byte searches that the compiler turns into vector instructions.

/// The width of a vector register, in bytes.
const LANES: usize = 16;

/// The position of the first byte at or after `from` that is `wanted`, or the length of `bytes`.
#[inline]
pub fn find(bytes: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let (chunks, rest) = bytes.get(from..).unwrap_or_default().as_chunks::<LANES>();
    let has_any = |chunk: &[u8; LANES]| chunk.iter().fold(false, |found, &byte| found | wanted(byte));
    let Some(number) = chunks.iter().position(has_any) else {
        return find_near(bytes, bytes.len() - rest.len(), wanted);
    };
    let mut matches = chunks[number];
    for byte in &mut matches {
        *byte = if wanted(*byte) { u8::MAX } else { 0 };
    }
    from + LANES * number + u128::from_le_bytes(matches).trailing_zeros() as usize / 8
}

/// As [`find`], for a byte that is only a few places away.
#[inline]
pub fn find_near(bytes: &[u8], mut from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while from < bytes.len() && !wanted(bytes[from]) {
        from += 1;
    }
    from.min(bytes.len())
}
