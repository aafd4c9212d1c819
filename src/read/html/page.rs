//! A parsed page to a [`Document`].

use super::byline::Byline;
use super::dom::{Dom, decode_text};
use super::layout::Layout;
use super::markdown::render;
use super::offer::Offer;
use super::{embedded, forwarding, linked_data, metadata, pager, select};
use crate::document::visible::visible;
use crate::document::writer::{Markdown, Writer};
use crate::document::{Document, Metadata, Note};
use crate::read::input::{Mode, Options};
use crate::read::links::Targets;
use crate::url::Url;

/// A page with less text of its own may carry its content as data.
const SHORTEST_BODY: usize = 200;
/// A short text in this many times as much source is not all that the page is meant to show.
const BARE_RATIO: usize = 200;

/// Takes the `extractor` so that its training can judge others than the one built in.
pub fn read_html(
    dom: Dom,
    source_length: usize,
    url: &Url,
    options: &Options,
    extractor: select::Extractor,
) -> Document {
    let layout = Layout::new(dom);
    let dom = &layout.dom;
    let title = metadata::title(&layout);
    let mut targets = Targets::new(url, options.links);
    if let Some(base) = metadata::base_url(dom, url) {
        targets.base = base;
    }
    let select = || select::main_content(&layout, title.as_deref().unwrap_or_default(), extractor);
    let main = (options.mode == Mode::Main).then(select);
    let mut writer = Writer::new(source_length);
    render(&layout, &|id| main.as_ref().is_none_or(|main| main.kept[id]), &targets, &mut writer);
    let mut body = writer.finish();

    let omission = main.as_ref().and_then(|main| main.note.clone());
    let own_length = main.map_or(body.text.len(), |main| main.length.min(body.text.len()));
    let mut needs_javascript = metadata::is_script_shell(&layout);
    let is_bare = needs_javascript || own_length < SHORTEST_BODY;
    if is_bare {
        let embedded = embedded::content(dom, &targets, source_length);
        if !embedded.text.is_empty() && (needs_javascript || own_length == 0) {
            needs_javascript &= embedded.text.len() < SHORTEST_BODY;
            body = embedded;
        } else if embedded.text.len() > 2 * own_length {
            body.append(embedded);
        } else if needs_javascript || own_length <= source_length / BARE_RATIO {
            let summary = description(dom);
            if !body.text.contains(&summary.text) {
                body.append(summary);
            }
        }
        body.append(forwarding::frames(dom, &targets));
    }
    let scripts = linked_data::scripts(dom, &["\"date", "\"author", "ffers\""]);
    let things = linked_data::things(&scripts);
    if let Some(offer) = Offer::of_page(dom, &things, title.as_deref().unwrap_or_default()) {
        body.insert_after_headline(offer.markdown(&body.text));
    }
    let mut markdown = forwarding::redirect(dom, is_bare, &targets).unwrap_or_default();
    needs_javascript &= markdown.text.is_empty();
    markdown.append(body);

    let mut document = markdown.into_document("text/html");
    let byline = Byline::new(&layout, &things, title.as_deref().unwrap_or_default());
    let published = byline.published();
    let author = byline.author();
    let next_url = pager::next_url(dom, url, &targets.base, published.is_some());
    document.metadata = Metadata { title, published, author, next_url, pages: None };
    document.notes.extend(needs_javascript.then_some(Note::NeedsJavascript));
    document.notes.extend(omission);
    document
}

/// The summary written for search engines. Sites often escape it twice, so it is decoded again.
fn description(dom: &Dom) -> Markdown {
    let mut writer = Writer::new(0);
    writer.paragraph(&visible(decode_text(&metadata::description(dom))));
    writer.finish()
}
