//! Charsets: their labels, the places where a body names its own, and decoding. None is detected from the text.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use super::html::dom::{Attributes, Token, Tokenizer};
use crate::document::visible::one_line;

/// The standard asks for 1,024 bytes, but browsers obey a later `<meta>` too.
const PRESCAN_BYTES: usize = 32 * 1024;
const MOST_METAS: usize = 256;
/// In characters. No label of the Encoding Standard is nearly as long.
const LONGEST_SHOWN_LABEL: usize = 40;
const UTF8_LABELS: [&str; 6] =
    ["utf-8", "utf8", "unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "x-unicode20utf8"];
const BYTE_ORDER_MARKS: [(&[u8], &str); 3] =
    [(b"\xEF\xBB\xBF", "utf-8"), (b"\xFF\xFE", "utf-16le"), (b"\xFE\xFF", "utf-16be")];

/// An encoding of the WHATWG Encoding Standard, by one of its labels.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Charset(Cow<'static, str>);

/// A label that names no encoding.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct UnknownCharset(String);

impl fmt::Display for UnknownCharset {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let examples = "utf-8, windows-1251, iso-8859-2, shift_jis or gbk";
        write!(out, "{:?} is not a known charset; use a label of the Encoding Standard, such as {examples}", self.0)
    }
}

impl std::error::Error for UnknownCharset {}

/// Text, and whether all its bytes made sense.
pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Some bytes are not of the charset, and became U+FFFD.
    pub is_lossy: bool,
}

impl Charset {
    pub(super) const UTF8: Self = Self(Cow::Borrowed("utf-8"));
    /// What browsers assume of a page that names no charset.
    pub(super) const WINDOWS_1252: Self = Self(Cow::Borrowed("windows-1252"));

    /// The encoding that `label` names, in any case.
    ///
    /// # Errors
    /// If the Encoding Standard has no such label.
    pub fn from_label(label: &str) -> Result<Self, UnknownCharset> {
        if UTF8_LABELS.iter().any(|known| known.eq_ignore_ascii_case(label.trim())) {
            return Ok(Self::UTF8);
        }
        let lowercase = label.trim().to_ascii_lowercase();
        // An unknown label passes the bytes through, and every decoder changes this one.
        if transcode(&[0xE9], &lowercase) == [0xE9] {
            return Err(UnknownCharset(one_line(label.into(), LONGEST_SHOWN_LABEL)));
        }
        Ok(Self(lowercase.into()))
    }

    /// The label, in lower case.
    pub fn label(&self) -> &str {
        &self.0
    }

    pub(super) fn of_byte_order_mark(bytes: &[u8]) -> Option<Self> {
        BYTE_ORDER_MARKS.iter().find(|(mark, _)| bytes.starts_with(mark)).map(|&(_, label)| Self(label.into()))
    }

    /// What a `Content-Type` header says.
    pub(super) fn of_header(content_type: Option<&str>) -> Option<Self> {
        Self::from_parameter(content_type?, "charset")
    }

    /// What a `<meta>` or else an XML declaration says. Only bytes that are not UTF-8 are searched to their end.
    pub(super) fn of_markup(bytes: &[u8]) -> Option<Self> {
        let (head, rest) = bytes.split_at(bytes.len().min(PRESCAN_BYTES));
        let may_say_later = || !rest.is_empty() && str::from_utf8(without_cut_character(bytes)).is_err();
        Self::named_in(head).or_else(|| may_say_later().then(|| Self::named_in(bytes))?)
    }

    fn named_in(bytes: &[u8]) -> Option<Self> {
        let head = String::from_utf8_lossy(bytes);
        let metas = Tokenizer::new(&head).filter_map(|token| match token {
            Token::Start { name, attributes, .. } if name.eq_ignore_ascii_case("meta") => Some(attributes),
            _ => None,
        });
        let meta = metas.take(MOST_METAS).find_map(Self::of_meta);
        let declaration = || Self::from_parameter(head.strip_prefix("<?xml")?.split_once('>')?.0, "encoding");
        // The label was just read as ASCII, so the document cannot be UTF-16.
        meta.or_else(declaration).map(|charset| if charset.is_utf16() { Self::UTF8 } else { charset })
    }

    fn of_meta(attributes: &str) -> Option<Self> {
        let get = |name| Attributes::new(attributes).get(name);
        match get("charset") {
            Some(label) if label.eq_ignore_ascii_case("x-user-defined") => Some(Self::WINDOWS_1252),
            Some(label) => Self::from_label(label).ok(),
            None if get("http-equiv")?.eq_ignore_ascii_case("content-type") => {
                Self::from_parameter(get("content")?, "charset")
            }
            None => None,
        }
    }

    fn from_parameter(text: &str, name: &str) -> Option<Self> {
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        let text = if has_capitals { Cow::Owned(text.to_ascii_lowercase()) } else { text.into() };
        let value = text.split(name).skip(1).find_map(|after| after.trim_start().strip_prefix('='))?;
        Self::from_label(value.trim_start_matches([' ', '"', '\'']).split([' ', '"', '\'', ';', ',']).next()?).ok()
    }

    pub(super) fn is_utf16(&self) -> bool {
        ["utf-16", "ucs-2", "unicode"].iter().any(|part| self.0.contains(part))
    }

    /// If the bytes `are_cut`, a last character that is not whole is left out.
    pub(super) fn decode<'a>(&self, bytes: &'a [u8], are_cut: bool) -> Decoded<'a> {
        if *self == Self::UTF8 {
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            let bytes = if are_cut { without_cut_character(bytes) } else { bytes };
            // The strict check is several times as fast as the lossy one.
            return match str::from_utf8(bytes) {
                Ok(text) => Decoded { text: text.into(), is_lossy: false },
                Err(_) => Decoded { text: String::from_utf8_lossy(bytes), is_lossy: true },
            };
        }
        let mut text = String::from_utf8(transcode(bytes, &self.0)).unwrap_or_default();
        if are_cut && text.ends_with(char::REPLACEMENT_CHARACTER) {
            text.pop();
        }
        Decoded { is_lossy: text.contains(char::REPLACEMENT_CHARACTER), text: text.into() }
    }
}

/// `bytes` without the start of a UTF-8 character at their end.
fn without_cut_character(bytes: &[u8]) -> &[u8] {
    let is_cut_short =
        |tail: &[u8]| str::from_utf8(tail).is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none());
    let mut starts = bytes.len().saturating_sub(3)..bytes.len();
    &bytes[..starts.find(|&start| is_cut_short(&bytes[start..])).unwrap_or(bytes.len())]
}

/// Reaches the Encoding Standard's decoders, which ureq carries. They obey a byte order mark, and drop it.
fn transcode(bytes: &[u8], label: &str) -> Vec<u8> {
    let mut reader = ureq::Body::builder().mime_type("text/plain").charset(label).data(bytes).into_reader();
    let mut out = Vec::with_capacity(bytes.len());
    // The reader can lose the tail unless each read drains its 4 KiB buffer, which `read_to_end` does not promise.
    let mut chunk = [0; 8192];
    while let Ok(length @ 1..) = reader.read(&mut chunk) {
        out.extend_from_slice(&chunk[..length]);
    }
    out
}
