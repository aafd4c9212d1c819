//! Comments that an old layout marks in no way but by the name and the time that each starts with.

use std::ops::Range;

use super::hints::Hint;
use super::measure::is_dated;
use super::stats::PageStats;

const FEWEST_COMMENTS: usize = 3;
/// In bytes.
const LONGEST_HEADER: usize = 64;

/// A run of comments.
pub struct Comments {
    pub blocks: Range<usize>,
    /// Two where the name and the time have a block of their own.
    blocks_each: usize,
}

impl Comments {
    /// The blocks that have what was said.
    pub fn texts(&self) -> impl Iterator<Item = usize> {
        self.blocks.clone().skip(self.blocks_each - 1).step_by(self.blocks_each)
    }
}

pub fn unmarked(stats: &PageStats) -> Vec<Comments> {
    let mut found: Vec<_> = in_pairs_of_rows(stats).chain(in_single_blocks(stats)).collect();
    found.retain(|comments| {
        let headers = comments.blocks.clone().step_by(comments.blocks_each);
        // The times of a schedule are round.
        let has_odd_time = headers.clone().filter_map(|at| minutes(stats.text(at))).any(|minutes| minutes % 5 != 0);
        headers.len() >= FEWEST_COMMENTS
            && has_odd_time
            && !stats.tree.region_of(comments.blocks.start).all_hints.has(Hint::Article)
    });
    found
}

fn in_pairs_of_rows(stats: &PageStats) -> impl Iterator<Item = Comments> {
    let is_header = |at: usize| {
        stats.dates.at(at) > 0 && minutes(stats.text(at)).is_some() && stats.text(at).contains(char::is_alphabetic)
    };
    let tables = stats.tree.regions.iter().filter(move |table| {
        table.hints.has(Hint::Table)
            && table.height == 1
            && stats.dates.over(&table.blocks) as usize == table.blocks.len() / 2
            && table.blocks.clone().step_by(2).all(is_header)
    });
    tables.map(|table| Comments { blocks: table.blocks.clone(), blocks_each: 2 })
}

/// Each has a name in bold, a day and a time on its first line.
fn in_single_blocks(stats: &PageStats) -> impl Iterator<Item = Comments> {
    let has_header = |at: usize| {
        let text = stats.text(at);
        let header = &text[..text.floor_char_boundary(LONGEST_HEADER)];
        let before_time = || header.rsplit_once(':').map_or("", |(start, _)| start.trim_end_matches(char::is_numeric));
        minutes(header).is_some() && is_dated(before_time()) && header.starts_with(char::is_alphabetic)
    };
    let is_comment =
        move |at: usize| stats.blocks[at].line_breaks > 0 && stats.blocks[at].bold_length > 0 && has_header(at);
    let mut rest = 0..stats.blocks.len();
    std::iter::from_fn(move || {
        let start = rest.find(|&at| is_comment(at))?;
        let end = rest.find(|&at| !is_comment(at)).unwrap_or(stats.blocks.len());
        Some(Comments { blocks: start..end, blocks_each: 1 })
    })
}

/// Those of the first time of day in a text.
fn minutes(text: &str) -> Option<u8> {
    text.as_bytes().windows(4).find_map(|bytes| match *bytes {
        [b'0'..=b'9', b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
        _ => None,
    })
}
