//! One window of a long text.

use std::ops::Range;

use super::blocks::{blocks, last_break};
use super::offsets::byte_offset;
use super::selection::Paging;

/// The end of the window that begins `range`. It has a character at least, so that paging always goes on.
pub fn window_end(text: &str, range: Range<usize>, max_length: Option<usize>, paging: Paging) -> usize {
    let rest = &text[range.clone()];
    let length = match (max_length, paging) {
        (Some(chars), _) | (None, Paging::Exact { default_chars: chars }) => byte_offset(rest, chars),
        (None, Paging::Blocks { default_bytes }) => rest.floor_char_boundary(default_bytes),
    };
    let end = range.start + length.max(rest.ceil_char_boundary(1));
    if end == range.end || matches!(paging, Paging::Exact { .. }) {
        return end;
    }
    last_block_start(text, range.start..end).unwrap_or_else(|| range.start + last_break(&text[range.start..end]))
}

/// The start of the last block that begins in `window` and follows no heading, unless that leaves it nearly empty.
fn last_block_start(text: &str, window: Range<usize>) -> Option<usize> {
    let earliest = window.start + window.len() / 4;
    let mut found = None;
    let mut follows_heading = false;
    // Only the text before the window tells whether it starts in fenced code.
    for block in blocks(&text[..text.ceil_char_boundary(window.end + 1)]) {
        if block.start > earliest && !follows_heading {
            found = Some(block.start);
        }
        let block = &text[block];
        follows_heading = block.starts_with('#') && !block.contains('\n');
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn windows_keep_their_bounds_and_join_to_the_whole() {
        let mut rng = Rng::new(7);
        for _ in 0..2_000 {
            let whole = rng.splice(&["a", "\n", "\n\n", "é", "語", "😀", "\r\n", "```", "# ", ". ", "><"], 40);
            let mut start = 0;
            while start < whole.len() {
                let most = 4 + rng.below(12);
                let rest = start..whole.len();
                let exact = window_end(&whole, rest.clone(), None, Paging::Exact { default_chars: most });
                assert_eq!(whole[start..exact].chars().count(), most.min(whole[start..].chars().count()));
                let end = window_end(&whole, rest, None, Paging::Blocks { default_bytes: most });
                assert!((1..=most).contains(&whole[start..end].len()), "{whole:?}");
                start = end;
            }
        }
    }

    #[test]
    fn a_window_ends_neither_in_code_nor_after_a_heading() {
        let text = "The first paragraph.\n\n## Next\n\n```\none\n\ntwo\n\nthree\n```\n\nLast.";
        let end = window_end(text, 0..text.len(), None, Paging::Blocks { default_bytes: 48 });
        assert_eq!(&text[..end], "The first paragraph.\n\n");
    }

    #[test]
    fn the_largest_length_does_not_overflow() {
        assert_eq!(window_end("abc", 1..3, Some(usize::MAX), Paging::Exact { default_chars: 1 }), 3);
    }
}
