//! Byte searches that the compiler turns into vector instructions.

/// The position of the first byte at or after `from` that is `wanted`, or the length of `bytes`.
#[inline]
pub fn find(bytes: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let rest = bytes.get(from..).unwrap_or_default();
    let has_none = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |found, &byte| found | wanted(byte));
    let skipped = rest.as_chunks().0.iter().take_while(has_none).count() * 16;
    rest[skipped..].iter().position(|&byte| wanted(byte)).map_or(bytes.len(), |at| from + skipped + at)
}

/// As [`find`], for a byte that is only a few places away.
#[inline]
pub fn find_near(bytes: &[u8], mut from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while from < bytes.len() && !wanted(bytes[from]) {
        from += 1;
    }
    from.min(bytes.len())
}
