//! Splits HTML into tags and text. Comments and doctypes are dropped.

use std::ops::Range;

use super::attributes::{Attributes, TagEnd};
use super::name::{KEY_BYTES, Key, Name};
use crate::util::scan::{find, find_byte, find_far, find_near, first_marked, repeated};

#[derive(PartialEq, Debug)]
pub enum Token<'a> {
    Text(&'a str),
    Cdata(&'a str),
    Start { name: &'a str, attributes: &'a str, self_closing: bool },
    End { name: &'a str },
}

pub struct Tokenizer<'a> {
    source: &'a str,
    at: usize,
    /// In SVG and MathML a CDATA section is text; elsewhere it is a comment.
    pub in_foreign_content: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0, in_foreign_content: false }
    }

    /// Where the next token is looked for.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Goes back to an earlier [`Self::offset`].
    pub fn rewind(&mut self, offset: usize) {
        self.at = offset;
    }

    /// Everything up to the end tag called `name`.
    pub(super) fn raw_text(&mut self, name: &str) -> &'a str {
        let bytes = self.source.as_bytes();
        let mut end = find_far(bytes, self.at, b'<');
        while end < bytes.len() && !self.is_tag_at(end, "</", name) {
            end = find_far(bytes, end + 1, b'<');
        }
        self.take_to(end)
    }

    /// The text of a script, in which `<!-- <script>` hides the next `</script>`.
    pub(super) fn script_text(&mut self) -> &'a str {
        let bytes = self.source.as_bytes();
        let mut in_comment = false;
        let mut nested = false;
        let mut at = find_far(bytes, self.at, b'<');
        while at < bytes.len() {
            if bytes[at..].starts_with(b"-->") {
                in_comment = false;
                nested = false;
            } else if bytes[at..].starts_with(b"<!--") {
                in_comment = true;
            } else if self.is_tag_at(at, "</", "script") {
                if !std::mem::take(&mut nested) {
                    break;
                }
            } else if in_comment && self.is_tag_at(at, "<", "script") {
                nested = true;
            }
            at = match in_comment {
                true => find(bytes, at + 1, |byte| (byte == b'<') | (byte == b'-')),
                false => find_far(bytes, at + 1, b'<'),
            };
        }
        self.take_to(at)
    }

    pub(super) fn rest(&mut self) -> &'a str {
        self.take_to(self.source.len())
    }

    #[inline]
    fn take_to(&mut self, end: usize) -> &'a str {
        &self.source[std::mem::replace(&mut self.at, end)..end]
    }

    #[inline]
    fn next_angle(&self, from: usize) -> usize {
        find_byte(self.source.as_bytes(), from, b'<')
    }

    #[inline(always)] // A literal `opener` is then compared with no call.
    fn is_tag_at(&self, at: usize, opener: &str, name: &str) -> bool {
        let Some(rest) = self.source.as_bytes()[at..].strip_prefix(opener.as_bytes()) else { return false };
        rest.get(name.len()).is_some_and(|&byte| ends_name(byte))
            && rest[..name.len()].eq_ignore_ascii_case(name.as_bytes())
    }

    #[inline(always)]
    fn text(&mut self) -> Token<'a> {
        let mut end = self.next_angle(self.at + 1);
        while end < self.source.len() && !self.is_markup_at(end) {
            end = self.next_angle(end + 1);
        }
        Token::Text(self.take_to(end))
    }

    /// The next token. `visit` is given the places of each attribute of a tag, and of its value.
    #[inline(always)]
    pub(super) fn next_visiting(&mut self, visit: impl FnMut(Range<usize>, Range<usize>)) -> Option<Token<'a>> {
        let bytes = self.source.as_bytes();
        loop {
            match &bytes[self.at..] {
                [] => return None,
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => return self.start_tag(visit),
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => return self.end_tag(),
                [b'<', b'!', b'-', b'-', ..] => self.skip_comment(),
                rest if self.in_foreign_content && rest.starts_with(b"<![CDATA[") => return Some(self.cdata()),
                [b'<', b'!' | b'?' | b'/', ..] => {
                    self.at = bytes.len().min(find(bytes, self.at, |byte| byte == b'>') + 1);
                }
                _ => return Some(self.text()),
            }
        }
    }

    #[inline(always)]
    fn start_tag(&mut self, visit: impl FnMut(Range<usize>, Range<usize>)) -> Option<Token<'a>> {
        let (name, TagEnd { at, self_closing }) = self.tag("<", visit)?;
        Some(Token::Start { attributes: &self.source[name.end..at], name: &self.source[name], self_closing })
    }

    fn end_tag(&mut self) -> Option<Token<'a>> {
        let (name, _) = self.tag("</", |_, _| {})?;
        Some(Token::End { name: &self.source[name] })
    }

    /// Passes over a tag, and gives the place of its name. One that the source cuts short is dropped.
    #[inline(always)]
    fn tag(&mut self, opener: &str, visit: impl FnMut(Range<usize>, Range<usize>)) -> Option<(Range<usize>, TagEnd)> {
        let name_start = self.at + opener.len();
        let bytes = self.source.as_bytes();
        let name_end = find_near(bytes, name_start + leading_letters(&bytes[name_start..]), ends_name);
        let end = Attributes::in_page(self.source, name_end).end_of_tag(visit);
        self.at = end.as_ref().map_or(self.source.len(), |end| end.at + 1);
        Some((name_start..name_end, end?))
    }

    /// Passes over white space that starts a new line and ends at a tag.
    #[inline]
    pub(super) fn skip_indentation(&mut self) {
        let bytes = self.source.as_bytes();
        if let Some(b'\n' | b'\r') = bytes.get(self.at) {
            let end = find(bytes, self.at, |byte| (byte != b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r'));
            if self.is_markup_at(end) {
                self.at = end;
            }
        }
    }

    /// As in `a < b`, the sign alone opens no tag.
    #[inline(always)]
    fn is_markup_at(&self, at: usize) -> bool {
        matches!(self.source.as_bytes()[at..], [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..])
    }

    /// Passes over the end tag `</name>` if it comes next. A long name in another case is left to be a token.
    #[inline]
    pub(super) fn skip_end_tag(&mut self, Name { text, key }: Name) -> bool {
        let [b'<', b'/', rest @ ..] = &self.source.as_bytes()[self.at..] else { return false };
        let is_next = rest.get(text.len()) == Some(&b'>')
            && Key::at(rest, 0..text.len()) == key
            && (text.len() <= KEY_BYTES || rest.starts_with(text.as_bytes()));
        if is_next {
            self.at += "</>".len() + text.len();
        }
        is_next
    }

    fn skip_comment(&mut self) {
        let bytes = self.source.as_bytes();
        let mut end = find(bytes, self.at + "<!--".len(), |byte| byte == b'>');
        while end < bytes.len() && !bytes[..end].ends_with(b"--") && !bytes[self.at + 4..end].ends_with(b"--!") {
            end = find(bytes, end + 1, |byte| byte == b'>');
        }
        self.at = bytes.len().min(end + 1);
    }

    fn cdata(&mut self) -> Token<'a> {
        let rest = &self.source[self.at + "<![CDATA[".len()..];
        let (text, after) = rest.split_once("]]>").unwrap_or((rest, ""));
        self.at = self.source.len() - after.len();
        Token::Cdata(text)
    }
}

/// How many of the first eight bytes surely are in a name, with no loop: letters have a bit that its ends lack.
#[inline(always)]
fn leading_letters(bytes: &[u8]) -> usize {
    bytes.first_chunk::<8>().map_or(0, |first| first_marked(first, |word| !word & repeated(0x40)))
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

impl<'a> Iterator for Tokenizer<'a> {
    type Item = Token<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.next_visiting(|_, _| {})
    }
}
