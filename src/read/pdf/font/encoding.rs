//! What the one-byte codes of a simple font mean, by its encoding (clause 9.6.5).

use super::face::Face;
use super::{cff, names, truetype, type1};
use crate::read::pdf::file::{File, Object};
use crate::read::pdf::tables;

/// Longer arrays of differences only repeat codes.
const MOST_DIFFERENCES: usize = 1024;
const NAME_WORK: usize = 128;

#[derive(Clone, Default)]
pub enum Meaning {
    #[default]
    Unknown,
    Stated(String),
    /// Nothing states it, but most fonts keep Latin letters at their usual codes.
    Guessed(String),
}

pub fn read(file: &File, font: &Object, face: &Face, has_to_unicode: bool) -> Vec<Meaning> {
    let encoding = file.get(font, "Encoding");
    let base = if encoding.name().is_empty() { file.get(&encoding, "BaseEncoding") } else { encoding.clone() };
    let is_embedded = ["FontFile", "FontFile2", "FontFile3"].iter().any(|key| face.descriptor.has(key));
    let own = match () {
        () if face.is_symbol() => named(b"SymbolEncoding"),
        () if face.is_zapf_dingbats() => named(b"ZapfDingbatsEncoding"),
        () => None,
    };
    let mut meanings = (own.clone().filter(|_| !is_embedded))
        .or_else(|| named(base.name()))
        .or_else(|| own.clone().filter(|_| face.is_zapf_dingbats()))
        .or_else(|| built_in(file, &face.descriptor, has_to_unicode))
        .or(own)
        .or_else(|| match file.get(font, "Subtype").name() {
            b"Type1" | b"MMType1" => named(b"StandardEncoding"),
            b"TrueType" if !face.is_symbolic() => named(b"WinAnsiEncoding"),
            _ => None,
        })
        .unwrap_or_else(guesses);
    apply_differences(file, &file.get(&encoding, "Differences"), face, &mut meanings);
    meanings
}

fn stated(text: Option<impl Into<String>>) -> Meaning {
    text.map_or(Meaning::Unknown, |text| Meaning::Stated(text.into()))
}

fn named(name: &[u8]) -> Option<Vec<Meaning>> {
    Some(tables::encoding(name)?.into_iter().map(stated).collect())
}

/// WinAnsi, with the ligatures and marks that TeX's encodings keep in place of control codes.
fn guesses() -> Vec<Meaning> {
    let latin = tables::encoding(b"WinAnsiEncoding").unwrap_or([None; 256]);
    let guess = |(code, latin)| match code {
        11 | 27 => Some('ﬀ'),
        12 | 28 => Some('ﬁ'),
        13 | 29 => Some('ﬂ'),
        14 | 30 => Some('ﬃ'),
        15 | 31 => Some('ﬄ'),
        16 => Some('“'),
        17 => Some('”'),
        21 => Some('–'),
        22 => Some('—'),
        // The bullet of LaTeX's lists. WinAnsi has a lone circumflex here, which is far rarer.
        136 => Some('•'),
        _ => latin,
    };
    latin
        .into_iter()
        .enumerate()
        .map(guess)
        .map(|c| c.map_or(Meaning::Unknown, |c| Meaning::Guessed(c.into())))
        .collect()
}

fn built_in(file: &File, descriptor: &Object, has_to_unicode: bool) -> Option<Vec<Meaning>> {
    let program = |key, limit| file.decode(&file.get(descriptor, key), limit).bytes;
    let entries: Vec<(u8, Option<String>)> = if descriptor.has("FontFile") {
        let header = program("FontFile", type1::HEADER_BYTES);
        file.budget.work.spend(8 * header.len())?;
        type1::encoding(&header).into_iter().map(|(code, name)| (code, names::text(name))).collect()
    } else if descriptor.has("FontFile3") {
        file.budget.work.spend(512 * NAME_WORK)?;
        cff::encoding(&program("FontFile3", file.budget.stream_bytes))?
    } else if descriptor.has("FontFile2") && !has_to_unicode {
        file.budget.work.spend(truetype::WORK)?;
        let program = program("FontFile2", file.budget.stream_bytes);
        let characters = truetype::characters(&program);
        let text = |glyph: u16| characters.get(usize::from(glyph)).copied().flatten().map(String::from);
        (0..=u8::MAX).zip(truetype::symbol_glyphs(&program).map(text)).filter(|(_, text)| text.is_some()).collect()
    } else {
        return None;
    };
    let mut meanings = (!entries.is_empty()).then(|| vec![Meaning::Unknown; 256])?;
    for (code, text) in entries {
        meanings[usize::from(code)] = stated(text);
    }
    Some(meanings)
}

fn apply_differences(file: &File, differences: &Object, face: &Face, meanings: &mut [Meaning]) {
    let guesses = std::cell::LazyCell::new(guesses);
    let is_dingbats = face.is_zapf_dingbats();
    let mut next = None;
    for item in differences.items().iter().take(MOST_DIFFERENCES).map(|item| file.resolve(item)) {
        if let Some(number) = item.index() {
            next = u8::try_from(number).ok();
            continue;
        }
        let Some(code) = next else { continue };
        file.budget.work.record(NAME_WORK);
        let name = item.name();
        let dingbat = is_dingbats.then(|| tables::dingbat(name)).flatten();
        meanings[usize::from(code)] = match dingbat.map(String::from).or_else(|| names::text(name)) {
            None if names::repeats_code(name, code) => guesses[usize::from(code)].clone(),
            text => stated(text),
        };
        next = code.checked_add(1);
    }
}
