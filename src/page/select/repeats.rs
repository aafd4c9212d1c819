//! Rules for what a template repeats: the posts of a thread and the cards of a listing.

use super::hints::{Hint, Hints};
use super::outline::{Region, Totals, class_sums};
use super::rules::{Choice, LIKELY, TALLEST};

const POSTS: Hints = Hints::of(&[Hint::Thread, Hint::Comment, Hint::Post, Hint::Article]);
const CREDITS: Hints = Hints::of(&[Hint::Author, Hint::Byline]);
const TRIMMINGS: Hints = Hints::of(&[Hint::Author, Hint::Byline, Hint::Action, Hint::Signature, Hint::Control]);
const LONGEST_CREDIT: u32 = 60;
/// The comments under this much prose are not a thread.
const SHORTEST_ARTICLE: u32 = 1500;
const MOST_CARD_BLOCKS: usize = 24;
/// How many blocks back an echo's original may be.
const ECHO_REACH: usize = 8;

impl Choice<'_> {
    /// Once one post of a thread is content, or the page says that it is a thread, all of them are.
    pub fn keep_every_post(&mut self) {
        let (survey, regions) = (self.survey, &self.survey.outline.regions);
        let is_sure = |at: usize| {
            let is_in_thread =
                survey.is_thread && survey.outline.home(at).all_hints.has_any(POSTS) && at > survey.headline;
            (is_in_thread && self.is_text(at) && self.chances[at] > LIKELY / 10.0)
                || (self.kept[at] && self.chances[at] > LIKELY)
        };
        let sure_prose = |at: usize| if is_sure(at) { survey.blocks[at].prose_length() } else { 0 };
        let (sure, sure_on_path) = (Totals::new(self.all().map(sure_prose)), class_sums(&survey.same_path, sure_prose));
        let sure_twins = class_sums(&survey.same_region_path, |at| u32::from(sure.over(&regions[at].blocks) > 0));
        let twins = class_sums(&survey.same_region_path, |_| 1);
        let outside_comments = self.all().filter(|&at| !survey.outline.home(at).all_hints.has(Hint::Comment));
        let is_article = !survey.is_thread && outside_comments.map(sure_prose).sum::<u32>() > SHORTEST_ARTICLE;
        for (at, post) in regions.iter().enumerate() {
            let is_post = post.hints.has_any(POSTS) && twins[at] > 1 && (1..TALLEST).contains(&post.height);
            if is_post
                && sure_twins[at] > 0
                && !(is_article && post.all_hints.has(Hint::Comment))
                && !survey.furniture[at]
            {
                self.keep_post(post, &sure_on_path);
            }
        }
    }

    /// Keeps what a post says, however short, and who said it.
    fn keep_post(&mut self, post: &Region, sure_on_path: &[u32]) {
        let (outline, blocks) = (self.survey.outline, self.survey.blocks);
        let is_body =
            |choice: &Self, at: usize| !choice.is_furniture(at) && !outline.hints_within(at, post).has_any(TRIMMINGS);
        for at in post.blocks.clone() {
            self.kept[at] |= sure_on_path[at] > 0 && is_body(self, at);
        }
        if let Some(best) = self.likeliest(post.blocks.clone().filter(|&at| is_body(self, at))) {
            self.kept[best] = true;
        }
        let credits = post.blocks.clone().filter(|&at| {
            (4..LONGEST_CREDIT).contains(&blocks[at].length) && outline.hints_within(at, post).has_any(CREDITS)
        });
        // A name is most often a link to its owner's profile.
        let author =
            credits.min_by_key(|&at| (!outline.hints_within(at, post).has(Hint::Author), blocks[at].links == 0));
        if let Some(author) = author {
            self.kept[author] = true;
        }
    }

    /// Where most cards of a kind are content, each keeps its best block and its price.
    pub fn keep_every_card(&mut self) {
        let (survey, regions, kept) = (self.survey, &self.survey.outline.regions, self.kept_length());
        let twins = class_sums(&survey.same_region_path, |_| 1);
        let kept_twins = class_sums(&survey.same_region_path, |at| u32::from(kept.over(&regions[at].blocks) > 0));
        for (at, card) in regions.iter().enumerate() {
            let is_card =
                twins[at] >= 4 && (2..=MOST_CARD_BLOCKS).contains(&card.blocks.len()) && !survey.furniture[at];
            if is_card && kept_twins[at] * 3 >= twins[at] * 2 {
                let price = card.blocks.clone().filter(|&block| survey.prices.over(&(block..block + 1)) > 0);
                for block in [self.likeliest(price), self.likeliest(card.blocks.clone())].into_iter().flatten() {
                    self.kept[block] = true;
                }
            }
        }
    }

    /// Drops the second copy of a title or a link that a page has once for each size of screen.
    pub fn drop_echoes(&mut self) {
        let survey = self.survey;
        for at in self.all().filter(|&at| survey.same_text[at] != at) {
            let block = &survey.blocks[at];
            let is_original = |earlier: usize| {
                self.kept[earlier]
                    && survey.same_text[earlier] == survey.same_text[at]
                    && survey.same_path[earlier] != survey.same_path[at]
                    && survey.blocks[earlier].length == block.length
            };
            let reach = match block.heading_level() {
                _ if block.link_length == block.length => ECHO_REACH,
                Some(_) => 1,
                None => 0,
            };
            if (at.saturating_sub(reach)..at).any(is_original) {
                self.kept[at] = false;
            }
        }
    }
}
