//! Which prose was left out of the main content.

use std::ops::Range;

use super::hints::{Hint, Hints};
use super::regions::Region;
use super::series::Member;
use super::stats::PageStats;
use crate::document::Note;

/// Less prose than this, outside the boilerplate, is a caption or a word about the author.
const MUCH_PROSE: u32 = 300;
/// On a short page, less is much too: more than one part in this many of what was kept.
const MUCH_OF_KEPT: u32 = 5;
/// A comment or an item may be too short to be prose, but it is longer than a name or a button.
const SHORTEST_ITEM: u32 = 20;
const FEWEST_COMMENTS: usize = 3;
const SURE_BOILERPLATE: Hints =
    Hints::of(&[Hint::Nav, Hint::Dialog, Hint::Footer, Hint::Bottom, Hint::Aside, Hint::Side, Hint::Form]);
/// Their prose tells the reader how to comment, or ends every post.
const AROUND_COMMENTS: Hints = Hints::of(&[Hint::Form, Hint::Contact, Hint::Signature, Hint::Footnote]);

/// How much prose of each kind was left out.
#[derive(Default)]
struct Omitted {
    comments: u32,
    reviews: u32,
    teasers: u32,
    other: u32,
}

/// `None` if nothing is worth a remark. A single comment or review is, and so is any prose of a manual.
pub fn note(stats: &PageStats, chosen: &[bool]) -> Option<Note> {
    let mut omitted = Omitted::default();
    let text = own_text(stats, chosen);
    let mut is_judged = chosen.to_vec();
    for table in tables_of_comments(stats).filter(|table| !stats.is_boilerplate(table.blocks.start)) {
        let left_out = table.blocks.clone().skip(1).step_by(2).filter(|&at| !chosen[at]);
        omitted.comments += left_out.map(|at| stats.blocks[at].length).sum::<u32>();
        is_judged[table.blocks.clone()].fill(true);
    }
    for at in (0..chosen.len()).filter(|&at| !is_judged[at] && stats.same_text[at] == at) {
        let block = &stats.blocks[at];
        let is_wordy = if stats.is_boilerplate(at) {
            text.contains(&at) && block.prose_length() > 0 && is_only_named_as_boilerplate(stats, at)
        } else {
            block.prose_length() > 0 || is_short_item(stats, at, &text)
        };
        if is_wordy {
            *omitted.kind_of(stats, at) += block.length;
        }
    }
    let kept: u32 = (0..chosen.len()).filter(|&at| chosen[at]).map(|at| stats.blocks[at].length).sum();
    let little = if stats.is_generated_manual { 0 } else { MUCH_PROSE.min(kept / MUCH_OF_KEPT) };
    let is_much = omitted.teasers + omitted.other > little;
    let note = Note::OmitsProse {
        comments: omitted.comments > 0,
        reviews: omitted.reviews > 0,
        teasers: is_much && omitted.teasers > 0,
        other: is_much && omitted.other > 0,
    };
    (is_much || omitted.comments + omitted.reviews > 0).then_some(note)
}

/// The tables that have each comment as two rows, the first with a name and a time. The times of a schedule are round.
pub fn tables_of_comments<'s>(stats: &'s PageStats) -> impl Iterator<Item = &'s Region> {
    let is_header = |at: usize| {
        stats.dates.at(at) > 0 && minutes(stats.text(at)).is_some() && stats.text(at).contains(char::is_alphabetic)
    };
    stats.tree.regions.iter().filter(move |table| {
        let comments = table.blocks.len() / 2;
        let headers = || table.blocks.clone().step_by(2);
        table.hints.has(Hint::Table)
            && table.height == 1
            && !table.all_hints.has(Hint::Article)
            && comments >= FEWEST_COMMENTS
            && stats.dates.over(&table.blocks) as usize == comments
            && headers().all(is_header)
            && headers().filter_map(|at| minutes(stats.text(at))).any(|minutes| minutes % 5 != 0)
    })
}

/// Those of the first time of day in a text.
fn minutes(text: &str) -> Option<u8> {
    text.as_bytes().windows(4).find_map(|bytes| match *bytes {
        [b'0'..=b'9', b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
        _ => None,
    })
}

/// The blocks from the headline to the end of the innermost region that holds it and the last block that was chosen.
fn own_text(stats: &PageStats, chosen: &[bool]) -> Range<usize> {
    let last = chosen.iter().rposition(|&is_chosen| is_chosen).unwrap_or(0);
    let region = stats.tree.group_around(&(stats.headline.min(last)..stats.headline.max(last) + 1));
    stats.headline..region.map_or(0, |blocks| blocks.end)
}

/// A class may mislead, as `cookie-recipe` does. A tag, a role or a form field does not.
fn is_only_named_as_boilerplate(stats: &PageStats, at: usize) -> bool {
    let tree = stats.tree;
    let hints = tree.region_of(at).all_hints.without(tree.region_of(stats.headline).all_hints);
    let group = &tree.regions[tree.group(at)].blocks;
    !hints.has_any(SURE_BOILERPLATE) && (group.contains(&stats.headline) || stats.fields.over(group) == 0)
}

/// One of several comments or dated reviews, or of several items within `text`.
fn is_short_item(stats: &PageStats, at: usize, text: &Range<usize>) -> bool {
    let block = &stats.blocks[at];
    let is_item = |member: Member| {
        let hints = stats.tree.region_of(at).all_hints;
        let is_review = hints.has(Hint::Review) && stats.series.list[member.series].dated > 1;
        text.contains(&at) || hints.has(Hint::Comment) || is_review
    };
    block.length - block.link_length.max(block.control_length) >= SHORTEST_ITEM
        && stats.series.around[stats.tree.block_regions[at]].is_some_and(is_item)
}

impl Omitted {
    fn kind_of(&mut self, stats: &PageStats, at: usize) -> &mut u32 {
        let tree = stats.tree;
        // A class around the headline too, such as `has-comments`, says nothing of this block.
        let hints = tree.region_of(at).all_hints.without(tree.region_of(stats.headline).all_hints);
        let member = stats.series.around[tree.block_regions[at]];
        let series = member.map(|member| &stats.series.list[member.series]);
        let has_titles = series.is_some_and(|series| stats.headings.over(&series.span) * 2 > series.members);
        let is_post = series.is_some_and(|series| series.dated == series.members) && !has_titles;
        let is_card = series.is_some_and(|series| series.linked == series.members) && has_titles;
        if at < stats.headline || hints.has_any(AROUND_COMMENTS) {
            &mut self.other
        } else if hints.has(Hint::Review) && series.is_some() {
            &mut self.reviews
        } else if hints.has(Hint::Comment) || (is_post && !hints.has(Hint::Card)) {
            &mut self.comments
        } else if is_card || hints.has(Hint::Card) || hints.has(Hint::Related) {
            &mut self.teasers
        } else {
            &mut self.other
        }
    }
}
