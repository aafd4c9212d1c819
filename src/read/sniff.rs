//! What a body is, by its `Content-Type` and, since that is often missing or wrong, by its first bytes.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::charset::Charset;
use super::html::dom::{Tag, Token, Tokenizer};
use super::input::Source;

const SAMPLE_BYTES: usize = 1024;
const LONGEST_MEDIA_TYPE: usize = 127;
pub const XHTML: &str = "application/xhtml+xml";
/// The root elements of feeds and site maps.
const XML_ROOTS: [&str; 5] = ["rss", "feed", "rdf:RDF", "urlset", "sitemapindex"];
pub const PDF: &str = "application/pdf";
const PDF_HEADER: &[u8] = b"%PDF-";
const UNKNOWN: &str = "application/octet-stream";

/// An offset, the bytes there, and the type. Some could start a text, so they only name what is known to be binary.
const SIGNATURES: [(usize, &[u8], &str); 18] = [
    (0, b"\x89PNG", "image/png"),
    (0, b"\xFF\xD8\xFF", "image/jpeg"),
    (0, b"GIF8", "image/gif"),
    (8, b"WEBP", "image/webp"),
    (4, b"ftypavif", "image/avif"),
    (0, b"\0\0\x01\0", "image/x-icon"),
    (4, b"ftyp", "video/mp4"),
    (0, b"\x1A\x45\xDF\xA3", "video/webm"),
    (0, b"ID3", "audio/mpeg"),
    (8, b"WAVE", "audio/wav"),
    (0, b"OggS", "application/ogg"),
    (0, b"wOFF", "font/woff"),
    (0, b"wOF2", "font/woff2"),
    (0, b"PK\x03\x04", "application/zip"),
    (0, b"\x1F\x8B", "application/gzip"),
    (0, b"\xFD7zXZ", "application/x-xz"),
    (257, b"ustar", "application/x-tar"),
    (0, b"\0asm", "application/wasm"),
];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Syntax {
    Html,
    Json,
    Markdown,
    Plain,
}

/// The header's type in lower case, without parameters. Empty if there is none or it says nothing.
pub fn declared_type(content_type: Option<&str>) -> Cow<'_, str> {
    let essence = content_type.and_then(|header| header.split([';', ',']).next()).unwrap_or_default().trim();
    let is_valid = essence.len() <= LONGEST_MEDIA_TYPE
        && essence.contains('/')
        && essence.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/+-._".contains(&byte));
    let has_capitals = essence.bytes().any(|byte| byte.is_ascii_uppercase());
    let essence = if has_capitals { Cow::Owned(essence.to_ascii_lowercase()) } else { essence.into() };
    if is_valid && !essence.ends_with("/octet-stream") && !essence.ends_with("/unknown") {
        essence
    } else {
        Cow::default()
    }
}

/// The media type of `bytes`, if they are not text.
pub fn binary_type<'a>(bytes: &[u8], declared: &'a str) -> Option<&'a str> {
    let bytes = without_utf8_mark(bytes);
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    if sample.trim_ascii_start().starts_with(PDF_HEADER) {
        return Some(PDF);
    }
    if starts_html_document(sample) {
        return None;
    }
    let is_control = |byte: &&u8| matches!(byte, 0..=6 | 0xE..=0x1A | 0x1C..=0x1F);
    let controls = sample.iter().filter(is_control).count();
    let signature =
        SIGNATURES.iter().find(|(at, mark, _)| sample.get(*at..).is_some_and(|rest| rest.starts_with(mark)));
    if signature.is_none() && has_late_pdf_header(sample) {
        return Some(PDF);
    }
    let says_text =
        declared.starts_with("text/") || ["json", "xml", "script"].iter().any(|end| declared.ends_with(end));
    let says_binary = !says_text && (declared.starts_with("image/") || declared == PDF);
    let is_binary = match signature {
        Some((_, mark, _)) if controls > 0 || !mark.is_ascii() => true,
        _ if says_text => controls > 2 && controls * 32 > sample.len(),
        _ => sample.contains(&0) || controls * 32 > sample.len() || (says_binary && !sample.starts_with(b"{")),
    };
    is_binary.then_some(match signature {
        // Office documents and many other formats are ZIP archives, and only the header tells which.
        Some((.., sniffed)) if says_text || declared.is_empty() || sniffed.starts_with("image/") => sniffed,
        _ if says_text || declared.is_empty() => UNKNOWN,
        _ => declared,
    })
}

/// Whether a body that starts with `bytes` is read as a PDF.
pub fn is_pdf(bytes: &[u8], content_type: Option<&str>) -> bool {
    binary_type(bytes, &declared_type(content_type)) == Some(PDF)
}

/// Viewers skip what a script printed before the header. A text that only quotes a PDF lacks its binary bytes.
fn has_late_pdf_header(sample: &[u8]) -> bool {
    let find = |part: &[u8]| sample.windows(part.len()).position(|window| window == part);
    let is_binary = |bytes| str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
    find(PDF_HEADER).is_some_and(|start| is_binary(&sample[start..]) && find(b" 0 obj") > Some(start))
}

fn without_utf8_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

/// Whether the text may name its own charset, as HTML and XML do.
pub fn is_markup(bytes: &[u8], declared: &str) -> bool {
    declared == "text/html" || bytes.trim_ascii_start().starts_with(b"<")
}

/// How to read `text`, and its media type.
pub fn text_type<'a>(text: &str, declared: &'a str, source: &Source) -> (Syntax, &'a str) {
    let says_html = matches!(declared, "text/html" | XHTML);
    let says_json = declared.ends_with("/json") || declared.ends_with("+json");
    let is_vague = declared.is_empty() || declared == "text/plain";
    // A host that serves HTML as source code says so, and a browser then shows it as text.
    let is_meant_as_text = match declared {
        "text/plain" => source.nosniff || Charset::of_header(source.content_type).is_some(),
        _ => source.nosniff && declared.starts_with("text/") && !says_html && !declared.ends_with("xml"),
    };
    let is_html_document = !is_meant_as_text && starts_html_document(text.as_bytes());
    match declared {
        "text/markdown" | "text/x-markdown" => (Syntax::Markdown, declared),
        _ if is_html_document => (Syntax::Html, if says_html { declared } else { "text/html" }),
        _ if says_json => (Syntax::Json, declared),
        _ if (says_html || is_vague) && is_json(text) => (Syntax::Json, "application/json"),
        _ if (says_html || declared.is_empty()) && starts_feed(text) => (Syntax::Plain, "application/xml"),
        _ if says_html && !is_plain_lines(text) => (Syntax::Html, declared),
        "" if starts_with_html_tag(text) => (Syntax::Html, "text/html"),
        "" if text.starts_with("<?xml") => (Syntax::Plain, "application/xml"),
        _ if says_html || is_vague => (Syntax::Plain, "text/plain"),
        _ => (Syntax::Plain, declared),
    }
}

fn starts_html_document(bytes: &[u8]) -> bool {
    let mut rest = bytes[..bytes.len().min(SAMPLE_BYTES)].trim_ascii_start();
    if rest.starts_with(b"<?xml") {
        rest = rest.splitn(2, |&byte| byte == b'>').nth(1).unwrap_or_default().trim_ascii_start();
    }
    ["<!doctype html", "<html>", "<html ", "<html\n"]
        .iter()
        .any(|start| rest.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start.as_bytes())))
}

/// The name of the tag that `text` starts with.
fn first_tag(text: &str) -> Option<&str> {
    match Tokenizer::new(text).find(|token| !matches!(token, Token::Text(text) if text.trim().is_empty()))? {
        Token::Start { name, .. } => Some(name),
        _ => None,
    }
}

fn starts_with_html_tag(text: &str) -> bool {
    first_tag(text).is_some_and(|name| !matches!(Tag::from_name(name), Tag::Other | Tag::Svg))
}

fn starts_feed(text: &str) -> bool {
    first_tag(text).is_some_and(|name| XML_ROOTS.contains(&name))
}

/// An object or an array, whole or cut short.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
        && serde_json::from_str::<&RawValue>(text).err().is_none_or(|e| e.is_eof())
}

/// Lines without tags or references, which would run together if they were read as HTML.
fn is_plain_lines(text: &str) -> bool {
    Tokenizer::new(text).next() == Some(Token::Text(text))
        && text.trim().contains('\n')
        && super::html::dom::decode_attribute(text) == text
}
