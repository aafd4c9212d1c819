//! Pages that only send their reader on, by a `Refresh` header or a `<meta http-equiv=refresh>`.

use super::decode::{decode, outer_charset};
use super::html::forwarding::{self, Refresh};
use super::html::layout::Layout;
use super::html::{dom, metadata};
use super::input::{Options, Source};
use super::sniff::{self, Syntax};
use crate::util::scan;

/// After a longer wait, in seconds, the page is meant to be read first.
const LONGEST_DELAY: f32 = 1.0;
/// A page with more bytes of text, URLs aside, says more than where to go.
const LONGEST_TEXT: usize = 200;
/// A refresh in `<noscript>` often leads away from a whole page, to one that asks for scripts.
const LONGEST_TEXT_WITH_NOSCRIPT: usize = 100;
/// A larger body is not examined, since this runs for every answer.
const LARGEST_BODY: usize = 128 * 1024;

/// Where an immediate refresh leads, if the page says little else. It is a reference, to be joined to the page's URL.
///
/// `header` is the value of the `Refresh` header, which outranks a `<meta>`.
pub fn refresh(source: &Source, header: Option<&str>) -> Option<String> {
    let from_header = header.and_then(parse);
    let may_refresh = || from_header.is_some() || mentions_refresh(source.bytes);
    if source.is_cut || source.bytes.len() > LARGEST_BODY || !may_refresh() {
        return None;
    }
    let declared = sniff::declared_type(source.content_type);
    if sniff::binary_type(source.bytes, &declared).is_some() {
        return None;
    }
    let text = decode(source, outer_charset(source, &Options::default()), &declared).text;
    let syntax = sniff::text_type(&text, &declared, source).0;
    let layout = Layout::new(dom::parse(&text));
    let dom = &layout.dom;
    let text_bytes = text_bytes(&layout);
    // However short JSON is, it is the answer.
    if text_bytes > LONGEST_TEXT || (syntax == Syntax::Json && text_bytes > 0) {
        return None;
    }
    if let Some(Refresh { delay, target }) = from_header {
        return (delay <= LONGEST_DELAY).then(|| target.to_owned());
    }
    let (meta, content) = forwarding::meta_refresh(dom).filter(|_| syntax == Syntax::Html)?;
    if dom.tag(dom.parent(meta)) == dom::Tag::Noscript && text_bytes > LONGEST_TEXT_WITH_NOSCRIPT {
        return None;
    }
    let target = parse(&content).filter(|refresh| refresh.delay <= LONGEST_DELAY)?.target;
    match metadata::base_url(dom, source.url).filter(|_| !target.is_empty()) {
        Some(base) => Some(base.join(target).ok()?.as_str().to_owned()),
        None => Some(target.to_owned()),
    }
}

/// A delay alone reloads the page, as one does that has just set a cookie.
fn parse(value: &str) -> Option<Refresh<'_>> {
    let reload = || Some(Refresh { delay: value.trim().trim_end_matches(';').parse().ok()?, target: "" });
    Refresh::parse(value).or_else(reload)
}

/// Of the visible words, each with a space. The URL that a page names as its new place may have any length.
fn text_bytes(layout: &Layout) -> usize {
    let is_url = |word: &str| word.starts_with("https://") || word.starts_with("http://");
    let bytes_in = |text: &str| text.split_whitespace().filter(|word| !is_url(word)).map(|word| word.len() + 1).sum();
    let texts = (0..layout.dom.node_count()).filter(|&id| layout.is_visible_text(id));
    texts.map(|id| -> usize { bytes_in(&layout.dom.text(id)) }).sum()
}

/// Whether `http-equiv` is closely followed by `refresh`. It is found by its `q` and `v`, which are a rare pair.
fn mentions_refresh(bytes: &[u8]) -> bool {
    const START: &[u8] = b"quiv";
    const VALUE: &[u8] = b"refresh";
    const REACH: usize = 24;
    let mut at = 0;
    loop {
        at = scan::find_far_pair(bytes, at, START.len() - 1, |first, last| {
            (first | 0x20 == b'q') & (last | 0x20 == b'v')
        });
        let Some(start) = bytes.get(at..at + START.len()) else { return false };
        let near = &bytes[at..bytes.len().min(at + REACH)];
        if start.eq_ignore_ascii_case(START) && near.windows(VALUE.len()).any(|word| word.eq_ignore_ascii_case(VALUE)) {
            return true;
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::url::Url;

    #[test]
    fn only_an_immediate_refresh_on_a_short_page_is_followed() {
        let url = Url::parse("https://example.com/a/b").unwrap();
        let meta = |content: &str| format!("<META HTTP-EQUIV = 'Refresh' content=\"{content}\"><p>Moved.");
        let prose = "Words. ".repeat(30);
        let noscript = format!("<noscript>{}</noscript>", meta("0; url=/new").replace("<p>Moved.", ""));
        for (body, header, target) in [
            (meta("0;URL=/new?a&amp;b#c"), None, Some("/new?a&b#c")),
            (meta("1, url = &#39;new&#39;"), None, Some("new")),
            (meta("0; new") + "<base href=/c/>", None, Some("https://example.com/c/new")),
            (meta("0; url=/meta"), Some("0; url=\"/header\""), Some("/header")),
            (meta("0; url=/new") + &format!("<script>{prose}</script>"), None, Some("/new")),
            (String::new(), Some("0;url=/new"), Some("/new")),
            (meta("5; url=/new"), None, None),
            (meta("0") + "<base href=/c/>", None, Some("")),
            (meta("0; url=/new") + &format!(" https://example.com/{}", "new/".repeat(100)), None, Some("/new")),
            (noscript.clone() + "Redirecting.", None, Some("/new")),
            (noscript + &prose[..140], None, None),
            (meta("0; url=/new") + &prose, None, None),
            (prose.clone(), Some("0;url=/new"), None),
            (format!("<!-- {} -->", meta("0; url=/new")), None, None),
        ] {
            let source = Source::new(body.as_bytes(), Some("text/html"), &url);
            assert_eq!(refresh(&source, header).as_deref(), target, "{body}");
        }
        assert_eq!(refresh(&Source::new(b"{\"id\":7}", Some("application/json"), &url), Some("0; url=/new")), None);
        let quoted = meta("0; url=/new");
        assert_eq!(refresh(&Source::new(quoted.as_bytes(), Some("text/plain"), &url), None), None);
    }
}
