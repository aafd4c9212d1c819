//! DEFLATE (RFC 1951), bare or in a zlib wrapper (RFC 1950), for HTTP bodies and PDF streams.
//!
//! ureq has no decompressor that a caller can drive. Each function here appends to `out`, up to `limit` bytes in all,
//! and leaves there whatever came before an error.

mod alphabets;
mod bits;
mod blocks;
mod error;
mod huffman;
mod output;

pub use blocks::raw;
pub use error::Error;
pub use output::SLACK;

/// Reads a stream with or without the zlib header, since both are sent under one name. The checksum is ignored.
pub fn zlib_or_raw(input: &[u8], out: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    let stream = match input.split_first_chunk() {
        Some((&header, rest)) if is_zlib_header(header) => rest,
        _ => input,
    };
    raw(stream, out, limit).map(drop)
}

fn is_zlib_header(header: [u8; 2]) -> bool {
    const DEFLATE: u8 = 8;
    header[0] & 0x0f == DEFLATE && u16::from_be_bytes(header).is_multiple_of(31)
}
