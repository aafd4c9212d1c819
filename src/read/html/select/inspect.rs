//! What the trainer in `tests/extraction` needs to know about a page.

use super::blocks::Blocks;
use super::extractor::{self, FirstPass, MOST_BLOCKS};
use super::features;
#[cfg(test)]
pub use super::model::Genre;
use super::model::Model;
use super::regions::RegionTree;
use super::rules::{self, Choice, RULES};
use super::stats::PageStats;
use crate::read::html::dom::{self, Dom};
use crate::read::html::layout::Layout;
use crate::read::html::metadata;

/// One block of a page, as the model sees it.
pub struct Example {
    pub text: String,
    /// Equal for blocks that the same tags and classes lead to.
    pub path: u64,
    /// Empty for a block that the model does not score.
    pub features: Vec<u8>,
}

/// Why a block was kept or dropped.
pub struct Verdict {
    pub text: String,
    pub score: f32,
    pub is_kept: bool,
    /// The last rule that changed the choice, if the score did not decide it.
    pub rule: Option<&'static str>,
}

/// The names of the features of the first pass, and then of all. The second pass adds to those of the first.
pub fn feature_names() -> [Vec<String>; 2] {
    with_stats("<p>Any page has every feature.", |_, stats| {
        let mut columns = features::describe(stats);
        let first = columns.names();
        features::add_first_scores(stats, &[0.0], &mut columns);
        [first, columns.names()]
    })
}

/// The blocks of a page. With a `model`, whose first pass is run, they have the features of the second pass too, and
/// the summary that tells the page's genre comes with them.
pub fn examples(html: &str, model: Option<&[u8]>) -> (Vec<Example>, Vec<u8>) {
    with_stats(html, |_, stats| {
        let (columns, summary) = match model.map(|model| FirstPass::new(stats, &Model::new(model))) {
            Some(first) => (first.columns, first.summary),
            None => (features::describe(stats), Vec::new()),
        };
        let example =
            |at| Example { text: stats.text(at).to_owned(), path: stats.tree.region_of(at).path, features: Vec::new() };
        let mut examples: Vec<_> = (0..stats.blocks.len()).map(example).collect();
        let count = columns.names().len();
        for (row, &block) in columns.blocks().iter().enumerate() {
            examples[block].features =
                (0..count).map(|feature| features::columns::unsigned(columns.column(feature)[row])).collect();
        }
        (examples, summary)
    })
}

/// The kind of a page, and what became of each of its blocks.
pub fn explain(html: &str, model: &[u8]) -> (String, Vec<Verdict>) {
    with_stats(html, |dom, stats| {
        let mut choice = Choice::new(dom, stats, &extractor::predict(stats, model));
        let verdict = |at| Verdict {
            text: stats.text(at).to_owned(),
            score: choice.scores[at],
            is_kept: choice.kept[at],
            rule: None,
        };
        let mut verdicts: Vec<_> = (0..stats.blocks.len()).map(verdict).collect();
        for rule in RULES {
            rule.apply(&mut choice);
            for (verdict, &is_kept) in verdicts.iter_mut().zip(&choice.kept) {
                if verdict.is_kept != is_kept {
                    verdict.is_kept = is_kept;
                    verdict.rule = Some(rule.name);
                }
            }
        }
        (format!("{:?}", choice.kind), verdicts)
    })
}

pub fn rule_names() -> Vec<&'static str> {
    RULES.iter().map(|rule| rule.name).collect()
}

/// The rules without which the choice for a page would differ.
pub fn deciding_rules(html: &str, model: &[u8]) -> Vec<&'static str> {
    with_stats(html, |dom, stats| {
        let prediction = extractor::predict(stats, model);
        let chosen = rules::choose(dom, stats, &prediction, None).kept;
        rule_names()
            .into_iter()
            .filter(|name| rules::choose(dom, stats, &prediction, Some(name)).kept != chosen)
            .collect()
    })
}

/// The texts that the rules choose, where `score` stands in for the model.
#[cfg(test)]
pub fn chosen_texts(html: &str, genre: Genre, score: fn(&str) -> f32, skipped_rule: Option<&str>) -> Vec<String> {
    with_stats(html, |dom, stats| {
        let blocks = 0..stats.blocks.len();
        let scores = blocks.clone().map(|at| score(stats.text(at))).collect();
        let kept = rules::choose(dom, stats, &super::scores::Prediction { scores, genre }, skipped_rule).kept;
        blocks.filter(|&at| kept[at]).map(|at| stats.text(at).to_owned()).collect()
    })
}

/// Gives the default for a page that has no blocks, or too many for the model.
fn with_stats<T: Default>(html: &str, work: impl FnOnce(&Dom, &PageStats) -> T) -> T {
    let layout = Layout::new(dom::parse(html));
    let Some(blocks) = Blocks::new(&layout, MOST_BLOCKS) else { return T::default() };
    let tree = RegionTree::new(&layout.dom, blocks);
    let title = metadata::title(&layout).unwrap_or_default();
    work(&layout.dom, &PageStats::new(&layout.dom, &title, &tree))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::html::select::model::TRAINED;

    #[test]
    fn the_model_was_trained_on_these_features() {
        let [_, names] = feature_names();
        let trained_on: Vec<_> = str::from_utf8(Model::new(TRAINED).feature_names).unwrap().lines().collect();
        assert_eq!(trained_on, names, "run tests/extraction/train.py ship PAGES");
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len(), "a name is used twice");
    }

    #[test]
    fn blocks_of_one_template_share_a_path() {
        let (found, _) = examples("<h1>Ferry</h1><p>Out at nine.<p>Back at five.", None);
        assert_ne!(found[0].path, found[1].path);
        assert_eq!(found[1].path, found[2].path);
    }

    #[test]
    fn the_rule_that_decides_a_block_is_named() {
        let html = format!("<p><a href=/>Home</a><p>{}", "The ferry sails at nine. ".repeat(10));
        let (kind, verdicts) = explain(&html, TRAINED);
        assert_eq!(kind, "Manual");
        let [link, text] = &verdicts[..] else { panic!("{} blocks", verdicts.len()) };
        assert_eq!((link.text.as_str(), link.is_kept, link.rule), ("Home", false, Some("keep_plain_page")));
        assert_eq!((text.score, text.is_kept, text.rule), (1.0, true, None));
        assert_eq!(deciding_rules(&html, TRAINED), ["keep_plain_page"]);
    }

    #[test]
    fn menu_items_are_not_scored() {
        let (found, _) = examples("<nav><a href=/>Home</a></nav><p>The ferry sails at nine.", Some(TRAINED));
        let found: Vec<_> = found.iter().map(|block| (block.text.as_str(), block.features.len())).collect();
        assert_eq!(found, [("Home", 0), ("The ferry sails at nine.", feature_names()[1].len())]);
    }
}
