//! Which prose was left out of the main content.

use super::hints::{Hint, Hints};
use super::stats::PageStats;
use crate::document::Note;

/// Less prose than this, outside the boilerplate, is a caption or a word about the author.
const MUCH_PROSE: u32 = 600;
/// So is a tenth of what was kept, up to this much.
const ALWAYS_MUCH_PROSE: u32 = 1500;
/// Their prose tells the reader how to comment, or ends every post.
const AROUND_COMMENTS: Hints = Hints::of(&[Hint::Form, Hint::Contact, Hint::Signature]);

/// How much prose of each kind was left out.
#[derive(Default)]
struct Omitted {
    comments: u32,
    reviews: u32,
    teasers: u32,
    other: u32,
}

/// `None` if nothing is worth a remark. A single comment or review is.
pub fn note(stats: &PageStats, chosen: &[bool]) -> Option<Note> {
    let mut kept = 0;
    let mut omitted = Omitted::default();
    for at in (0..chosen.len()).filter(|&at| stats.same_text[at] == at && !stats.is_boilerplate(at)) {
        match stats.blocks[at].prose_length() {
            0 => {}
            prose if chosen[at] => kept += prose,
            prose => *omitted.kind_of(stats, at) += prose,
        }
    }
    let is_much = omitted.teasers + omitted.other > (kept / 10).clamp(MUCH_PROSE, ALWAYS_MUCH_PROSE);
    let note = Note::OmitsProse {
        comments: omitted.comments > 0,
        reviews: omitted.reviews > 0,
        teasers: is_much && omitted.teasers > 0,
        other: is_much && omitted.other > 0,
    };
    (is_much || omitted.comments + omitted.reviews > 0).then_some(note)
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
