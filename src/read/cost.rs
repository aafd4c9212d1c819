//! How much memory reading a body can take, known before it is read.

use super::input::Source;

/// For each byte of the densest markup, such as `<td>x` repeated. Other text takes less.
const BYTES_PER_BYTE: usize = 24;
/// A small PDF can inflate to much more than its size.
const PDF_STREAM_BYTES: usize = 16 * 1024 * 1024;
/// A PDF's header may follow this many other bytes.
const PDF_HEADER_WITHIN: usize = 1024;

pub fn memory_needed(source: &Source) -> usize {
    let start = &source.bytes[..source.bytes.len().min(PDF_HEADER_WITHIN)];
    let is_pdf = start.windows(b"%PDF-".len()).any(|window| window == b"%PDF-");
    source.bytes.len() * BYTES_PER_BYTE + if is_pdf { PDF_STREAM_BYTES } else { 0 }
}

/// How many sections a text of this many bytes may have, which keeps their memory in proportion to it.
pub fn most_sections(length: usize) -> usize {
    const BASE: usize = 16 * 1024;
    const BYTES_PER_SECTION: usize = 64;
    BASE + length / BYTES_PER_SECTION
}
