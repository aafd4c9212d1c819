//! What a reply takes of the process's memory, while it is made and until it is sent.

use crate::util::budget::{Reservation, WORK, WaitError};
use crate::util::cancel::Cancel;

/// Less is bounded well enough by the number of workers.
const LEAST_COUNTED_BYTES: usize = 256 * 1024;
/// The most that a byte costs, as `\u0000` does.
const CONTROL_COST: u8 = 6 + 6 + 7;

/// Waits until there is room for an output with this content, and for its reply.
pub fn reserve_reply(content: &[u8], cancel: &Cancel, memory: &mut Reservation) -> Result<(), WaitError> {
    if content.len() * usize::from(CONTROL_COST) < LEAST_COUNTED_BYTES {
        return Ok(());
    }
    let bytes = bytes_needed(content);
    if bytes < LEAST_COUNTED_BYTES { Ok(()) } else { memory.grow_by(bytes, cancel) }
}

/// Counts a large reply, so that more large work waits until the client has taken it.
pub fn charge_reply(reply: &str) -> Option<Reservation> {
    (reply.len() >= LEAST_COUNTED_BYTES).then(|| WORK.charge(reply.len()))
}

/// The content is escaped once in a report. The reply has that report as it is, and again as a string.
fn bytes_needed(content: &[u8]) -> usize {
    let cost = |&byte: &u8| -> u8 {
        match byte {
            b'"' | b'\\' => 2 + 2 + 4,
            b'\n' => 2 + 2 + 3,
            ..b' ' => CONTROL_COST,
            _ => 1 + 1 + 1,
        }
    };
    // Narrow sums let the compiler add many bytes at once.
    content.chunks(1024).map(|chunk| usize::from(chunk.iter().map(cost).map(u16::from).sum::<u16>())).sum()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_character_takes_more_than_is_reserved_for_it() {
        for c in ('\0'..='\u{ff}').chain(['\u{2028}', '😀']) {
            let content = c.to_string().repeat(2000);
            let report = json!(content).to_string();
            let taken = 2 * report.len() + json!(report).to_string().len();
            let quotes = 10;
            assert!(taken <= bytes_needed(content.as_bytes()) + quotes, "{c:?}");
        }
    }
}
