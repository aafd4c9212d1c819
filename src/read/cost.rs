//! How much memory reading a body can take, known before it is read.

use super::html::select::MOST_BLOCKS;
use super::{pdf, sniff};

/// For each byte of the densest markup, such as `<td>x` repeated. Other text takes less.
const BYTES_PER_BYTE: usize = 24;

pub fn memory_needed(bytes: &[u8], content_type: Option<&str>) -> usize {
    if sniff::is_pdf(bytes, content_type) {
        pdf::memory_needed(bytes.len())
    } else {
        (bytes.len() * BYTES_PER_BYTE).max(memory_with_scoring(bytes))
    }
}

/// What a page takes while its blocks are scored. On a small page of many short blocks, they take the most.
fn memory_with_scoring(bytes: &[u8]) -> usize {
    const TREE_BYTES_PER_BYTE: usize = 20;
    const BYTES_PER_BLOCK: usize = 800;
    // Each block starts at a tag. Counting in a byte lets the compiler use vector instructions.
    let count_tags = |chunk: &[u8]| usize::from(chunk.iter().map(|&byte| u8::from(byte == b'<')).sum::<u8>());
    let (chunks, rest) = bytes.as_chunks::<240>();
    let tags = chunks.iter().map(|chunk| count_tags(chunk)).sum::<usize>() + count_tags(rest);
    bytes.len() * TREE_BYTES_PER_BYTE + tags.min(MOST_BLOCKS) * BYTES_PER_BLOCK
}

/// How many sections a text of this many bytes may have, which keeps their memory in proportion to it.
pub fn most_sections(length: usize) -> usize {
    const BASE: usize = 16 * 1024;
    const BYTES_PER_SECTION: usize = 64;
    BASE + length / BYTES_PER_SECTION
}
