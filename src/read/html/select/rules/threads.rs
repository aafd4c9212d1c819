//! A thread needs every post.

use super::choice::{Choice, LIKELY, SURE, TALLEST};
use crate::read::html::select::blocks::Kind;
use crate::read::html::select::hints::{Hint, Hints};
use crate::read::html::select::regions::Region;
use crate::read::html::select::totals::{Totals, class_sums};

const POSTS: Hints = Hints::of(&[Hint::Thread, Hint::Comment, Hint::Post, Hint::Article]);
const CREDITS: Hints = Hints::of(&[Hint::Author, Hint::Byline]);
const POST_DETAILS: Hints = Hints::of(&[Hint::Author, Hint::Byline, Hint::Action, Hint::Signature, Hint::Control]);
/// An avatar may show an initial.
const SHORTEST_CREDIT: u32 = 4;
const LONGEST_CREDIT: u32 = 60;
/// What a post has of other people.
const OF_OTHERS: Hints = Hints::of(&[Hint::Comment, Hint::Quote, Hint::Review, Hint::Nav, Hint::Related, Hint::Action]);
/// What forums have in the address of a profile.
const PROFILE_PARTS: [&str; 8] = ["/u/", "/user/", "/users/", "/members/", "/profile/", "member.php", "uid=", "-uid-"];
/// How many elements around a name may be its link, or say that it is the author's.
const NAME_WRAPPERS: usize = 3;
/// The comments under this much prose are not a thread.
const SHORTEST_ARTICLE: u32 = 1500;

impl Choice<'_> {
    /// Once one post of a thread is content, or the page says that it is a thread, all of them are.
    pub(super) fn keep_every_post(&mut self) {
        let stats = self.stats;
        let regions = &self.stats.tree.regions;
        let is_sure = |at: usize| {
            let is_in_thread =
                stats.declared.thread && stats.tree.region_of(at).all_hints.has_any(POSTS) && at > stats.headline;
            (is_in_thread && self.is_text(at) && self.scores[at] > LIKELY / 10.0)
                || (self.kept[at] && self.scores[at] > LIKELY)
        };
        let sure_prose = |at: usize| if is_sure(at) { stats.blocks[at].prose_length() } else { 0 };
        let sure = Totals::new(self.all().map(sure_prose));
        let sure_on_path = class_sums(&stats.same_path, sure_prose);
        let sure_peers = class_sums(&stats.same_region_path, |at| u32::from(sure.over(&regions[at].blocks) > 0));
        let peers = &stats.peers;
        let outside_comments = self.all().filter(|&at| !stats.tree.region_of(at).all_hints.has(Hint::Comment));
        let is_article = !stats.declared.thread && outside_comments.map(sure_prose).sum::<u32>() > SHORTEST_ARTICLE;
        for (at, post) in regions.iter().enumerate() {
            let is_post = post.hints.has_any(POSTS) && peers[at] > 1 && (1..TALLEST).contains(&post.height);
            if is_post
                && sure_peers[at] > 0
                && !(is_article && post.all_hints.has(Hint::Comment))
                && !stats.boilerplate[at]
            {
                self.keep_post(post, &sure_on_path);
            }
        }
    }

    /// Whatever a post's classes are, its author's name is the link to a profile that is nearest before its text.
    pub(super) fn keep_authors(&mut self) {
        let tree = self.stats.tree;
        let said = Totals::new(self.all().map(|at| u32::from(self.kept[at] && self.scores[at] > LIKELY)));
        let mut authors = vec![None; tree.regions.len()];
        for at in (self.stats.headline + 1..self.kept.len()).filter(|&at| self.is_profile_link(at)) {
            let has_text = |&region: &usize| said.over(&tree.regions[region].blocks) > 0;
            let Some(post) = tree.outwards(at).take(TALLEST as usize).find(has_text) else { continue };
            let blocks = &tree.regions[post].blocks;
            let is_marked = self.is_marked_as_author(at);
            // Who edited a post, or thanked for it, is named after its text.
            let is_author = is_marked || said.over(&(blocks.start..at)) == 0;
            let is_post = !blocks.contains(&self.stats.headline);
            if is_author && is_post && !tree.hints_within(at, &tree.regions[post]).has_any(OF_OTHERS) {
                let rank = (!is_marked, !self.kept[at], at);
                authors[post] = Some(authors[post].map_or(rank, |best| rank.min(best)));
            }
        }
        // A region around posts is none itself. Its own names are those of other threads' authors.
        let mut holds_post = vec![false; authors.len()];
        for (post, author) in authors.into_iter().enumerate().rev() {
            if let Some((_, _, at)) = author.filter(|_| !holds_post[post]) {
                self.kept[at] = true;
            }
            holds_post[tree.regions[post].parent] |= holds_post[post] || author.is_some();
        }
    }

    fn is_profile_link(&self, at: usize) -> bool {
        let block = &self.stats.blocks[at];
        let leads_to_profile = |href: &str| PROFILE_PARTS.iter().any(|part| href.contains(part));
        let link =
            || self.dom.ancestors(block.first_text).take(NAME_WRAPPERS).find_map(|id| self.dom.attribute(id, "href"));
        block.link_length >= SHORTEST_CREDIT && block.length < LONGEST_CREDIT && link().is_some_and(leads_to_profile)
    }

    fn is_marked_as_author(&self, at: usize) -> bool {
        let mut wrappers = self.dom.ancestors(self.stats.blocks[at].first_text).take(NAME_WRAPPERS);
        wrappers.any(|id| self.dom.attribute(id, "itemprop") == Some("author"))
    }

    /// A signature ends a post. The same word names that of a function, and the body of a post that has one.
    pub(super) fn drop_signatures(&mut self) {
        let stats = self.stats;
        let regions = &stats.tree.regions;
        let is_named = |region: &&Region| {
            region.hints.has(Hint::Signature)
                && region.all_hints.has_any(POSTS)
                && !regions[region.parent].all_hints.has(Hint::Signature)
                && region.blocks.start > stats.headline
        };
        if !regions.iter().any(|region| is_named(&region)) {
            return;
        }
        let is_said = |at: usize| self.kept[at] && stats.dates.at(at) == 0 && !self.own_hints(at).has_any(POST_DETAILS);
        let said = Totals::new(self.all().map(|at| u32::from(is_said(at))));
        for region in regions.iter().filter(is_named) {
            let blocks = region.blocks.clone();
            let is_content = said.over(&(blocks.end..regions[region.parent].blocks.end)) > 0
                || stats.text(blocks.start - 1).ends_with([':', '：'])
                || blocks.clone().any(|at| self.scores[at] > SURE);
            for at in blocks.filter(|_| !is_content) {
                self.kept[at] &= stats.blocks[at].kind == Kind::Code || stats.blocks[at].code_length > 0;
            }
        }
    }

    /// Keeps what a post says, however short, and who said it.
    fn keep_post(&mut self, post: &Region, sure_on_path: &[u32]) {
        let tree = self.stats.tree;
        let blocks = self.stats.blocks;
        let is_body =
            |choice: &Self, at: usize| !choice.is_boilerplate(at) && !tree.hints_within(at, post).has_any(POST_DETAILS);
        for at in post.blocks.clone() {
            let is_repeated = self.stats.same_text[at] != at;
            self.kept[at] |= sure_on_path[at] > 0 && is_body(self, at) && !is_repeated;
        }
        if !post.blocks.clone().any(|at| self.kept[at] && is_body(self, at))
            && let Some(best) = self.likeliest(post.blocks.clone().filter(|&at| is_body(self, at)))
        {
            self.kept[best] = true;
        }
        let credits = post.blocks.clone().filter(|&at| {
            (SHORTEST_CREDIT..LONGEST_CREDIT).contains(&blocks[at].length)
                && tree.hints_within(at, post).has_any(CREDITS)
        });
        // A name is most often a link to its owner's profile.
        let author = credits.min_by_key(|&at| (!tree.hints_within(at, post).has(Hint::Author), blocks[at].links == 0));
        if let Some(author) = author {
            self.kept[author] = true;
        }
    }
}
