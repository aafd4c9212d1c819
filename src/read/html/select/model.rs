//! Gradient-boosted trees that give each block its score of being main content.
//!
//! `model.bin` is made by `tests/extraction/train.py` from WCXB, the Web Content Extraction Benchmark by Murrough Foley
//! (CC BY 4.0). It must be trained again whenever a feature changes.
//!
//! The file is the number of features (a byte), then an even number of trees. A tree is 15 splits (a byte each for the leaf, the
//! feature and the threshold) and 16 leaf values (little-endian `i16`, in 4,096ths of the log odds).

use super::columns::{Columns, LANES};

pub const TRAINED: &[u8] = include_bytes!("model.bin");

const LEAVES: usize = 16;
const SPLITS_BYTES: usize = 3 * (LEAVES - 1);
const TREE_BYTES: usize = SPLITS_BYTES + 2 * LEAVES;
const LEAF_UNIT: f32 = 4096.0;

/// Each block's score, from 0 to 1.
pub fn predict(model: &[u8], columns: &Columns) -> Vec<f32> {
    debug_assert_eq!(usize::from(model[0]), columns.count(), "the model was trained on other features");
    let mut sums = vec![0i32; columns.blocks()];
    let mut leaves = [(); 2].map(|()| vec![[0u8; LANES]; columns.blocks().div_ceil(LANES)]);
    // Two trees share one look-up, which is the slow part.
    for pair in model[1..].as_chunks::<TREE_BYTES>().0.as_chunks::<2>().0 {
        let [first, second] = [0, 1].map(|tree| descend(&pair[tree], columns, &mut leaves[tree]));
        let values = first.map(|first| second.map(|second| first + second));
        let [firsts, seconds] = &mut leaves;
        firsts
            .as_flattened_mut()
            .iter_mut()
            .zip(seconds.as_flattened())
            .for_each(|(first, second)| *first = *first << 4 | second);
        sums.iter_mut()
            .zip(firsts.as_flattened())
            .for_each(|(sum, &both)| *sum += values.as_flattened()[usize::from(both)]);
    }
    sums.into_iter().map(|sum| 1.0 / (1.0 + (-sum as f32 / LEAF_UNIT).exp())).collect()
}

/// Finds the leaf of each block, and returns the values of the leaves.
fn descend(tree: &[u8; TREE_BYTES], columns: &Columns, leaves: &mut [[u8; LANES]]) -> [i32; LEAVES] {
    let (splits, values) = tree.split_at(SPLITS_BYTES);
    leaves.fill([0; LANES]);
    for (new_leaf, &[leaf, feature, threshold]) in (1..).zip(splits.as_chunks().0) {
        split(leaves, columns.column(feature.into()).as_chunks().0, leaf, threshold, new_leaf);
    }
    std::array::from_fn(|leaf| i16::from_le_bytes(values.as_chunks().0[leaf]).into())
}

/// Moves the blocks of `leaf` that are above `threshold` to `new_leaf`. With no branch, it runs on all lanes at once.
fn split(leaves: &mut [[u8; LANES]], column: &[[u8; LANES]], leaf: u8, threshold: u8, new_leaf: u8) {
    for (leaves, values) in leaves.iter_mut().zip(column) {
        let moves = |lane: usize| u8::from((leaves[lane] == leaf) & (values[lane] > threshold)).wrapping_neg();
        *leaves = std::array::from_fn(|lane| leaves[lane].max(moves(lane) & new_leaf));
    }
}
