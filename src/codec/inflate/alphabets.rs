//! What the symbols of DEFLATE's three codes stand for (RFC 1951, sections 3.2.5 and 3.2.7).

/// What one symbol stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// Its own number: a literal, or a symbol of [`CODE_LENGTHS`].
    Byte(u8),
    Length(Span),
    Distance(Span),
    EndOfBlock,
}

/// Stands for `least`, plus the number in the bits that follow the symbol's code.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: u16,
    pub extra_bits: u8,
}

pub static LITERALS_AND_LENGTHS: [Meaning; 286] = {
    let mut table = own_numbers();
    table[256] = Meaning::EndOfBlock;
    let mut symbol = 257;
    while symbol < 285 {
        table[symbol] = Meaning::Length(Span::nth(symbol - 257, 3, 4));
        symbol += 1;
    }
    table[285] = Meaning::Length(Span { least: 258, extra_bits: 0 });
    table
};

pub static DISTANCES: [Meaning; 30] = {
    let mut table = own_numbers();
    let mut symbol = 0;
    while symbol < table.len() {
        table[symbol] = Meaning::Distance(Span::nth(symbol, 1, 2));
        symbol += 1;
    }
    table
};

pub static CODE_LENGTHS: [Meaning; 19] = own_numbers();

const fn own_numbers<const N: usize>() -> [Meaning; N] {
    let mut table = [Meaning::Byte(0); N];
    let mut symbol = 0;
    while symbol < N {
        table[symbol] = Meaning::Byte(symbol as u8);
        symbol += 1;
    }
    table
}

impl Span {
    /// Of the spans that follow each other from `first` on, with `per_width` of each width.
    const fn nth(index: usize, first: u16, per_width: usize) -> Self {
        let extra_bits = (index / per_width).saturating_sub(1) as u8;
        if index == 0 {
            return Self { least: first, extra_bits };
        }
        let before = Self::nth(index - 1, first, per_width);
        Self { least: before.least + (1 << before.extra_bits), extra_bits }
    }
}
