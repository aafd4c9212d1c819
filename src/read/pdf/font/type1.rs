//! The encoding that is built into a Type 1 font program.

use crate::read::pdf::file::{Lexer, Token, find};

/// The encoding is in the clear text that starts a program, within this many bytes.
pub const HEADER_BYTES: usize = 16 * 1024;

/// Each code and its glyph's name, from lines such as `dup 65 /A put`. Empty if the font has the standard encoding.
pub fn encoding(program: &[u8]) -> Vec<(u8, &[u8])> {
    let Some(start) = find(program, b"/Encoding") else { return Vec::new() };
    let tokens = Lexer::new(program, start).take_while(|token| !matches!(token, Token::Keyword(b"def" | b"eexec")));
    let tokens: Vec<Token> = tokens.collect();
    let entries = tokens.windows(3).filter_map(|window| match *window {
        [code, Token::Name(name), Token::Keyword(b"put")] => Some((code.index()?.try_into().ok()?, name)),
        _ => None,
    });
    entries.collect()
}
