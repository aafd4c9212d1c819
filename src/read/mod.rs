//! Bytes to text that a model can read.
//!
//! ```text
//! bytes → sniff, charset → html (a tree) → layout → select (the main content) → markdown
//! ```
//!
//! Every step takes time and memory in proportion to the input, and none recurses on the page's structure.

mod charset;
pub mod html;
mod sniff;
#[cfg(test)]
mod tests;

use crate::document::visible;
use crate::url::Url;
use charset::Charset;
use html::dom::{self, Dom};
use html::layout::Layout;
use html::markdown::{self, Markdown};
use html::{embedded, metadata, select, signposts};
use sniff::Syntax;

/// A page with less text of its own may carry its content as data.
const SHORTEST_BODY: usize = 200;
/// A short text in this many times as much source is not all that the page is meant to show.
const BARE_RATIO: usize = 200;

/// A response body, and what is known about it.
pub struct Source<'a> {
    /// Not compressed. They may be cut anywhere, even inside a character.
    pub bytes: &'a [u8],
    /// The whole value of the header.
    pub content_type: Option<&'a str>,
    /// Where the body came from, after redirects.
    pub url: &'a Url,
}

/// How much of an HTML page to give.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mode {
    /// The main content, as Markdown.
    Main,
    /// The whole page, as Markdown.
    Full,
    /// The decoded source, untouched.
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    Markdown,
    Text,
    /// Declared or sniffed as JSON. It may still fail to parse.
    Json,
    Binary,
}

#[derive(Debug)]
pub struct Page {
    pub format: Format,
    /// On one line, and at most 300 characters.
    pub title: Option<String>,
    /// Empty for a binary.
    pub text: String,
    /// Declared or sniffed, such as `application/pdf`.
    pub media_type: String,
    /// The page is only a shell for its scripts.
    pub needs_javascript: bool,
    /// Some link targets, indentation or empty cells were left out to keep the text in proportion to its source.
    pub lacks_markup: bool,
    /// Much prose was not taken for main content.
    pub omits_prose: bool,
}

impl Page {
    fn new(format: Format, text: String, media_type: &str) -> Self {
        Self {
            format,
            title: None,
            text,
            media_type: media_type.into(),
            needs_javascript: false,
            lacks_markup: false,
            omits_prose: false,
        }
    }
}

/// Reads any body. No input is an error: what cannot be read as text is a [`Format::Binary`].
pub fn read(source: &Source, mode: Mode) -> Page {
    let declared = sniff::declared_type(source.content_type);
    let (charset, bytes) = Charset::of_transport(source.bytes, source.content_type);
    if !charset.as_ref().is_some_and(Charset::is_utf16)
        && let Some(media_type) = sniff::binary_type(bytes, &declared)
    {
        return Page::new(Format::Binary, String::new(), media_type);
    }
    let charset =
        charset.or_else(|| Charset::of_markup(Some(bytes).filter(|bytes| sniff::is_markup(bytes, &declared))?));
    let text = charset.unwrap_or_else(|| Charset::guess(bytes)).decode(bytes);
    match sniff::text_type(&text, &declared) {
        (Syntax::Json, media_type) => Page::new(Format::Json, text.into_owned(), media_type),
        (Syntax::Html, media_type) if mode != Mode::Raw => {
            let parse = if media_type == sniff::XHTML { dom::parse_xhtml } else { dom::parse };
            let page = read_html(parse(&text), text.len(), source.url, mode, select::model::TRAINED);
            Page { media_type: media_type.into(), ..page }
        }
        (Syntax::Markdown, media_type) if mode != Mode::Raw => {
            Page::new(Format::Markdown, visible::visible(text).into_owned(), media_type)
        }
        (_, media_type) => Page::new(Format::Text, text.into_owned(), media_type),
    }
}

/// Takes the `model` so that its training can judge others than the one built in.
pub fn read_html(document: Dom, source_length: usize, url: &Url, mode: Mode, model: &[u8]) -> Page {
    let layout = Layout::new(document);
    let (document, title) = (&layout.dom, metadata::title(&layout));
    let base = markdown::base_url(document, url);
    let main = (mode == Mode::Main).then(|| select::main_content(&layout, title.as_deref().unwrap_or_default(), model));
    let Markdown { mut text, lacks_markup } =
        markdown::render(&layout, &|id| main.as_ref().is_none_or(|main| main.kept[id]), &base, source_length);

    let omits_prose = main.as_ref().is_some_and(|main| main.omits_prose);
    let own_length = main.map_or(text.len(), |main| main.length.min(text.len()));
    let mut needs_javascript = metadata::is_script_shell(&layout);
    let is_bare = needs_javascript || own_length < SHORTEST_BODY;
    let render = |html: String| markdown::render(&Layout::new(dom::parse(&html)), &|_| true, &base, html.len()).text;
    if is_bare {
        let embedded = render(embedded::as_html(document));
        if !embedded.is_empty() && (needs_javascript || own_length == 0) {
            needs_javascript &= embedded.len() < SHORTEST_BODY;
            text = embedded;
        } else if embedded.len() > 2 * own_length {
            text = join(text, embedded);
        } else if needs_javascript || own_length <= source_length / BARE_RATIO {
            text = join(text, render(metadata::description(document).replace('<', "&lt;")));
        }
        text = join(text, render(signposts::frames(document)));
    }
    let redirect = signposts::redirect(document, is_bare).map(render).unwrap_or_default();
    needs_javascript &= redirect.is_empty();
    Page {
        title,
        needs_javascript,
        lacks_markup,
        omits_prose,
        ..Page::new(Format::Markdown, join(redirect, text), "text/html")
    }
}

fn join(first: String, second: String) -> String {
    match (first.is_empty(), second.is_empty()) {
        (true, _) => second,
        (_, true) => first,
        _ => first + "\n\n" + &second,
    }
}
