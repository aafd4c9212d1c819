//! Large vectors that one page leaves to the next, which spares the system mapping and clearing new memory.

use std::mem;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::locks::lock;

/// Of each kind. Calls beyond these allocate their own.
const MOST_KEPT: usize = 2;
/// A larger vector goes back to the system.
pub const LARGEST_BYTES: usize = 768 * 1024;

/// The unused vectors of one kind.
pub struct Spares<T>(Mutex<Vec<Vec<T>>>);

impl<T> Spares<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// An empty vector, which may have any capacity.
    pub fn take(&'static self) -> Spare<T> {
        Spare { items: lock(&self.0).pop().unwrap_or_default(), home: self }
    }
}

/// A vector that goes back to its [`Spares`] when it is dropped.
pub struct Spare<T: 'static> {
    items: Vec<T>,
    home: &'static Spares<T>,
}

impl<T> Spare<T> {
    fn is_reusable(&self) -> bool {
        (1..=LARGEST_BYTES).contains(&(self.items.capacity() * size_of::<T>()))
    }

    /// The items, without the room that an earlier use may have left.
    pub fn into_vec(mut self) -> Vec<T> {
        if self.is_reusable() { self.items.drain(..).collect() } else { mem::take(&mut self.items) }
    }
}

impl<T> Deref for Spare<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Spare<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T> Drop for Spare<T> {
    fn drop(&mut self) {
        if self.is_reusable() {
            self.items.clear();
            let mut kept = lock(&self.home.0);
            if kept.len() < MOST_KEPT {
                kept.push(mem::take(&mut self.items));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_vectors_come_back_empty_and_no_large_one() {
        static SPARES: Spares<u8> = Spares::new();
        drop([LARGEST_BYTES + 1, 10, 20, 30].map(|length| Spare { items: vec![1; length], home: &SPARES }));
        let taken = [(); 3].map(|()| SPARES.take());
        assert_eq!(taken.each_ref().map(|spare| (spare.len(), spare.capacity())), [(0, 20), (0, 10), (0, 0)]);
    }

    #[test]
    fn items_that_outlast_their_use_leave_the_room_behind() {
        static SPARES: Spares<u8> = Spares::new();
        let mut spare = Spare { items: Vec::with_capacity(1000), home: &SPARES };
        spare.extend([7; 100]);
        let items = spare.into_vec();
        assert_eq!((items.capacity(), items, SPARES.take().capacity()), (100, vec![7; 100], 1000));
    }
}
