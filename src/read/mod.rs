//! Bytes to text that a model can read.
//!
//! ```text
//! bytes → sniff, charset → html (a tree) → layout → select (the main content) → markdown
//! ```
//!
//! Every step takes time and memory in proportion to the input, and none recurses on the page's structure.

mod charset;
mod cost;
mod decode;
mod feed;
pub mod html;
mod input;
mod links;
mod pdf;
mod refresh;
mod sniff;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;

use crate::document::{Document, Format, Note, json, visible};
pub use charset::Charset;
pub use cost::memory_needed;
use html::{dom, read_html, select};
pub use input::{Links, Mode, Options, Source};
pub use refresh::refresh;
use sniff::Syntax;
pub use sniff::{PDF, is_pdf};

/// Reads any body. No input is an error: what cannot be read as text is a [`Format::Binary`].
pub fn read(source: &Source, options: &Options) -> Document {
    let declared = sniff::declared_type(source.content_type);
    let charset = decode::outer_charset(source, options);
    // Text in UTF-16 looks binary, but never like a PDF.
    if let Some(media_type) = sniff::binary_type(source.bytes, &declared)
        && (media_type == sniff::PDF || !charset.as_ref().is_some_and(Charset::is_utf16))
    {
        if media_type == sniff::PDF && options.mode != Mode::Raw {
            return pdf::read(source, options);
        }
        return Document::new(Format::Binary, String::new(), media_type);
    }
    let decode::Text { text, note } = decode::decode(source, charset, &declared);
    let mut document = read_text(text, &declared, source, options);
    document.notes.extend(note);
    document
}

fn read_text(text: Cow<str>, declared: &str, source: &Source, options: &Options) -> Document {
    let mode = options.mode;
    match sniff::text_type(&text, declared, source) {
        (Syntax::Json, media_type) if options.compacts_json && json::is_valid_or_cut(&text) => {
            Document::new(Format::Json, json::compact(&text).into_owned(), media_type)
        }
        (Syntax::Json, media_type) => Document::new(Format::Json, text.into_owned(), media_type),
        (Syntax::Html, media_type) if mode != Mode::Raw => {
            let parse = if media_type == sniff::XHTML { dom::parse_xhtml } else { dom::parse };
            let mut page = read_html(parse(&text), text.len(), source.url, options, select::Extractor::SHIPPED);
            // What a cut page lacks may only have been cut off.
            page.notes.retain(|note| !(source.is_cut && *note == Note::NeedsJavascript));
            Document { media_type: media_type.into(), ..page }
        }
        (Syntax::Markdown, media_type) if mode != Mode::Raw => {
            text::read(Format::Markdown, visible::visible(text).into_owned(), media_type, source.url)
        }
        (_, media_type) if feed::is_feed(&text) => feed::read_feed(text, media_type, source, options),
        (_, media_type) => text::read(Format::Text, text.into_owned(), media_type, source.url),
    }
}
