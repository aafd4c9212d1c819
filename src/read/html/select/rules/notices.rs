//! Notices about cookies and newsletters, and the content that is only named like one.

use std::ops::Range;

use super::choice::{Choice, LIKELY};
use crate::read::html::select::blocks::Block;
use crate::read::html::select::boilerplate::is_like_a_notice;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::class_sums;

const NOTICES: Hints = Hints::of(&[Hint::Consent, Hint::Signup]);
/// Words that name a recipe, an event's terms or a stock as well as a notice or a widget.
const AMBIGUOUS: Hints = Hints::of(&[Hint::Consent, Hint::Signup, Hint::Promo, Hint::Share]);
#[rustfmt::skip] // One name a line would fill a screen.
const UNAMBIGUOUS: Hints = Hints::of(&[
    Hint::Nav, Hint::Dialog, Hint::Footer, Hint::Aside, Hint::Form, Hint::Popup, Hint::Side, Hint::Bottom, Hint::Menu,
    Hint::Banner, Hint::Related, Hint::Author, Hint::Byline,
]);
/// A page may have its notice once for each size of screen.
const MOST_NOTICES: u32 = 2;
const SHORTEST_SENTENCE: u32 = 30;

impl Choice<'_> {
    /// On a short page a notice is the only prose, and the model takes it for the text. So the rest is judged anew.
    pub(super) fn discount_notices(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        if !regions.iter().any(|region| region.hints.has_any(NOTICES)) {
            return;
        }
        let marked = class_sums(&stats.same_region_path, |at| u32::from(regions[at].hints.has_any(NOTICES)));
        let mut has_changed = false;
        for (at, region) in regions.iter().enumerate().filter(|(_, region)| region.hints.has_any(NOTICES)) {
            let blocks = region.blocks.clone();
            let has_control = || stats.blocks[blocks.clone()].iter().any(|block| block.control_length > 0);
            // A recipe for cookies is one card of many, and a part of a policy lies deep in its page.
            if stats.boilerplate[at]
                && is_like_a_notice(stats.tree, &stats.length, &blocks, stats.headline)
                && marked[at] <= MOST_NOTICES
                && (stats.declared.product || region.depth == 1 || has_control())
            {
                has_changed |= self.scores[blocks.clone()].iter().any(|&score| score > LIKELY / 10.0);
                self.scores[blocks].fill(0.0);
            }
        }
        if has_changed {
            self.choose_by_scores();
        }
    }

    /// A notice asks for something. Sentences that ask for nothing, and go on from the text, are content whatever
    /// their class.
    pub(super) fn keep_misnamed_sections(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let is_named = |&(at, region): &(usize, &Region)| {
            stats.boilerplate[at]
                && !stats.boilerplate[region.parent]
                && region.hints.has_any(AMBIGUOUS)
                && !region.hints.has_any(UNAMBIGUOUS)
                && region.blocks.start > stats.headline
        };
        let text = self.own_text();
        for (_, section) in regions.iter().enumerate().filter(is_named) {
            let blocks = section.blocks.clone();
            let is_in_text = text.depth > 0 && blocks.end <= text.blocks.end;
            let is_marked = section.all_hints.has_any(Hints::of(&[Hint::Main, Hint::Article]));
            if self.kept[blocks.start - 1] && self.is_plainly_content(&blocks, is_in_text || is_marked) {
                blocks.for_each(|at| self.kept[at] |= !self.is_control(at));
            }
        }
    }

    /// Within a text, a section may have a button, as a recipe has one to print it, and a figure may stand alone.
    fn is_plainly_content(&self, blocks: &Range<usize>, is_in_text: bool) -> bool {
        let stats = self.stats;
        let is_sentence =
            |block: &Block| block.heading_level().is_none() && block.length - block.control_length >= SHORTEST_SENTENCE;
        let sentences = || blocks.clone().filter(|&at| is_sentence(&stats.blocks[at]));
        let has_control = blocks.clone().any(|at| stats.blocks[at].control_length > 0);
        let has_number = is_in_text && sentences().any(|at| stats.characters[at].digits > 0);
        // A last field is counted with the block after it.
        let fields = stats.fields.over(&(blocks.start..blocks.end + 1));
        let has_several = sentences().count() > 1;
        fields + stats.links.over(blocks) == 0
            && if has_control { has_several && has_number } else { has_several || has_number }
    }

    /// Whether a block is in boilerplate that is named as a notice. A name around the headline too says nothing.
    pub(super) fn is_in_notice(&self, at: usize) -> bool {
        self.is_boilerplate(at) && self.own_hints(at).has_any(NOTICES)
    }
}
