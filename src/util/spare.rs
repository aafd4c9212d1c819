//! Buffers that one page leaves to the next, which spares the system mapping and clearing new memory.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, Once};
use std::{iter, mem};

use super::locks::lock;

/// Each place that asks for buffers keeps at most this many. Calls beyond these allocate their own.
const MOST_KEPT: usize = 32;
/// Together they take at most this many times the largest size that it keeps.
const MOST_LARGE_KEPT: usize = 2;
/// A larger buffer goes back to the system. This is for the few that are about as large as their page.
pub const LARGEST_BYTES: usize = 768 * 1024;
/// The same for those with an entry for each attribute or region.
pub const MEDIUM_BYTES: usize = 384 * 1024;
/// The same for the others, which are many.
pub const USUAL_BYTES: usize = 96 * 1024;

/// An empty [`Spare`] of the given type, from those that this line has asked for before. It may have any capacity.
macro_rules! spare {
    ($buffer:ty) => {
        $crate::util::spare::spare!($buffer, $crate::util::spare::USUAL_BYTES)
    };
    ($buffer:ty, $largest_bytes:expr) => {{
        static SPARES: $crate::util::spare::Spares<$buffer> = $crate::util::spare::Spares::new($largest_bytes);
        SPARES.take()
    }};
}
pub(crate) use spare;

pub trait Buffer: Default + Send + 'static {
    fn capacity_in_bytes(&self) -> usize;
    fn clear(&mut self);
}

impl<T: Send + 'static> Buffer for Vec<T> {
    fn capacity_in_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

impl Buffer for String {
    fn capacity_in_bytes(&self) -> usize {
        self.capacity()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// The unused buffers of one kind.
pub struct Spares<B> {
    kept: Mutex<Kept<B>>,
    largest_bytes: usize,
    listed: Once,
}

struct Kept<B> {
    buffers: Vec<B>,
    bytes: usize,
}

impl<B> Kept<B> {
    const NONE: Self = Self { buffers: Vec::new(), bytes: 0 };
}

/// Each [`Spares`] that has kept a buffer.
static ALL: Mutex<Vec<&'static dyn Release>> = Mutex::new(Vec::new());

trait Release: Sync {
    fn release(&self);
}

impl<B: Buffer> Release for Spares<B> {
    fn release(&self) {
        *lock(&self.kept) = Kept::NONE;
    }
}

/// Frees every unused buffer. For when the work has ended.
pub fn release_all() {
    lock(&ALL).iter().for_each(|spares| spares.release());
}

impl<B: Buffer> Spares<B> {
    pub const fn new(largest_bytes: usize) -> Self {
        Self { kept: Mutex::new(Kept::NONE), largest_bytes, listed: Once::new() }
    }

    pub fn take(&'static self) -> Spare<B> {
        let mut kept = lock(&self.kept);
        let buffer = kept.buffers.pop().unwrap_or_default();
        kept.bytes -= buffer.capacity_in_bytes();
        self.adopt(buffer)
    }

    /// For a buffer that was filled elsewhere.
    pub fn adopt(&'static self, buffer: B) -> Spare<B> {
        Spare { buffer, home: self }
    }
}

/// A buffer that goes back to its [`Spares`] when it is dropped.
pub struct Spare<B: Buffer> {
    buffer: B,
    home: &'static Spares<B>,
}

impl<B: Buffer> Spare<B> {
    fn is_reusable(&self) -> bool {
        (1..=self.home.largest_bytes).contains(&self.buffer.capacity_in_bytes())
    }
}

impl<B: Buffer + Clone> Spare<B> {
    /// The content, without the room that an earlier use may have left.
    pub fn into_owned(mut self) -> B {
        if self.is_reusable() { self.buffer.clone() } else { mem::take(&mut self.buffer) }
    }
}

impl<T: Send + 'static> Spare<Vec<T>> {
    pub fn with(mut self, items: impl Iterator<Item = T>) -> Self {
        self.buffer.extend(items);
        self
    }

    pub fn with_copies(self, item: T, count: usize) -> Self
    where
        T: Clone,
    {
        self.with(iter::repeat_n(item, count))
    }
}

impl<B: Buffer> Deref for Spare<B> {
    type Target = B;

    #[inline(always)]
    fn deref(&self) -> &B {
        &self.buffer
    }
}

impl<B: Buffer> DerefMut for Spare<B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut B {
        &mut self.buffer
    }
}

impl<B: Buffer> Drop for Spare<B> {
    fn drop(&mut self) {
        if self.is_reusable() {
            self.buffer.clear();
            self.home.listed.call_once(|| lock(&ALL).push(self.home));
            let mut kept = lock(&self.home.kept);
            let bytes = kept.bytes + self.buffer.capacity_in_bytes();
            if kept.buffers.len() < MOST_KEPT && bytes <= MOST_LARGE_KEPT * self.home.largest_bytes {
                kept.bytes = bytes;
                kept.buffers.push(mem::take(&mut self.buffer));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The servers of other tests cannot release these.
    fn unlisted<B: Buffer>(largest_bytes: usize) -> &'static Spares<B> {
        let spares = Box::leak(Box::new(Spares::new(largest_bytes)));
        spares.listed.call_once(|| {});
        spares
    }

    #[test]
    fn a_released_buffer_does_not_come_back() {
        let take = || spare!(Vec<u8>);
        drop(take().with_copies(1, 10));
        release_all();
        assert_eq!(take().capacity(), 0);
    }

    #[test]
    fn a_few_buffers_come_back_empty_and_no_large_one() {
        let spares = unlisted::<Vec<u8>>(100);
        let take = || spares.take();
        drop([101, 10, 100, 80, 20].map(|length| take().with_copies(1, length)));
        let taken = [(); 4].map(|()| take());
        assert_eq!(taken.each_ref().map(|spare| (spare.len(), spare.capacity())), [(0, 80), (0, 100), (0, 10), (0, 0)]);
    }

    #[test]
    fn small_buffers_come_back_up_to_a_count() {
        let spares = unlisted::<Vec<u8>>(USUAL_BYTES);
        let take_many = || [(); 40].map(|()| spares.take());
        drop(take_many().map(|spare| spare.with_copies(1, 8)));
        assert_eq!(take_many().iter().filter(|spare| spare.capacity() > 0).count(), MOST_KEPT);
    }

    #[test]
    fn content_that_outlasts_its_use_leaves_the_room_behind() {
        let spares = unlisted::<String>(USUAL_BYTES);
        let take = || spares.take();
        let mut spare = take();
        spare.reserve_exact(1000);
        spare.push_str("tide");
        let text = spare.into_owned();
        assert_eq!((text.capacity(), text.as_str(), take().capacity()), (4, "tide", 1000));
    }
}
