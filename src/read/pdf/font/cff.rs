//! The encoding that is built into a font program in the Compact Font Format (Adobe's Technical Note 5176).

use super::names;
use crate::read::pdf::file::big_endian;
use crate::read::pdf::tables;

const STANDARD_STRINGS: usize = 391;
/// The operators of the top dictionary that give these offsets.
const CHARSET: u8 = 15;
const ENCODING: u8 = 16;
/// Lower offsets stand for predefined charsets and encodings.
const FIRST_OFFSET: usize = 3;
const HAS_SUPPLEMENT: u8 = 0x80;

/// Each code and its text, if its name has one. `None` if the font has a predefined encoding.
pub fn encoding(program: &[u8]) -> Option<Vec<(u8, Option<String>)>> {
    let font_names = Index::at(program, usize::from(*program.get(2)?))?;
    let dicts = Index::at(program, font_names.end()?)?;
    let strings = Index::at(program, dicts.end()?)?;
    let table = |operator| program.get(operand(dicts.get(0)?, operator).filter(|&offset| offset >= FIRST_OFFSET)?..);
    let text = |id: usize| match id.checked_sub(STANDARD_STRINGS) {
        Some(own) => names::text(strings.get(own)?),
        None => tables::cff_string(id).map(String::from),
    };

    let (&[format, count], rest) = table(ENCODING)?.split_first_chunk()?;
    let has_ranges = format & !HAS_SUPPLEMENT == 1;
    let (entries, rest) = rest.split_at_checked(usize::from(count) << u8::from(has_ranges))?;
    let codes: Vec<u8> = if has_ranges {
        entries.as_chunks().0.iter().flat_map(|&[first, more]| first..=first.saturating_add(more)).take(256).collect()
    } else {
        entries.to_vec()
    };
    let ids = table(CHARSET).map_or_else(|| (1..=256).collect(), string_ids);
    let mut encoding: Vec<_> = codes.into_iter().zip(ids.into_iter().map(text)).collect();
    if format & HAS_SUPPLEMENT != 0 {
        let (&count, entries) = rest.split_first()?;
        let entries = entries.as_chunks::<3>().0.iter().take(count.into());
        encoding.extend(entries.map(|[code, id @ ..]| (*code, text(big_endian(id) as usize))));
    }
    Some(encoding)
}

/// The names of the glyphs from the second on, as far as an encoding can reach.
fn string_ids(charset: &[u8]) -> Vec<usize> {
    let Some((&format @ ..=2, entries)) = charset.split_first() else { return Vec::new() };
    // The format is also the length of the count that follows each first id.
    let ranges = entries.chunks_exact(2 + usize::from(format)).map(|entry| {
        let first = big_endian(&entry[..2]) as usize;
        first..=first + big_endian(&entry[2..]) as usize
    });
    ranges.flatten().take(256).collect()
}

/// The last whole number before `operator` in a dictionary.
fn operand(mut dict: &[u8], operator: u8) -> Option<usize> {
    let mut number = 0;
    loop {
        let (&byte, rest) = dict.split_first()?;
        let length = match byte {
            _ if byte == operator => return Some(number),
            12 | 247..=254 => 1,
            28 => 2,
            29 => 4,
            30 => rest.iter().position(|digits| digits & 0xf == 0xf)? + 1,
            _ => 0,
        };
        let (more, rest) = rest.split_at_checked(length)?;
        number = match byte {
            28 | 29 => big_endian(more) as usize,
            139..=246 => usize::from(byte - 139),
            247..=250 => usize::from(byte - 247) * 256 + usize::from(more[0]) + 108,
            _ => 0,
        };
        dict = rest;
    }
}

/// An array of byte strings.
struct Index<'a> {
    program: &'a [u8],
    start: usize,
    count: usize,
}

impl<'a> Index<'a> {
    fn at(program: &'a [u8], start: usize) -> Option<Self> {
        Some(Self { program, start, count: big_endian(program.get(start..)?.get(..2)?) as usize })
    }

    /// Where the item with this index starts in the program.
    fn offset(&self, index: usize) -> Option<usize> {
        let width = usize::from(*self.program.get(self.start + 2)?);
        let offset = big_endian(self.program.get(self.start + 3 + index * width..)?.get(..width)?);
        (self.start + 2 + (self.count + 1) * width).checked_add(offset as usize)
    }

    fn get(&self, index: usize) -> Option<&'a [u8]> {
        self.program.get(self.offset(index)?..self.offset(index + 1)?).filter(|_| index < self.count)
    }

    fn end(&self) -> Option<usize> {
        if self.count == 0 { Some(self.start + 2) } else { self.offset(self.count) }
    }
}
