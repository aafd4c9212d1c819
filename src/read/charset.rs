//! Bytes to text, by the WHATWG order: byte order mark, header, the document's own word, then a guess.

use std::borrow::Cow;
use std::io::Read;

use super::html::dom::{Attributes, Token, Tokenizer};

/// The standard asks for 1,024 bytes, but browsers obey a later `<meta>` too.
const PRESCAN_BYTES: usize = 32 * 1024;
const MOST_METAS: usize = 256;
const UTF8_LABELS: [&str; 6] =
    ["utf-8", "utf8", "unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "x-unicode20utf8"];

#[derive(Clone, PartialEq, Debug)]
pub enum Charset {
    Utf8,
    /// A label that the Encoding Standard knows.
    Legacy(String),
}

impl Charset {
    /// What the byte order mark or else the `Content-Type` header says, and the bytes after the mark.
    pub fn of_transport<'a>(bytes: &'a [u8], content_type: Option<&str>) -> (Option<Self>, &'a [u8]) {
        match bytes {
            [0xEF, 0xBB, 0xBF, rest @ ..] => (Some(Self::Utf8), rest),
            [0xFF, 0xFE, rest @ ..] => (Some(Self::Legacy("utf-16le".into())), rest),
            [0xFE, 0xFF, rest @ ..] => (Some(Self::Legacy("utf-16be".into())), rest),
            _ => (content_type.and_then(|header| Self::from_parameter(header, "charset")), bytes),
        }
    }

    /// What a `<meta>` or else an XML declaration says. Only bytes that are not UTF-8 are searched to their end.
    pub fn of_markup(bytes: &[u8]) -> Option<Self> {
        let (head, rest) = bytes.split_at(bytes.len().min(PRESCAN_BYTES));
        let may_say_later = || !rest.is_empty() && Self::guess(bytes) != Self::Utf8;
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
        meta.or_else(declaration).map(|charset| if charset.is_utf16() { Self::Utf8 } else { charset })
    }

    fn of_meta(attributes: &str) -> Option<Self> {
        let get = |name| Attributes::new(attributes).get(name);
        match get("charset") {
            Some(label) if label.eq_ignore_ascii_case("x-user-defined") => Some(Self::windows_1252()),
            Some(label) => Self::from_label(label),
            None if get("http-equiv")?.eq_ignore_ascii_case("content-type") => {
                Self::from_parameter(get("content")?, "charset")
            }
            None => None,
        }
    }

    /// UTF-8 if the bytes are that, but for a last character cut short.
    pub fn guess(bytes: &[u8]) -> Self {
        let Err(error) = str::from_utf8(bytes) else { return Self::Utf8 };
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let is_cut = error.error_len().is_none() && (rest.len() > 1 || !valid.is_ascii());
        if is_cut { Self::Utf8 } else { Self::windows_1252() }
    }

    fn windows_1252() -> Self {
        Self::Legacy("windows-1252".into())
    }

    fn from_parameter(text: &str, name: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let value = text.split(name).skip(1).find_map(|after| after.trim_start().strip_prefix('='))?;
        Self::from_label(value.trim_start_matches([' ', '"', '\'']).split([' ', '"', '\'', ';', ',']).next()?)
    }

    fn from_label(label: &str) -> Option<Self> {
        let label = label.trim().to_ascii_lowercase();
        if UTF8_LABELS.contains(&label.as_str()) {
            return Some(Self::Utf8);
        }
        // An unknown label passes the bytes through, and every decoder changes this one.
        (transcode(&[0xE9], &label) != [0xE9]).then_some(Self::Legacy(label))
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self, Self::Legacy(label) if ["utf-16", "ucs-2", "unicode"].iter().any(|part| label.contains(part)))
    }

    /// Bytes that are not of this charset become U+FFFD. A last character cut short is left out.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let mut text = match self {
            Self::Utf8 => match str::from_utf8(bytes) {
                Ok(text) => return Cow::Borrowed(text),
                Err(_) => String::from_utf8_lossy(bytes).into_owned(),
            },
            Self::Legacy(label) => String::from_utf8(transcode(bytes, label)).unwrap_or_default(),
        };
        if text.ends_with(char::REPLACEMENT_CHARACTER) {
            text.pop();
        }
        Cow::Owned(text)
    }
}

/// Reaches the Encoding Standard's decoders, which ureq carries.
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
