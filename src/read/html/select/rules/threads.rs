//! A thread needs every post.

use super::{Choice, LIKELY, TALLEST};
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::outline::{Region, Totals, class_sums};

const POSTS: Hints = Hints::of(&[Hint::Thread, Hint::Comment, Hint::Post, Hint::Article]);
const CREDITS: Hints = Hints::of(&[Hint::Author, Hint::Byline]);
const TRIMMINGS: Hints = Hints::of(&[Hint::Author, Hint::Byline, Hint::Action, Hint::Signature, Hint::Control]);
const LONGEST_CREDIT: u32 = 60;
/// The comments under this much prose are not a thread.
const SHORTEST_ARTICLE: u32 = 1500;

impl Choice<'_> {
    /// Once one post of a thread is content, or the page says that it is a thread, all of them are.
    pub(super) fn keep_every_post(&mut self) {
        let (survey, regions) = (self.survey, &self.survey.outline.regions);
        let is_sure = |at: usize| {
            let is_in_thread =
                survey.declared.thread && survey.outline.home(at).all_hints.has_any(POSTS) && at > survey.headline;
            (is_in_thread && self.is_text(at) && self.chances[at] > LIKELY / 10.0)
                || (self.kept[at] && self.chances[at] > LIKELY)
        };
        let sure_prose = |at: usize| if is_sure(at) { survey.blocks[at].prose_length() } else { 0 };
        let (sure, sure_on_path) = (Totals::new(self.all().map(sure_prose)), class_sums(&survey.same_path, sure_prose));
        let sure_twins = class_sums(&survey.same_region_path, |at| u32::from(sure.over(&regions[at].blocks) > 0));
        let twins = &survey.twins;
        let outside_comments = self.all().filter(|&at| !survey.outline.home(at).all_hints.has(Hint::Comment));
        let is_article = !survey.declared.thread && outside_comments.map(sure_prose).sum::<u32>() > SHORTEST_ARTICLE;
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
}
