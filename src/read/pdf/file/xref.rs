//! The cross-reference sections, which say where each object is (clause 7.5).

use std::collections::HashSet;

use super::filters::Decoder;
use super::lexer::{Lexer, Token};
use super::object::Object;
use super::parser;
use crate::read::pdf::budget::Budget;

/// Objects with higher numbers are ignored.
const MOST_OBJECTS: usize = 1 << 20;
const MOST_SECTIONS: usize = 4096;
/// How far from the end `startxref` is looked for.
const TAIL_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Location {
    Unknown,
    Free,
    Offset(u32),
    /// In the object stream that has this number.
    Packed(u32),
}

#[derive(Default)]
pub struct Xref {
    locations: Vec<Location>,
    /// The newest trailer that names a catalog.
    pub trailer: Object,
}

impl Xref {
    /// Follows the sections from the newest to the oldest. `None` if any is unreadable or points at the wrong place.
    pub fn read(bytes: &[u8], budget: &Budget) -> Option<Self> {
        const KEYWORD: &[u8] = b"startxref";
        let tail = &bytes[bytes.len().saturating_sub(TAIL_BYTES)..];
        let keyword = tail.windows(KEYWORD.len()).rposition(|window| window == KEYWORD)?;
        let mut next = Some(Lexer::new(tail, keyword + KEYWORD.len()).next()?.index()?);
        let mut xref = Self::default();
        let mut seen = HashSet::new();
        while let Some(offset) = next.filter(|&offset| seen.insert(offset)) {
            if seen.len() > MOST_SECTIONS {
                return None;
            }
            let mut lexer = Lexer::new(bytes, offset as usize);
            let first = lexer.next()?;
            budget.work.spend(lexer.position - offset as usize)?;
            let trailer = match first {
                Token::Keyword(b"xref") => xref.read_table(bytes, lexer, budget)?,
                _ => xref.read_stream(bytes, offset, budget)?,
            };
            next = trailer.raw("Prev").index().filter(|&offset| offset > 0);
            if xref.trailer.is_null() && trailer.has("Root") {
                xref.trailer = trailer;
            }
        }
        xref.points_at_objects(bytes).then_some(xref)
    }

    pub fn get(&self, number: u32) -> Location {
        self.locations.get(number as usize).copied().unwrap_or(Location::Unknown)
    }

    pub fn set(&mut self, number: u32, location: Location) {
        let index = number as usize;
        if index >= MOST_OBJECTS {
            return;
        }
        if index >= self.locations.len() {
            self.locations.resize(index + 1, Location::Unknown);
        }
        self.locations[index] = location;
    }

    /// The numbers of the objects that are in use.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        (0..self.locations.len() as u32)
            .filter(|&number| !matches!(self.get(number), Location::Unknown | Location::Free))
    }

    /// A newer section was read earlier, and wins.
    fn set_if_unknown(&mut self, number: u32, location: Location) {
        if self.get(number) == Location::Unknown {
            self.set(number, location);
        }
    }

    fn points_at_objects(&self, bytes: &[u8]) -> bool {
        self.numbers().all(|number| match self.get(number) {
            Location::Offset(offset) => {
                parser::header(bytes, offset as usize).is_some_and(|(id, _)| id.number == number)
            }
            _ => true,
        })
    }

    fn read_table(&mut self, bytes: &[u8], mut lexer: Lexer, budget: &Budget) -> Option<Object> {
        let mut entries = lexer.clone();
        lexer.find(|&token| token == Token::Keyword(b"trailer"))?;
        budget.work.spend(2 * (lexer.position - entries.position))?;
        let trailer = parser::direct(&mut lexer, budget)?;
        // A hybrid file's table calls the packed objects free, for the sake of old readers.
        if let Some(offset) = trailer.raw("XRefStm").index() {
            self.read_stream(bytes, offset, budget)?;
        }
        while let Some(first) = entries.next()?.index() {
            let count = entries.next()?.index()?;
            for number in first..first.checked_add(count)? {
                let offset = entries.next()?.index()?;
                let location = match entries.nth(1)? {
                    Token::Keyword(b"n") if offset > 0 => Location::Offset(offset),
                    Token::Keyword(b"n" | b"f") => Location::Free,
                    _ => return None,
                };
                self.set_if_unknown(number, location);
            }
        }
        Some(trailer)
    }

    fn read_stream(&mut self, bytes: &[u8], offset: u32, budget: &Budget) -> Option<Object> {
        let Object::Stream(stream) = parser::indirect(bytes, offset as usize, None, budget)? else { return None };
        let dict = &stream.dict;
        let width = |field| dict.raw("W").items().get(field).and_then(Object::index).filter(|&width| width <= 8);
        let kind_width = width(0)? as usize;
        let value_width = width(1).filter(|&width| width > 0)? as usize;
        let decoder = Decoder { bytes, security: None, budget, resolve: &Object::clone };
        let data = decoder.decode(&stream, budget.stream_bytes).bytes;
        budget.work.spend(4 * data.len())?;
        let mut rows = data.chunks_exact(kind_width + value_width + width(2)? as usize);

        let whole = [Object::Number(0.0), dict.raw("Size").clone()];
        let subsections = if dict.has("Index") { dict.raw("Index").items() } else { &whole };
        for [first, count] in subsections.as_chunks().0 {
            let first = first.index()?;
            for number in first..first.checked_add(count.index()?)? {
                let (kind, rest) = rows.next()?.split_at(kind_width);
                let value = big_endian(&rest[..value_width]);
                let location = match if kind.is_empty() { 1 } else { big_endian(kind) } {
                    1 if value > 0 => Location::Offset(value),
                    2 => Location::Packed(value),
                    _ => Location::Free,
                };
                self.set_if_unknown(number, location);
            }
        }
        Some(dict.clone())
    }
}

/// The last four bytes count.
pub fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
