//! The parts of a manual whose classes mislead: its boxes, its controls, and the contents on each of its pages.

use std::ops::Range;

use super::choice::Choice;
use super::headlines::MOST_HEADER_BLOCKS;
use super::kind::has_site;
use super::manuals::{NAVIGATION, SHORTEST_SENTENCE};
use crate::read::html::dom::Tag;
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::measure::SENTENCE_ENDING;
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::Totals;

const HEADERS: Hints = Hints::of(&[Hint::Top, Hint::Header]);
const SIDES: Hints = Hints::of(&[Hint::Aside, Hint::Side]);
const ENDS: Hints = Hints::of(&[Hint::Top, Hint::Header, Hint::Bottom]);
const LANDMARKS: Hints = Hints::of(&[Hint::Nav, Hint::Dialog, Hint::Footer, Hint::Noscript]);
/// A generator makes ids of the names that it documents, such as `register` and `cookies`.
const WIDGETS: Hints = Hints::of(&[Hint::Consent, Hint::Popup, Hint::Promo, Hint::Share, Hint::Signup, Hint::Pager]);
const MAIN_PARTS: Hints = Hints::of(&[Hint::Main, Hint::Content]);
/// How many elements around its text a control may be.
const CONTROL_WRAPPERS: usize = 3;
/// A shorter list may be that of the page's own sections.
const SHORTEST_CONTENTS: usize = 30;

impl Choice<'_> {
    /// A manual calls a box of its text a sidebar, and a list of its chapters a menu. So a class alone drops no
    /// sentences from it. A footer is known by its place, after the text.
    pub(super) fn keep_boxes_of_manual(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let kept_text = self.kept_text();
        let has_text = |blocks: Range<usize>| kept_text.over(&blocks) > 0;
        let end = self.own_text().blocks.end;
        // A site has columns of its own beside a text.
        let stands_alone = stats.is_generated_manual || !has_site(stats);
        let is_in_text = |region: &Region| {
            let (blocks, around) = (&region.blocks, &regions[region.parent].blocks);
            has_text(0..blocks.start)
                && blocks.end <= end
                && (!region.hints.has_any(ENDS) || has_text(blocks.end..end))
                && (stands_alone || (has_text(around.start..blocks.start) && has_text(blocks.end..around.end)))
        };
        for (region, &is_marked) in regions.iter().zip(&stats.boilerplate) {
            if is_marked && !stats.boilerplate[region.parent] && is_in_text(region) && self.is_box(region) {
                for at in region.blocks.clone() {
                    let inner_hints = stats.tree.region_of(at).all_hints.without(region.all_hints);
                    self.kept[at] |= !self.is_control(at) && !inner_hints.has_any(LANDMARKS);
                }
            }
        }
    }

    /// A class such as `header` is also given to the title of a section or a box, which its text follows at once.
    pub(super) fn keep_inner_headers(&mut self) {
        let stats = self.stats;
        let kept_text = self.kept_text();
        for (region, &is_marked) in stats.tree.regions.iter().zip(&stats.boilerplate) {
            let blocks = region.blocks.clone();
            let is_title = is_marked
                && !stats.boilerplate[region.parent]
                && region.hints.has_any(HEADERS)
                && !region.hints.has_any(NAVIGATION.with(LANDMARKS).with(WIDGETS))
                && blocks.len() <= MOST_HEADER_BLOCKS
                && (kept_text.before(blocks.start) > 0 || region.all_hints.has(Hint::Main))
                && self.kept.get(blocks.end) == Some(&true);
            for at in blocks.filter(|_| is_title) {
                let block = &stats.blocks[at];
                let is_label = block.link_length.max(block.control_length) < block.length && block.links < 2;
                self.kept[at] |= is_label && !self.own_hints(at).has_any(NAVIGATION);
            }
        }
    }

    /// Counts the blocks of text that are kept so far.
    fn kept_text(&self) -> Totals {
        Totals::new(self.all().map(|at| u32::from(self.kept[at] && self.is_text(at))))
    }

    fn is_box(&self, region: &Region) -> bool {
        let stats = self.stats;
        let blocks = &region.blocks;
        // A warning may have three words.
        let may_be_warning = region.all_hints.has_any(MAIN_PARTS) && region.hints.has_any(SIDES);
        let is_sentence = |at: usize| {
            let block = &stats.blocks[at];
            // A bar of arrows has the titles of two chapters, which are as long as prose.
            let is_prose = block.prose_length() > 0 && !region.hints.has(Hint::Menu);
            let plain_length = block.length - block.link_length.max(block.control_length);
            (plain_length >= SHORTEST_SENTENCE || (may_be_warning && plain_length == block.length))
                && (stats.endings[at] >= SENTENCE_ENDING || is_prose)
                && stats.characters[at].copyrights == 0
        };
        let has_button = || stats.blocks[blocks.clone()].iter().any(|block| block.control_length > 0);
        let is_documented = stats.is_generated_manual && region.all_hints.has(Hint::Main) && !has_button();
        !region.hints.has_any(LANDMARKS)
            && (is_documented || !region.hints.has_any(WIDGETS))
            && stats.links.over(blocks) / 2 < stats.length.over(blocks) / 3
            // A last field is counted with the block after it.
            && (is_documented || stats.fields.over(&(blocks.start..blocks.end + 1)) == 0)
            && blocks.clone().any(|at| is_sentence(at) || (is_documented && stats.blocks[at].kind == Kind::Code))
    }

    /// Some controls of a manual say something: the name of a tab, a task, the path of a request, or a response that
    /// cannot be opened. Those that only ask, such as for an opinion, have no number or path, or come after the text.
    pub(super) fn keep_controls_of_manual(&mut self) {
        let (dom, stats) = (self.dom, self.stats);
        let kept_text = self.kept_text();
        for at in (stats.headline + 1..self.kept.len()).filter(|&at| kept_text.before(at) > 0) {
            if self.kept[at] || self.own_hints(at).has_any(LANDMARKS) {
                continue;
            }
            let wrappers = || dom.ancestors(stats.blocks[at].first_text).take(CONTROL_WRAPPERS);
            let is_in = |tag| wrappers().any(|id| dom.tag(id) == tag);
            let is_tab = wrappers().any(|id| dom.wrapper_attribute(id, "role") == Some("tab"));
            let is_tasks = |id| dom.wrapper_attribute(id, "class").is_some_and(|names| names.contains("task-list"));
            let is_own = stats.is_generated_manual && !self.is_boilerplate(at);
            let is_fact = is_in(Tag::Button) && stats.characters[at].digits + stats.characters[at].separators > 0;
            let is_amid_text = kept_text.before(at) < kept_text.all();
            self.kept[at] = (is_amid_text
                && (is_tab || wrappers().any(is_tasks) || (is_own && (is_in(Tag::Label) || is_fact))))
                || (is_own && self.is_disabled(at));
        }
    }

    /// The contents of a whole manual go where they lie beside the part that the page calls its main one. They name
    /// this page too, which the contents on a front page do not.
    pub(super) fn drop_contents_beside_text(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let is_main = |region: &&Region| {
            let blocks = &region.blocks;
            region.hints.has_any(MAIN_PARTS)
                && !region.all_hints.has(Hint::Contents)
                && stats.headings.over(blocks) > 0
                && stats.prose.over(blocks) == stats.prose.all()
                && stats.length.over(blocks) - stats.links.over(blocks) > SHORTEST_SENTENCE
        };
        let Some(main) = regions.iter().find(is_main).map(|main| &main.blocks) else { return };
        let name = main.clone().find(|&at| stats.blocks[at].heading_level().is_some()).map(|at| stats.same_text[at]);
        let is_beside = |region: &Region| region.blocks.end <= main.start || main.end <= region.blocks.start;
        for column in regions.iter().filter(|region| is_beside(region) && !is_beside(&regions[region.parent])) {
            let blocks = column.blocks.clone();
            let is_contents = blocks.len() >= SHORTEST_CONTENTS
                && stats.links.over(&blocks) / 9 >= stats.length.over(&blocks) / 10
                && stats.tree.region_of(blocks.start.midpoint(blocks.end)).all_hints.has(Hint::Contents)
                && blocks.clone().any(|at| Some(stats.same_text[at]) == name);
            if is_contents {
                self.kept[blocks].fill(false);
            }
        }
    }
}
