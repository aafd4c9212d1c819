//! What an address says about its place in a series of pages.

use crate::util::scan;

/// What comes before the number of a page in its address.
const PAGE_KEYS: [&str; 10] =
    ["/page", "page=", "page/", "page-", "page_", "paged=", "?p=", "pg=", "seite-", "pageno="];
/// What comes before another kind of position.
const POSITION_KEYS: [&str; 5] = ["start=", "offset=", "after=", "cursor=", "from="];
/// The parts of two addresses are compared each with each.
const MOST_PARTS: usize = 48;
/// These come and go between the pages of one text.
const FILE_WORDS: [&str; 5] = ["index", "html", "htm", "php", "aspx"];
/// A higher number is an id.
const MOST_PAGES: u32 = 1000;

/// What comes before the key of the page's number in `address`, the number, and what follows it.
pub fn page_number(address: &str) -> Option<(&str, u32, &str)> {
    if !may_have_page_key(address) {
        return None;
    }
    let bytes = address.as_bytes();
    let is_start = |&at: &usize| matches!(bytes[..at], [.., b'a'..=b'z', b'=' | b'/' | b'-' | b'_'] | [.., b'g', b'e']);
    let next_digit = |from| Some(scan::find(bytes, from, |byte| byte.is_ascii_digit())).filter(|&at| at < bytes.len());
    let next_number =
        |&at: &usize| next_digit(at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count());
    std::iter::successors(next_digit(0), next_number).filter(is_start).find_map(|at| {
        let (before, rest) = address.split_at(at);
        let before = PAGE_KEYS.iter().find_map(|key| before.strip_suffix(key))?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((before, rest[..rest.len() - after.len()].parse().ok()?, after))
    })
}

/// Each of the [`PAGE_KEYS`] has one of these pairs of letters, and few other addresses do.
fn may_have_page_key(address: &str) -> bool {
    scan::may_have_pair(address, [b"ag", b"p=", b"g=", b"ei"])
}

/// The letters and digits of an address, without the number of its page.
pub fn without_page(address: &str) -> String {
    let (before, _, after) = page_number(address).unwrap_or((address, 0, ""));
    before.chars().chain(after.chars()).filter(char::is_ascii_alphanumeric).collect()
}

/// Whether `address` has the number of a page, or another position in a list.
pub fn is_paged(address: &str) -> bool {
    page_number(address).is_some() || POSITION_KEYS.iter().any(|key| address.contains(key))
}

/// How the path `other` differs from the path `own`, in words and numbers.
pub struct Difference {
    /// Those of `own` that `other` lacks. The number of a page that has gone up by one is not among them.
    pub lost: usize,
    pub added: usize,
}

impl Difference {
    pub fn new(own: &str, other: &str) -> Self {
        let has = |path, wanted: &str| parts(path).any(|part| part == wanted);
        let counts_up =
            |part: &str| part.parse::<u32>().is_ok_and(|page| page < MOST_PAGES && has(other, &(page + 1).to_string()));
        Self {
            lost: parts(own).filter(|part| !has(other, part) && !counts_up(part)).count(),
            added: parts(other).filter(|part| !has(own, part)).count(),
        }
    }
}

/// Whether `other` is a post's id as WordPress gives it. Other engines give the number of a page in the same way.
pub fn is_post_id(own: &str, other: &str) -> bool {
    let number = |address: &str| page_number(address).map(|(_, number, _)| number);
    let next_page = number(own).unwrap_or(1).saturating_add(1);
    other.contains("?p=") && number(other).is_some_and(|id| id > next_page || id >= MOST_PAGES)
}

/// The first runs of letters and of digits in `path`.
fn parts(path: &str) -> impl Iterator<Item = &str> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = path.as_bytes().chunk_by(move |one, next| kind(one) == kind(next));
    let parts = runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok());
    parts.filter(|part| !FILE_WORDS.contains(part)).take(MOST_PARTS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::url::Url;

    #[test]
    fn the_number_after_each_key_is_found() {
        for key in PAGE_KEYS {
            assert_eq!(page_number(&format!("/t{key}12/")), Some(("/t", 12, "/")), "{key}");
        }
    }

    #[test]
    fn a_next_page_loses_nothing_of_the_path_and_a_next_post_does() {
        for (own, other, lost) in [
            ("plan/?utm_source=letter", "plan/2/", 0),
            ("blog/index.html", "blog/2/", 0),
            ("thread-7-256.html", "thread-7-257.html", 0),
            ("archives/4711", "archives/4712", 1),
            ("2024/old-bridge", "2024/new-bridge", 1),
        ] {
            let [own, other] = [own, other].map(|path| Url::parse(&format!("https://example.com/{path}")).unwrap());
            assert_eq!(Difference::new(own.path(), other.path()).lost, lost, "{}", own.as_str());
        }
        assert!(is_post_id("/?p=50", "/?p=58") && !is_post_id("/?p=50", "/?p=51"));
    }
}
