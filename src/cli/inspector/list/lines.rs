//! The entries in a list as people save it: a URL a line, rows of a spreadsheet, or Markdown.

use std::io::{self, BufRead};

use super::find::{self, LineError, MAX_LINE_CHARS};
use super::job::Entry;
use super::marks::{DELIMITERS, has_scheme};
use super::rows::{Rows, cells, delimiter_in};
use crate::util::saved_text;

/// Past [`MAX_LINE_CHARS`] in any encoding, so that a line that is cut is also refused.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// What a header calls the column of URLs, the surest name first. It may be the last word of a longer name.
const COLUMN_NAMES: [&str; 9] = ["url", "urls", "uri", "href", "link", "links", "website", "address", "domain"];
/// These may head something else than the pages to fetch.
const UNSURE_NAMES: [&str; 2] = ["address", "domain"];
/// Alone on a line, these end a title, which says nothing of columns.
const TITLE_ENDS: [&str; 2] = ["urls", "links"];

/// What a header row says about the rows below it.
#[derive(Clone, Copy)]
struct Header {
    /// `None` if there is one column.
    delimiter: Option<char>,
    column: usize,
    is_sure: bool,
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    has_found_a_url: bool,
    /// A mark that has stood, or may have stood, between a URL and another cell.
    seen_delimiter: Option<char>,
}

pub fn entries(input: impl BufRead) -> impl Iterator<Item = io::Result<Entry>> {
    let mut reader = Reader::default();
    let rows = Rows::new(saved_text::lines(input, MAX_LINE_BYTES));
    rows.filter_map(move |row| row.map(|row| reader.entry(&row)).transpose())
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

    fn url_in(&mut self, line: &str) -> Result<String, LineError> {
        if line.trim_start().starts_with('#') {
            return Err(LineError::NoUrl);
        }
        if line.chars().nth(MAX_LINE_CHARS).is_some() {
            return Err(LineError::TooLong);
        }
        match self.header {
            Some(header @ Header { delimiter: Some(delimiter), .. }) if line.contains(delimiter) => {
                url_in_row(line, delimiter, header)
            }
            Some(Header { delimiter: None, .. }) => find::url_in_cell(without_comment(line)),
            _ => self.url_without_header(line),
        }
    }

    /// Once one line has had cells, the same mark within a later URL may end it too.
    fn url_without_header(&mut self, line: &str) -> Result<String, LineError> {
        // A title in an earlier column may have a `#`.
        let found = find::url_in_line(without_comment(line)).or_else(|error| match error {
            LineError::NoUrl => find::url_in_line(line),
            error => Err(error),
        });
        match (&found, self.seen_delimiter) {
            (Ok(url), Some(mark)) if url.contains(mark) && is_bare(line, url) => {
                return Err(LineError::UnclearEnd(mark));
            }
            (Ok(url), None) => self.seen_delimiter = delimiter_beside(line, url),
            (&Err(LineError::UnclearEnd(mark)), None) if DELIMITERS.contains(&mark) => {
                self.seen_delimiter = Some(mark);
            }
            _ => {}
        }
        found
    }

    /// Says whether `line` is a header, and keeps it if no URL came before it.
    fn take_header(&mut self, line: &str) -> bool {
        let delimiter = delimiter_in(line);
        let is_comment = line.trim_start().starts_with('#');
        let column_named = |name: &str| cells(line, delimiter.unwrap_or('\n')).position(|cell| is_named(cell, name));
        let named = COLUMN_NAMES.into_iter().find_map(|name| Some((name, column_named(name)?)));
        let Some((name, column)) = named.filter(|_| !is_comment) else { return false };
        let is_title = delimiter.is_none() && TITLE_ENDS.contains(&name);
        if !self.has_found_a_url && !is_title {
            self.header = Some(Header { delimiter, column, is_sure: !UNSURE_NAMES.contains(&name) });
        }
        !self.has_found_a_url
    }
}

/// In a column with an unsure name, the cell counts only if no other cell has a whole URL.
fn url_in_row(row: &str, delimiter: char, header: Header) -> Result<String, LineError> {
    let own = find::url_in_cell(cells(row, delimiter).nth(header.column).unwrap_or_default());
    if header.is_sure || own.as_ref().is_ok_and(|url| has_scheme(url)) {
        return own;
    }
    let urls = cells(row, delimiter).filter_map(|cell| find::url_in_cell(cell).ok());
    let mut whole_urls = urls.filter(|url| has_scheme(url));
    match (whole_urls.next(), whole_urls.next()) {
        (None, _) => own,
        (Some(only), None) if own.is_err() => Ok(only),
        _ => Err(LineError::SeveralUrls),
    }
}

/// The delimiter that stands right before or after `url` in `line`.
fn delimiter_beside(line: &str, url: &str) -> Option<char> {
    let (before, after) = line.split_once(url)?;
    let neighbours = before.trim_end_matches('"').chars().next_back().into_iter();
    neighbours.chain(after.trim_start_matches('"').chars().next()).find(|mark| DELIMITERS.contains(mark))
}

/// Whether no quotes or brackets show where `url` ends in `line`.
fn is_bare(line: &str, url: &str) -> bool {
    line.split_once(url).is_some_and(|(before, _)| !before.ends_with(|c| find::closer_of(c).is_some()))
}

fn is_named(cell: &str, name: &str) -> bool {
    let mut words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next_back().is_some_and(|last| last.eq_ignore_ascii_case(name))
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
            "# links\n\n https://a.example/x#top \t# why\nb.example/1,2.html\n",
            "URL\nhttps://a.example/x#top\n\"b.example/1,2.html\"",
            "url,visits\nhttps://a.example/x#top,12\n,\n\"b.example/1,2.html\",7",
            "sep=;\nName;Page URL;Logo\n\"A; \"\"a\"\"\";https://a.example/x#top;https://c.example/\n27\" B;b.example/1,2.html;",
            "Issue #1\thttps://a.example/x#top\nB\tb.example/1,2.html\t3.5",
            "| Name | Link |\n|---|:-:|\n| A | [a](https://a.example/x#top) |\n| B | b.example/1,2.html |",
            "## Reading\n\n- [ ] [A](https://a.example/x#top)\n2. b.example/1,2.html\n---",
        ] {
            assert_eq!(read(list), [Ok("https://a.example/x#top".into()), Ok("b.example/1,2.html".into())], "{list}");
        }
    }

    #[test]
    fn a_cell_of_several_lines_is_part_of_its_row() {
        for list in [
            "name,url,notes\n\"A\r\nB\",https://a.example/,\"see\nhttps://c.example/\"\nB,https://b.example/,",
            "https://a.example/\t\"Home\npage\"\nhttps://b.example/",
            "\"A never ends\thttps://a.example/\nB\thttps://b.example/",
            "Email address,Site\nme@c.example,https://a.example/\n,https://b.example/",
        ] {
            assert_eq!(read(list), [Ok("https://a.example/".into()), Ok("https://b.example/".into())], "{list}");
        }
    }

    #[test]
    fn what_earlier_lines_show_keeps_a_row_from_giving_another_url() {
        for (list, error) in [
            ("Useful links\nhttps://a.example/a,Home", LineError::UnclearEnd(',')),
            ("https://a.example/a,Home\nhttps://a.example/?q=1,search", LineError::UnclearEnd(',')),
            ("\"https://a.example/\";4\nhttps://a.example/17;5", LineError::UnclearEnd(';')),
            ("Domain,Page\na.example,https://a.example/a", LineError::SeveralUrls),
        ] {
            assert_eq!(read(list).pop(), Some(Err(error)), "{list}");
        }
        assert_eq!(read("a.example,Home\n\"a.example/1,2\",Map").pop(), Some(Ok("a.example/1,2".into())));
    }

    #[test]
    fn a_line_with_no_usable_url_is_an_error_of_its_own() {
        let list = format!("url,title\n,Missing\na.example/{},Long\na.example,Fine\nBroken link", "é".repeat(70_000));
        let expected = [Err(LineError::NoUrl), Err(LineError::TooLong), Ok("a.example".into()), Err(LineError::NoUrl)];
        assert_eq!(read(&list), expected);
    }
}
