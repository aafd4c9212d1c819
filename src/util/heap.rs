//! Keeping musl's allocator from giving memory back between two pages.
//!
//! It serves each size from groups of a few slots, and unmaps a group as soon as all its slots are free. So each page
//! that is read maps its memory anew and faults it in, partly under the lock that all threads share. Another allocator
//! would take a dependency or `unsafe` code. But a group with one slot in use stays, and that can be arranged from here.

use std::sync::Once;
use std::{hint, iter};

/// From this size on, musl maps each allocation by itself.
const LARGE_BYTES: usize = 128 * 1024;
/// Of each size. With fewer, musl makes no groups of the larger sizes.
const SLOTS: usize = 18;
/// Few groups have fewer slots than this.
const SLOTS_PER_PIN: usize = 3;
/// Slot sizes are multiples of this.
const UNIT: usize = 16;
const HEADER_ROOM: usize = 8;

/// For a process that will read many pages. It takes about 2 ms once, and keeps 3 MiB, or up to 10 as the slots are used.
pub fn keep_for_reuse() {
    static PINNED: Once = Once::new();
    if cfg!(target_env = "musl") {
        PINNED.call_once(pin_groups);
    }
}

fn pin_groups() {
    // There are four slot sizes for each power of two, and these requests fall one into each.
    let sizes = iter::successors(Some(UNIT), |&size| Some(size + UNIT.max((1 << size.ilog2()) / 4)));
    for size in sizes.take_while(|&size| size < LARGE_BYTES) {
        let slots: [Vec<u8>; SLOTS] = std::array::from_fn(|_| Vec::with_capacity(size - HEADER_ROOM));
        // The compiler would otherwise remove allocations that nothing reads.
        hint::black_box(slots).into_iter().step_by(SLOTS_PER_PIN).for_each(std::mem::forget);
    }
}
