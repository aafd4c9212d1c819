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
mod pairs;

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

/// The same, but a checksum that is there must be right. `out` starts empty, and gets all of the output either way.
pub fn checked_zlib_or_raw(input: &[u8], out: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    let Some((_, stream)) = input.split_first_chunk().filter(|&(&header, _)| is_zlib_header(header)) else {
        return raw(input, out, limit).map(drop);
    };
    match raw(stream, out, limit)?.first_chunk().map(|&checksum| u32::from_be_bytes(checksum)) {
        // Some writers leave its place empty.
        None | Some(0) => Ok(()),
        Some(checksum) if checksum == adler32(out) => Ok(()),
        Some(_) => Err(Error::Broken),
    }
}

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    /// The sums of this many bytes cannot overflow.
    const CHUNK_BYTES: usize = 5552;
    let mut low = 1;
    let mut high = 0;
    for chunk in bytes.chunks(CHUNK_BYTES) {
        for &byte in chunk {
            low += u32::from(byte);
            high += low;
        }
        low %= MODULUS;
        high %= MODULUS;
    }
    high << 16 | low
}

fn is_zlib_header(header: [u8; 2]) -> bool {
    const DEFLATE: u8 = 8;
    header[0] & 0x0f == DEFLATE && u16::from_be_bytes(header).is_multiple_of(31)
}
