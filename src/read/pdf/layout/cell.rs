//! Turns the glyphs between two wide gaps into text: spaces by their places, accents on their letters, one direction.

use std::rc::Rc;

use super::bidi::{facing, logical_order};
use super::fragment::Fragment;
use super::markers::LEADER;
use super::script::{combining_accent, is_mark, is_right_to_left, is_unspaced};
use super::text::Text;
use crate::read::pdf::content::{Drawing, Glyph};
use crate::read::pdf::tables;
use crate::util::order::Order;

/// The narrowest gap that parts two words, in ordinary type, in a typewriter's, and in Chinese or Japanese.
const WORD_GAP: f32 = 0.14;
const TYPEWRITER_WORD_GAP: f32 = 0.3;
const UNSPACED_WORD_GAP: f32 = 0.6;
const WIDE_SPACE: f32 = 0.4;
/// A space that was drawn counts only if it left this much room.
const DRAWN_SPACE: f32 = 0.02;
/// Letters that are further apart than this are not one word in spaced type.
const WIDEST_TRACKING: f32 = 0.45;
/// A glyph this near to a copy of itself only makes it bold or gives it a shadow.
const OVERPRINT: f32 = 0.12;
/// The copy is looked for among this many glyphs before it.
const OVERPRINT_REACH: usize = 160;
const WIDEST_INSERTION: f32 = 2.0;
/// So many dots in a row lead the eye to a page number.
const LEADER_DOTS: usize = 5;

/// The glyphs of one angle on a page, and what their text is made of.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub glyphs: &'a [Glyph],
    pub drawing: &'a Drawing,
    pub targets: &'a [Rc<str>],
    /// Most of its letters are read from right to left.
    pub is_right_to_left: bool,
}

/// One glyph's text, or what stands between two.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    link: Option<u16>,
    /// The edges of a space that is wider than most.
    wide: Option<(f32, f32)>,
}

/// A space that may part two cells of a table whose columns are close.
pub struct WideSpace {
    /// Its byte in the text.
    pub at: usize,
    pub x0: f32,
    pub x1: f32,
}

/// `fragments` are on one line, from left to right.
pub fn text(fragments: &[Fragment], sheet: Sheet) -> (Text, Vec<WideSpace>) {
    let mut glyphs = gather(fragments, sheet.glyphs);
    let has_right_to_left = glyphs.iter().any(|glyph| is_right_to_left(glyph.first));
    if has_right_to_left {
        sort_visually(&mut glyphs);
    }
    let mut pieces = pieces(&glyphs, sheet.drawing);
    if has_right_to_left {
        pieces = in_logical_order(&pieces, sheet.is_right_to_left);
    }
    let mut text = Text { string: String::with_capacity(pieces.len()), links: Vec::new() };
    let mut wide_spaces = Vec::new();
    let mut rest = pieces.as_slice();
    while let Some(mut piece) = rest.first().copied() {
        let mut length = 1;
        if matches!(piece.text, "." | "·" | "…" | "\u{FFFD}") {
            let run = rest.iter().take_while(|next| next.text == piece.text || next.text == " ");
            let repeats = run.enumerate().filter(|(_, next)| next.text != " ");
            let (count, last) = repeats.fold((0, 0), |(count, _), (index, _)| (count + 1, index));
            if piece.text == "\u{FFFD}" {
                length = last + 1;
            } else if count >= LEADER_DOTS {
                length = last + 1;
                piece.text = LEADER;
            }
        }
        let start = text.string.len();
        wide_spaces.extend(piece.wide.filter(|_| !has_right_to_left).map(|(x0, x1)| WideSpace { at: start, x0, x1 }));
        text.string.push_str(piece.text);
        if let Some(link) = piece.link {
            text.link(start..text.string.len(), &sheet.targets[usize::from(link)]);
        }
        rest = &rest[length..];
    }
    (text, wide_spaces)
}

fn in_logical_order<'a>(visual: &[Piece<'a>], page_is_right_to_left: bool) -> Vec<Piece<'a>> {
    let firsts: Vec<char> = visual.iter().map(|piece| piece.text.chars().next().unwrap_or(' ')).collect();
    let order = logical_order(&firsts, page_is_right_to_left);
    let text_at = |position: usize| order.get(position).map(|&(index, _)| visual[index].text);
    let turn = |(position, &(index, is_reversed)): (usize, &(usize, bool))| {
        let mut piece = visual[index];
        if is_reversed {
            piece.text = facing(piece.text, position.checked_sub(1).and_then(text_at), text_at(position + 1));
        }
        piece
    };
    order.iter().enumerate().map(turn).collect()
}

/// The glyphs of `fragments` without their overprinted copies.
fn gather(fragments: &[Fragment], all: &[Glyph]) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::with_capacity(fragments.iter().map(|fragment| fragment.glyphs(all).len()).sum());
    let mut right = f32::MIN;
    for fragment in fragments {
        let start = glyphs.len();
        for glyph in fragment.glyphs(all) {
            if glyph.x0 > right + OVERPRINT * glyph.size || !is_overprint(glyph, &glyphs) {
                right = right.max(glyph.x0);
                glyphs.push(*glyph);
            }
        }
        // A symbol or the number of a note may be drawn later, into the room that was left for it.
        if fragment.width() < WIDEST_INSERTION * fragment.size {
            let earlier = glyphs[..start].iter().rev().take(OVERPRINT_REACH);
            let passed = earlier.take_while(|glyph| glyph.x0.midpoint(glyph.x1) > fragment.x1).count();
            glyphs[start - passed..].rotate_left(passed);
        }
    }
    glyphs
}

fn is_overprint(glyph: &Glyph, earlier: &[Glyph]) -> bool {
    let tolerance = (OVERPRINT * glyph.size).min((glyph.x1 - glyph.x0) / 2.0);
    let is_copy = |other: &Glyph| {
        other.first == glyph.first
            && (other.x0 - glyph.x0).abs() < tolerance
            && (other.baseline - glyph.baseline).abs() < OVERPRINT * glyph.size
    };
    earlier.iter().rev().take(OVERPRINT_REACH).any(is_copy)
}

/// Right-to-left text may be drawn in either direction, so only its places tell its order and its spaces.
fn sort_visually(glyphs: &mut [Glyph]) {
    // A mark goes on the left of the letter that it is on, so that it is read after it.
    for index in 0..glyphs.len() {
        if is_mark(glyphs[index].first) {
            let middle = glyphs[index].x0.midpoint(glyphs[index].x1) + 0.1 * glyphs[index].size;
            let distance = |glyph: &&Glyph| (glyph.x0 - middle).max(middle - glyph.x1);
            let near = glyphs[index.saturating_sub(3)..].iter().take(7).filter(|glyph| !is_mark(glyph.first));
            let x = near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(middle, |letter| letter.x0);
            glyphs[index].x0 = x;
            glyphs[index].x1 = x;
        }
    }
    glyphs.order_by(|a, b| (a.x0 + a.x1).total_cmp(&(b.x0 + b.x1)));
    for glyph in glyphs {
        glyph.follows_space = false;
    }
}

fn pieces<'a>(glyphs: &[Glyph], drawing: &'a Drawing) -> Vec<Piece<'a>> {
    let tracking = tracking(glyphs);
    let mut pieces = Vec::with_capacity(glyphs.len() + glyphs.len() / 4);
    let mut previous: Option<Glyph> = None;
    let mut rest = glyphs;
    while let [first, after @ ..] = rest {
        let accented = after.first().and_then(|second| with_accent(first, second, drawing));
        rest = &after[usize::from(accented.is_some())..];
        let (mut glyph, text) = accented.unwrap_or((*first, drawing.text_of(first)));
        if let Some(previous) = previous {
            let is_wide = glyph.x0 - previous.x1 > WIDE_SPACE * glyph.size && !glyph.style.is_monospace;
            let wide = is_wide.then_some((previous.x1, glyph.x0));
            pieces.extend(separator(&previous, &glyph, tracking).map(|text| Piece { text, link: None, wide }));
            if glyph.x0 >= previous.x0 {
                glyph.x1 = glyph.x1.max(previous.x1);
            }
        }
        pieces.push(Piece { text, link: glyph.link, wide: None });
        previous = Some(glyph);
    }
    pieces
}

/// The letter of the two and its text with the accent, if the other is an accent that is drawn over it.
fn with_accent(first: &Glyph, second: &Glyph, drawing: &Drawing) -> Option<(Glyph, &'static str)> {
    if second.x0 > first.x1 - 0.1 * first.size && second.x1 > second.x0 && first.x1 > first.x0 {
        return None;
    }
    let (accent, letter) = if combining_accent(second.first).is_some() { (second, first) } else { (first, second) };
    let mark = combining_accent(accent.first)?;
    let margin = 0.05 * letter.size;
    if !(letter.x0 - margin..letter.x1 + margin).contains(&accent.x0.midpoint(accent.x1)) {
        return None;
    }
    let base = drawing.text_of(letter).replace('ı', "i");
    let text = tables::plain_form(&format!("{base}{mark}"))?;
    Some((Glyph { follows_space: first.follows_space, ..*letter }, text))
}

/// The gap between the letters of a word, in type that is set with one.
fn tracking(glyphs: &[Glyph]) -> f32 {
    const FEWEST_PAIRS: usize = 4;
    const SAMPLE: usize = 24;
    let is_inside_word =
        |pair: &&[Glyph]| pair[0].first.is_alphabetic() && pair[1].first.is_alphabetic() && !pair[1].follows_space;
    let pairs = glyphs.windows(2).filter(is_inside_word).take(SAMPLE);
    let mut gaps: Vec<f32> = pairs.map(|pair| (pair[1].x0 - pair[0].x1) / pair[1].size).collect();
    if gaps.len() < FEWEST_PAIRS {
        return 0.0;
    }
    let third = gaps.len() / 3;
    let gap = *gaps.select_nth_unstable_by(third, f32::total_cmp).1;
    if (0.0..WIDEST_TRACKING).contains(&gap) { gap } else { 0.0 }
}

fn separator(previous: &Glyph, glyph: &Glyph, tracking: f32) -> Option<&'static str> {
    let size = previous.size.max(glyph.size);
    let gap = (glyph.x0 - previous.x1) / size;
    let rise = (previous.baseline - glyph.baseline) / size;
    let word_gap = match () {
        () if glyph.follows_space => DRAWN_SPACE,
        () if is_unspaced(previous.first) && is_unspaced(glyph.first) => UNSPACED_WORD_GAP,
        () if previous.style.is_monospace && glyph.style.is_monospace => TYPEWRITER_WORD_GAP,
        () => WORD_GAP + tracking,
    };
    let is_stacked = gap < -0.2 && rise.abs() > 0.3 && !is_mark(glyph.first) && !is_mark(previous.first);
    if gap > word_gap || gap < -1.0 || is_stacked {
        return Some(" ");
    }
    // Without its mark, a power or the number of a note would run into what is before it.
    let is_raised = rise > 0.2 && glyph.size < 0.9 * previous.size;
    if is_raised && matches!(glyph.first, '0'..='9' | '-' | '−') {
        return Some("^");
    }
    let follows_note_number = rise < -0.2 && previous.size < 0.9 * glyph.size && previous.first.is_ascii_digit();
    (follows_note_number && glyph.first.is_uppercase()).then_some(" ")
}
