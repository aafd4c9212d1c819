//! From the model's chances to a first choice of blocks.

use super::outline::class_sums;
use super::survey::Survey;

/// How far a block's chance moves towards that of the blocks on the same path.
const PATH_WEIGHT: f32 = 0.4;

/// Blocks that one template made share their fate.
pub fn smooth(survey: &Survey, chances: &[f32]) -> Vec<f32> {
    let weight = |at: usize| (survey.blocks[at].length as f32).sqrt();
    let sums = class_sums(&survey.same_path, |at| weight(at) * chances[at]);
    let weights = class_sums(&survey.same_path, weight);
    (0..chances.len()).map(|at| chances[at] + PATH_WEIGHT * (sums[at] / weights[at] - chances[at])).collect()
}

/// The chance above which a block raises the expected F1: half of the best F1 to be had. So the less sure the model is
/// of a page, the more of it is kept.
pub fn threshold(survey: &Survey, chances: &[f32]) -> f32 {
    let mut blocks: Vec<_> =
        chances.iter().zip(survey.blocks).map(|(&chance, block)| (chance, block.length as f32)).collect();
    blocks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let content: f32 = blocks.iter().map(|(chance, length)| chance * length).sum();
    let halves = blocks.iter().scan((0.0, 0.0), |(right, taken), (chance, length)| {
        (*right, *taken) = (*right + chance * length, *taken + length);
        Some(*right / (*taken + content))
    });
    halves.fold(0.0, f32::max)
}
