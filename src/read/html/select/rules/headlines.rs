//! A text needs its name. Many pages have that in a part that they call a header, as they call the site's banner.

use super::choice::Choice;
use super::kind::PageKind;
use super::manuals::NAVIGATION;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};

/// In percent.
const NEARLY_ALL: u8 = 90;
const MUCH_OF_TITLE: u8 = 40;
const TRAILS: Hints = Hints::of(&[Hint::Nav, Hint::Breadcrumb, Hint::Menu]);
pub const MOST_HEADER_BLOCKS: usize = 3;

impl Choice<'_> {
    pub(super) fn keep_headline(&mut self) {
        let headline = self.stats.headline;
        let block = &self.stats.blocks[headline];
        let is_title = self.is_title(headline);
        let is_first_level = block.heading_level() == Some(1);
        let is_like_title =
            self.is_like_title(headline) && !self.stats.tree.region_of(headline).all_hints.has_any(TRAILS);
        let is_plain_link = block.link_length == block.length && !is_first_level;
        self.kept[headline] |= ((is_first_level || is_title) && !self.is_boilerplate(headline))
            || match self.kind {
                PageKind::Thread => is_like_title,
                PageKind::Article => {
                    is_like_title
                        && (is_title || block.heading_level().is_some())
                        && !is_plain_link
                        && !self.is_banner(headline)
                }
                PageKind::Listing => is_like_title && is_first_level && block.links == 0 && !self.is_banner(headline),
                // A manual keeps all that follows its first kept block, menus too. So its name waits for a later rule.
                PageKind::Manual => false,
            };
    }

    /// Some generators put a page's name in no heading. What else a small header has, such as a package or a summary, is
    /// about the page too.
    pub(super) fn keep_name_of_manual(&mut self) {
        let stats = self.stats;
        let Some(first) = self.all().find(|&at| self.kept[at]) else { return };
        let is_first_level = |at: usize| self.kept[at] && stats.blocks[at].heading_level() == Some(1);
        if is_first_level(first) || is_first_level(stats.headline) || self.is_heading_in_title(first) {
            return;
        }
        let is_name = |&at: &usize| {
            let block = &stats.blocks[at];
            let hints = stats.tree.region_of(at).all_hints;
            let is_like_title = match block.heading_level() {
                Some(_) => self.is_like_title(at),
                None => stats.overlaps[at].in_title >= NEARLY_ALL && stats.is_generated_manual,
            };
            is_like_title && block.link_length * 2 < block.length && hints.has(Hint::Top) && !hints.has_any(NAVIGATION)
        };
        let reach = if stats.is_generated_manual { self.kept.len() } else { first + 1 };
        let Some(name) = (0..reach).find(is_name).filter(|&name| !self.is_banner(name)) else { return };
        self.kept[name] = true;
        let header = &stats.tree.regions[stats.tree.group(name)];
        if header.all_hints.has(Hint::Top) && header.blocks.len() <= MOST_HEADER_BLOCKS {
            for at in header.blocks.clone() {
                let block = &stats.blocks[at];
                let is_fact = block.kind == Kind::Grid
                    || block.link_length.max(block.control_length) == 0
                    || block.prose_length() > 0;
                self.kept[at] |= is_fact && !stats.tree.region_of(at).all_hints.has_any(NAVIGATION);
            }
        }
    }

    /// Whether a block is the title, without the name of the site.
    pub(super) fn is_title(&self, at: usize) -> bool {
        let overlap = &self.stats.overlaps[at];
        overlap.in_title >= NEARLY_ALL && overlap.of_title >= MUCH_OF_TITLE
    }

    fn is_heading_in_title(&self, at: usize) -> bool {
        self.stats.blocks[at].heading_level().is_some() && self.stats.overlaps[at].in_title >= NEARLY_ALL
    }

    /// A title may be reworded, and that of a thread shares its line with tags. So either overlap may be small.
    fn is_like_title(&self, at: usize) -> bool {
        let overlap = &self.stats.overlaps[at];
        overlap.in_title.midpoint(overlap.of_title) >= MUCH_OF_TITLE
    }

    /// Whether a heading is the name of the site: a later one, right above the text, is in the title too.
    fn is_banner(&self, at: usize) -> bool {
        let stats = self.stats;
        let is_prose = |&at: &usize| self.kept[at] && stats.blocks[at].prose_length() > 0;
        let start = (at + 1..self.kept.len()).take_while(|at| !is_prose(at));
        let last_heading = start.filter(|&at| stats.blocks[at].heading_level().is_some()).last();
        let is_name =
            |later| self.is_heading_in_title(later) && !self.is_boilerplate(later) && stats.same_text[later] != at;
        stats.blocks[at].heading_level().is_some() && last_heading.is_some_and(is_name)
    }
}
