//! An article has one body.

use std::ops::Range;

use super::choice::Choice;
use super::kind::has_site;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::measure::STOP_ENDING;
use crate::read::html::select::omissions;
use crate::read::html::select::regions::Region;
use crate::read::html::select::series::Series;
use crate::read::html::select::stats::PageStats;
use crate::read::html::select::totals::percent;

/// Prose that scores within this of the page's best is surely of its body.
const SURE_MARGIN: f32 = 0.08;
/// What follows a body and scores less by this much may be other texts.
const ITEM_MARGIN: f32 = 0.12;
/// A page whose best prose scores less has no clear body.
const LEAST_BEST: f32 = 0.7;
/// Less sure prose than this may be the introduction to what follows it.
const SHORTEST_BODY: u32 = 250;
/// How many of the items beside a body must have a date or a link, in percent.
const MOST_ITEMS: u32 = 75;
/// A teaser links its title, and a chapter a word or two.
const SHORTEST_TITLE: u32 = 15;
/// Longer items are chapters.
const LONGEST_ITEM: u32 = 700;
/// Prose under a headline that scores less is a disclaimer or an advertisement.
const LEAST_LEAD: f32 = 0.2;
/// A shorter line under a headline is a label or a name.
const SHORTEST_LEAD: u32 = 25;
/// Other prose that may come between a headline and the body.
const BESIDE_LEAD: Hints = Hints::of(&[Hint::Figure, Hint::Caption, Hint::Media, Hint::Author, Hint::Comment]);

impl Choice<'_> {
    /// The summary under a headline lies apart from the body, and scores like a teaser.
    pub(super) fn keep_lead(&mut self) {
        let stats = self.stats;
        let prose = (stats.headline + 1..self.kept.len()).filter(|&at| stats.blocks[at].prose_length() > 0);
        let Some(body) = prose.clone().find(|&at| self.kept[at]) else { return };
        for at in prose.take_while(|&at| at < body) {
            self.kept[at] = self.scores[at] > LEAST_LEAD
                && stats.same_text[at] == at
                && !self.is_boilerplate(at)
                && !self.own_hints(at).has_any(BESIDE_LEAD)
                && self.member(at).is_none();
        }
    }

    /// A summary of one sentence is too short to count as prose. It comes right under the headline, or under its date.
    pub(super) fn keep_short_lead(&mut self) {
        let stats = self.stats;
        let Some(at) = (stats.headline + 1..self.kept.len()).take(2).find(|&at| stats.dates.at(at) == 0) else {
            return;
        };
        let block = &stats.blocks[at];
        let hints = self.own_hints(at);
        self.kept[at] |= (stats.endings[at] == STOP_ENDING || hints.has(Hint::Lead))
            && self.kept[stats.headline]
            && block.length >= SHORTEST_LEAD
            && block.prose_length() + block.link_length + block.control_length + block.images == 0
            && stats.same_text[at] == at
            && !self.is_boilerplate(at)
            && !hints.has_any(BESIDE_LEAD.with(Hints::of(&[Hint::Byline])));
    }

    /// Comments and teasers are runs of short items, each with a date or a link, outside the region of the surest prose.
    pub(super) fn drop_items_beside_body(&mut self) {
        let stats = self.stats;
        let article = self.marked_article();
        let Some(body) = self.body().or(article.clone()) else { return };
        let body_hints =
            stats.tree.region_of(body.start).all_hints.with(stats.tree.region_of(stats.headline).all_hints);
        // The links of a small page with no site around it are what it offers.
        let has_teasers = !stats.tree.is_plain || has_site(stats) || stats.has_dated_headline();
        let is_items = |series: &Series, score: f32| {
            let most = |count| is_most(series, count);
            let is_doubtful =
                score < LEAST_BEST || article.as_ref().is_some_and(|article| article.end <= series.span.start);
            // The entries of a reference have links too, and score higher than teasers.
            let is_apart = series.span.end <= body.start || body.end <= series.span.start;
            (are_comments(stats, series)
                || (most(series.linked) && has_titles(stats, series) && is_doubtful && has_teasers))
                && is_apart
                && series.length / series.members <= LONGEST_ITEM
        };
        for at in (0..stats.headline.min(body.start)).chain(body.end..self.kept.len()) {
            let member = self.member(at);
            let is_item = member.is_some_and(|member| is_items(&stats.series.list[member.series], self.scores[at]));
            let is_comment = stats.tree.region_of(at).all_hints.without(body_hints).has(Hint::Comment);
            self.kept[at] &= !is_item && !is_comment;
        }
    }

    /// Short items with a date, or with a picture and a link, that follow a text and all score well below it, are
    /// no part of it, even in its own region, unless the page marks that region as an article or as its body.
    pub(super) fn drop_items_after_text(&mut self) {
        let stats = self.stats;
        let Some((sure, best)) = self.surest_prose() else { return };
        let end = self.all().rfind(|&at| self.scores[at] >= best - ITEM_MARGIN).map_or(sure.end, |last| last + 1);
        let is_marked_text = |region: &Region| {
            let hints = region.hints;
            let is_body = hints.has(Hint::Body) || (hints.has(Hint::Post) && hints.has(Hint::Content));
            (hints.has(Hint::Article) || is_body) && region.blocks.contains(&(sure.end - 1))
        };
        let marked_end = stats.tree.regions.iter().rfind(|region| is_marked_text(region)).map(|text| text.blocks.end);
        let end = end.max(marked_end.unwrap_or(0));
        let is_items = |series: &Series| {
            let most = |count| is_most(series, count);
            (are_comments(stats, series) || (most(series.pictured) && most(series.linked) && has_titles(stats, series)))
                && series.span.start >= end
                && series.length / series.members <= LONGEST_ITEM / 2
        };
        for at in end..self.kept.len() {
            let member = self.member(at);
            self.kept[at] &= !member.is_some_and(|member| is_items(&stats.series.list[member.series]));
        }
    }

    /// An old layout has the comments under a text in the rows of a table.
    pub(super) fn drop_comments_in_rows(&mut self) {
        let stats = self.stats;
        let mut tables = omissions::tables_of_comments(stats).peekable();
        if tables.peek().is_some()
            && !stats.declared.live_blog
            && let Some((sure, _)) = self.surest_prose()
        {
            for table in tables.filter(|table| table.blocks.start >= sure.end) {
                self.kept[table.blocks.clone()].fill(false);
            }
        }
    }

    /// The blocks of the innermost region that holds all the surest prose.
    pub(super) fn body(&self) -> Option<Range<usize>> {
        let (sure, _) = self.surest_prose()?;
        self.stats.tree.group_around(&sure)
    }

    /// The blocks of the `<article>` that has the headline and the best prose, however little that is.
    fn marked_article(&self) -> Option<Range<usize>> {
        let stats = self.stats;
        let best = self.likeliest(self.all().filter(|&at| stats.blocks[at].prose_length() > 0))?;
        let article = stats
            .tree
            .regions
            .iter()
            .rfind(|region| region.hints.has(Hint::Article) && region.blocks.contains(&stats.headline))?;
        Some(article.blocks.clone()).filter(|blocks| blocks.contains(&best) && self.scores[best] >= LEAST_BEST)
    }

    /// From the first block of the surest prose to the last, and the best score among them.
    fn surest_prose(&self) -> Option<(Range<usize>, f32)> {
        let stats = self.stats;
        let prose = || self.all().filter(|&at| stats.blocks[at].prose_length() > 0);
        let best = prose().map(|at| self.scores[at]).reduce(f32::max).filter(|&best| best >= LEAST_BEST)?;
        let sure: Vec<_> = prose().filter(|&at| self.scores[at] >= best - SURE_MARGIN).collect();
        let length: u32 = sure.iter().map(|&at| stats.blocks[at].length).sum();
        (length >= SHORTEST_BODY).then(|| (sure[0]..sure[sure.len() - 1] + 1, best))
    }
}

/// The dated entries of a live blog are its text.
fn are_comments(stats: &PageStats, series: &Series) -> bool {
    is_most(series, series.dated) && !stats.declared.live_blog
}

/// Whether `count` is most of the members.
fn is_most(series: &Series, count: u32) -> bool {
    u32::from(percent(count, series.members)) >= MOST_ITEMS
}

fn has_titles(stats: &PageStats, series: &Series) -> bool {
    stats.links.over(&series.span) >= series.members * SHORTEST_TITLE
}
