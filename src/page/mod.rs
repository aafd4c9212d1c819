//! Bytes to text that a model can read.
//!
//! ```text
//! bytes → sniff, charset → html (a tree) → layout → select (the main content) → markdown
//! ```
//!
//! Every step takes time and memory in proportion to the input, and none recurses on the page's structure.

mod charset;
mod embedded;
pub mod html;
pub mod layout;
mod markdown;
pub mod metadata;
pub mod select;
mod signposts;
mod sniff;
#[cfg(test)]
mod tests;
pub mod visible;

use crate::url::Url;
use charset::Charset;
use layout::Layout;
use sniff::Syntax;

/// A page that gives fewer bytes of Markdown may carry its content as data.
const SHORTEST_BODY: usize = 200;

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
}

impl Page {
    fn new(format: Format, text: String, media_type: &str) -> Self {
        Self { format, title: None, text, media_type: media_type.into(), needs_javascript: false }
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
            Page { media_type: media_type.into(), ..read_html(&text, source.url, mode, select::model::TRAINED) }
        }
        (Syntax::Markdown, media_type) if mode != Mode::Raw => {
            Page::new(Format::Markdown, visible::visible(text).into_owned(), media_type)
        }
        (_, media_type) => Page::new(Format::Text, text.into_owned(), media_type),
    }
}

/// Takes the `model` so that its training can judge others than the one built in.
pub fn read_html(source: &str, url: &Url, mode: Mode, model: &[u8]) -> Page {
    let layout = Layout::new(html::parse(source));
    let title = metadata::title(&layout);
    let kept = (mode == Mode::Main).then(|| select::main_content(&layout, title.as_deref().unwrap_or_default(), model));
    let base = markdown::base_url(&layout.document, url);
    let mut text = markdown::render(&layout, &|id| kept.as_ref().is_none_or(|kept| kept[id]), &base, source.len());
    let mut needs_javascript = metadata::is_script_shell(&layout);
    let (document, is_bare) = (&layout.document, needs_javascript || text.len() < SHORTEST_BODY);

    let render = |html: String| markdown::render(&Layout::new(html::parse(&html)), &|_| true, &base, html.len());
    let redirect = signposts::redirect(document, is_bare).map(render).unwrap_or_default();
    let mut frames = String::new();
    if is_bare {
        let embedded = render(embedded::as_html(document));
        if needs_javascript && !embedded.is_empty() {
            needs_javascript = embedded.len() < SHORTEST_BODY;
            text = embedded;
        } else if embedded.len() > 2 * text.len() {
            text = paragraphs([text, embedded]);
        } else if needs_javascript || text.is_empty() {
            text = paragraphs([text, render(metadata::description(document).replace('<', "&lt;"))]);
        }
        frames = render(signposts::frames(document));
    }
    needs_javascript &= redirect.is_empty();
    Page { title, needs_javascript, ..Page::new(Format::Markdown, paragraphs([redirect, text, frames]), "text/html") }
}

fn paragraphs<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).reduce(|text, part| text + "\n\n" + &part).unwrap_or_default()
}
