//! Pages that the model cannot judge.

use super::choice::{Choice, LIKELY};
use super::kind::{PageKind, has_site};
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};

/// A choice shorter than this is likely a mistake.
const SHORTEST_CHOICE: u32 = 200;
/// In blocks.
const SHORTEST_COLUMN: usize = 12;
/// How much a footer may say outside its links.
const LONGEST_FOOTER: u32 = 120;

impl Choice<'_> {
    /// Where next to nothing was chosen, keeps all prose outside the boilerplate, or else all prose. A page that has
    /// next to nothing keeps its short lines too.
    pub(super) fn keep_prose_if_lost(&mut self) {
        let blocks = self.stats.blocks;
        let chosen = self.kept_length().all();
        if chosen >= SHORTEST_CHOICE {
            return;
        }
        let has_body = self.all().any(|at| blocks[at].prose_length() > 0 && !self.is_boilerplate(at));
        let own_length: u32 = self.all().filter(|&at| self.is_text(at)).map(|at| blocks[at].length).sum();
        for at in self.all().filter(|_| own_length < SHORTEST_CHOICE) {
            self.kept[at] |= self.is_text(at) && !self.own_hints(at).has(Hint::Noscript);
        }
        let takes_boilerplate = !has_body && chosen < SHORTEST_CHOICE / 10 && !self.stats.tree.is_plain;
        for at in self.all().filter(|&at| blocks[at].prose_length() > 0) {
            self.kept[at] |= !self.is_boilerplate(at) || (takes_boilerplate && !self.is_in_notice(at));
        }
    }

    /// Keeps all of a plain page but its boilerplate, the links before its text and the footer after it.
    pub(super) fn keep_plain_page(&mut self) {
        let tree = self.stats.tree;
        if !tree.is_plain {
            return;
        }
        // The model knows a site's article, however small the page is.
        if self.kind == PageKind::Article
            && has_site(self.stats)
            && let Some(body) = self.body()
        {
            body.for_each(|at| self.kept[at] |= !self.is_boilerplate(at));
            return;
        }
        let is_marked = |at: usize| tree.region_of(at).all_hints.has_any(Hints::of(&[Hint::Main, Hint::Article]));
        let has_main = self.all().any(|at| is_marked(at) && self.kept[at] && !self.is_boilerplate(at));
        let has_body = self.all().any(|at| !self.is_boilerplate(at));
        let text: u32 = self.all().filter(|&at| self.is_text(at)).map(|at| self.stats.blocks[at].length).sum();
        let is_title = |at: usize| {
            let block = &self.stats.blocks[at];
            block.heading_level().is_some() && block.link_length < block.length && !self.is_boilerplate(at)
        };
        let start = self.all().find(|&at| self.is_text(at) || is_title(at)).filter(|_| text > 200).unwrap_or(0);
        let footer = self.footer_start().filter(|_| text > 200).unwrap_or(self.kept.len());
        for at in self.all() {
            self.kept[at] = match self.is_boilerplate(at) {
                true => !has_body || (self.kept[at] && self.stats.blocks[at].prose_length() > text),
                false if has_main => {
                    self.kept[at] || is_marked(at) || (self.is_text(at) && self.stats.blocks[at].prose_length() > 0)
                }
                false => (start..footer).contains(&at),
            };
        }
    }

    /// Old layouts put a column with a menu before the headline.
    pub(super) fn drop_side_column(&mut self) {
        let stats = self.stats;
        let above = 0..stats.headline;
        if !stats.tree.is_plain || stats.is_generated_manual || above.len() < SHORTEST_COLUMN {
            return;
        }
        let (links, prose) = (stats.links.over(&above), stats.prose.over(&above));
        let is_unwanted = above.clone().all(|at| self.scores[at] < LIKELY / 10.0);
        // A list of files has a heading, or a size beside each link.
        let bare_links = stats.blocks[above.clone()].iter().filter(|block| block.link_length == block.length).count();
        let is_menu = prose + stats.headings.over(&above) == 0 && bare_links > above.len() / 2;
        if is_unwanted && stats.fields.over(&above) > 0 && links > prose / 2 {
            self.kept[above].fill(false);
        } else if self.is_title(stats.headline) && is_menu {
            // A line between the menu and the headline may introduce the text.
            let last_link = above.rev().find(|&at| stats.blocks[at].links > 0).unwrap_or(0);
            self.kept[..=last_link].fill(false);
        }
    }

    /// Where an unmarked footer starts: a last short group with a copyright notice, or the notice and the links after it.
    fn footer_start(&self) -> Option<usize> {
        let stats = self.stats;
        let end = self.kept.len();
        let is_notice = |at: usize| stats.characters[at].copyrights > 0 && stats.blocks[at].kind == Kind::Text;
        let notice = self.all().rfind(|&at| is_notice(at) || self.is_text(at)).filter(|&at| is_notice(at))?;
        let group = &stats.tree.regions[stats.tree.group(notice)].blocks;
        let is_footer = |start: &usize| {
            *start > stats.headline
                && stats.length.over(&(*start..end)) - stats.links.over(&(*start..end)) <= LONGEST_FOOTER
                && (*start..notice).all(|at| !self.is_text(at))
        };
        [group.start, notice].into_iter().find(is_footer)
    }
}
