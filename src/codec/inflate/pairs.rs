//! Reading symbols two at a time: a length with its distance, or a byte with the next if that is a byte too.
//!
//! Bytes and matches alternate in no order that a processor can foresee. So both kinds of pair take the same
//! instructions, and differ only in their entries of the tables.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::huffman::Codes;
use super::output::{Pair, Room};

/// Stops before a long code, a fault, or the end of the block, the input or the room.
///
/// With none of those to handle, its state stays in registers.
#[inline(always)]
pub fn fill<'a>(Codes { literals, distances }: &Codes, room: &mut Room, mut bits: Bits<'a>) -> Bits<'a> {
    let mut word = bits.peek();
    while room.takes_a_symbol() {
        let first = literals.look_up(word);
        let (rest, length_bits) = split(word, first.bits());
        let length = first.value_of(length_bits);
        let second = select_unpredictable(first.is_byte, literals, distances).look_up(rest);
        // The input is loaded while the table is, so that neither waits for the other.
        let mut later = bits;
        later.skip(first.bits());
        let Some(rest) = later.peek_within_input() else { break };
        // A distance takes 23 bits at most, which leaves enough for a length and the next code.
        let (after, distance_bits) = split(rest, second.second_bits());
        later.skip(second.second_bits());
        let pair = Pair {
            is_match: !first.is_byte,
            bytes: [first.byte, second.byte],
            length,
            distance: second.value_of(distance_bits),
            is_two_bytes: second.is_byte,
        };
        if !room.push_pair(pair) {
            break;
        }
        (bits, word) = (later, after);
    }
    bits
}

/// What follows the first `count` bits of `word`, and those bits.
#[inline(always)]
fn split(word: u64, count: u32) -> (u64, u64) {
    let rest = word >> count;
    (rest, word ^ rest << count)
}
