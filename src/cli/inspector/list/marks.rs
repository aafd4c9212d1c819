//! Punctuation that may be part of a URL, or may end it.

/// They separate cells.
pub const DELIMITERS: [char; 3] = [',', ';', '|'];
/// Prose and Markdown put these right after a URL, or within it, with no space.
const PROSE_MARKS: [char; 9] = ['<', '"', '\\', '—', '，', '。', '、', '；', '：'];

pub fn has_scheme(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    rest.len() < text.len() && rest.starts_with("://")
}

/// A mark in `word` that may belong to the sentence around it.
pub fn prose_mark(word: &str) -> Option<char> {
    let is_unopened = |opener, closer| word.matches(closer).count() > word.matches(opener).count();
    let last = word.chars().next_back().filter(|&last| match last {
        ')' => is_unopened('(', ')'),
        ']' => is_unopened('[', ']'),
        _ => matches!(last, '.' | '!' | ':' | '*'),
    });
    word.chars().find(|c| PROSE_MARKS.contains(c)).or(last)
}

/// Whether the delimiter between `start` and `tail` cannot be part of the URL.
pub fn surely_ends(start: &str, tail: &str) -> bool {
    let after_scheme = start.split_once("://").map_or(start, |(_, rest)| rest);
    let is_in_host = !after_scheme.contains(['/', '?', '#']) && !tail.contains('@');
    is_in_host || tail.starts_with('"') || tail.trim_start_matches(DELIMITERS).is_empty()
}

/// Whether the delimiter between `start` and `tail` stands as it does in URLs, and not as between cells.
pub fn surely_continues(start: &str, tail: &str) -> bool {
    let piece = tail.split(DELIMITERS).next().unwrap_or_default();
    let is_in_query = start.contains('?');
    let is_date = piece.split('-').map(str::len).take(2).eq([4, 2]);
    let is_between_numbers = start.ends_with(|c: char| c.is_ascii_digit())
        && piece.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    // A query may well end in a list of numbers, and a map's path has its `@`. Elsewhere they may be counts or statuses.
    let may_be_count = !is_in_query && !start.contains('@') && !tail.contains(|c: char| c.is_alphabetic() || c == '/');
    let is_number_in_url = is_between_numbers && !is_date && !may_be_count;
    let is_in_query_list = is_in_query && piece.starts_with(|c: char| c.is_ascii_lowercase() || c == '+');
    !has_scheme(tail) && (piece.starts_with(['_', '%']) || is_number_in_url || is_in_query_list || is_more_url(tail))
}

/// As in `h_200/a.jpg` and `jsessionid=1`, but not in cells such as `text/html`, `N/A` and `Why?`.
fn is_more_url(tail: &str) -> bool {
    let is_two_words = tail.split_once('/').is_some_and(|(first, rest)| {
        let second = rest.split(DELIMITERS).next().unwrap_or_default();
        [first, second].iter().all(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
    });
    tail.starts_with(char::is_alphabetic) && tail.contains(['/', '=']) && !is_two_words
}
