//! Finds the one URL in a line of text. Where its end is in doubt, that is an error: a guess would fetch another URL.

use std::fmt;

use super::marks::{DELIMITERS, has_scheme, prose_mark, surely_continues, surely_ends};

pub const MAX_LINE_CHARS: usize = 16_000;
/// The marks that may enclose a URL.
const BRACKETS: [(char, char); 8] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('*', '*'), ('<', '>'), ('(', ')'), ('[', ']'), ('“', '”')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineError {
    NoUrl,
    SeveralUrls,
    /// This character may be part of the URL, or may end it.
    UnclearEnd(char),
    NotUnicode,
    TooLong,
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoUrl => {
                f.write_str("the line has no URL; write one like https://example.org/page, or start the line with #")
            }
            Self::SeveralUrls => f.write_str("the line has several URLs; give one a line, or head their column `url`"),
            Self::UnclearEnd(mark) => {
                let name = match mark {
                    ',' => "comma",
                    ';' => "semicolon",
                    '|' => "bar",
                    '.' => "full stop",
                    '!' => "exclamation mark",
                    ' ' => "space",
                    other => &format!("mark {other}"),
                };
                write!(
                    f,
                    "it is unclear whether the {name} ends the URL or is part of it; put the URL in double quotes"
                )?;
                if DELIMITERS.contains(mark) {
                    f.write_str(", or add a header row that names its column `url`")
                } else {
                    Ok(())
                }
            }
            Self::NotUnicode => f.write_str("the URL has bytes that are not UTF-8; save the list as UTF-8"),
            Self::TooLong => write!(f, "the line is longer than {MAX_LINE_CHARS} characters"),
        }
    }
}

/// For a line that may have several cells.
pub fn url_in_line(line: &str) -> Result<String, LineError> {
    Text::new(line, &DELIMITERS).url()
}

/// For a cell that was cut from its row, so that any comma in it is text.
pub fn url_in_cell(cell: &str) -> Result<String, LineError> {
    Text::new(cell, &[]).url()
}

struct Text<'a> {
    /// Without the marker of a list item.
    text: &'a str,
    is_list_item: bool,
    delimiters: &'a [char],
}

impl<'a> Text<'a> {
    fn new(text: &'a str, delimiters: &'a [char]) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
        let item = text.split_once(' ').filter(|(marker, _)| is_list_marker(marker));
        Self { text: item.map_or(text, |(_, rest)| rest.trim_start()), is_list_item: item.is_some(), delimiters }
    }

    fn url(&self) -> Result<String, LineError> {
        // A title such as `Node.js` looks like a host, so a URL with a scheme is looked for first.
        let url = match self.only_url(|_, rest| has_scheme(rest)) {
            Err(LineError::NoUrl) => self.only_url(|before, rest| self.starts_cell(before) && has_host(rest)),
            found => found,
        }?;
        if url.contains(char::REPLACEMENT_CHARACTER) { Err(LineError::NotUnicode) } else { Ok(url) }
    }

    /// `starts_url` gets the text before a word, and the text from there on.
    fn only_url(&self, starts_url: impl Fn(&str, &str) -> bool) -> Result<String, LineError> {
        let mut found: Option<String> = None;
        let mut at = 0;
        while let Some(next) = self.text[at..].chars().next() {
            let (before, rest) = self.text.split_at(at);
            if !self.starts_word(before) || !starts_url(before, rest) || is_link_text(before, rest) {
                at += next.len_utf8();
                continue;
            }
            let length = self.length(before, rest)?;
            let url = unescape(before, &rest[..length]);
            if found.is_some_and(|first| first != url) {
                return Err(LineError::SeveralUrls);
            }
            found = Some(url);
            at += length.max(next.len_utf8());
        }
        found.ok_or(LineError::NoUrl)
    }

    fn starts_word(&self, before: &str) -> bool {
        let separates = |c: char| c.is_whitespace() || self.delimiters.contains(&c) || closer_of(c).is_some();
        before.chars().next_back().is_none_or(separates)
    }

    fn starts_cell(&self, before: &str) -> bool {
        let before = before.trim_end_matches([' ', '"', '\'', '`', '<']);
        before.is_empty() || before.ends_with('\t') || before.ends_with(self.delimiters)
    }

    /// The length of the URL with which `rest` starts.
    fn length(&self, before: &str, rest: &str) -> Result<usize, LineError> {
        if let Some(length) = enclosed_length(before, rest) {
            return Ok(length);
        }
        let word = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        for (at, delimiter) in word.char_indices().filter(|(_, c)| self.delimiters.contains(c)) {
            let start = &word[..at];
            let tail = &word[at + 1..];
            if surely_ends(start, tail) {
                return Ok(at);
            }
            if before.ends_with(delimiter) || !surely_continues(start, tail) {
                return Err(LineError::UnclearEnd(delimiter));
            }
        }
        let after = rest[word.len()..].trim_start_matches(' ');
        let ends_cell = after.is_empty() || after.starts_with('\t') || after.starts_with(self.delimiters);
        let is_whole_cell = ends_cell && self.starts_cell(before);
        // In Markdown, white space ends a URL.
        let has_description = !ends_cell && self.is_list_item && has_scheme(word);
        let url = if has_description { word.trim_end_matches([':', ',', ';']) } else { word };
        match prose_mark(url) {
            // An item of a Markdown list may be written as a sentence.
            Some(mark) if self.is_list_item || !is_whole_cell => Err(LineError::UnclearEnd(mark)),
            _ if ends_cell || has_description => Ok(url.len()),
            _ => Err(LineError::UnclearEnd(' ')),
        }
    }
}

/// `-`, `*`, `1.` and their kind.
fn is_list_marker(word: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    matches!(word, "-" | "*" | "+" | "•" | ">") || word.strip_suffix(['.', ')']).is_some_and(is_number)
}

pub fn closer_of(opener: char) -> Option<char> {
    BRACKETS.iter().find(|(own, _)| *own == opener).map(|&(_, closer)| closer)
}

/// Whether `text` starts with a name that has a dot or a port, an address, or `localhost`.
fn has_host(text: &str) -> bool {
    let is_in_authority = |c: char| c.is_alphanumeric() || "-._:@[]".contains(c);
    let authority = text.split(|c| !is_in_authority(c)).next().unwrap_or_default();
    let host = authority.trim_end_matches('.');
    let has_port = host.rsplit_once(':').is_some_and(|(name, port)| {
        port.parse::<u16>().is_ok() && name.contains(|c: char| c.is_alphabetic() || c == '.' || c == ']')
    });
    let has_domain =
        host.rsplit_once('.').is_some_and(|(_, last)| last.len() > 1 && last.starts_with(char::is_alphabetic));
    let is_address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok();
    let has_path = text[authority.len()..].starts_with('/');
    let is_email = host.contains('@') && !host.contains(':') && !has_path;
    let is_bracketed_text = host.contains(']') && !host.contains("::");
    (has_port || has_domain || is_address || host == "localhost") && !is_email && !is_bracketed_text
}

/// Whether `rest` starts within the first half of `[text](url)`.
fn is_link_text(before: &str, rest: &str) -> bool {
    let is_in_brackets = before.rfind('[') > before.rfind(']');
    is_in_brackets && rest.split_once(']').is_some_and(|(_, after)| after.starts_with('('))
}

/// The length of a URL that stands in quotes or brackets.
fn enclosed_length(before: &str, rest: &str) -> Option<usize> {
    let opener = before.chars().next_back()?;
    let closer = closer_of(opener)?;
    // Within a quoted cell, `""` is a quote.
    let has_doubled_quotes = opener == '"' && !before.ends_with("\"\"");
    let mut depth = 0;
    let mut characters = rest.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        if c == '"' && has_doubled_quotes && characters.next_if(|&(_, next)| next == '"').is_some() {
            continue;
        }
        // `'` is legal in a URL, so only one that ends a word closes it.
        let is_inner_apostrophe =
            c == '\'' && characters.peek().is_some_and(|(_, next)| next.is_alphanumeric() || *next == '_');
        let starts_title = opener == '(' && c == ' ' && rest[at..].trim_start().starts_with(['"', '\'', ')']);
        if c == '\t' {
            return None;
        } else if starts_title || (c == closer && depth == 0 && !is_inner_apostrophe) {
            return Some(rest[..at].trim_end().len());
        } else if c == ' ' && !matches!(opener, '"' | '<') {
            return None;
        } else if opener != closer {
            depth += i32::from(c == opener) - i32::from(c == closer);
        }
    }
    None
}

/// Undoes the escapes of the format that `before` shows the URL to be in.
fn unescape(before: &str, url: &str) -> String {
    match before.chars().next_back() {
        Some('"' | '\'') if before[..before.len() - 1].ends_with("href=") => url.replace("&amp;", "&"),
        Some('"') => url.replace("\"\"", "\""),
        Some('(') => url.replace("\\(", "(").replace("\\)", ")").replace("\\_", "_").replace("&amp;", "&"),
        _ => url.to_owned(),
    }
}

#[cfg(test)]
mod tests;
