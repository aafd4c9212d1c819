//! A stable sort whose code every caller shares.
//!
//! Each use of the standard library's sorts is compiled anew, and adds 5 to 10 kB to the binary. This one sorts indexes
//! through one `dyn` comparison, and so is somewhat slower. Use it unless a profile shows the sort.

use std::cmp::Ordering;
use std::mem;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_indexes(self.len(), &|left, right| compare(&self[left], &self[right]));
        rearrange(sources, &mut |left, right| self.swap(left, right));
    }
}

/// Where the item for each place is now. Empty if all are in their places, which then costs no allocation.
#[inline(never)]
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut indexes: Vec<_> = (0..count).collect();
    indexes.sort_by(|&left, &right| compare(left, right));
    indexes
}

/// Follows each cycle of the permutation. A place that is done becomes its own source.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn it_gives_what_the_standard_stable_sort_gives() {
        let mut rng = Rng::new(1);
        for count in 0..200 {
            let mut ours: Vec<_> = (0..count).map(|index| (rng.below(20), index)).collect();
            let mut standard = ours.clone();
            standard.sort_by_key(|&(key, _)| key);
            // The second time, they are already in order.
            for _ in 0..2 {
                ours.order_by_key(|&(key, _)| key);
                assert_eq!(ours, standard);
            }
        }
    }
}
