//! DEFLATE's blocks (RFC 1951, section 3.2).

use std::sync::LazyLock;

use super::bits::{Bits, low_bits};
use super::error::Error;
use super::huffman::Code;

const END_OF_BLOCK: usize = 256;
const CODE_LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// Most matches are shorter, and a copy of a fixed size needs no call.
const STRIDE: usize = 32;
/// How far the output may briefly grow past its final size.
pub const SLACK: usize = STRIDE;

/// The least value and the number of extra bits of each length symbol, and of each distance symbol.
const LENGTHS: [(u16, u8); 29] = {
    let mut table = ranges(3, 4);
    table[28] = (258, 0);
    table
};
const DISTANCES: [(u16, u8); 30] = ranges(1, 2);

const fn ranges<const N: usize>(mut least: u16, per_width: usize) -> [(u16, u8); N] {
    let mut table = [(0, 0); N];
    let mut symbol = 0;
    while symbol < N {
        let extra = (symbol / per_width).saturating_sub(1) as u8;
        table[symbol] = (least, extra);
        least += 1 << extra;
        symbol += 1;
    }
    table
}

struct Codes {
    literals: Code,
    distances: Code,
}

static FIXED_CODES: LazyLock<Result<Codes, Error>> = LazyLock::new(|| {
    let lengths = [&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat();
    Ok(Codes { literals: Code::new(&lengths)?, distances: Code::new(&[5; 32])? })
});

/// Appends one stream's bytes to `out`, and gives the input that follows the stream.
pub fn raw<'a>(input: &'a [u8], out: &mut Vec<u8>, limit: usize) -> Result<&'a [u8], Error> {
    let mut bits = Bits::new(input);
    loop {
        let is_last = bits.take(1) == 1;
        let block = match bits.take(2) {
            0 => stored_block(bits, out),
            1 => FIXED_CODES.as_ref().map_err(|&error| error).and_then(|codes| coded_block(bits, codes, out, limit)),
            2 => read_codes(&mut bits).and_then(|codes| coded_block(bits, &codes, out, limit)),
            _ => Err(Error::Broken),
        };
        if out.len() > limit {
            out.truncate(limit);
            return Err(Error::Limit);
        }
        bits = block?;
        if is_last {
            return Ok(bits.rest());
        }
    }
}

fn stored_block<'a>(bits: Bits<'a>, out: &mut Vec<u8>) -> Result<Bits<'a>, Error> {
    let (&[low, high, check_low, check_high], rest) = bits.rest().split_first_chunk().ok_or(Error::Broken)?;
    if [low, high] != [!check_low, !check_high] {
        return Err(Error::Broken);
    }
    let length = usize::from(u16::from_le_bytes([low, high]));
    out.extend_from_slice(&rest[..length.min(rest.len())]);
    rest.get(length..).map(Bits::new).ok_or(Error::Broken)
}

fn read_codes(bits: &mut Bits) -> Result<Codes, Error> {
    let literal_count = bits.take(5) + 257;
    let distance_count = bits.take(5) + 1;
    let length_count = bits.take(4) + 4;
    let mut lengths_of_lengths = [0; 19];
    for &symbol in &CODE_LENGTH_ORDER[..length_count] {
        lengths_of_lengths[symbol] = bits.take(3) as u8;
    }
    let length_code = Code::new(&lengths_of_lengths)?;

    let mut all = [0; 288 + 32];
    let lengths = &mut all[..literal_count + distance_count];
    let mut filled = 0;
    while filled < lengths.len() {
        let (symbol, width) = length_code.decode(bits.peek())?;
        bits.skip(width);
        let (length, repeats) = match symbol {
            16 => (*lengths[..filled].last().ok_or(Error::Broken)?, 3 + bits.take(2)),
            17 => (0, 3 + bits.take(3)),
            18 => (0, 11 + bits.take(7)),
            length => (length as u8, 1),
        };
        lengths.get_mut(filled..filled + repeats).ok_or(Error::Broken)?.fill(length);
        filled += repeats;
    }
    let (literals, distances) = lengths.split_at(literal_count);
    Ok(Codes { literals: Code::new(literals)?, distances: Code::new(distances)? })
}

fn coded_block<'a>(mut bits: Bits<'a>, codes: &Codes, out: &mut Vec<u8>, limit: usize) -> Result<Bits<'a>, Error> {
    while out.len() <= limit {
        // A length and a distance take 48 bits at most, so one word serves for both.
        let word = bits.peek();
        let (symbol, mut used) = codes.literals.decode(word)?;
        let mut value_of = |symbol: usize, width: u32, ranges: &[(u16, u8)]| {
            let &(least, extra) = ranges.get(symbol).ok_or(Error::Broken)?;
            let value = usize::from(least) + low_bits(word >> (used + width), extra.into());
            used += width + u32::from(extra);
            Ok((value, word >> used))
        };
        let repeat = if symbol > END_OF_BLOCK {
            let (length, rest) = value_of(symbol - END_OF_BLOCK - 1, 0, &LENGTHS)?;
            let (symbol, width) = codes.distances.decode(rest)?;
            Some((length, value_of(symbol, width, &DISTANCES)?.0))
        } else {
            None
        };
        bits.skip(used);
        match repeat {
            _ if bits.is_overrun() => return Err(Error::Broken),
            Some((length, distance)) => copy_match(out, length, distance)?,
            None if symbol == END_OF_BLOCK => return Ok(bits),
            None => out.push(symbol as u8),
        }
    }
    Err(Error::Limit)
}

#[inline]
fn copy_match(out: &mut Vec<u8>, length: usize, distance: usize) -> Result<(), Error> {
    let start = out.len().checked_sub(distance).ok_or(Error::Broken)?;
    let end = out.len() + length;
    if let Some(&stride) = out[start..].first_chunk::<STRIDE>().filter(|_| length <= STRIDE) {
        out.extend_from_slice(&stride);
        out.truncate(end);
    }
    // A match may overlap its own output, which then repeats.
    while out.len() < end {
        out.extend_from_within(start..out.len().min(start + end - out.len()));
    }
    Ok(())
}
