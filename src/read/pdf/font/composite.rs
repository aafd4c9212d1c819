//! Type 0 fonts, whose codes have one to four bytes and select glyphs by CID (clause 9.7).

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use super::character::Character;
use super::cmap::{CMap, Spans};
use super::face::{Face, Style, are_one_width};
use super::predefined::Predefined;
use super::truetype;
use crate::read::pdf::file::{File, Object, big_endian};
use crate::read::pdf::tables::Collection;

/// What it takes to keep one code's character, and to find it.
const CHARACTER_BYTES: usize = 96;
const CHARACTER_WORK: usize = 1024;
const FONT_BYTES: usize = 2048;
const MOST_CIDS: usize = 1 << 16;
/// In every collection of Adobe's, the printable ASCII characters have the CIDs from 1 on.
const ASCII_TO_CID: u8 = b' ' - 1;

pub struct Composite {
    pub style: Style,
    pub is_vertical: bool,
    face: Face,
    cmap: CMap,
    predefined: Predefined,
    to_unicode: CMap,
    /// The map to Unicode is only named, as the identity.
    codes_are_unicode: bool,
    collection: Option<Collection>,
    /// In ems, by CID.
    widths: Spans<f32>,
    default_width: f32,
    cid_to_glyph: Object,
    /// The character of each CID by the font program, which is read only if nothing else tells.
    by_program: OnceCell<Vec<Option<char>>>,
    known: RefCell<HashMap<u32, Character>>,
}

impl Composite {
    pub fn read(file: &File, font: &Object) -> Self {
        file.budget.fonts.record(FONT_BYTES);
        let descendant =
            file.get(font, "DescendantFonts").items().first().map(|item| file.resolve(item)).unwrap_or_default();
        let encoding = file.get(font, "Encoding");
        let cmap = CMap::read(file, &encoding);
        let name = if encoding.name().is_empty() { &cmap.base } else { encoding.name() };
        let face = Face::of(file, &descendant);
        let mut widths = Spans::default();
        read_widths(file, &file.get(&descendant, "W"), &mut widths);
        widths.sort();
        Self {
            style: face.style(are_one_width(widths.values().copied()) && widths.values().count() > 16),
            is_vertical: cmap.is_vertical || name == b"V" || name.ends_with(b"-V"),
            predefined: Predefined::named(name),
            to_unicode: CMap::read(file, &file.get(font, "ToUnicode")),
            codes_are_unicode: font.raw("ToUnicode").name().starts_with(b"Identity"),
            collection: Collection::named(file.get(&file.get(&descendant, "CIDSystemInfo"), "Ordering").string()),
            default_width: file.get(&descendant, "DW").number().map_or(1.0, |width| width / 1000.0),
            cid_to_glyph: descendant.raw("CIDToGIDMap").clone(),
            by_program: OnceCell::new(),
            known: RefCell::default(),
            face,
            cmap,
            widths,
        }
    }

    pub fn for_each(&self, file: &File, mut string: &[u8], mut visit: impl FnMut(&Character, bool)) {
        let mut known = self.known.borrow_mut();
        while !string.is_empty() && !file.budget.is_spent() {
            let length = self.cmap.code_length(string).unwrap_or_else(|| self.predefined.code_length(string));
            let Some((code, rest)) = string.split_at_checked(length) else { return };
            string = rest;
            if let Some(character) = known.get(&big_endian(code)) {
                visit(character, code == b" ");
                continue;
            }
            file.budget.work.record(CHARACTER_WORK);
            let character = self.character(file, code);
            visit(&character, code == b" ");
            if file.budget.fonts.spend(CHARACTER_BYTES).is_some() {
                known.insert(big_endian(code), character);
            }
        }
    }

    fn character(&self, file: &File, code: &[u8]) -> Character {
        let number = big_endian(code);
        let cid = self.cmap.cid(number).or((self.predefined == Predefined::Identity).then_some(number));
        let text = (self.to_unicode.text(number).and_then(|text| self.face.text(&text)))
            .or_else(|| self.face.text(&self.predefined.text(code)?))
            .or_else(|| self.face.text(&self.character_of(file, cid?)?.to_string()))
            .or_else(|| self.face.text(&char::from_u32(number).filter(|_| self.codes_are_unicode)?.to_string()));
        let width_of = |cid| self.widths.get(cid).map(|(&width, _)| width);
        let width = match (cid, text.as_deref().map(str::as_bytes)) {
            _ if self.is_vertical => 1.0,
            (Some(cid), _) => width_of(cid).unwrap_or(self.default_width),
            (None, Some(&[ascii @ b' '..=b'~'])) => width_of((ascii - ASCII_TO_CID).into()).unwrap_or(0.5),
            (None, _) if code.len() == 1 => 0.5,
            (None, _) => self.default_width,
        };
        let text = text.or_else(|| self.by_usual_order(cid?, width));
        Character { text, width, is_guessed: false }
    }

    /// Arial and Times New Roman number their glyphs as the Macintosh did. A subset may not, so the width must agree.
    fn by_usual_order(&self, cid: u32, width: f32) -> Option<Box<str>> {
        const GLYPH_TO_ASCII: u32 = 29;
        let text = char::from_u32(cid.checked_add(GLYPH_TO_ASCII)?).filter(|c| matches!(c, ' '..='~'))?.to_string();
        (self.face.has_standard_widths() && (self.face.standard_width(&text) - width).abs() < 0.002)
            .then(|| text.into())
    }

    fn character_of(&self, file: &File, cid: u32) -> Option<char> {
        match self.collection {
            Some(collection) => collection.character(cid),
            None => *self.by_program.get_or_init(|| self.read_program(file).unwrap_or_default()).get(cid as usize)?,
        }
    }

    fn read_program(&self, file: &File) -> Option<Vec<Option<char>>> {
        let key = ["FontFile2", "FontFile3"].into_iter().find(|key| self.face.descriptor.has(key))?;
        file.budget.work.spend(truetype::WORK)?;
        let by_glyph =
            truetype::characters(&file.decode(&file.get(&self.face.descriptor, key), file.budget.stream_bytes).bytes);
        let glyphs = file.decode(&file.resolve(&self.cid_to_glyph), 2 * MOST_CIDS).bytes;
        let character = |glyph| by_glyph.get(big_endian(glyph) as usize).copied().flatten();
        let by_cid = if glyphs.is_empty() { by_glyph } else { glyphs.chunks(2).map(character).collect() };
        file.budget.fonts.spend(by_cid.capacity() * size_of::<char>())?;
        Some(by_cid)
    }
}

/// Reads entries of the forms `first [width width ...]` and `first last width`.
fn read_widths(file: &File, array: &Object, widths: &mut Spans<f32>) -> Option<()> {
    let mut items = array.items().iter().map(|item| file.resolve(item));
    loop {
        let first = items.next()?.index()?;
        let second = items.next()?;
        if let Some(last) = second.index() {
            widths.push(first, last, items.next()?.number()? / 1000.0, 0, file)?;
            continue;
        }
        for (cid, width) in (first..=u32::MAX).zip(file.numbers(&second, MOST_CIDS)) {
            widths.push(cid, cid, width / 1000.0, 0, file)?;
        }
    }
}
