//! A product needs its price and all that its maker says of it. What its buyers say is named in a note.

use super::choice::{Choice, POSSIBLE, SURE};
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::series::Series;
use crate::read::html::select::totals::Totals;

/// How many blocks under a product's name its price may be.
const PRICE_REACH: usize = 16;
/// Less than this is a price and a rating.
const SHORTEST_DESCRIPTION: u32 = 100;
const REVIEWS: Hints = Hints::of(&[Hint::Review, Hint::Comment]);
/// A review and the card of another product have descriptions too.
const OF_OTHERS: Hints = Hints::of(&[Hint::Review, Hint::Comment, Hint::Card, Hint::Slider]);

impl Choice<'_> {
    pub(super) fn keep_price_and_specifications(&mut self) {
        let stats = self.stats;
        if !stats.declared.product {
            return;
        }
        let below = stats.headline..self.kept.len();
        let price =
            below.clone().take(PRICE_REACH).find(|&at| stats.prices.over(&(at..at + 1)) > 0 && self.is_text(at));
        price.into_iter().for_each(|price| self.kept[price] = true);
        for at in below.filter(|&at| stats.blocks[at].kind == Kind::Grid && stats.same_text[at] == at) {
            self.kept[at] |= self.is_text(at);
        }
    }

    /// Requirements and materials are short lines, which score less than the prose beside them.
    pub(super) fn keep_description(&mut self) {
        let stats = self.stats;
        if !self.is_product() {
            return;
        }
        for at in stats.headline..self.kept.len() {
            self.kept[at] |= self.scores[at] > POSSIBLE
                && self.own_hints(at).has(Hint::Description)
                && !self.own_hints(at).has_any(OF_OTHERS)
                && stats.same_text[at] == at
                && self.is_text(at);
        }
    }

    /// Dated reviews below an offer may be many times as long as its description. Where the model is sure of one, or the
    /// page has little else, they are its point.
    pub(super) fn drop_reviews(&mut self) {
        let stats = self.stats;
        let is_review = |choice: &Self, at: usize| choice.kept[at] && choice.own_hints(at).has_any(REVIEWS);
        if stats.prices.all() == 0 || !self.all().any(|at| is_review(self, at)) {
            return;
        }
        let others = self.all().filter(|&at| self.kept[at] && at != stats.headline && !is_review(self, at));
        if others.map(|at| stats.blocks[at].length).sum::<u32>() < SHORTEST_DESCRIPTION {
            return;
        }
        let sure = Totals::new(self.all().map(|at| u32::from(self.scores[at] > SURE)));
        let are_reviews = |series: &Series| {
            series.dated * 2 > series.members
                && series.priced * 2 < series.members
                && stats.prices.over(&(stats.headline.min(series.span.start)..series.span.start)) > 0
                && sure.over(&series.span) == 0
        };
        for at in self.all() {
            if is_review(self, at)
                && self.member(at).is_some_and(|member| are_reviews(&stats.series.list[member.series]))
            {
                self.kept[at] = false;
            }
        }
    }
}
