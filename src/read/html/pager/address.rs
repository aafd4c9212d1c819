//! What an address says about its place in a series of pages.

use crate::util::scan;

/// What comes before the number of a page in its address.
const PAGE_KEYS: [&str; 10] =
    ["/page", "page=", "page/", "page-", "page_", "paged=", "?p=", "pg=", "seite-", "pageno="];
/// What comes before another kind of position.
const POSITION_KEYS: [&str; 5] = ["start=", "offset=", "after=", "cursor=", "from="];
/// The parts of two addresses are compared each with each.
const MOST_PARTS: usize = 48;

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
    let pairs = [*b"ag", *b"p=", *b"g=", *b"ei"];
    scan::has_pair(address, |one, other| {
        pairs.iter().fold(false, |is, pair| is | ((one == pair[0]) & (other == pair[1])))
    })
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

/// How `other` differs from `own`, in words and numbers.
pub struct Difference {
    /// Those of `own` that `other` lacks. A small number that has gone up by one is not among them.
    pub lost: usize,
    pub added: usize,
}

impl Difference {
    pub fn new(own: &str, other: &str) -> Self {
        let has = |address, wanted: &str| parts(address).any(|part| part == wanted);
        let counts_up =
            |part: &str| part.parse::<u8>().is_ok_and(|page| has(other, &(u16::from(page) + 1).to_string()));
        Self {
            lost: parts(own).filter(|part| !has(other, part) && !counts_up(part)).count(),
            added: parts(other).filter(|part| !has(own, part)).count(),
        }
    }
}

/// The first runs of letters and of digits after the host.
fn parts(address: &str) -> impl Iterator<Item = &str> {
    let path = address.splitn(4, '/').nth(3).unwrap_or_default();
    let runs = path.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit(), a.is_ascii_alphabetic()) == (b.is_ascii_digit(), b.is_ascii_alphabetic())
    });
    runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok()).take(MOST_PARTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_after_each_key_is_found() {
        for key in PAGE_KEYS {
            assert_eq!(page_number(&format!("/t{key}12/")), Some(("/t", 12, "/")), "{key}");
        }
    }
}
