//! Canonical Huffman codes (RFC 1951, section 3.2.2).

use super::alphabets::{DISTANCES, LITERALS_AND_LENGTHS, Meaning, Span};
use super::bits::low_bits;
use super::error::Error;

const MAX_LENGTH: usize = 15;
const MAX_SYMBOLS: usize = 288;
/// Codes of up to this many bits take one look in a table.
const QUICK_BITS: u32 = 10;

/// All that is needed to read one symbol. Each field is loaded by itself, which is quicker than unpacking a number.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Entry {
    /// The least length or distance. It is 1 for a byte, and 0 at the end of a block.
    least: u16,
    /// The length of its code, without the extra bits and with them.
    code_bits: u8,
    bits: u8,
    /// The bits that it takes as the second of a pair. A length there starts the next pair, and takes none.
    second_bits: u8,
    pub byte: u8,
    pub is_byte: bool,
}

impl Entry {
    /// In the quick table, where it does not have the code. No match has 0 for its length or its distance.
    const UNKNOWN: Self = Self { least: 0, code_bits: 0, bits: 0, second_bits: 0, byte: 0, is_byte: false };

    fn new(meaning: Meaning, code_bits: u8) -> Self {
        let plain = Self { code_bits, bits: code_bits, ..Self::UNKNOWN };
        match meaning {
            Meaning::Byte(byte) => Self { least: 1, second_bits: code_bits, byte, is_byte: true, ..plain },
            Meaning::Length(Span { least, extra_bits }) => Self { least, bits: code_bits + extra_bits, ..plain },
            Meaning::Distance(Span { least, extra_bits }) => {
                let bits = code_bits + extra_bits;
                Self { least, bits, second_bits: bits, ..plain }
            }
            Meaning::EndOfBlock => plain,
        }
    }

    #[inline(always)]
    pub fn is_known(&self) -> bool {
        self.bits != 0
    }

    /// For an entry that [`Self::is_known`].
    #[inline(always)]
    pub fn ends_block(&self) -> bool {
        self.least == 0
    }

    /// A length or a distance. `word` starts with this symbol.
    #[inline(always)]
    pub fn value(&self, word: u64) -> usize {
        self.value_of(low_bits(word, self.bits()) as u64)
    }

    /// The same, from just the symbol's bits.
    #[inline(always)]
    pub fn value_of(&self, own_bits: u64) -> usize {
        usize::from(self.least) + (own_bits >> self.code_bits) as usize
    }

    #[inline(always)]
    pub fn bits(&self) -> u32 {
        self.bits.into()
    }

    #[inline(always)]
    pub fn second_bits(&self) -> u32 {
        self.second_bits.into()
    }
}

/// The two codes of a block.
pub struct Codes {
    pub literals: Code,
    pub distances: Code,
}

impl Codes {
    /// They are large, so each block writes over those of the one before.
    pub fn empty() -> Self {
        Self { literals: Code::empty(&LITERALS_AND_LENGTHS), distances: Code::empty(&DISTANCES) }
    }

    pub fn set(&mut self, literals: &[u8], distances: &[u8]) -> Result<(), Error> {
        self.literals.set(literals)?;
        self.distances.set(distances)
    }
}

pub struct Code {
    alphabet: &'static [Meaning],
    /// For each value of the next bits.
    quick: [Entry; 1 << QUICK_BITS],
    count_by_length: [u16; MAX_LENGTH + 1],
    symbols_in_code_order: [u16; MAX_SYMBOLS],
}

impl Code {
    /// It has no symbol until it is [`Self::set`].
    #[inline]
    pub fn empty(alphabet: &'static [Meaning]) -> Self {
        Self { alphabet, quick: [Entry::UNKNOWN; _], count_by_length: [0; _], symbols_in_code_order: [0; _] }
    }

    /// `lengths` has each symbol's code length, and 0 for a symbol that is not used.
    pub fn set(&mut self, lengths: &[u8]) -> Result<(), Error> {
        let mut count_by_length = [0; MAX_LENGTH + 1];
        for &length in lengths.iter().filter(|&&length| length > 0) {
            count_by_length[usize::from(length)] += 1;
        }

        let mut unused_codes = 1u16;
        let mut next_slot = [0; MAX_LENGTH + 2];
        for length in 1..=MAX_LENGTH {
            unused_codes = (2 * unused_codes).checked_sub(count_by_length[length]).ok_or(Error::Broken)?;
            next_slot[length + 1] = next_slot[length] + usize::from(count_by_length[length]);
        }

        self.count_by_length = count_by_length;
        for (symbol, &length) in (0..).zip(lengths).filter(|&(_, &length)| length > 0) {
            self.symbols_in_code_order[next_slot[usize::from(length)]] = symbol;
            next_slot[usize::from(length)] += 1;
        }
        self.fill_quick_table();
        Ok(())
    }

    /// The table for each length is that for the one before, twice, with the codes of that length added.
    fn fill_quick_table(&mut self) {
        let mut symbols = self.symbols_in_code_order.iter();
        let mut code = 0u16;
        self.quick[0] = Entry::UNKNOWN;
        for length in 1..=QUICK_BITS as usize {
            let half = 1 << (length - 1);
            self.quick.copy_within(..half, half);
            code <<= 1;
            for &symbol in symbols.by_ref().take(self.count_by_length[length].into()) {
                if let Some(&meaning) = self.alphabet.get(usize::from(symbol)) {
                    self.quick[usize::from(code.reverse_bits() >> (16 - length))] = Entry::new(meaning, length as u8);
                }
                code += 1;
            }
        }
    }

    /// The symbol that `word` starts with.
    #[inline]
    pub fn decode(&self, word: u64) -> Result<Entry, Error> {
        let quick = self.look_up(word);
        if quick.is_known() { Ok(*quick) } else { self.decode_bit_by_bit(word) }
    }

    /// The same, if its code is short. See [`Entry::is_known`].
    #[inline]
    pub fn look_up(&self, word: u64) -> &Entry {
        &self.quick[low_bits(word, QUICK_BITS)]
    }

    #[cold]
    fn decode_bit_by_bit(&self, word: u64) -> Result<Entry, Error> {
        // `rank` is the place of the bits so far among the codes of that length.
        let mut rank = 0;
        let mut shorter = 0;
        for (length, &count) in (1..).zip(&self.count_by_length[1..]) {
            rank = rank << 1 | low_bits(word >> (length - 1), 1);
            if rank < count.into() {
                let symbol = usize::from(self.symbols_in_code_order[shorter + rank]);
                return Ok(Entry::new(*self.alphabet.get(symbol).ok_or(Error::Broken)?, length));
            }
            rank -= usize::from(count);
            shorter += usize::from(count);
        }
        Err(Error::Broken)
    }
}
