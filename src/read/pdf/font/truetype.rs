//! The `cmap` table of a TrueType or OpenType font program, which maps codes to glyphs.

use crate::read::pdf::file::big_endian;

/// A subtable is read up to this many codes.
const MOST_CODES: usize = 1 << 17;
/// What reading a subtable costs at most.
pub const WORK: usize = 8 * MOST_CODES;

/// A subtable's platform and encoding.
type Kind = (u32, u32);

const UNICODE: [Kind; 6] = [(3, 10), (0, 4), (3, 1), (0, 3), (0, 1), (0, 0)];
const SYMBOL: [Kind; 2] = [(3, 0), (1, 0)];

/// The character of each glyph, by the glyph's number. Of several, it is the lowest.
pub fn characters(program: &[u8]) -> Vec<Option<char>> {
    let mut characters = Vec::new();
    for_each_code(program, &UNICODE, |code, glyph| {
        let glyph = usize::from(glyph);
        characters.resize(characters.len().max(glyph + 1), None);
        characters[glyph] = characters[glyph].or(char::from_u32(code).filter(|c| !c.is_control()));
    });
    characters
}

/// The glyph that each one-byte code selects in a font that has its own encoding.
pub fn symbol_glyphs(program: &[u8]) -> [u16; 256] {
    let mut glyphs = [0; 256];
    for_each_code(program, &SYMBOL, |code, glyph| glyphs[usize::from(code as u8)] = glyph);
    glyphs
}

fn number(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    bytes.get(at..)?.get(..length).map(big_endian)
}

/// The first subtable of these kinds that the font has.
fn subtable<'a>(program: &'a [u8], kinds: &[Kind]) -> Option<&'a [u8]> {
    let mut tables = program.get(12..)?.chunks_exact(16).take(number(program, 4, 2)? as usize);
    let cmap = program.get(number(tables.find(|table| table.starts_with(b"cmap"))?, 8, 4)? as usize..)?;
    let records = cmap.get(4..)?.chunks_exact(8).take(number(cmap, 2, 2)? as usize);
    let of_kind =
        |&kind: &Kind| records.clone().find(|record| (big_endian(&record[..2]), big_endian(&record[2..4])) == kind);
    cmap.get(number(kinds.iter().find_map(of_kind)?, 4, 4)? as usize..)
}

fn for_each_code(program: &[u8], kinds: &[Kind], mut visit: impl FnMut(u32, u16)) -> Option<()> {
    let table = subtable(program, kinds)?;
    let short = |at| number(table, at, 2);
    let long = |at| number(table, at, 4);
    let mut left = MOST_CODES;
    let mut add = |code, glyph: u32| {
        left = left.checked_sub(1)?;
        if glyph as u16 != 0 {
            visit(code, glyph as u16);
        }
        Some(())
    };
    match short(0)? {
        0 => (0..256).try_for_each(|code| add(code, number(table, 6 + code as usize, 1)?)),
        4 => {
            let array_bytes = short(6)? as usize;
            (0..array_bytes).step_by(2).try_for_each(|segment| {
                let first = short(16 + array_bytes + segment)?;
                let delta = short(16 + 2 * array_bytes + segment)?;
                let offset_at = 16 + 3 * array_bytes + segment;
                let offset = short(offset_at)? as usize;
                (first..=short(14 + segment)?).try_for_each(|code| match offset {
                    0 => add(code, code + delta),
                    _ => match short(offset_at + offset + 2 * (code - first) as usize) {
                        None | Some(0) => add(code, 0),
                        Some(glyph) => add(code, glyph + delta),
                    },
                })
            })
        }
        6 => (0..short(8)?).try_for_each(|step| add(short(6)? + step, short(10 + 2 * step as usize)?)),
        12 => (0..(long(12)? as usize).min(MOST_CODES)).map(|group| 16 + 12 * group).try_for_each(|at| {
            let first = long(at)?;
            (first..=long(at + 4)?).try_for_each(|code| add(code, long(at + 8)?.wrapping_add(code - first)))
        }),
        _ => None,
    }
}
