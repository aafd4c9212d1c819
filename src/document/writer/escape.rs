//! Keeps page text from being read as Markdown, with as few backslashes as will do.

use std::borrow::Cow;
use std::fmt::Write;

use crate::util::append::append;
use crate::util::scan;

#[derive(Clone, Copy)]
pub struct Context {
    pub in_link: bool,
    pub in_cell: bool,
    /// TeX needs its `*`, `_` and `\` as they are.
    pub in_formula: bool,
    /// Where the text of the current line starts in the output.
    pub line_start: usize,
}

/// Appends `word`, which has no white space. What follows it is unknown unless `before_space`.
pub fn word(out: &mut String, word: &str, before_space: bool, context: Context) {
    let mut copied = 0;
    for (at, byte) in word.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_punctuation()) {
        append(out, &word[copied..at]);
        copied = at;
        let next = word[at + 1..].chars().next().or(before_space.then_some(' '));
        let line = &out[context.line_start..];
        if is_inline_markup(line, byte, next, context) || (!context.in_cell && is_block_markup(line, byte, next)) {
            out.push('\\');
        }
    }
    append(out, &word[copied..]);
}

/// The length of the whole words, each after one space, that start `text` and that need no escape inside a line.
pub fn plain_words(text: &str) -> usize {
    if !text.starts_with(' ') {
        return 0;
    }
    let is_loose_space = |byte, next| (byte == b' ') & (next <= b' ');
    let mut at = 0;
    loop {
        at = scan::find_pair(text.as_bytes(), at, 1, |byte, next| needs_a_look(byte) | is_loose_space(byte, next));
        match text[at..].chars().next() {
            // Quotation marks, dashes and kana start with the same bytes as some spaces do.
            Some(c) if !c.is_ascii() && !c.is_whitespace() => at += c.len_utf8(),
            None | Some(' ') => return at,
            Some(_) => return text[..at].rfind(' ').unwrap_or(0),
        }
    }
}

/// Whether a byte may be markup after a space in a line, or may start other white space than a space.
#[inline(always)]
fn needs_a_look(byte: u8) -> bool {
    let is_markup = matches!(byte, b'['..=b']')
        | matches!(byte, b'_'..=b'`')
        | [b'*', b'~', b'<', b'|'].iter().fold(false, |is, &sign| is | (byte == sign));
    is_markup | (byte < b' ') | (byte == 0x7F) | (byte == 0xC2) | matches!(byte, 0xE1..=0xE3)
}

fn is_inline_markup(line: &str, byte: u8, next: Option<char>, context: Context) -> bool {
    let stands_alone = || line.ends_with(' ') && next == Some(' ');
    match byte {
        b'`' => true,
        b'*' | b'_' | b'~' | b'<' | b'(' if context.in_formula => false,
        // Before a character that gets a backslash, a backslash of its own would undo that.
        b'\\' if context.in_formula => match next {
            Some('[' | ']' | '\\') => context.in_link,
            Some('|') => context.in_cell,
            _ => false,
        },
        b'*' => !stands_alone(),
        b'_' => !(stands_alone() || (line.ends_with(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric))),
        b'~' => line.ends_with('~') || next == Some('~'),
        b'\\' => next.is_none_or(|next| next.is_ascii_punctuation() || next == ' '),
        b'<' => next.is_none_or(|next| next.is_ascii_alphabetic() || matches!(next, '/' | '!' | '?')),
        b'[' | b']' => context.in_link,
        b'(' => line.ends_with(']'),
        b':' => line.ends_with(']') && line.starts_with('['),
        b'|' => context.in_cell,
        _ => false,
    }
}

/// Whether a formula has more than signs that look like markup, as `a<b` and `x[i](y)` do.
pub fn holds_markup(formula: &str) -> bool {
    let starts_tag = |after: &str| {
        let rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let attribute = rest.trim_start().split_once('=').map_or("", |(name, _)| name);
        let has_attribute =
            attribute.len() > 1 && attribute.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
        let is_named = after.starts_with(|c: char| c.is_ascii_alphabetic());
        after.starts_with(['/', '!', '?'])
            || (is_named && (rest.starts_with(['>', ':']) || rest.starts_with("/>") || has_attribute))
    };
    let starts_target = |after: &str| after.split(')').next().is_some_and(|target| target.contains(['/', ':']));
    let ends_with_escape = formula.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    ends_with_escape
        || formula.contains("~~~")
        || formula.contains('`')
        || formula.split('<').skip(1).any(starts_tag)
        || formula.split("](").skip(1).any(starts_target)
}

fn is_block_markup(line: &str, byte: u8, next: Option<char>) -> bool {
    let ends_marker = next.is_none_or(|next| next == ' ');
    match byte {
        b'>' | b'|' => line.is_empty(),
        b'#' | b'-' | b'=' | b'+' => line.is_empty() && (ends_marker || next == Some(byte.into())),
        b'.' | b')' => ends_marker && (1..=9).contains(&line.len()) && line.bytes().all(|byte| byte.is_ascii_digit()),
        _ => false,
    }
}

/// A URL in a form that cannot end its link or its cell.
pub fn target(url: &str) -> Cow<'_, str> {
    let is_unsafe = |byte: u8| !byte.is_ascii_graphic() | matches!(byte, b'<' | b'>' | b'|' | b'\\' | b'`' | b'"');
    if !url.bytes().fold(false, |found, byte| found | is_unsafe(byte) | matches!(byte, b'(' | b')')) {
        return Cow::Borrowed(url);
    }
    let depth = url.bytes().try_fold(0u8, |depth, byte| match byte {
        b'(' => (depth == 0).then_some(1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let mut out = String::with_capacity(url.len());
    for byte in url.bytes() {
        let is_unpaired = depth != Some(0) && matches!(byte, b'(' | b')');
        if is_unpaired || is_unsafe(byte) {
            _ = write!(out, "%{byte:02X}");
        } else {
            out.push(byte.into());
        }
    }
    Cow::Owned(out)
}

/// A run of at least `least` backticks that is longer than any in `code`.
pub fn backticks(code: &str, least: usize) -> impl Iterator<Item = char> + Clone + use<> {
    let longest = code.as_bytes().split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    std::iter::repeat_n('`', least.max(longest + 1))
}

pub fn code_span(out: &mut String, code: &str, in_cell: bool) {
    let ticks = backticks(code, 1);
    let padding = (code.starts_with('`') || code.ends_with('`')).then_some(' ');
    out.extend(ticks.clone().chain(padding));
    for c in code.chars() {
        out.extend((in_cell && c == '|').then_some('\\'));
        out.push(c);
    }
    out.extend(padding.into_iter().chain(ticks));
}
