//! Gradient-boosted trees that give each block its chance of being main content.
//!
//! `model.bin` is made by `tests/extraction/train.py` from WCXB, the Web Content Extraction Benchmark by Murrough Foley
//! (CC BY 4.0). It must be trained again whenever a feature changes.
//!
//! The file is the number of features (a byte), then the trees. A tree is 15 splits (a byte each for the leaf, the
//! feature and the threshold) and 16 leaf values (little-endian `i16`, in 4,096ths of the log odds).

use super::columns::{Columns, LANES};

pub const TRAINED: &[u8] = include_bytes!("model.bin");

const LEAVES: usize = 16;
const SPLITS_BYTES: usize = 3 * (LEAVES - 1);
const TREE_BYTES: usize = SPLITS_BYTES + 2 * LEAVES;
const LEAF_UNIT: f32 = 4096.0;

/// Each block's chance, from 0 to 1.
pub fn predict(model: &[u8], columns: &Columns) -> Vec<f32> {
    debug_assert_eq!(usize::from(model[0]), columns.count(), "the model was trained on other features");
    let mut sums = vec![0i32; columns.blocks()];
    let mut leaves = vec![[0u8; LANES]; columns.blocks().div_ceil(LANES)];
    for tree in model[1..].as_chunks::<TREE_BYTES>().0 {
        let (splits, values) = tree.split_at(SPLITS_BYTES);
        leaves.fill([0; LANES]);
        for (new_leaf, &[leaf, feature, threshold]) in (1..).zip(splits.as_chunks().0) {
            split(&mut leaves, columns.column(feature.into()).as_chunks().0, leaf, threshold, new_leaf);
        }
        let values: [i32; LEAVES] = std::array::from_fn(|leaf| i16::from_le_bytes(values.as_chunks().0[leaf]).into());
        sums.iter_mut().zip(leaves.as_flattened()).for_each(|(sum, &leaf)| *sum += values[usize::from(leaf) % LEAVES]);
    }
    sums.into_iter().map(|sum| 1.0 / (1.0 + (-sum as f32 / LEAF_UNIT).exp())).collect()
}

/// Moves the blocks of `leaf` that are above `threshold` to `new_leaf`. With no branch, it runs on all lanes at once.
fn split(leaves: &mut [[u8; LANES]], column: &[[u8; LANES]], leaf: u8, threshold: u8, new_leaf: u8) {
    for (leaves, values) in leaves.iter_mut().zip(column) {
        let moves = |lane: usize| u8::from((leaves[lane] == leaf) & (values[lane] > threshold)).wrapping_neg();
        *leaves = std::array::from_fn(|lane| leaves[lane].max(moves(lane) & new_leaf));
    }
}
