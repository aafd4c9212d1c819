//! The attributes of a tag, read from its source on demand.

use super::scan::{find, find_near};

/// The attributes that are asked of most elements. Each has a bit of a [`NameFilter`] to itself.
#[inline(always)] // For a literal name it is a constant.
const fn bit_of(name: &[u8]) -> u16 {
    match name {
        b"class" => 1,
        b"id" => 1 << 1,
        b"style" => 1 << 2,
        b"href" => 1 << 3,
        b"role" => 1 << 4,
        b"hidden" => 1 << 5,
        b"name" => 1 << 6,
        b"aria-hidden" => 1 << 7,
        b"rel" | b"type" => 1 << 8,
        b"title" | b"aria-label" => 1 << 9,
        [b'i', b't', b'e', b'm', ..] => 1 << 10,
        [b'd', b'a', b't', b'a', b'-', ..] => 1 << 11,
        [b'a', b'r', b'i', b'a', b'-', ..] => 1 << 12,
        [.., b's', b'p', b'a', b'n'] => 1 << 13,
        b"popover" | b"depth" | b"indent" => 1 << 14,
        _ => 1 << 15,
    }
}

/// Which attributes a tag may have. Most look-ups find nothing, and this saves them from reading the tag again.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(Rust, packed)] // So that a node stays small.
pub struct NameFilter {
    bits: u16,
    /// Where the value of `class` starts, which is asked for most of all. It is 0 if that is not known.
    class_at: u8,
}

impl NameFilter {
    /// `name` is in lower case.
    #[inline(always)]
    pub fn may_have(self, name: &str) -> bool {
        self.bits & bit_of(name.as_bytes()) != 0
    }

    /// The value of `class` in the attributes that this filter was made of.
    pub fn class(self, source: &str) -> Option<&str> {
        let mut attributes = Attributes::new(source);
        if self.class_at == 0 { attributes.get("class") } else { Some(attributes.value(self.class_at.into())) }
    }

    /// Adds the names in `between`, which is a part of a tag with no value in it.
    #[inline]
    fn add_names(&mut self, between: &[u8]) {
        match between {
            b"" | b"/" | b" /" => {}
            b" class" => self.bits |= bit_of(b"class"),
            b" href" => self.bits |= bit_of(b"href"),
            _ => self.add_any_names(between.trim_ascii()),
        }
    }

    fn add_any_names(&mut self, between: &[u8]) {
        // Capitals, white space and slashes all come before `_`. Of the rest, only `-` is common in a name.
        if between.iter().all(|&byte| byte >= b'_' || byte == b'-') {
            self.bits |= bit_of(between);
            return;
        }
        for name in between.split(|&byte| byte.is_ascii_whitespace() || byte == b'/') {
            self.bits |= if name.iter().any(u8::is_ascii_uppercase) { u16::MAX } else { bit_of(name) };
        }
    }
}

/// What is known of a tag once its end is found.
#[derive(Default)]
pub struct TagEnd {
    /// The position of its `>`.
    pub at: usize,
    pub self_closing: bool,
    pub names: NameFilter,
}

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

    /// `None` if the source ends first.
    pub(super) fn end_of_tag(mut self) -> Option<TagEnd> {
        let bytes = self.source.as_bytes();
        let mut after_value = 0;
        let mut names = NameFilter::default();
        loop {
            let at = find(bytes, self.at, |byte| (byte == b'=') | (byte == b'>'));
            let before = &bytes[after_value..at];
            if *bytes.get(at)? == b'>' {
                names.add_names(before);
                return Some(TagEnd { at, self_closing: before.ends_with(b"/"), names });
            }
            // With no name before it, `=` starts one.
            if before.trim_ascii_end().last().is_some_and(|&last| last != b'/') {
                if before == b" class" && !names.may_have("class") {
                    names.class_at = u8::try_from(at + 1).unwrap_or(0);
                }
                names.add_names(before);
                self.value(at + 1);
                after_value = self.at;
            } else {
                self.at = at + 1;
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, from: usize) -> &'a str {
        let bytes = self.source.as_bytes();
        let is_quoted = bytes.get(from) == Some(&b'"');
        let start = if is_quoted { from } else { find_near(bytes, from, |byte| !byte.is_ascii_whitespace()) };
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
            assert_eq!(Attributes::new(&source).end_of_tag().map(|end| end.at), end, "{source}");
        }
    }

    #[test]
    fn the_filter_passes_every_name_that_a_tag_has() {
        let mut rng = crate::testing::seeded::Rng::new(2);
        for _ in 0..5000 {
            let source = rng.splice(&["id", "class", "HREF", "data-", " ", " ", "=", "/", "'", "\n"], 12) + ">";
            let Some(end) = Attributes::new(&source).end_of_tag() else { continue };
            let mut names = Attributes::new(&source).map(|(name, _)| name.to_lowercase());
            assert!(names.all(|name| name.starts_with('=') || end.names.may_have(&name)), "{source}");
            assert_eq!(end.names.class(&source), Attributes::new(&source).get("class"), "{source}");
        }
        assert!(!Attributes::new(" class=id data-id>").end_of_tag().unwrap().names.may_have("id"));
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
            assert_eq!(Attributes::new(source).end_of_tag().map(|end| (end.at, end.self_closing)), end, "{source}");
        }
    }
}
