//! Which prose was left out of the main content.

use super::hints::{Hint, Hints};
use super::stats::PageStats;
use crate::document::Note;

/// Less prose than this, outside the boilerplate, is a caption or a word about the author.
const MUCH_PROSE: u32 = 300;
/// A comment may be too short to be prose, but it is longer than a name or a button.
const SHORTEST_COMMENT: u32 = 20;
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
    for at in (0..chosen.len()).filter(|&at| !chosen[at] && stats.same_text[at] == at && !stats.is_boilerplate(at)) {
        let block = &stats.blocks[at];
        if block.prose_length() > 0 || is_short_comment(stats, at) {
            *omitted.kind_of(stats, at) += block.length;
        }
    }
    let is_much = omitted.teasers + omitted.other > if stats.is_generated_manual { 0 } else { MUCH_PROSE };
    let note = Note::OmitsProse {
        comments: omitted.comments > 0,
        reviews: omitted.reviews > 0,
        teasers: is_much && omitted.teasers > 0,
        other: is_much && omitted.other > 0,
    };
    (is_much || omitted.comments + omitted.reviews > 0).then_some(note)
}

fn is_short_comment(stats: &PageStats, at: usize) -> bool {
    let block = &stats.blocks[at];
    block.length - block.link_length >= SHORTEST_COMMENT
        && stats.tree.region_of(at).all_hints.has(Hint::Comment)
        && stats.series.around[stats.tree.block_regions[at]].is_some()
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
