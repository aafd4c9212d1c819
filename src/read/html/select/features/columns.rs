//! The model's input: one byte for each feature of each block that it scores, stored feature by feature.

use std::ops::Range;

use crate::read::html::select::totals::Totals;
use crate::util::spare::{LARGEST_BYTES, Spare, spare};

/// Columns are padded to a multiple of this, so that the model can work on whole vectors.
pub const LANES: usize = 32;
/// Room for this many features is taken at once.
const EXPECTED_FEATURES: usize = 384;
/// A row of this many bytes is copied in one step.
const LARGEST_GROUP: usize = 16;
/// Only the trainer and the tests read names. Where none are kept, each group's features are compiled into its loop.
const KEEPS_NAMES: bool = cfg!(any(test, feature = "internal"));

/// A feature's name within its group, and its value.
pub type Feature = (&'static str, u8);

/// The values of a group for one block, padded with zeros.
type Row = [u8; LARGEST_GROUP];

pub struct Columns {
    /// The block in each row.
    blocks: Vec<usize>,
    features: usize,
    /// The group and the name of each feature, if [`KEEPS_NAMES`].
    names: Vec<[&'static str; 2]>,
    /// Each value as [`signed`] gives it.
    bytes: Spare<Vec<i8>>,
    /// The group that is being added, block by block.
    rows: Spare<Vec<Row>>,
}

impl Columns {
    /// `blocks` are in order.
    pub fn new(blocks: Vec<usize>) -> Self {
        let mut bytes = spare!(Vec<i8>, LARGEST_BYTES);
        bytes.reserve_exact(blocks.len().next_multiple_of(LANES) * EXPECTED_FEATURES);
        Self { blocks, features: 0, names: Vec::new(), bytes, rows: spare!(Vec<Row>) }
    }

    pub fn blocks(&self) -> &[usize] {
        &self.blocks
    }

    /// The length of a column with its padding.
    pub fn stride(&self) -> usize {
        self.blocks.len().next_multiple_of(LANES)
    }

    /// Such as `text.digits`.
    #[cfg(any(test, feature = "internal"))]
    pub fn names(&self) -> Vec<String> {
        self.names.iter().map(|name| name.join(".")).collect()
    }

    /// With its padding, and each value as [`signed`] gives it.
    #[inline(always)]
    pub fn column(&self, feature: usize) -> &[i8] {
        &self.bytes[feature * self.stride()..][..self.stride()]
    }

    /// The mean of each feature, where each block counts by its `weight`.
    pub fn means(&self, weight: impl Fn(usize) -> f32) -> impl Iterator<Item = u8> {
        let weights: Vec<_> = self.blocks.iter().map(|&block| weight(block)).collect();
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        // The parts sum to no more than 256, so that a sum of bytes fits 16 bits. Each passes on what it rounded off.
        let mut running = 0.0;
        let mut given = 0;
        let mut part = |weight: f32| {
            running += weight;
            let due = ((running / total * 256.0).round() as u16).min(256);
            due - std::mem::replace(&mut given, due)
        };
        let mut parts: Vec<_> = weights.into_iter().map(&mut part).collect();
        parts.resize(self.stride(), 0);
        (0..self.features).map(move |feature| {
            let mut sums = [0; LANES];
            for (values, parts) in self.column(feature).as_chunks::<LANES>().0.iter().zip(parts.as_chunks::<LANES>().0)
            {
                for lane in 0..LANES {
                    sums[lane] += u16::from(unsigned(values[lane])) * parts[lane];
                }
            }
            (sums.iter().sum::<u16>() >> 8) as u8
        })
    }

    /// Adds a group of features, given their values for any block.
    pub fn add<const N: usize>(&mut self, group: &'static str, features: impl Fn(usize) -> [Feature; N]) {
        self.rows.extend(self.blocks.iter().map(|&block| values(features(block))));
        self.add_rows(N);
        self.name(group, || features(0).map(|(name, _)| name));
    }

    /// Adds features that many blocks share. `owner` gives the row of `shared` that describes a block.
    pub fn add_shared<const N: usize>(
        &mut self,
        group: &'static str,
        shared: &Shared<N>,
        owner: impl Fn(usize) -> usize,
    ) {
        self.rows.extend(self.blocks.iter().map(|&block| shared.rows[owner(block)]));
        self.add_rows(N);
        self.name(group, || shared.names.iter().copied());
    }

    /// Adds features that are the same for every block.
    pub fn add_constants<const N: usize>(&mut self, group: &'static str, features: [Feature; N]) {
        for (_, value) in features {
            self.grow(1, value);
        }
        self.name(group, || features.map(|(name, _)| name));
    }

    /// Adds features that are 0 but for the given runs, each a feature's place in `names`, blocks and their value.
    /// A later run covers an earlier one.
    pub fn add_runs(
        &mut self,
        group: &'static str,
        names: &[&'static str],
        runs: impl Iterator<Item = (usize, Range<usize>, u8)>,
    ) {
        let mut has_row = vec![0; self.blocks.last().map_or(0, |last| last + 1)];
        self.blocks.iter().for_each(|&block| has_row[block] = 1);
        let rows = Totals::new(has_row.into_iter());
        let stride = self.stride();
        let start = self.grow(names.len(), 0);
        self.name(group, || names.iter().copied());
        for (feature, blocks, value) in runs {
            let rows = rows.before(blocks.start) as usize..rows.before(blocks.end) as usize;
            self.bytes[start + feature * stride..][rows].fill(signed(value));
        }
    }

    /// Turns `rows` into columns, and empties it.
    fn add_rows(&mut self, features: usize) {
        let stride = self.stride();
        let start = self.grow(features, 0);
        self.rows.resize(stride, [0; _]);
        // The `min` changes nothing, but spares the inner loop a check of bounds.
        for feature in 0..features.min(LARGEST_GROUP) {
            let column = self.bytes[start + feature * stride..].as_chunks_mut::<LANES>().0;
            for (values, rows) in column.iter_mut().zip(self.rows.as_chunks::<LANES>().0) {
                for lane in 0..LANES {
                    values[lane] = signed(rows[lane][feature]);
                }
            }
        }
        self.rows.clear();
    }

    /// Adds columns that are full of `value`, and returns where they start.
    fn grow(&mut self, features: usize, value: u8) -> usize {
        let start = self.bytes.len();
        let end = start + features * self.stride();
        self.bytes.resize(end, signed(value));
        self.features += features;
        start
    }

    fn name<I: IntoIterator<Item = &'static str>>(&mut self, group: &'static str, names: impl FnOnce() -> I) {
        if KEEPS_NAMES {
            self.names.extend(names().into_iter().map(|name| [group, name]));
        }
    }
}

/// The features of things that many blocks refer to, such as regions.
pub struct Shared<const N: usize> {
    names: Vec<&'static str>,
    rows: Spare<Vec<Row>>,
}

impl<const N: usize> Shared<N> {
    /// Describes `count` things, and at least one. Those that are not `is_used` are skipped.
    pub fn new(count: usize, is_used: impl Fn(usize) -> bool, features: impl Fn(usize) -> [Feature; N]) -> Self {
        let row = |at| if is_used(at) { values(features(at)) } else { [0; _] };
        let names = if KEEPS_NAMES { features(0).map(|(name, _)| name).into() } else { Vec::new() };
        Self { names, rows: spare!(Vec<Row>).with((0..count).map(row)) }
    }
}

/// Keeps the order of values. The oldest vector instructions compare only signed bytes in one step.
#[inline(always)]
pub const fn signed(value: u8) -> i8 {
    (value ^ 0x80) as i8
}

#[inline(always)]
pub const fn unsigned(value: i8) -> u8 {
    value as u8 ^ 0x80
}

#[inline(always)] // The names then cost nothing.
fn values<const N: usize>(features: [Feature; N]) -> Row {
    const { assert!(N <= LARGEST_GROUP) };
    let mut values = [0; _];
    for at in 0..N {
        values[at] = features[at].1;
    }
    values
}
