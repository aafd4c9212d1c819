//! Which charset a body is decoded by: the caller's, then a byte order mark, the header, and the body's own word.

use std::borrow::Cow;

use super::charset::{Charset, Decoded};
use super::input::{Options, Source};
use super::sniff::{self, Syntax};
use crate::document::Note;

/// A body as text.
pub struct Text<'a> {
    pub text: Cow<'a, str>,
    /// Why the text may be wrong.
    pub note: Option<Note>,
}

/// The charset that is known without reading the body as text.
pub fn outer_charset(source: &Source, options: &Options) -> Option<Charset> {
    // JSON has no `charset` parameter, and some servers add a default one to every type.
    let is_utf8_json = |named: &Charset| {
        *named != Charset::UTF8
            && !named.is_utf16()
            && names_json(&sniff::declared_type(source.content_type))
            && !Charset::UTF8.decode(source.bytes, source.is_cut).is_lossy
    };
    (options.charset.clone())
        .or_else(|| Charset::of_byte_order_mark(source.bytes))
        .or_else(|| Charset::of_header(source.content_type).filter(|named| !is_utf8_json(named)))
}

/// Whether a media type is JSON, or lines of it.
fn names_json(declared: &str) -> bool {
    declared.contains("json")
}

/// A body that names no charset is UTF-8 if it is valid as that, or is JSON. Otherwise it is windows-1252.
pub fn decode<'a>(source: &Source<'a>, outer: Option<Charset>, declared: &str) -> Text<'a> {
    let bytes = source.bytes;
    let named = outer.or_else(|| sniff::is_markup(bytes, declared).then(|| Charset::of_markup(bytes))?);
    let charset = named.as_ref().unwrap_or(&Charset::UTF8);
    let Decoded { text, is_lossy } = charset.decode(bytes, source.is_cut);
    let is_json = || names_json(declared) || sniff::text_type(&text, declared, source).0 == Syntax::Json;
    if is_lossy && named.is_none() && !is_json() {
        drop(text);
        let assumed = Charset::WINDOWS_1252;
        let note = Note::AssumedCharset(assumed.label().to_owned());
        return Text { text: assumed.decode(bytes, source.is_cut).text, note: Some(note) };
    }
    Text { text, note: is_lossy.then(|| Note::InvalidBytes(charset.label().to_owned())) }
}
