//! The bytes of a page's content.

use crate::read::pdf::file::{Ending, File, Lexer, Object, Token, is_space};

/// How many bytes after an inline image must look like operators.
const LOOKAHEAD: usize = 10;

/// The streams of `contents` as one, up to `limit` bytes, and whether any is missing or broken.
pub fn concatenate(file: &File, contents: &Object, limit: usize) -> (Vec<u8>, bool) {
    let resolved = file.resolve(contents);
    let mut is_damaged = resolved.is_null() && !contents.is_null();
    let mut bytes = Vec::new();
    for stream in resolved.items() {
        let decoded = file.decode(&file.resolve(stream), limit.saturating_sub(bytes.len()));
        if bytes.is_empty() {
            bytes = decoded.bytes;
        } else {
            bytes.push(b'\n');
            bytes.extend(decoded.bytes);
        }
        is_damaged |= decoded.ending == Ending::Broken;
        if decoded.ending == Ending::TooLong {
            file.budget.mark_exceeded();
            break;
        }
    }
    bytes.shrink_to_fit();
    (bytes, is_damaged)
}

/// Moves `lexer` from after `BI` to after `EI`. The data has no stated length, and may hold those letters itself.
pub fn skip_inline_image(lexer: &mut Lexer) {
    lexer.find(|&token| token == Token::Keyword(b"ID"));
    let data = lexer.rest();
    let is_end = |at: usize| {
        let after = &data[at + 2..];
        data[at..].starts_with(b"EI")
            && after.first().is_none_or(|&byte| is_space(byte))
            && after.iter().take(LOOKAHEAD).all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    };
    lexer.position += (0..data.len().saturating_sub(1)).find(|&at| is_end(at)).map_or(data.len(), |at| at + 2);
}
