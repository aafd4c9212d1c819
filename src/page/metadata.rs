//! What a page says about itself.

use super::html::{Document, NodeId, Tag, decode_attribute};
use super::layout::{Display, Layout};
use super::visible::one_line;

const LONGEST_TITLE: usize = 300;
const LONGEST_DESCRIPTION: usize = 1000;
/// A page with more bytes of text than this is more than a shell.
const LONGEST_SHELL_TEXT: usize = 300;
/// The ids of the elements that frameworks fill.
const MOUNT_POINTS: [&str; 8] = ["root", "app", "__next", "__nuxt", "___gatsby", "svelte", "react-root", "main"];

/// The `<title>`, or else the Open Graph title or the first `<h1>`.
pub fn title(layout: &Layout) -> Option<String> {
    let document = &layout.document;
    let heading = |id| {
        let shown = document.descendants(id).filter(|&id| layout.display(id) != Display::None);
        shown.map(|id| document.text(id)).collect::<String>().into()
    };
    let line = |text| Some(one_line(text, LONGEST_TITLE)).filter(|line| !line.is_empty());
    (document.elements(Tag::Title).next().and_then(|id| line(document.own_text(id))))
        .or_else(|| line(decode_attribute(meta(document, &["og:title"])?)))
        .or_else(|| line(heading(document.elements(Tag::H1).next()?)))
}

/// The summary written for search engines. Empty if there is none.
pub fn description(document: &Document) -> String {
    one_line(
        decode_attribute(meta(document, &["description", "og:description"]).unwrap_or_default()),
        LONGEST_DESCRIPTION,
    )
}

/// The content of the first `<meta>` with one of these names or properties.
pub fn meta<'a>(document: &Document<'a>, names: &[&str]) -> Option<&'a str> {
    let is_named = |(name, value): (&str, &str)| {
        matches!(name, "name" | "property") && names.iter().any(|wanted| value.eq_ignore_ascii_case(wanted))
    };
    let named = document.elements(Tag::Meta).filter(|&id| document.attributes(id).any(is_named));
    named.filter_map(|id| document.attribute(id, "content")).next()
}

/// Whether the page has next to no text, and waits for a script to fill it.
pub fn is_script_shell(layout: &Layout) -> bool {
    let document = &layout.document;
    let (mut text, mut has_own_text, mut noscript_end) = (String::new(), false, 0);
    for id in 0..document.node_count() {
        if document.tag(id) == Tag::Noscript {
            noscript_end = noscript_end.max(document.descendants(id).end);
        } else if layout.has_ink(id) {
            has_own_text |= id >= noscript_end;
            text.push_str(document.text(id).trim());
            if text.len() > LONGEST_SHELL_TEXT {
                return false;
            }
        }
    }
    let text = text.to_lowercase();
    let is_program =
        |id| document.attribute(id, "type").is_none_or(|kind| kind == "module" || kind.ends_with("script"));
    let asks_for_scripts =
        text.contains("javascript") && (noscript_end > 0 || text.contains("enable") || text.contains("require"));
    document.elements(Tag::Script).any(is_program)
        && (!has_own_text
            || asks_for_scripts && text.len() < LONGEST_SHELL_TEXT
            || text.starts_with("loading")
            || document.elements(Tag::Div).any(|id| is_empty_mount_point(document, id)))
}

fn is_empty_mount_point(document: &Document, id: NodeId) -> bool {
    document.descendants(id).is_empty() && document.attribute(id, "id").is_some_and(|name| MOUNT_POINTS.contains(&name))
}
