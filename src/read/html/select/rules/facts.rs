//! Short facts, which count for few words and so for little with the model.

use super::choice::{Choice, POSSIBLE};
use crate::read::html::dom::Tag;
use crate::read::html::select::hints::Hint;

/// The model doubts a block that scores less than the threshold and more than this.
const DOUBTFUL: f32 = 0.3;
const LONGEST_FACT: u32 = 80;
/// A text with no more than this has nothing to gain from being trimmed.
const SHORT_TEXT: u32 = 600;
/// How many blocks under a product's name its button may be.
const BUTTON_REACH: usize = 40;
/// How many elements around its text a button may be.
const BUTTON_WRAPPERS: usize = 4;
/// Those of a button are searched again for each of its blocks.
const MOST_ATTRIBUTES: usize = 32;

impl Choice<'_> {
    /// A disabled button on a card with a price, or under a product's name, says that the thing is not to be had.
    pub(super) fn keep_disabled_buttons(&mut self) {
        let stats = self.stats;
        let kept_length = self.kept_length();
        for at in self.all().filter(|&at| stats.blocks[at].control_length > 0) {
            let is_of_product = (stats.headline..stats.headline + BUTTON_REACH).contains(&at)
                && (self.is_product() || stats.prices.over(&(stats.headline..at)) == 1)
                && !self.own_hints(at).has(Hint::Slider);
            let is_of_card = self
                .card_around(at)
                .is_some_and(|card| kept_length.over(&card.blocks) > 0 && stats.prices.over(&card.blocks) > 0);
            // Alone, the sizes that are sold out would read as the ones on offer.
            let is_twin =
                |other: usize| stats.same_path.get(other) == Some(&stats.same_path[at]) && self.is_control(other);
            let is_option = || is_twin(at + 1) || is_twin(at.wrapping_sub(1));
            self.kept[at] |=
                (is_of_product || is_of_card) && !self.is_boilerplate(at) && self.is_disabled(at) && !is_option();
        }
    }

    /// Keeps a line with a number, such as a fee or a cooking time, where the model is in doubt.
    pub(super) fn keep_numbers(&mut self) {
        let stats = self.stats;
        for at in stats.headline..self.own_text().blocks.end {
            self.kept[at] |= self.scores[at] > DOUBTFUL
                && stats.characters[at].digits > 0
                && stats.blocks[at].length < LONGEST_FACT
                && stats.blocks[at].links == 0
                && stats.blocks[at].heading_level().is_none()
                && self.is_own_line(at);
        }
    }

    /// A short text that the page marks as its main part is kept whole, but for its comments and controls.
    pub(super) fn keep_short_main(&mut self) {
        let stats = self.stats;
        let text = self.own_text();
        if text.all_hints.has(Hint::Main) && stats.length.over(&text.blocks) < SHORT_TEXT {
            for at in stats.headline..text.blocks.end {
                self.kept[at] |= self.scores[at] > POSSIBLE && self.is_own_line(at);
            }
        }
    }

    /// Whether a block is text that is said once, and is neither a byline nor a part of a comment.
    fn is_own_line(&self, at: usize) -> bool {
        let stats = self.stats;
        let member = self.member(at);
        let is_in_post = member.is_some_and(|member| stats.series.list[member.series].dated > 1);
        !self.is_boilerplate(at)
            && !self.is_control(at)
            && stats.blocks[at].link_length < stats.blocks[at].length
            && stats.copies[at] == 1
            && stats.dates.at(at) == 0
            && !is_in_post
            && !self.own_hints(at).has(Hint::Comment)
    }

    /// Whether a block starts or ends with a disabled button.
    pub(super) fn is_disabled(&self, at: usize) -> bool {
        let dom = self.dom;
        let block = &self.stats.blocks[at];
        let is_disabled = |id| {
            dom.tag(id) == Tag::Button
                && dom.attributes(id).nth(MOST_ATTRIBUTES).is_none()
                && (dom.attribute(id, "disabled").is_some() || dom.attribute(id, "aria-disabled") == Some("true"))
        };
        [block.first_text, block.last_text]
            .into_iter()
            .any(|text| dom.ancestors(text).take(BUTTON_WRAPPERS).any(is_disabled))
    }
}
