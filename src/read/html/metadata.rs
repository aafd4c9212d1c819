//! What a page says about itself.

use super::layout::{Display, Layout};
use crate::document::visible::one_line;
use crate::read::html::dom::{Dom, NodeId, Tag, decode_attribute};
use crate::url::Url;

const LONGEST_TITLE: usize = 300;
const LONGEST_DESCRIPTION: usize = 1000;
/// A page with more bytes of text than this is more than a shell.
const LONGEST_SHELL_TEXT: usize = 300;
/// The ids of the elements that frameworks fill.
const MOUNT_POINTS: [&str; 8] = ["root", "app", "__next", "__nuxt", "___gatsby", "svelte", "react-root", "main"];

/// The `<title>`, or else the Open Graph title or the first `<h1>`.
pub fn title(layout: &Layout) -> Option<String> {
    let dom = &layout.dom;
    let heading = |id| {
        let shown = dom.descendants(id).filter(|&id| layout.display(id) != Display::None);
        shown.map(|id| dom.text(id)).collect::<String>().into()
    };
    let line = |text| Some(one_line(text, LONGEST_TITLE)).filter(|line| !line.is_empty());
    (dom.elements(Tag::Title).next().and_then(|id| line(dom.own_text(id))))
        .or_else(|| line(decode_attribute(meta(dom, &["og:title"])?)))
        .or_else(|| line(heading(dom.elements(Tag::H1).next()?)))
}

/// What the links of a page at `url` are relative to.
pub fn base_url(dom: &Dom, url: &Url) -> Option<Url> {
    let href = dom.elements(Tag::Base).find_map(|id| dom.attribute(id, "href"))?;
    url.join(&decode_attribute(href)).ok()
}

/// The summary written for search engines. Empty if there is none.
pub fn description(dom: &Dom) -> String {
    one_line(decode_attribute(meta(dom, &["description", "og:description"]).unwrap_or_default()), LONGEST_DESCRIPTION)
}

/// The content of the first `<meta>` with one of these names or properties.
pub fn meta<'a>(dom: &Dom<'a>, names: &[&str]) -> Option<&'a str> {
    let is_wanted = |name: &str| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
    dom.named_metas().iter().filter(|(_, name)| is_wanted(name)).find_map(|&(id, _)| dom.attribute(id, "content"))
}

/// Whether the page has next to no text, and waits for a script to fill it.
pub fn is_script_shell(layout: &Layout) -> bool {
    let dom = &layout.dom;
    let is_program = |id| dom.attribute(id, "type").is_none_or(|kind| kind == "module" || kind.ends_with("script"));
    if !dom.elements(Tag::Script).any(is_program) {
        return false;
    }
    // One long paragraph settles it for nearly every page, with no look at the menus before it.
    if dom.elements(Tag::P).any(|paragraph| starts_with_long_text(layout, paragraph)) {
        return false;
    }
    let mut text = String::with_capacity(2 * LONGEST_SHELL_TEXT);
    let mut has_own_text = false;
    let mut noscript_end = 0;
    for id in 0..dom.node_count() {
        if dom.tag(id) == Tag::Noscript {
            noscript_end = noscript_end.max(dom.descendants(id).end);
        } else if layout.is_visible_text(id) {
            has_own_text |= id >= noscript_end;
            text.push_str(dom.text(id).trim());
            if text.len() > LONGEST_SHELL_TEXT {
                return false;
            }
        }
    }
    let text = text.to_lowercase();
    let asks_for_scripts =
        text.contains("javascript") && (noscript_end > 0 || text.contains("enable") || text.contains("require"));
    !has_own_text
        || asks_for_scripts && text.len() < LONGEST_SHELL_TEXT
        || text.starts_with("loading")
        || dom.elements(Tag::Div).any(|id| is_empty_mount_point(dom, id))
}

fn starts_with_long_text(layout: &Layout, paragraph: NodeId) -> bool {
    let dom = &layout.dom;
    let first = dom.children(paragraph).next().filter(|&first| layout.is_visible_text(first));
    first.is_some_and(|text| {
        dom.source(text).len() > LONGEST_SHELL_TEXT && dom.text(text).trim().len() > LONGEST_SHELL_TEXT
    })
}

fn is_empty_mount_point(dom: &Dom, id: NodeId) -> bool {
    dom.descendants(id).is_empty() && dom.attribute(id, "id").is_some_and(|name| MOUNT_POINTS.contains(&name))
}
