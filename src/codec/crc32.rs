//! CRC-32 as gzip has it.
//!
//! A long input is first shortened with vector instructions, to one with the same remainder. The method is Sam Russell's
//! "Chorba" (arXiv:2412.16398): x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the polynomial, and stays one when x
//! stands for a whole block. So a block can be cleared by adding it to four later ones.

const POLYNOMIAL: u32 = 0xedb8_8320;
/// How many blocks later each of those four comes. The last is the farthest.
const OFFSETS: [usize; 4] = [300 - 155, 300 - 117, 300 - 89, 300];
const REACH: usize = OFFSETS[3];
/// No block of a run is added to another of it.
const RUN: usize = 128;
/// The runs that are held: enough to reach back, and a few more so that they seldom have to be moved.
const WINDOW: usize = REACH + 8 * RUN;

type Block = [u8; 8];

/// `TABLES[n][b]` is the remainder of the byte `b` followed by `n` zero bytes.
static TABLES: [[u32; 256]; 8] = {
    let mut tables = [[0; 256]; 8];
    let mut byte = 0;
    while byte < 256 {
        let mut crc = byte as u32;
        let mut bit = 0;
        while bit < 8 * 8 {
            crc = (crc >> 1) ^ (POLYNOMIAL * (crc & 1));
            tables[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

pub fn crc32(bytes: &[u8]) -> u32 {
    let (blocks, tail) = bytes.as_chunks();
    let crc = if blocks.len() < 2 * REACH {
        blocks.iter().map(|&block| u64::from_le_bytes(block)).fold(!0, add_block)
    } else {
        shortened(blocks).into_iter().fold(0, add_block)
    };
    !tail.iter().fold(crc, |crc, &byte| (crc >> 8) ^ TABLES[0][usize::from(crc as u8 ^ byte)])
}

fn add_block(crc: u32, block: u64) -> u32 {
    let bytes = (block ^ u64::from(crc)).to_le_bytes();
    bytes.iter().rev().zip(&TABLES).fold(0, |crc, (&byte, table)| crc ^ table[usize::from(byte)])
}

/// The last blocks, once all before them have been cleared. The CRC's first value is included.
fn shortened(blocks: &[Block]) -> [u64; REACH] {
    let (cleared, last) = blocks.split_at(blocks.len() - REACH);
    // The values that blocks had when they were cleared, up to `end`.
    let mut window = [0; WINDOW];
    let mut end = REACH;
    // This reaches only the first block.
    window[0] = u32::MAX.into();
    for run in cleared.chunks(RUN) {
        if end == WINDOW {
            window.copy_within(WINDOW - REACH.., 0);
            end = REACH;
        }
        let (earlier, values) = window.split_at_mut(end);
        let [a, b, c, d] = OFFSETS.map(|offset| &earlier[end - offset..][..run.len()]);
        for (at, value) in values[..run.len()].iter_mut().enumerate() {
            *value = u64::from_le_bytes(run[at]) ^ a[at] ^ b[at] ^ c[at] ^ d[at];
        }
        end += run.len();
    }
    std::array::from_fn(|at| {
        let added = OFFSETS.iter().filter(|&&offset| offset > at).map(|offset| window[end + at - offset]);
        added.fold(u64::from_le_bytes(last[at]), |value, added| value ^ added)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn every_length_gives_what_another_implementation_does() {
        let mut rng = Rng::new(1);
        let bytes: Vec<_> = (0..40_000).map(|_| rng.next_u64() as u8).collect();
        for length in (0..40).chain(4790..4830).chain((5000..bytes.len()).step_by(509)) {
            let mut theirs = flate2::Crc::new();
            theirs.update(&bytes[..length]);
            assert_eq!(crc32(&bytes[..length]), theirs.sum(), "{length}");
        }
    }
}
