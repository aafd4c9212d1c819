//! Where decompressed bytes go. They are written into zeroed room, which is faster than growing a vector by each.

use std::hint::select_unpredictable;

/// Matches are copied this many bytes at a time, since a copy of a fixed size needs no call.
const STRIDE: usize = 64;
const LONGEST_MATCH: usize = 258;
/// The room that one symbol may need, and so how far the output may briefly grow past its final size.
pub const SLACK: usize = LONGEST_MATCH + STRIDE;
/// Room is zeroed in steps that grow with the stream up to this, so that it is still in the cache when it is filled.
const LARGEST_STEP: usize = 16 * 1024;

/// Appends to a vector. Dropping it takes the unfilled room off again.
pub struct Output<'a> {
    bytes: &'a mut Vec<u8>,
    /// The length of the vector before this stream.
    start: usize,
    filled: usize,
    limit: usize,
}

impl<'a> Output<'a> {
    pub fn new(bytes: &'a mut Vec<u8>, limit: usize) -> Self {
        Self { start: bytes.len(), filled: bytes.len(), bytes, limit }
    }

    pub fn is_past_limit(&self) -> bool {
        self.filled > self.limit
    }

    pub fn append(&mut self, more: &[u8]) {
        let end = self.filled + more.len();
        self.bytes.resize(self.bytes.len().max(end), 0);
        self.bytes[self.filled..end].copy_from_slice(more);
        self.filled = end;
    }

    /// Gives `write` the room for one symbol or more.
    #[inline]
    pub fn with_room<T>(&mut self, write: impl FnOnce(&mut Room) -> T) -> T {
        let least = self.filled + SLACK;
        if self.bytes.len() < least {
            let step = (self.filled - self.start).clamp(SLACK, LARGEST_STEP).min(self.limit - self.filled);
            // A caller that knows the size has reserved it, and a step must not double that.
            self.bytes.reserve(least - self.bytes.len());
            self.bytes.resize((least + step).min(self.bytes.capacity()), 0);
        }
        let mut room = Room { bytes: self.bytes, filled: self.filled };
        let result = write(&mut room);
        self.filled = room.filled;
        result
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.bytes.truncate(self.filled.min(self.limit));
    }
}

/// A match, or one byte or two.
pub struct Pair {
    pub is_match: bool,
    /// 1 if it is no match.
    pub length: usize,
    /// Ignored if it is no match.
    pub distance: usize,
    /// Ignored if it is a match.
    pub bytes: [u8; 2],
    /// False if it is a match.
    pub is_two_bytes: bool,
}

/// The output so far, and room after it.
pub struct Room<'a> {
    bytes: &'a mut [u8],
    filled: usize,
}

impl Room<'_> {
    #[inline]
    pub fn takes_a_symbol(&self) -> bool {
        self.bytes.len().checked_sub(SLACK).is_some_and(|last| self.filled <= last)
    }

    #[inline]
    pub fn push(&mut self, byte: u8) {
        self.bytes[self.filled] = byte;
        self.filled += 1;
    }

    /// Runs `write` as a function of its own, on a copy that the compiler can keep in registers.
    #[inline(never)]
    pub fn apart<T>(&mut self, write: impl FnOnce(&mut Room) -> T) -> T {
        let mut room = Room { bytes: self.bytes, filled: self.filled };
        let result = write(&mut room);
        self.filled = room.filled;
        result
    }

    /// Writes both kinds alike: a stride is copied, and the two bytes go over its start or after its end.
    ///
    /// It refuses a match that is empty or has no earlier start. The first byte of all has no stride to copy either,
    /// and is left to [`Self::push`].
    #[inline(always)]
    pub fn push_pair(&mut self, pair: Pair) -> bool {
        let Pair { is_match, length, distance, bytes, is_two_bytes } = pair;
        // Bytes take their stride from far back, since a load waits for a recent store that it overlaps.
        let distance = select_unpredictable(is_match, distance, self.filled);
        let from = self.filled.wrapping_sub(distance);
        if from >= self.filled {
            return false;
        }
        let stride = stride_at(&self.bytes[from..]);
        let room: &mut [u8; SLACK] = self.bytes[self.filled..].first_chunk_mut().expect("there is room for a symbol");
        room[..STRIDE].copy_from_slice(&stride);
        room[usize::from(is_match) * STRIDE..][..bytes.len()].copy_from_slice(&bytes);
        if length.wrapping_sub(1) >= distance.min(STRIDE) {
            if length == 0 {
                return false;
            }
            copy_after_first_stride(&mut self.bytes[from..self.filled + SLACK], length, distance);
        }
        self.filled += length + usize::from(is_two_bytes);
        true
    }

    /// Repeats `length` bytes from `distance` back, unless that is before the start. A match may overlap its own output.
    pub fn copy_match(&mut self, length: usize, distance: usize) -> bool {
        self.push_pair(Pair { is_match: true, length, distance, bytes: [0; 2], is_two_bytes: false })
    }
}

/// `window` starts where the match does.
#[inline(always)]
fn copy_after_first_stride(window: &mut [u8], length: usize, distance: usize) {
    // A stride that overlaps its copy repeats the pattern once, and the next can take both.
    let mut period = distance;
    while period < STRIDE {
        period *= 2;
        copy_stride(window, period);
    }
    let mut at = STRIDE;
    while at + period < distance + length {
        copy_stride(&mut window[at..], period);
        at += STRIDE;
    }
}

/// Not `copy_within`, which becomes a call of `memcpy` unless it is inlined.
#[inline(always)]
fn copy_stride(window: &mut [u8], distance: usize) {
    let stride = stride_at(window);
    *window[distance..].first_chunk_mut().expect("there is room for a symbol") = stride;
}

#[inline(always)]
fn stride_at(window: &[u8]) -> [u8; STRIDE] {
    *window.first_chunk().expect("there is room for a symbol")
}
