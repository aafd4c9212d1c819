//! Turns the model's chances into a choice of blocks.
//!
//! The model learned from large pages and is scored by words, so it knows nothing of small pages and does not mind
//! a missing heading or list item. These rules do, and nearly all of them only add.

use std::ops::Range;

use super::blocks::Kind;
use super::chances::{smooth, threshold};
use super::features::Survey;
use super::hints::{Hint, Hints};
use super::outline::Totals;

/// A block with a higher chance is content even where the page marks it as something else.
pub const LIKELY: f32 = 0.5;
/// Rules that read a whole region skip one with more levels inside, which keeps their time linear.
pub const TALLEST: u32 = 8;

/// Which blocks are main content.
pub fn choose(survey: &Survey, chances: &[f32]) -> Vec<bool> {
    let chances = smooth(survey, chances);
    let threshold = threshold(survey, &chances);
    let kept = chances.iter().map(|&chance| chance >= threshold).collect();
    let mut choice = Choice { survey, chances, kept };
    choice.drop_doubtful_furniture();
    choice.drop_leading_links();
    choice.keep_plain_page();
    choice.keep_every_post();
    choice.keep_every_card();
    choice.keep_headline();
    choice.fill_gaps();
    choice.keep_code_and_tables();
    choice.keep_lists_whole();
    choice.keep_headings();
    choice.drop_echoes();
    choice.kept
}

pub struct Choice<'s> {
    pub survey: &'s Survey<'s>,
    pub chances: Vec<f32>,
    pub kept: Vec<bool>,
}

impl Choice<'_> {
    pub fn all(&self) -> Range<usize> {
        0..self.kept.len()
    }

    pub fn kept_length(&self) -> Totals {
        Totals::new(self.all().map(|at| if self.kept[at] { self.survey.blocks[at].length } else { 0 }))
    }

    pub fn is_furniture(&self, block: usize) -> bool {
        self.survey.furniture[self.survey.outline.homes[block]]
    }

    /// Neither furniture, nor mostly links or controls.
    pub fn is_text(&self, at: usize) -> bool {
        let block = &self.survey.blocks[at];
        !self.is_furniture(at)
            && (block.link_length.max(block.control_length) * 3 < block.length * 2 || block.kind == Kind::Code)
    }

    pub fn likeliest(&self, blocks: impl Iterator<Item = usize>) -> Option<usize> {
        blocks.max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
    }

    /// A low threshold must not let in what the page itself marks as not its content, unless that is most of it.
    fn drop_doubtful_furniture(&mut self) {
        let kept_where = |furniture: bool| -> u32 {
            let blocks = self.all().filter(|&at| self.kept[at] && self.is_furniture(at) == furniture);
            blocks.map(|at| self.survey.blocks[at].length).sum()
        };
        if kept_where(true) < kept_where(false) {
            self.all().for_each(|at| self.kept[at] &= self.chances[at] > LIKELY || !self.is_furniture(at));
        }
    }

    /// Bare links above the headline of a text are a trail or a menu.
    fn drop_leading_links(&mut self) {
        let (blocks, headline) = (self.survey.blocks, self.survey.headline);
        let kept = self.kept_length();
        if kept.over(&(0..headline)) < kept.all() / 10 {
            (0..headline).for_each(|at| self.kept[at] &= blocks[at].link_length < blocks[at].length);
        }
    }

    /// Keeps all of a plain page but its furniture, and the links before and after its text.
    fn keep_plain_page(&mut self) {
        let outline = self.survey.outline;
        if !outline.is_plain() {
            return;
        }
        let is_marked = |at: usize| outline.home(at).all_hints.has_any(Hints::of(&[Hint::Main, Hint::Article]));
        let has_main = self.all().any(|at| is_marked(at) && self.kept[at] && !self.is_furniture(at));
        let has_body = self.all().any(|at| !self.is_furniture(at));
        let text: u32 = self.all().filter(|&at| self.is_text(at)).map(|at| self.survey.blocks[at].length).sum();
        let first_text = self.all().find(|&at| self.is_text(at)).filter(|_| text > 200).unwrap_or(0);
        for at in self.all() {
            self.kept[at] = match self.is_furniture(at) {
                true => !has_body || (self.kept[at] && self.survey.blocks[at].prose_length() > text),
                false if has_main => {
                    self.kept[at] || is_marked(at) || (self.is_text(at) && self.survey.blocks[at].prose_length() > 0)
                }
                false => at >= first_text,
            };
        }
    }

    /// Keeps a plain paragraph among kept ones, however short it is.
    fn fill_gaps(&mut self) {
        let (outline, kept) = (self.survey.outline, self.kept_length());
        for at in self.all() {
            let group = &outline.regions[outline.group(at)].blocks;
            let is_between = kept.over(&(group.start..at)) > 0 && kept.over(&(at + 1..group.end)) > 0;
            let is_dense = kept.over(group) / 3 >= self.survey.length.over(group) / 4;
            let is_paragraph = outline.home(at).hints.has(Hint::Paragraph) && self.survey.same_text[at] == at;
            let is_prose = self.survey.blocks[at].prose_length() > 0;
            self.kept[at] |= (is_between || is_prose) && is_dense && is_paragraph && !self.is_furniture(at);
        }
    }

    fn keep_code_and_tables(&mut self) {
        let kept = self.kept_length();
        for at in self.all() {
            let is_near_content = kept.over(&(at.saturating_sub(2)..at + 3)) > 0;
            let is_whole =
                matches!(self.survey.blocks[at].kind, Kind::Code | Kind::Grid) && self.survey.same_text[at] == at;
            self.kept[at] |= is_whole && is_near_content && self.is_text(at);
        }
    }

    /// A list that is kept has all its items. An item of several blocks, such as a product's card, needs only its best.
    fn keep_lists_whole(&mut self) {
        let (regions, kept) = (&self.survey.outline.regions, self.kept_length());
        let mut is_whole = vec![false; regions.len()];
        for (at, region) in regions.iter().enumerate().skip(1) {
            let (length, parent) = (kept.over(&region.blocks), &regions[region.parent]);
            let is_flat = region.height == 1;
            is_whole[at] = region.is_list
                && length > 0
                && length >= self.survey.length.over(&region.blocks) / if is_flat { 8 } else { 3 };
            if is_whole[region.parent] && parent.is_list && length == 0 && region.height < TALLEST {
                let best = self.likeliest(region.blocks.clone());
                best.into_iter().for_each(|best| self.kept[best] = true);
            }
        }
    }

    fn keep_headline(&mut self) {
        let headline = self.survey.headline;
        self.kept[headline] |= self.survey.blocks[headline].heading_level() == Some(1) && !self.is_furniture(headline);
    }

    /// Keeps each heading that leads to something kept.
    fn keep_headings(&mut self) {
        let survey = self.survey;
        let mut next_kept: Option<usize> = None;
        for at in self.all().rev() {
            if let (Some(level), Some(next)) = (survey.blocks[at].heading_level(), next_kept) {
                let is_under =
                    survey.sections[at].end + usize::from(survey.blocks[next].heading_level() > Some(level)) > next;
                let is_beside = survey.outline.regions[survey.outline.group(at)].blocks.contains(&next);
                self.kept[at] |= is_under && (is_beside || next == at + 1) && next <= at + 3 && !self.is_furniture(at);
            }
            next_kept = if self.kept[at] { Some(at) } else { next_kept };
        }
    }
}
