//! What a reader is given.

use super::charset::Charset;
use crate::url::Url;

/// A response body, and what is known about it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Not compressed. If they are cut, that may be anywhere, even inside a character.
    pub bytes: &'a [u8],
    /// The whole value of the header.
    pub content_type: Option<&'a str>,
    /// Where the body came from, after redirects.
    pub url: &'a Url,
    /// The host sent `X-Content-Type-Options: nosniff`.
    pub nosniff: bool,
    /// `bytes` is only the start of the body.
    pub is_cut: bool,
}

impl<'a> Source<'a> {
    /// A whole body, which may be sniffed.
    pub fn new(bytes: &'a [u8], content_type: Option<&'a str>, url: &'a Url) -> Self {
        Self { bytes, content_type, url, nosniff: false, is_cut: false }
    }
}

/// How to read a body.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Options {
    /// How much of an HTML page to give.
    pub mode: Mode,
    /// How to write the targets of links.
    pub links: Links,
    /// The charset to decode by, whatever the body says.
    pub charset: Option<Charset>,
    /// Whether a feed or a sitemap becomes a list of its entries. Otherwise it stays XML.
    pub lists_feeds: bool,
    /// Whether JSON loses the white space between its tokens.
    pub compacts_json: bool,
}

impl From<Mode> for Options {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

/// How much of an HTML page to give.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub enum Mode {
    /// The main content, as Markdown.
    #[default]
    Main,
    /// The whole page, as Markdown.
    Full,
    /// The decoded source, untouched.
    Raw,
}

/// How the targets of links are written.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub enum Links {
    /// As whole URLs.
    #[default]
    Absolute,
    /// From the root, such as `/docs/a`, where they are on the page's own origin.
    FromRoot,
    /// Not at all: only the link's text stays.
    None,
}
