//! The model's input: one byte for each feature of each block, stored feature by feature.

use std::ops::Range;

/// Columns are padded to a multiple of this, so that the model can work on whole vectors.
pub const LANES: usize = 32;

pub struct Columns {
    blocks: usize,
    bytes: Vec<u8>,
}

impl Columns {
    pub fn new(blocks: usize) -> Self {
        Self { blocks, bytes: Vec::with_capacity(blocks.next_multiple_of(LANES) * 256) }
    }

    pub fn blocks(&self) -> usize {
        self.blocks
    }

    pub fn count(&self) -> usize {
        self.bytes.len() / self.blocks.next_multiple_of(LANES)
    }

    /// With its padding.
    pub fn column(&self, feature: usize) -> &[u8] {
        let stride = self.blocks.next_multiple_of(LANES);
        &self.bytes[feature * stride..][..stride]
    }

    /// Adds a feature, given its value for each block.
    pub fn add(&mut self, value: impl FnMut(usize) -> u8) {
        self.bytes.extend((0..self.blocks).map(value));
        self.bytes.resize(self.bytes.len().next_multiple_of(LANES), 0);
    }

    /// Adds several features that are worked out together.
    pub fn add_rows<const N: usize>(&mut self, mut row: impl FnMut(usize) -> [u8; N]) {
        let start = self.bytes.len();
        let stride = self.blocks.next_multiple_of(LANES);
        self.bytes.resize(start + N * stride, 0);
        let mut rest = self.bytes[start..].chunks_exact_mut(stride);
        let mut columns: [&mut [u8]; N] = std::array::from_fn(|_| &mut rest.next().unwrap_or_default()[..self.blocks]);
        for block in 0..self.blocks {
            columns.iter_mut().zip(row(block)).for_each(|(column, value)| column[block] = value);
        }
    }

    /// Adds `count` features that are 0 but for the given runs of blocks. A later run covers an earlier one.
    pub fn add_runs(&mut self, count: usize, runs: impl Iterator<Item = (usize, Range<usize>, u8)>) {
        let start = self.bytes.len();
        let stride = self.blocks.next_multiple_of(LANES);
        self.bytes.resize(start + count * stride, 0);
        runs.for_each(|(feature, blocks, value)| self.bytes[start + feature * stride..][blocks].fill(value));
    }
}

/// A count on a logarithmic scale, with four steps to each doubling.
pub fn scale(count: u32) -> u8 {
    (((count as f32 + 1.0).to_bits() >> 21) - (127 << 2)) as u8
}

/// A part of a whole, from 0 to 100.
pub fn percent(part: u32, whole: u32) -> u8 {
    (part as f32 * 100.0 / whole.max(1) as f32).min(100.0) as u8
}

/// A distance forwards or backwards, on either side of 128.
pub fn offset(from: u32, to: u32) -> u8 {
    if to < from { 128 - scale(from - to) } else { 128u8.saturating_add(scale(to - from)) }
}
