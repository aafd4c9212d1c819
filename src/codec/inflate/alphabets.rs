//! What the symbols of DEFLATE's three codes stand for (RFC 1951, sections 3.2.5 and 3.2.7).

/// A symbol stands for `least`, plus the number in the bits that follow its code.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub least: u16,
    pub extra_bits: u8,
}

/// In [`LITERALS_AND_LENGTHS`], a smaller value is a byte, and a larger one is this plus the length of a match.
pub const END_OF_BLOCK: usize = 256;

pub static LITERALS_AND_LENGTHS: [Meaning; 286] = {
    let mut table = with_ranges(END_OF_BLOCK + 1, END_OF_BLOCK as u16 + 3, 4);
    table[285] = Meaning { least: END_OF_BLOCK as u16 + 258, extra_bits: 0 };
    table
};
pub static DISTANCES: [Meaning; 30] = with_ranges(0, 1, 2);
pub static CODE_LENGTHS: [Meaning; 19] = with_ranges(19, 0, 1);

/// The first `plain` symbols stand for themselves. The rest are ranges from `least` on, `per_width` of each width.
const fn with_ranges<const N: usize>(plain: usize, mut least: u16, per_width: usize) -> [Meaning; N] {
    let mut table = [Meaning { least: 0, extra_bits: 0 }; N];
    let mut symbol = 0;
    while symbol < N {
        if symbol < plain {
            table[symbol].least = symbol as u16;
        } else {
            let extra_bits = ((symbol - plain) / per_width).saturating_sub(1) as u8;
            table[symbol] = Meaning { least, extra_bits };
            least += 1 << extra_bits;
        }
        symbol += 1;
    }
    table
}
