//! gzip (RFC 1952).
//!
//! ureq decompresses only while it reads, so it cannot stop at a count of bytes on the wire.

use super::crc32::crc32;
use super::inflate::{self, Error};

/// Hardly any page shrinks by more.
const MOST_LIKELY_GROWTH: usize = 32;

pub fn has_magic(input: &[u8]) -> bool {
    input.iter().zip([0x1f, 0x8b]).all(|(&byte, magic)| byte == magic)
}

/// The size that the trailer announces, if that is likely: the last bytes of a stream that was cut are no trailer.
pub fn announced_size(input: &[u8]) -> Option<usize> {
    let size = u32::from_le_bytes(*input.last_chunk().filter(|_| has_magic(input))?) as usize;
    (size / MOST_LIKELY_GROWTH <= input.len()).then_some(size)
}

/// Appends every member to `out`, up to `limit` bytes in all, and leaves there whatever came before an error.
///
/// What follows the last member is ignored, as browsers ignore it.
pub fn gunzip(mut input: &[u8], out: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    out.reserve_exact(announced_size(input).unwrap_or(input.len()).min(limit) + inflate::SLACK);
    loop {
        let start = out.len();
        let rest = inflate::raw(skip_header(input).ok_or(Error::Broken)?, out, limit)?;
        let (trailer, rest) = rest.split_first_chunk::<8>().ok_or(Error::Broken)?;
        if trailer[..4] != crc32(&out[start..]).to_le_bytes() {
            return Err(Error::Broken);
        }
        if rest.is_empty() || !has_magic(rest) {
            return Ok(());
        }
        input = rest;
    }
}

fn skip_header(input: &[u8]) -> Option<&[u8]> {
    const HEADER_CRC: u8 = 2;
    const EXTRA: u8 = 4;
    const NAME: u8 = 8;
    const COMMENT: u8 = 16;

    let (&[0x1f, 0x8b, 8, flags, ..], mut rest) = input.split_first_chunk::<10>()? else { return None };
    if flags & EXTRA != 0 {
        let (&length, after) = rest.split_first_chunk()?;
        rest = after.get(u16::from_le_bytes(length).into()..)?;
    }
    for _ in 0..(flags & (NAME | COMMENT)).count_ones() {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(if flags & HEADER_CRC != 0 { 2 } else { 0 }..)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use flate2::{Compression, GzBuilder, read};

    use super::*;
    use crate::testing::seeded::Rng;

    fn all(mut reader: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn gzip(plain: &[u8], level: u32) -> Vec<u8> {
        all(GzBuilder::new().filename("name").comment("comment").extra(*b"xy").read(plain, Compression::new(level)))
    }

    /// Text with near and far repeats, and bytes so uneven in frequency that some codes are long.
    fn sample(rng: &mut Rng, pieces: usize) -> Vec<u8> {
        let mut plain = Vec::new();
        for _ in 0..rng.below(pieces) {
            plain.extend(rng.splice(&["<div class=\"row\">", "aaaaaaaaaaaaaaaaaaaaaaaa", "abcabcabc", "é"], 3).bytes());
            plain.extend((0..8).map(|_| (rng.next_u64().trailing_zeros() * 16) as u8 ^ rng.below(8) as u8));
        }
        plain
    }

    fn read(packed: &[u8], limit: usize) -> (Vec<u8>, Result<(), Error>) {
        let mut out = Vec::new();
        let result = gunzip(packed, &mut out, limit);
        (out, result)
    }

    #[test]
    fn what_another_implementation_packs_comes_back() {
        let mut rng = Rng::new(3);
        for round in 0..60 {
            let plain = sample(&mut rng, if round < 50 { 20 } else { 4_000 });
            assert_eq!(read(&gzip(&plain, round % 10), plain.len()), (plain.clone(), Ok(())));
            let level = Compression::default();
            for packed in
                [all(read::ZlibEncoder::new(&plain[..], level)), all(read::DeflateEncoder::new(&plain[..], level))]
            {
                let mut out = Vec::new();
                assert_eq!((inflate::zlib_or_raw(&packed, &mut out, usize::MAX), &out), (Ok(()), &plain));
            }
        }
    }

    #[test]
    fn members_are_joined_and_trailing_bytes_ignored() {
        let packed = [gzip(b"one ", 6), gzip(b"two", 0), b"\r\n".to_vec()].concat();
        assert_eq!(read(&packed, 100), (b"one two".to_vec(), Ok(())));
    }

    #[test]
    fn a_stream_cut_anywhere_gives_a_prefix_and_says_so() {
        let plain = sample(&mut Rng::new(4), 200);
        for level in [0, 1, 9] {
            let packed = gzip(&plain, level);
            for length in 0..packed.len() {
                let (out, result) = read(&packed[..length], usize::MAX);
                assert!(plain.starts_with(&out) && result == Err(Error::Broken), "level {level}, {length} bytes");
                assert!(length < packed.len() - 8 || out == plain);
            }
        }
    }

    #[test]
    fn a_bomb_is_cut_exactly_at_the_limit() {
        for level in [0, 9] {
            assert_eq!(read(&gzip(&[7; 100_000], level), 1_001), (vec![7; 1_001], Err(Error::Limit)));
        }
    }

    #[test]
    fn damage_never_passes_for_the_whole() {
        let mut rng = Rng::new(5);
        let plain = sample(&mut rng, 60);
        let packed = gzip(&plain, 6);
        for _ in 0..3_000 {
            let (out, result) = read(&rng.mutate(&packed), 10_000);
            assert!(out.len() <= 10_000 && (result.is_err() || out == plain));
        }
    }
}
