//! LZW decompression as PDF has it (clause 7.4.4).

use std::ops::Range;

use crate::codec::inflate::Error;

const CLEAR: usize = 256;
const END: usize = 257;
const FIRST_PHRASE: usize = 258;
const WIDEST_CODE: u32 = 12;

/// With `widens_early`, codes grow a bit wider one code sooner than they must.
pub fn decode(input: &[u8], out: &mut Vec<u8>, limit: usize, widens_early: bool) -> Result<(), Error> {
    // A phrase is an earlier output and the byte that followed it, so it is a range of `out`.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut pending = 0usize;
    let mut pending_bits = 0;
    let mut width = 9;
    for &byte in input {
        pending = pending << 8 | usize::from(byte);
        pending_bits += 8;
        if pending_bits < width {
            continue;
        }
        pending_bits -= width;
        let code = pending >> pending_bits;
        pending &= (1 << pending_bits) - 1;
        let start = out.len();
        match code {
            CLEAR => phrases.clear(),
            END => break,
            FIRST_PHRASE.. => {
                // The newest phrase ends with the first byte of this output, so bytes are copied one by one.
                for index in phrases.get(code - FIRST_PHRASE).ok_or(Error::Broken)?.clone() {
                    out.push(out[index]);
                }
            }
            _ => out.push(code as u8),
        }
        if out.len() > limit {
            return Err(Error::Limit);
        }
        if code != CLEAR && FIRST_PHRASE + phrases.len() < 1 << WIDEST_CODE {
            phrases.push(start..out.len() + 1);
        }
        let highest = END + phrases.len() + usize::from(widens_early);
        width = (highest.ilog2() + 1).min(WIDEST_CODE);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_the_standard_decodes() {
        let mut out = Vec::new();
        decode(&[0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01], &mut out, 100, true).unwrap();
        assert_eq!(out, [45, 45, 45, 45, 45, 65, 45, 45, 45, 66]);
    }
}
