//! Chooses the paragraphs that are headings: those that bookmarks name, or else those in large type.

use std::collections::BTreeMap;

use super::bookmarks::Bookmark;
use super::budget::Budget;
use super::layout::{Block, Body, Paragraph, Text};
use super::pages::Page;
use crate::util::order::Order;

/// Fewer bookmarks are no outline of the text.
const FEWEST_BOOKMARKS: usize = 3;
/// How many letters and digits a heading may have before its bookmark's title, as in `Appendix A`.
const LONGEST_LABEL: usize = 12;
/// In bytes.
const LONGEST_HEADING: usize = 250;
const MOST_HEADING_LINES: usize = 3;
/// A heading's type is this many times as large as the text's, or the other if it is bold.
const LARGER: f32 = 1.17;
const LARGER_IF_BOLD: f32 = 1.07;
/// Sizes are compared in steps of a half point.
const STEPS_PER_POINT: f32 = 2.0;
const DEEPEST_LEVEL: usize = 4;

pub fn mark(pages: &mut [Page], bookmarks: Vec<Bookmark>, budget: &Budget) {
    let has_outline = bookmarks.len() >= FEWEST_BOOKMARKS;
    for bookmark in bookmarks {
        let Some(page) = pages.get_mut(bookmark.place.page) else { continue };
        if budget.work.spend(page.blocks.len() * LONGEST_HEADING).is_some() {
            mark_bookmark(&mut page.blocks, bookmark);
        }
    }
    if !has_outline {
        mark_by_size(pages);
    }
}

/// The letters and digits of `text` in lower case, each with where it ends.
fn letters(text: &str) -> impl Iterator<Item = (char, usize)> {
    let letters = text.char_indices().take(2 * LONGEST_HEADING).filter(|(_, c)| c.is_alphanumeric());
    letters.map(|(at, c)| (c.to_lowercase().next().unwrap_or(c), at + c.len_utf8()))
}

/// Where the heading that is called `title` ends in `text`, if `text` starts with it.
fn heading_end(text: &str, title: &[char]) -> Option<usize> {
    let mut found: Vec<(char, usize)> = letters(text).take(title.len() + LONGEST_LABEL + 1).collect();
    let is_at = |found: &[(char, usize)], title: &[char]| {
        found.iter().map(|&(c, _)| c).take(title.len()).eq(title.iter().copied())
    };
    let Some(label) = (0..=LONGEST_LABEL.min(found.len())).find(|&label| is_at(&found[label..], title)) else {
        // The bookmark may have a label that the page sets apart, or lacks.
        let label = title.len().checked_sub(found.len()).filter(|&label| label <= LONGEST_LABEL.min(found.len()))?;
        return is_at(&found, &title[label..]).then_some(text.len());
    };
    if found.len() == label + title.len() {
        return Some(text.len());
    }
    // Its paragraph goes on after it, so only a number may come before it.
    found.truncate(label + title.len());
    let (_, end) = *found.last()?;
    let rest = text[end..].trim_start_matches(['.', ':', '?', ')']);
    let is_numbered = found[..label].iter().skip(1).all(|(c, _)| c.is_numeric());
    let ends_there = rest.starts_with('\n') || (rest.starts_with(' ') && !rest[1..].starts_with(char::is_lowercase));
    (is_numbered && ends_there).then_some(text.len() - rest.len())
}

fn mark_bookmark(blocks: &mut Vec<Block>, Bookmark { title, level, place }: Bookmark) {
    let wanted: Vec<char> = letters(&title).map(|(c, _)| c).collect();
    let candidates = blocks.iter().enumerate().filter_map(|(index, block)| {
        let Body::Paragraph(paragraph) = &block.body else { return None };
        let end = heading_end(&paragraph.text.string, &wanted).filter(|_| !wanted.is_empty())?;
        // The page's header may repeat the title, above the place and in smaller type.
        let is_above = place.top.is_some_and(|top| block.baseline < top - 2.0 * paragraph.size);
        let is_whole = end == paragraph.text.string.len();
        Some(((is_above, !is_whole, -((paragraph.size * STEPS_PER_POINT).round() as i32)), index, end))
    });
    let Some((_, index, end)) = candidates.min() else {
        return insert_heading(blocks, title, level, place.top);
    };
    let baseline = blocks[index].baseline;
    let Body::Paragraph(paragraph) = &mut blocks[index].body else { return };
    if end == paragraph.text.string.len() {
        blocks[index].body = Body::Heading { level, text: std::mem::take(&mut paragraph.text), bookmark: Some(title) };
    } else {
        let text = Text { string: paragraph.text.take_start(end), links: Vec::new() };
        blocks.insert(index, Block { baseline, body: Body::Heading { level, text, bookmark: Some(title) } });
    }
}

/// For a bookmark whose title is not on its page. It goes at its place, or else after the headings that are there.
fn insert_heading(blocks: &mut Vec<Block>, title: String, level: u8, top: Option<f32>) {
    let start = blocks.iter().rposition(|block| matches!(block.body, Body::Heading { .. })).map_or(0, |last| last + 1);
    let is_below = |block: &Block| top.is_none_or(|top| block.baseline >= top);
    let index = start + blocks[start..].iter().position(is_below).unwrap_or(0);
    let text = Text { string: title, links: Vec::new() };
    blocks.insert(
        index,
        Block { baseline: top.unwrap_or(f32::MIN), body: Body::Heading { level, text, bookmark: None } },
    );
}

fn steps(paragraph: &Paragraph) -> u32 {
    (paragraph.size * STEPS_PER_POINT).round() as u32
}

fn paragraphs(pages: &[Page]) -> impl Iterator<Item = &Paragraph> {
    let bodies = pages.iter().flat_map(|page| &page.blocks).map(|block| &block.body);
    bodies.filter_map(|body| if let Body::Paragraph(paragraph) = body { Some(paragraph) } else { None })
}

fn mark_by_size(pages: &mut [Page]) {
    let mut amounts = BTreeMap::new();
    for paragraph in paragraphs(pages) {
        *amounts.entry(steps(paragraph)).or_insert(0) += paragraph.text.string.len();
    }
    let Some((&usual, _)) = amounts.iter().max_by_key(|&(_, amount)| amount) else { return };
    let mut sizes: Vec<u32> = paragraphs(pages).filter(|paragraph| stands_out(paragraph, usual)).map(steps).collect();
    sizes.order();
    sizes.dedup();
    for block in pages.iter_mut().flat_map(|page| &mut page.blocks) {
        if let Body::Paragraph(paragraph) = &mut block.body
            && stands_out(paragraph, usual)
        {
            let larger = sizes.len() - sizes.partition_point(|&size| size <= steps(paragraph));
            let level = (1 + larger).min(DEEPEST_LEVEL) as u8;
            block.body = Body::Heading { level, text: std::mem::take(&mut paragraph.text), bookmark: None };
        }
    }
}

/// `usual` is the size of most of the text, in steps.
fn stands_out(paragraph: &Paragraph, usual: u32) -> bool {
    let text = &paragraph.text.string;
    let ratio = steps(paragraph) as f32 / usual as f32;
    let is_short = text.len() <= LONGEST_HEADING && paragraph.line_count <= MOST_HEADING_LINES;
    let is_bold_line = paragraph.is_bold && paragraph.line_count == 1 && !text.ends_with(['.', ':']);
    let is_large = ratio >= if paragraph.is_bold { LARGER_IF_BOLD } else { LARGER };
    is_short
        && (is_large || (is_bold_line && ratio >= 1.0))
        && paragraph.bullet.is_none()
        && !text.starts_with(char::is_lowercase)
        && !text.ends_with([',', ';'])
        && !paragraph.text.is_numeric()
        && text.chars().filter(|c| c.is_alphabetic()).count() >= 2
}
