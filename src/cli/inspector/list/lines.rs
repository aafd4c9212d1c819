//! The entries in a list as people save it: a URL a line, rows of a spreadsheet, or Markdown.

use std::io::{self, BufRead};

use super::find::{self, LineError, MAX_LINE_CHARS};
use super::job::Entry;
use crate::util::saved_text;

/// Past [`MAX_LINE_CHARS`] in any encoding, so that a line that is cut is also refused.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// What a header calls the column of URLs, the surest name first. It may be the last word of a longer name.
const COLUMN_NAMES: [&str; 9] = ["url", "urls", "uri", "href", "link", "links", "website", "address", "domain"];
const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];

/// What a header row says about the rows below it.
#[derive(Clone, Copy)]
struct Header {
    /// `None` if there is one column.
    delimiter: Option<char>,
    column: usize,
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    has_found_a_url: bool,
}

pub fn entries(input: impl BufRead) -> impl Iterator<Item = io::Result<Entry>> {
    let mut reader = Reader::default();
    let lines = saved_text::lines(input, MAX_LINE_BYTES);
    lines.filter_map(move |line| line.map(|line| reader.entry(&line)).transpose())
}

impl Reader {
    /// `None` for a line that is not meant to have a URL.
    fn entry(&mut self, line: &str) -> Option<Entry> {
        match self.url_in(line) {
            Ok(url) => {
                self.has_found_a_url = true;
                Some(Entry { text: url, error: None })
            }
            Err(LineError::NoUrl) if self.take_header(line) || is_layout(without_comment(line)) => None,
            Err(error) => Some(Entry { text: line.trim().to_owned(), error: Some(error) }),
        }
    }

    fn url_in(&self, line: &str) -> Result<String, LineError> {
        if line.trim_start().starts_with('#') {
            return Err(LineError::NoUrl);
        }
        if line.chars().nth(MAX_LINE_CHARS).is_some() {
            return Err(LineError::TooLong);
        }
        match self.header {
            Some(Header { delimiter: Some(delimiter), column }) if line.contains(delimiter) => {
                find::url_in_cell(cells(line, delimiter).nth(column).unwrap_or_default())
            }
            Some(Header { delimiter: None, .. }) => find::url_in_cell(without_comment(line)),
            // A title in an earlier column may have a `#`.
            _ => find::url_in_line(without_comment(line)).or_else(|error| match error {
                LineError::NoUrl => find::url_in_line(line),
                error => Err(error),
            }),
        }
    }

    /// Says whether `line` is a header, and keeps it if no URL came before it.
    fn take_header(&mut self, line: &str) -> bool {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
        let is_comment = line.trim_start().starts_with('#');
        let column_named = |name: &str| cells(line, delimiter.unwrap_or('\n')).position(|cell| is_named(cell, name));
        let Some(column) = COLUMN_NAMES.into_iter().find_map(column_named).filter(|_| !is_comment) else {
            return false;
        };
        if !self.has_found_a_url {
            self.header = Some(Header { delimiter, column });
        }
        !self.has_found_a_url
    }
}

fn is_named(cell: &str, name: &str) -> bool {
    let mut words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next_back().is_some_and(|last| last.eq_ignore_ascii_case(name))
}

/// The cells of a row, each with any quotes that it has.
fn cells(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let mut is_at_start = true;
    let mut opened_with_quote = false;
    row.split(move |c: char| {
        // A quote within a plain cell, as in `27" screen`, opens nothing.
        opened_with_quote |= is_at_start && c == '"';
        is_quoted ^= opened_with_quote && c == '"';
        let ends_cell = c == delimiter && !is_quoted;
        opened_with_quote &= !ends_cell;
        is_at_start = ends_cell || (is_at_start && c == ' ');
        ends_cell
    })
}

/// A `#` after white space starts a comment; within a URL it starts the fragment.
fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|&at| line[..at].chars().next_back().is_none_or(char::is_whitespace));
    &line[..comment.unwrap_or(line.len())]
}

/// An empty row, a rule, a code fence, or Excel's note of the delimiter.
fn is_layout(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) || line.starts_with("```") || line.trim_start_matches('"').starts_with("sep=")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(list: &str) -> Vec<Result<String, LineError>> {
        let entries = entries(list.as_bytes()).map(Result::unwrap);
        entries.map(|entry| entry.error.map_or(Ok(entry.text), Err)).collect()
    }

    #[test]
    fn a_list_gives_the_same_urls_however_it_was_saved() {
        for list in [
            "# links\n\n https://a.example/x#top \t# why\nb.example/1,2\n",
            "URL\nhttps://a.example/x#top\n\"b.example/1,2\"",
            "url,visits\nhttps://a.example/x#top,12\n,\n\"b.example/1,2\",7",
            "sep=;\nName;Page URL;Logo\n\"A; \"\"a\"\"\";https://a.example/x#top;https://c.example/\n27\" B;b.example/1,2;",
            "Issue #1\thttps://a.example/x#top\nB\tb.example/1,2\t3.5",
            "| Name | Link |\n|---|:-:|\n| A | [a](https://a.example/x#top) |\n| B | b.example/1,2 |",
            "## Reading\n\n- [ ] [A](https://a.example/x#top)\n2. b.example/1,2\n---",
        ] {
            assert_eq!(read(list), [Ok("https://a.example/x#top".into()), Ok("b.example/1,2".into())], "{list}");
        }
    }

    #[test]
    fn a_line_with_no_usable_url_is_an_error_of_its_own() {
        let list = format!("url,title\n,Missing\na.example/{},Long\na.example,Fine\nBroken link", "é".repeat(70_000));
        let expected = [Err(LineError::NoUrl), Err(LineError::TooLong), Ok("a.example".into()), Err(LineError::NoUrl)];
        assert_eq!(read(&list), expected);
    }
}
