//! Bytes to text that a model can read.
//!
//! ```text
//! bytes → sniff, charset → html (a tree) → layout → select (the main content) → markdown
//! ```
//!
//! Every step takes time and memory in proportion to the input, and none recurses on the page's structure.

mod charset;
mod cost;
pub mod html;
mod input;
mod links;
mod refresh;
mod sniff;
#[cfg(test)]
mod tests;

use crate::document::{Document, Format, Note, visible};
pub use charset::{Charset, UnknownCharset};
pub use cost::memory_needed;
use html::{dom, read_html, select};
pub use input::{Links, Mode, Options, Source};
pub use refresh::refresh;
use sniff::Syntax;

/// Reads any body. No input is an error: what cannot be read as text is a [`Format::Binary`].
pub fn read(source: &Source, options: &Options) -> Document {
    let mode = options.mode;
    let declared = sniff::declared_type(source.content_type);
    let bytes = source.bytes;
    let named = (options.charset.clone())
        .or_else(|| Charset::of_byte_order_mark(bytes))
        .or_else(|| Charset::of_header(source.content_type));
    if !named.as_ref().is_some_and(Charset::is_utf16)
        && let Some(media_type) = sniff::binary_type(bytes, &declared)
    {
        return Document::new(Format::Binary, String::new(), media_type);
    }
    let named = named.or_else(|| sniff::is_markup(bytes, &declared).then(|| Charset::of_markup(bytes))?);
    let mut decoded = named.as_ref().unwrap_or(&Charset::UTF8).decode(bytes, source.is_cut || named.is_some());
    if named.is_none() && decoded.is_lossy {
        decoded = Charset::WINDOWS_1252.decode(bytes, source.is_cut);
    }
    let text = decoded.text;
    match sniff::text_type(&text, &declared) {
        (Syntax::Json, media_type) => Document::new(Format::Json, text.into_owned(), media_type),
        (Syntax::Html, media_type) if mode != Mode::Raw => {
            let parse = if media_type == sniff::XHTML { dom::parse_xhtml } else { dom::parse };
            let mut page = read_html(parse(&text), text.len(), source.url, options, select::Extractor::SHIPPED);
            // What a cut page lacks may only have been cut off.
            page.notes.retain(|note| !(source.is_cut && *note == Note::NeedsJavascript));
            Document { media_type: media_type.into(), ..page }
        }
        (Syntax::Markdown, media_type) if mode != Mode::Raw => {
            Document::new(Format::Markdown, visible::visible(text).into_owned(), media_type)
        }
        (_, media_type) => Document::new(Format::Text, text.into_owned(), media_type),
    }
}
