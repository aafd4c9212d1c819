//! A parsed page to a [`Document`].

use super::dom::{self, Dom};
use super::layout::Layout;
use super::markdown::{self, Markdown};
use super::{embedded, metadata, select, signposts};
use crate::document::{Document, Format, Note};
use crate::read::input::Mode;
use crate::url::Url;

/// A page with less text of its own may carry its content as data.
const SHORTEST_BODY: usize = 200;
/// A short text in this many times as much source is not all that the page is meant to show.
const BARE_RATIO: usize = 200;

/// Takes the `model` so that its training can judge others than the one built in.
pub fn read_html(document: Dom, source_length: usize, url: &Url, mode: Mode, model: &[u8]) -> Document {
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
    let mut document = Document::new(Format::Markdown, join(redirect, text), "text/html");
    document.metadata.title = title;
    document.notes.extend(needs_javascript.then_some(Note::NeedsJavascript));
    document.notes.extend(omits_prose.then_some(Note::OmitsProse));
    document.notes.extend(lacks_markup.then_some(Note::LacksMarkup));
    document
}

fn join(first: String, second: String) -> String {
    match (first.is_empty(), second.is_empty()) {
        (true, _) => second,
        (_, true) => first,
        _ => first + "\n\n" + &second,
    }
}
