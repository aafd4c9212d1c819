//! From the model's scores to a first choice of blocks.

use super::model::Genre;
use super::stats::PageStats;
use super::totals::class_sums;

/// How far a block's score moves towards that of the blocks on the same path.
const PATH_WEIGHT: f32 = 0.3;
/// The rules fill the gaps in a text, so its threshold can be a little higher.
const ARTICLE_THRESHOLD: f32 = 1.1;
/// The items of a listing stand or fall together, so a doubt is settled in their favour.
const LISTING_THRESHOLD: f32 = 0.8;
/// A block that scores less counts for nothing.
const LEAST_SCORE: f32 = 0.005;
const MOST_ROUNDS: usize = 16;

/// What the model makes of a page.
pub struct Prediction {
    /// How likely each block is to be content.
    pub scores: Vec<f32>,
    pub genre: Genre,
}

/// Moves each score towards the mean of the blocks that the same template made.
pub fn smooth(stats: &PageStats, scores: &[f32]) -> Vec<f32> {
    let weight = |at: usize| (stats.blocks[at].length as f32).sqrt();
    let sums = class_sums(&stats.same_path, |at| weight(at) * scores[at]);
    let weights = class_sums(&stats.same_path, weight);
    (0..scores.len()).map(|at| scores[at] + PATH_WEIGHT * (sums[at] / weights[at] - scores[at])).collect()
}

/// The score above which a block raises the expected F1: half of the best F1 to be had. So the less sure the model is
/// of a page, the more of it is kept.
pub fn threshold(stats: &PageStats, scores: &[f32], genre: Genre) -> f32 {
    let blocks = || scores.iter().zip(stats.blocks).map(|(&score, block)| (score, block.length as f32));
    let above = |least: f32| {
        let taken = blocks().filter(|&(score, _)| score > least);
        taken.fold((0.0, 0.0), |(right, all), (score, length)| (right + score * length, all + length))
    };
    let (content, _) = above(LEAST_SCORE);
    // Dinkelbach's method: the blocks above one estimate give a better one, and a few rounds reach the best.
    let mut best: f32 = 0.0;
    for _ in 0..MOST_ROUNDS {
        let (right, taken) = above(best.max(LEAST_SCORE));
        let next = right / (taken + content).max(f32::MIN_POSITIVE);
        if next <= best {
            break;
        }
        best = next;
    }
    match genre {
        Genre::Article => best * ARTICLE_THRESHOLD,
        Genre::Thread => best,
        Genre::Listing => best * LISTING_THRESHOLD,
    }
}
