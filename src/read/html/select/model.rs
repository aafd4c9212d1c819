//! Gradient-boosted trees that score each block, from 0 to 1, by how likely it is to be main content.
//!
//! The first pass sees the page alone. A summary of what it finds tells the page's [`Genre`]. The second pass, of which
//! each genre has its own, also sees the first one's scores, and corrects them.
//!
//! `model.bin` is made by `tests/extraction/train.py`, which names and credits the pages that it learned from. Its
//! numbers are little-endian:
//!
//! - the length of the names, and the number of trees in each of seven forests (`u16` each);
//! - the names of the features that it was trained on, one a line;
//! - the forests: the first pass, one to tell each genre, and each genre's second pass. Each has an even number of trees.
//!   A tree is 15 splits (a byte each for the leaf and the threshold, and a `u16` for the feature) and 16 leaf values
//!   (`i16`, in 4,096ths of the log odds).

use std::hint::select_unpredictable;

use super::features::columns::{Columns, LANES, signed};

pub const TRAINED: &[u8] = include_bytes!("model.bin");

const HEADER_BYTES: usize = 2 * (2 + 2 * GENRES.len());
const LEAVES: usize = 16;
const SPLIT_BYTES: usize = 4;
const SPLITS_BYTES: usize = SPLIT_BYTES * (LEAVES - 1);
const TREE_BYTES: usize = SPLITS_BYTES + 2 * LEAVES;
const LEAF_UNIT: f32 = 4096.0;
const VECTOR: usize = 16;
/// Each byte in every lane of a vector. Loading one is quicker than making it.
static REPEATED: [[u8; VECTOR]; 256] = {
    let mut table = [[0; VECTOR]; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = [byte as u8; VECTOR];
        byte += 1;
    }
    table
};

type Tree = [u8; TREE_BYTES];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Genre {
    /// One text, with comments and teasers around it.
    Article,
    /// Posts by several people.
    Thread,
    /// Items of one kind, a product, or whatever else is not mostly one text.
    Listing,
}

/// In the order of the model's file.
pub const GENRES: [Genre; 3] = [Genre::Article, Genre::Thread, Genre::Listing];

pub struct Model<'m> {
    #[cfg(test)]
    pub feature_names: &'m [u8],
    pub first_pass: &'m [Tree],
    genres: [&'m [Tree]; GENRES.len()],
    pub second_passes: [&'m [Tree]; GENRES.len()],
}

impl<'m> Model<'m> {
    /// Panics unless `file` is one that the trainer wrote.
    pub fn new(file: &'m [u8]) -> Self {
        let (header, rest) = file.split_at(HEADER_BYTES);
        let mut numbers = header.as_chunks().0.iter().map(|&bytes| usize::from(u16::from_le_bytes(bytes)));
        let names = ..numbers.next().unwrap_or(0);
        let mut trees = rest[names.end..].as_chunks().0;
        let mut forest = || trees.split_off(..numbers.next().unwrap_or(0)).expect("a whole model");
        Self {
            #[cfg(test)]
            feature_names: &rest[names],
            first_pass: forest(),
            genres: GENRES.map(|_| forest()),
            second_passes: GENRES.map(|_| forest()),
        }
    }

    /// How likely a page with this summary is to be of each genre. They sum to 1.
    pub fn genre_chances(&self, summary: &[u8]) -> [f32; GENRES.len()] {
        let chances = self.genres.map(|trees| chance(trees.iter().map(|tree| leaf_value(tree, summary)).sum()));
        let total: f32 = chances.iter().sum();
        chances.map(|chance| chance / total)
    }
}

fn chance(log_odds: i32) -> f32 {
    1.0 / (1.0 + (-log_odds as f32 / LEAF_UNIT).exp())
}

/// As [`descend`], for a single row.
fn leaf_value(tree: &Tree, row: &[u8]) -> i32 {
    let (splits, values) = tree.split_at(SPLITS_BYTES);
    // With bytes, the compiler would make a branch of each split.
    let mut current = 0usize;
    for (new_leaf, &[leaf, threshold, low, high]) in (1..).zip(splits.as_chunks::<SPLIT_BYTES>().0) {
        let is_above = row[usize::from(u16::from_le_bytes([low, high]))] > threshold;
        // If the row is not above the threshold, this is no leaf at all.
        let moving_leaf = usize::from(leaf) + usize::from(!is_above) * LEAVES;
        current = select_unpredictable(current == moving_leaf, new_leaf, current);
    }
    i16::from_le_bytes(values.as_chunks().0[current]).into()
}

/// The log odds of each row of some [`Columns`].
pub struct LogOdds(Vec<i32>);

impl LogOdds {
    pub fn even(columns: &Columns) -> Self {
        Self(vec![0; columns.blocks().len()])
    }

    /// Where a second pass starts. The first pass learned mostly from articles, so it is only half believed.
    pub fn halved(&self) -> Self {
        Self(self.0.iter().map(|sum| sum / 2).collect())
    }

    pub fn add(&mut self, trees: &[Tree], columns: &Columns) {
        let mut firsts = vec![0; columns.stride()];
        let mut seconds = vec![0; columns.stride()];
        let mut values = [0; LEAVES * LEAVES];
        // Two trees share one look-up, which is the slow part.
        for [first, second] in trees.as_chunks().0 {
            let first_values = descend(first, columns, &mut firsts);
            let second_values = descend(second, columns, &mut seconds);
            for (row, first) in values.as_chunks_mut::<LEAVES>().0.iter_mut().zip(first_values) {
                for at in 0..LEAVES {
                    row[at] = first + second_values[at];
                }
            }
            for (first, second) in firsts.iter_mut().zip(&seconds) {
                *first = *first << 4 | second;
            }
            for (sum, &both) in self.0.iter_mut().zip(&firsts) {
                *sum += values[usize::from(both)];
            }
        }
    }

    /// The score of each of the page's `blocks`. One that has no row scores 0.
    pub fn scores(&self, columns: &Columns, blocks: usize) -> Vec<f32> {
        let mut scores = vec![0.0; blocks];
        for (&block, &sum) in columns.blocks().iter().zip(&self.0) {
            scores[block] = chance(sum);
        }
        scores
    }
}

/// Finds the leaf of each row, and returns the values of the leaves.
fn descend(tree: &Tree, columns: &Columns, leaves: &mut [u8]) -> [i32; LEAVES] {
    let (splits, values) = tree.split_at(SPLITS_BYTES);
    leaves.fill(0);
    for (new_leaf, &[leaf, threshold, low, high]) in (1..).zip(splits.as_chunks::<SPLIT_BYTES>().0) {
        let column = columns.column(u16::from_le_bytes([low, high]).into());
        split(leaves.as_chunks_mut().0, column.as_chunks().0, leaf, threshold, new_leaf);
    }
    let mut decoded = [0; LEAVES];
    for (value, &bytes) in decoded.iter_mut().zip(values.as_chunks().0) {
        *value = i16::from_le_bytes(bytes).into();
    }
    decoded
}

/// Moves the rows of `leaf` that are above `threshold` to `new_leaf`. With no branch, it runs on all lanes at once.
fn split(leaves: &mut [[u8; LANES]], column: &[[i8; LANES]], leaf: u8, threshold: u8, new_leaf: u8) {
    let repeated = |byte: u8| REPEATED[usize::from(byte)];
    let [leaf, threshold, change] = [repeated(leaf), repeated(signed(threshold) as u8), repeated(leaf ^ new_leaf)];
    for (leaves, values) in leaves.iter_mut().zip(column) {
        for (leaves, values) in leaves.as_chunks_mut::<VECTOR>().0.iter_mut().zip(values.as_chunks::<VECTOR>().0) {
            let before = *leaves;
            let values = *values;
            for lane in 0..VECTOR {
                let moves =
                    u8::from((before[lane] == leaf[lane]) & (values[lane] > threshold[lane] as i8)).wrapping_neg();
                leaves[lane] = before[lane] ^ (moves & change[lane]);
            }
        }
    }
}
