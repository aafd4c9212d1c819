//! The steps from a page to its main content.

use super::blocks::{Block, Blocks};
use super::features::columns::Columns;
use super::hints::{Hint, Hints};
use super::model::{self, GENRES, Genre, LogOdds, Model};
use super::regions::RegionTree;
use super::rules::Choice;
use super::scores::Prediction;
use super::stats::PageStats;
use super::{features, nodes, omissions, rules};
use crate::document::Note;
use crate::read::html::dom::{Dom, ROOT, Tag};
use crate::read::html::layout::Layout;
use crate::util::order::Order;

/// A page with more blocks is nearly all content, and is not worth the model's time and memory.
pub const MOST_BLOCKS: usize = 30_000;
/// The second pass of a less likely genre is not run.
const LEAST_GENRE_CHANCE: f32 = 0.15;
const MARKS: Hints = Hints::of(&[Hint::Main, Hint::Article, Hint::Thread, Hint::Comment, Hint::Post]);
const TEXT_TAGS: Hints = Hints::of(&[Hint::Paragraph, Hint::Item, Hint::Table, Hint::Quote, Hint::Figure]);

/// What finds the main content. Only the trainer uses another than [`Extractor::SHIPPED`].
#[derive(Clone, Copy)]
pub struct Extractor<'e> {
    pub model: &'e [u8],
    /// The name of a rule to leave out, to measure what it earns.
    pub skipped_rule: Option<&'e str>,
}

impl Extractor<'_> {
    pub const SHIPPED: Self = Self { model: model::TRAINED, skipped_rule: None };
}

pub struct MainContent {
    /// For each node, whether it is or holds main content.
    pub kept: Vec<bool>,
    /// How much text that is, leaving out boilerplate that was kept for want of anything better.
    pub length: usize,
    /// Which prose was left out, if any is worth a remark.
    pub note: Option<Note>,
}

pub fn main_content(layout: &Layout, title: &str, extractor: Extractor) -> MainContent {
    let dom = &layout.dom;
    let Some(blocks) = Blocks::new(layout, MOST_BLOCKS) else { return all_but_landmarks(dom) };
    let tree = RegionTree::new(dom, blocks);
    if is_only_text(&tree) {
        let length = tree.blocks.list.iter().map(|block| block.length as usize).sum();
        return MainContent { kept: vec![true; dom.node_count()], length, note: None };
    }
    let stats = PageStats::new(dom, title, &tree);
    let Choice { kept: chosen, kind, .. } =
        rules::choose(dom, &stats, &predict(&stats, extractor.model), extractor.skipped_rule);
    let is_own = |&at: &usize| chosen[at] && !stats.is_boilerplate(at) && !tree.region_of(at).hints.has(Hint::Nav);
    MainContent {
        kept: nodes::kept_nodes(layout, &stats, &chosen, kind),
        length: (0..chosen.len()).filter(is_own).map(|at| stats.blocks[at].length as usize).sum(),
        note: omissions::note(&stats, &chosen),
    }
}

pub fn predict(stats: &PageStats, model: &[u8]) -> Prediction {
    let count = stats.blocks.len();
    // The rules keep a plain page with no such marks whole, and the model would be most of the cost of reading it.
    let is_marked = || stats.tree.regions.iter().any(|region| region.hints.has_any(MARKS));
    if stats.tree.is_plain && !stats.boilerplate.contains(&true) && !is_marked() {
        return Prediction { scores: vec![1.0; count], genre: Genre::Listing };
    }
    let model = Model::new(model);
    let first = FirstPass::new(stats, &model);
    let mut genres: Vec<_> = model.genre_chances(&first.summary).into_iter().zip(0..).collect();
    genres.order_by(|a, b| b.0.total_cmp(&a.0));
    genres.retain(|&(chance, _)| chance >= LEAST_GENRE_CHANCE);
    let total: f32 = genres.iter().map(|(chance, _)| chance).sum();
    let mut scores = vec![0.0; count];
    for &(chance, genre) in &genres {
        let mut odds = first.odds.halved();
        odds.add(model.second_passes[genre], &first.columns);
        for (score, own) in scores.iter_mut().zip(odds.scores(&first.columns, count)) {
            *score += own * chance / total;
        }
    }
    Prediction { scores, genre: GENRES[genres[0].1] }
}

/// What the first pass of the model leaves for the later steps.
pub struct FirstPass {
    /// The features of both passes.
    pub columns: Columns,
    pub summary: Vec<u8>,
    odds: LogOdds,
}

impl FirstPass {
    pub fn new(stats: &PageStats, model: &Model) -> Self {
        let mut columns = features::describe(stats);
        let mut odds = LogOdds::even(&columns);
        odds.add(model.first_pass, &columns);
        let scores = odds.scores(&columns, stats.blocks.len());
        features::add_first_scores(stats, &scores, &mut columns);
        Self { summary: features::summary(stats, &scores, &columns), columns, odds }
    }
}

/// A small page with no link, control, copyright notice or named part has nothing to leave out.
fn is_only_text(tree: &RegionTree) -> bool {
    let is_text = |block: &Block| block.links + block.control_length == 0 && !tree.blocks.text(block).contains('©');
    tree.is_plain
        && tree.regions.iter().all(|region| region.hints.without(TEXT_TAGS).is_empty())
        && tree.blocks.list.iter().all(is_text)
}

fn all_but_landmarks(dom: &Dom) -> MainContent {
    let is_landmark = |id| matches!(dom.tag(id), Tag::Nav | Tag::Footer);
    let is_small = |id| dom.descendants(id).len() < dom.node_count() / 2;
    let kept = (ROOT..dom.node_count()).map(|id| !(is_landmark(id) && is_small(id))).collect();
    MainContent { kept, length: usize::MAX, note: None }
}
