//! The attributes of a tag, read from its source on demand.

use super::scan::{find, find_near};

/// Yields each name and its value, in which character references are not yet decoded.
#[derive(Clone)]
pub struct Attributes<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Attributes<'a> {
    /// `source` starts after the tag's name.
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }

    /// The value of the first attribute called `name`.
    pub fn get(mut self, name: &str) -> Option<&'a str> {
        self.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The position of the tag's `>` and whether a `/` closes the tag, or `None` if the source ends first.
    pub(super) fn end_of_tag(mut self) -> Option<(usize, bool)> {
        let bytes = self.source.as_bytes();
        let mut after_value = 0;
        loop {
            let at = find(bytes, self.at, |byte| (byte == b'=') | (byte == b'>'));
            let before = &bytes[after_value..at];
            if *bytes.get(at)? == b'>' {
                return Some((at, before.ends_with(b"/")));
            }
            // With no name before it, `=` starts one.
            if before.trim_ascii_end().last().is_some_and(|&last| last != b'/') {
                self.value(at + 1);
                after_value = self.at;
            } else {
                self.at = at + 1;
            }
        }
    }

    #[inline]
    fn value(&mut self, from: usize) -> &'a str {
        let bytes = self.source.as_bytes();
        let start = find_near(bytes, from, |byte| !byte.is_ascii_whitespace());
        if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
            let end = find(bytes, start + 1, |byte| byte == quote);
            self.at = bytes.len().min(end + 1);
            return &self.source[start + 1..end];
        }
        self.at = find_near(bytes, start, |byte| byte.is_ascii_whitespace() || byte == b'>');
        &self.source[start..self.at]
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.source.as_bytes();
        let start = find_near(bytes, self.at, |byte| !byte.is_ascii_whitespace() && byte != b'/');
        self.at = start;
        if *bytes.get(start)? == b'>' {
            return None;
        }
        let ends_name = |byte: u8| byte <= b'>' && (byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>' | b'='));
        self.at = find_near(bytes, start + 1, ends_name);
        let name = &self.source[start..self.at];
        let next = find_near(bytes, self.at, |byte| !byte.is_ascii_whitespace());
        Some((name, if bytes.get(next) == Some(&b'=') { self.value(next + 1) } else { "" }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_may_be_quoted_bare_or_missing() {
        let found: Vec<_> = Attributes::new(r#" a="1>2" b = '"' c=x/y d/e=""f é=ü>g"#).collect();
        assert_eq!(found, [("a", "1>2"), ("b", "\""), ("c", "x/y"), ("d", ""), ("e", ""), ("f", ""), ("é", "ü")]);
        assert_eq!(Attributes::new(" ID=1 id=2").get("id"), Some("1"));
    }

    #[test]
    fn a_tag_ends_where_its_attributes_do() {
        let mut rng = crate::testing::seeded::Rng::new(1);
        for _ in 0..5000 {
            let source = rng.splice(&["a", " ", "=", "/", ">", "'", "\"", "é"], 24);
            let mut attributes = Attributes::new(&source);
            attributes.by_ref().for_each(drop);
            let end = Some(attributes.at).filter(|&end| end < source.len());
            assert_eq!(Attributes::new(&source).end_of_tag().map(|(end, _)| end), end, "{source}");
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
            assert_eq!(Attributes::new(source).end_of_tag(), end, "{source}");
        }
    }
}
