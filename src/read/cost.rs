//! How much memory reading a body can take, known before it is read.

use super::input::Source;
use super::{pdf, sniff};

/// For each byte of the densest markup, such as `<td>x` repeated. Other text takes less.
const BYTES_PER_BYTE: usize = 24;

pub fn memory_needed(source: &Source) -> usize {
    let declared = sniff::declared_type(source.content_type);
    if sniff::binary_type(source.bytes, &declared) == Some(pdf::MEDIA_TYPE) {
        pdf::memory_needed(source.bytes.len())
    } else {
        source.bytes.len() * BYTES_PER_BYTE
    }
}

/// How many sections a text of this many bytes may have, which keeps their memory in proportion to it.
pub fn most_sections(length: usize) -> usize {
    const BASE: usize = 16 * 1024;
    const BYTES_PER_SECTION: usize = 64;
    BASE + length / BYTES_PER_SECTION
}
