//! A manual needs every entry, however long it is.

use std::ops::Range;

use super::choice::Choice;
use super::kind::has_site;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::class_sums;

const WHOLE_TEXTS: Hints = Hints::of(&[Hint::Main, Hint::Article]);
/// What may follow a text in its container and be no part of it.
const AFTER_TEXT: Hints = Hints::of(&[Hint::Comment, Hint::Form, Hint::Author, Hint::Contact]);
/// Boilerplate even where it is prose.
const NEVER_TEXT: Hints = Hints::of(&[Hint::Nav, Hint::Dialog, Hint::Footer, Hint::Bottom, Hint::Consent, Hint::Popup]);
pub const NAVIGATION: Hints = Hints::of(&[Hint::Nav, Hint::Menu, Hint::Breadcrumb, Hint::Side, Hint::Pager]);
/// Shorter text in a part that is marked as boilerplate is that part's label.
pub const SHORTEST_SENTENCE: u32 = 30;

impl<'s> Choice<'s> {
    /// A manual has signatures, notes and links among its paragraphs, and scores fall towards the end of a long one, since
    /// many training texts stop early. So all of its body is kept but what is known to be navigation.
    pub(super) fn keep_manual_whole(&mut self) {
        let stats = self.stats;
        let body = self.manual_body();
        let is_marked = body.all_hints.has_any(WHOLE_TEXTS);
        let span = self.kept_span(body.blocks.clone());
        // What a site calls related is its other stories.
        let may_refer = stats.is_generated_manual || !has_site(stats);
        for at in (self.manual_start(body, span.start)..body.blocks.end).rev() {
            let block = &stats.blocks[at];
            let hints = stats.tree.region_of(at).all_hints.without(body.all_hints);
            let is_sentence = block.length - block.link_length >= SHORTEST_SENTENCE || block.kind == Kind::Code;
            let is_notice = !is_marked && stats.characters[at].copyrights > 0 && block.prose_length() == 0;
            let is_wanted = if self.is_boilerplate(at) {
                let group = &stats.tree.regions[stats.tree.group(at)].blocks;
                let is_among_links = stats.links.over(group) > stats.length.over(group) / 2;
                let opens_text = block.heading_level().is_some() && group.contains(&(at + 1)) && self.kept[at + 1];
                let is_see_also = may_refer
                    && (stats.is_generated_manual || span.contains(&at))
                    && hints.has(Hint::Related)
                    && !hints.has_any(NAVIGATION);
                (is_see_also || ((is_sentence || opens_text) && !is_among_links))
                    && (is_marked || span.contains(&at))
                    && !hints.has_any(NEVER_TEXT)
            } else if at >= span.end && !stats.is_generated_manual && (hints.has_any(AFTER_TEXT) || is_notice) {
                false
            } else {
                let is_summary = at < span.start && block.kind == Kind::Grid;
                is_marked || span.contains(&at) || is_sentence || is_summary || self.is_text(at)
            };
            self.kept[at] |= is_wanted && block.control_length * 2 < block.length;
        }
    }

    /// The last paragraphs of a manual may be all links, as under "See also". They are marked up as its text is.
    pub(super) fn keep_last_references(&mut self) {
        let stats = self.stats;
        let text_on_path = class_sums(&stats.same_path, |at| u32::from(self.kept[at] && self.is_text(at)));
        for at in (stats.headline + 1..self.kept.len()).filter(|&at| text_on_path[at] > 0) {
            let group = &stats.tree.regions[stats.tree.group(at)];
            self.kept[at] |= self.kept[at - 1]
                && group.depth > 0
                && group.blocks.contains(&(at - 1))
                && stats.tree.region_of(at).hints.has(Hint::Paragraph)
                && stats.blocks[at].link_length > stats.blocks[at].jump_length
                && !self.is_boilerplate(at);
        }
    }

    /// A generator starts a page with its first heading, which may not be the one that is most like its title.
    fn manual_start(&self, body: &Region, first_kept: usize) -> usize {
        let stats = self.stats;
        let is_heading = |&at: &usize| stats.blocks[at].heading_level().is_some() && !self.is_boilerplate(at);
        let latest = first_kept.min(stats.headline).max(body.blocks.start);
        match (stats.is_generated_manual, body.all_hints.has_any(WHOLE_TEXTS)) {
            (true, true) => body.blocks.start,
            (true, false) => (body.blocks.start..latest).find(is_heading).unwrap_or(latest),
            (false, _) => latest,
        }
    }

    /// The part that the page marks as its text. Failing that, the part with the headline and nearly all that was kept.
    fn manual_body(&self) -> &'s Region {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let kept_length = self.kept_length();
        let holds_most =
            |region: &&Region| kept_length.over(&region.blocks) >= kept_length.all() - kept_length.all() / 4;
        let marked = regions.iter().filter(holds_most).rfind(|region| region.hints.has_any(WHOLE_TEXTS));
        marked.unwrap_or_else(|| if stats.is_generated_manual { &regions[0] } else { self.own_text() })
    }

    /// From the first kept block of `blocks` to the last.
    fn kept_span(&self, mut blocks: Range<usize>) -> Range<usize> {
        let start = blocks.clone().find(|&at| self.kept[at]).unwrap_or(blocks.start);
        start..blocks.rfind(|&at| self.kept[at]).map_or(start, |last| last + 1)
    }
}
