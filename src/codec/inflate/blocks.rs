//! DEFLATE's blocks (RFC 1951, section 3.2).

use std::sync::LazyLock;

use super::alphabets::CODE_LENGTHS;
use super::bits::Bits;
use super::error::Error;
use super::huffman::{Code, Codes};
use super::output::{Output, Room};
use super::pairs;

const CODE_LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

static FIXED_CODES: LazyLock<Box<Codes>> = LazyLock::new(|| {
    let lengths = [&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat();
    let mut codes = Box::new(Codes::empty());
    codes.set(&lengths, &[5; 32]).expect("the standard's codes are valid");
    codes
});

/// Appends one stream's bytes to `out`, and gives the input that follows the stream.
pub fn raw<'a>(input: &'a [u8], out: &mut Vec<u8>, limit: usize) -> Result<&'a [u8], Error> {
    let mut bits = Bits::new(input);
    let out = &mut Output::new(out, limit);
    let mut own_codes = Codes::empty();
    loop {
        let is_last = bits.take(1) == 1;
        let block = match bits.take(2) {
            0 => stored_block(bits, out),
            1 => coded_block(bits, &FIXED_CODES, out),
            2 => read_codes(&mut bits, &mut own_codes).and_then(|()| coded_block(bits, &own_codes, out)),
            _ => Err(Error::Broken),
        };
        if out.is_past_limit() {
            return Err(Error::Limit);
        }
        bits = block?;
        if is_last {
            return Ok(bits.rest());
        }
    }
}

fn stored_block<'a>(bits: Bits<'a>, out: &mut Output) -> Result<Bits<'a>, Error> {
    let (&[low, high, check_low, check_high], rest) = bits.rest().split_first_chunk().ok_or(Error::Broken)?;
    if [low, high] != [!check_low, !check_high] {
        return Err(Error::Broken);
    }
    let length = usize::from(u16::from_le_bytes([low, high]));
    out.append(&rest[..length.min(rest.len())]);
    rest.get(length..).map(Bits::new).ok_or(Error::Broken)
}

fn read_codes(bits: &mut Bits, codes: &mut Codes) -> Result<(), Error> {
    let literal_count = bits.take(5) + 257;
    let distance_count = bits.take(5) + 1;
    let length_count = bits.take(4) + 4;
    let mut lengths_of_lengths = [0; 19];
    for &symbol in &CODE_LENGTH_ORDER[..length_count] {
        lengths_of_lengths[symbol] = bits.take(3) as u8;
    }
    let mut length_code = Code::empty(&CODE_LENGTHS);
    length_code.set(&lengths_of_lengths)?;

    let mut all = [0; 288 + 32];
    let lengths = &mut all[..literal_count + distance_count];
    let mut filled = 0;
    while filled < lengths.len() {
        let symbol = length_code.decode(bits.peek())?;
        bits.skip(symbol.bits());
        let (length, repeats) = match symbol.byte {
            16 => (*lengths[..filled].last().ok_or(Error::Broken)?, 3 + bits.take(2)),
            17 => (0, 3 + bits.take(3)),
            18 => (0, 11 + bits.take(7)),
            length => {
                lengths[filled] = length;
                filled += 1;
                continue;
            }
        };
        lengths.get_mut(filled..filled + repeats).ok_or(Error::Broken)?.fill(length);
        filled += repeats;
    }
    let (literals, distances) = lengths.split_at(literal_count);
    codes.set(literals, distances)
}

fn coded_block<'a>(mut bits: Bits<'a>, codes: &Codes, out: &mut Output) -> Result<Bits<'a>, Error> {
    while !out.is_past_limit() {
        if out.with_room(|room| fill(room, &mut bits, codes))? {
            return Ok(bits);
        }
    }
    Err(Error::Limit)
}

/// Reads symbols while there is room, and says whether the block has ended.
fn fill(room: &mut Room, bits: &mut Bits, codes: &Codes) -> Result<bool, Error> {
    let Codes { literals, distances } = codes;
    loop {
        *bits = room.apart(|room| pairs::fill(codes, room, *bits));
        if !room.takes_a_symbol() {
            return Ok(false);
        }
        // A length and a distance take 48 bits at most, so one word serves for both.
        let word = bits.peek();
        let symbol = literals.decode(word)?;
        if symbol.is_byte {
            bits.skip_within_input(symbol.bits())?;
            room.push(symbol.byte);
        } else if !symbol.ends_block() {
            let rest = word >> symbol.bits();
            let distance = distances.decode(rest)?;
            bits.skip_within_input(symbol.bits() + distance.bits())?;
            if !room.copy_match(symbol.value(word), distance.value(rest)) {
                return Err(Error::Broken);
            }
        } else {
            bits.skip_within_input(symbol.bits())?;
            return Ok(true);
        }
    }
}
