//! Keeping musl's allocator from giving memory back between two pages.
//!
//! It serves each size from groups of a few slots, and unmaps a group as soon as all its slots are free. So each page
//! that is read maps its memory anew and faults it in, partly under the lock that all threads share. Another allocator
//! would take a dependency or `unsafe` code. But a group with one slot in use stays, and that can be arranged from here.
//!
//! The numbers follow `src/malloc/mallocng/malloc.c` of musl 1.2. If they stop fitting, only speed is lost.

use std::sync::Once;
use std::{hint, iter};

/// From this size on, musl maps each allocation by itself.
const LARGE_BYTES: usize = 128 * 1024;
/// Slot sizes are multiples of this.
const UNIT: usize = 16;
const HEADER_BYTES: usize = 4;
/// From this size on, the sizes of slots are powers of two divided by each of [`DIVISORS`], less a little.
const LEAST_DIVIDED_BYTES: usize = 256;
const DIVISORS: [usize; 4] = [7, 6, 5, 4];

/// For a process that will read many pages. It takes about 2 ms once, and keeps a few MiB.
pub fn keep_for_reuse() {
    static PINNED: Once = Once::new();
    if cfg!(target_env = "musl") {
        PINNED.call_once(pin_groups);
    }
}

fn pin_groups() {
    let smallest = (UNIT..LEAST_DIVIDED_BYTES).step_by(UNIT).map(|size| size - HEADER_BYTES);
    let powers = iter::successors(Some(8 * LEAST_DIVIDED_BYTES), |power| Some(2 * power));
    // Each nearly fills its slot. musl would map a smaller request by itself, to save a page.
    let divided = powers.flat_map(|power| DIVISORS.map(|divisor| (power / divisor / UNIT - 2) * UNIT));
    for size in smallest.chain(divided).take_while(|&size| size < LARGE_BYTES) {
        // The slots to take, the first to pin, and how many follow each pin: about as many as a group has.
        let (count, first_pin, step) = match size {
            ..512 => (256, 0, 24),
            512..4096 => (64, 0, 8),
            // musl makes no groups of these sizes until 14 slots are in use.
            _ => (21, 14, 4),
        };
        let slots: Vec<Vec<u8>> = iter::repeat_with(|| Vec::with_capacity(size)).take(count).collect();
        // The compiler would otherwise remove allocations that nothing reads.
        hint::black_box(slots).into_iter().skip(first_pin).step_by(step).for_each(std::mem::forget);
    }
}
