//! The attributes of a tag, read from its source.

use std::ops::Range;

use crate::util::scan::{find, find_byte, find_near, first_marked, repeated};

/// What is known of a tag once its end is found.
pub struct TagEnd {
    /// The position of its `>`.
    pub at: usize,
    pub self_closing: bool,
}

/// Yields each name and its value, in which character references are not yet decoded.
#[derive(Clone)]
pub struct Attributes<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Attributes<'a> {
    /// `source` starts after the tag's name. It may go on past the tag's end.
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }

    /// The value of the first attribute called `name`.
    pub fn get(mut self, name: &str) -> Option<&'a str> {
        self.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// For the tag whose name ends `at` a place in `page`.
    pub(super) fn in_page(page: &'a str, at: usize) -> Self {
        Self { source: page, at }
    }

    /// Gives `visit` the places of each name and its value. `None` if the source ends before the tag does.
    #[inline(always)]
    pub(super) fn end_of_tag(mut self, mut visit: impl FnMut(Range<usize>, Range<usize>)) -> Option<TagEnd> {
        let bytes = self.source.as_bytes();
        let mut after_last = self.at;
        while let Some((name, value)) = self.next_ranges() {
            visit(name, value);
            after_last = self.at;
        }
        let self_closing = self.at > after_last && bytes[self.at - 1] == b'/';
        (self.at < bytes.len()).then_some(TagEnd { at: self.at, self_closing })
    }

    /// Where the next name and its value are.
    #[inline(always)]
    fn next_ranges(&mut self) -> Option<(Range<usize>, Range<usize>)> {
        let bytes = self.source.as_bytes();
        // Many attributes start just so, and one comparison then stands for two searches.
        if bytes[self.at..].first_chunk() == Some(b" class=\"") {
            return Some(self.quoted(self.at + " ".len()..self.at + " class".len(), b'"'));
        }
        let start = find_near(bytes, self.at, |byte| !matches!(byte, b' ' | b'\n' | b'\t'));
        match bytes.get(start) {
            Some(b'>') => {
                self.at = start;
                return None;
            }
            // Nearly all are written as `name="value"`.
            Some(b'a'..=b'z') => {
                let name = start..start + letters_and_hyphens(&bytes[start..]);
                if let [b'=', quote @ (b'"' | b'\''), ..] = bytes[name.end..] {
                    return Some(self.quoted(name, quote));
                }
            }
            _ => {}
        }
        self.next_of_any_form()
    }

    /// Passes over an attribute whose `name` is followed by `=` and `quote`.
    #[inline(always)]
    fn quoted(&mut self, name: Range<usize>, quote: u8) -> (Range<usize>, Range<usize>) {
        let bytes = self.source.as_bytes();
        let value = name.end + 2..find_byte(bytes, name.end + 2, quote);
        self.at = bytes.len().min(value.end + 1);
        (name, value)
    }

    #[inline(never)]
    fn next_of_any_form(&mut self) -> Option<(Range<usize>, Range<usize>)> {
        let bytes = self.source.as_bytes();
        let start = find_near(bytes, self.at, |byte| !byte.is_ascii_whitespace() && byte != b'/');
        self.at = start;
        if *bytes.get(start)? == b'>' {
            return None;
        }
        let ends_name = |byte: u8| byte <= b'>' && (byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>' | b'='));
        self.at = find_near(bytes, start + 1, ends_name);
        let name = start..self.at;
        let next = find_near(bytes, self.at, |byte| !byte.is_ascii_whitespace());
        Some((name, if bytes.get(next) == Some(&b'=') { self.value(next + 1) } else { self.at..self.at }))
    }

    fn value(&mut self, from: usize) -> Range<usize> {
        let bytes = self.source.as_bytes();
        let start = find_near(bytes, from, |byte| !byte.is_ascii_whitespace());
        if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
            let end = find(bytes, start + 1, |byte| byte == quote);
            self.at = bytes.len().min(end + 1);
            return start + 1..end;
        }
        self.at = find_near(bytes, start, |byte| byte.is_ascii_whitespace() || byte == b'>');
        start..self.at
    }
}

/// How many letters and hyphens `bytes` starts with, up to 24, with no loop. It is 0 if there are fewer bytes.
///
/// A letter here is any byte with the bit 0x40, which none that ends a name has.
#[inline(always)]
fn letters_and_hyphens(bytes: &[u8]) -> usize {
    let marks = |word: u64| {
        // Adding to the low bits carries into the letters' bit, unless they are those of a hyphen.
        let is_no_hyphen = ((word ^ repeated(b'-')) & repeated(0x3F)) + repeated(0x3F);
        !word & is_no_hyphen & repeated(0x40)
    };
    bytes.first_chunk::<24>().map_or(0, |chunk| first_marked(chunk, marks))
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_ranges().map(|(name, value)| (&self.source[name], &self.source[value]))
    }
}

#[cfg(test)]
mod tests {
    use std::iter::from_fn;

    use super::*;

    #[test]
    fn values_may_be_quoted_bare_or_missing() {
        let found: Vec<_> = Attributes::new(r#" a="1>2" b = '"' c=x/y d/e=""f é=ü>g"#).collect();
        assert_eq!(found, [("a", "1>2"), ("b", "\""), ("c", "x/y"), ("d", ""), ("e", ""), ("f", ""), ("é", "ü")]);
        assert_eq!(Attributes::new(" ID=1 id=2").get("id"), Some("1"));
    }

    #[test]
    fn the_usual_form_is_read_as_any_other() {
        let mut rng = crate::testing::seeded::Rng::new(1);
        for _ in 0..5000 {
            let parts = ["a", " a", " class=\"", "=\"", " ", "=", "/", ">", "'", "\"", "é", "í", "1", "-", "data-Name"];
            let source = rng.splice(&parts, 40);
            let [mut usual, mut any] = [(); 2].map(|()| Attributes::new(&source));
            assert!(from_fn(|| usual.next_ranges()).eq(from_fn(|| any.next_of_any_form())), "{source}");
            assert_eq!(usual.at, any.at, "{source}");
        }
    }

    #[test]
    fn the_tree_finds_every_attribute_that_a_tag_has() {
        let mut rng = crate::testing::seeded::Rng::new(2);
        for _ in 0..5000 {
            let parts = ["id", "class", "HREF", "data-", "aria-label", " ", " ", "=", "/", "'", "=\"", "\n"];
            let source = rng.splice(&parts, 12) + ">";
            let page = format!("<i title=first></i lang=x><p {source}");
            let dom = super::super::parse(&page);
            let Some(id) = dom.elements(super::super::Tag::P).next() else { continue };
            let written = Attributes::new(&source);
            for name in written.clone().map(|(name, _)| name.to_lowercase()).chain(["title".into(), "lang".into()]) {
                assert_eq!(dom.attribute(id, &name), written.clone().get(&name), "{source}");
            }
        }
    }

    #[test]
    fn a_tag_ends_outside_quotes() {
        for (source, end) in [
            (">", Some((0, false))),
            ("/>", Some((1, true))),
            (" a=b/>", Some((5, false))),
            (" a='>'/>", Some((7, true))),
            (" ='>'", Some((3, false))),
            (" a/='>'", Some((5, false))),
            (" a='>", None),
            (" a", None),
        ] {
            assert_eq!(
                Attributes::new(source).end_of_tag(|_, _| {}).map(|end| (end.at, end.self_closing)),
                end,
                "{source}"
            );
        }
    }
}
