//! What must hold of each parser on any bytes. The targets under `tests/fuzz` call these, and so does a quick test.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::codec::{gzip, inflate};
use crate::document::{Document, Format, Paging, Selection, select};

use crate::document::SectionKind;
use crate::httpd;
use crate::json;
use crate::mcp::{self, Incoming, Message, Reply};
use crate::net;
use crate::read::{self, Mode, Source};
use crate::sentry::robots::Rules;
use crate::url::Url;

fn base() -> Url {
    Url::parse("https://example.org/a/b?c").unwrap()
}

/// The first line, and the rest.
fn split_line(data: &[u8]) -> (&[u8], &[u8]) {
    data.iter().position(|&byte| byte == b'\n').map_or((data, &[]), |end| (&data[..end], &data[end + 1..]))
}

/// A URL and a link on it, a line each: a key is stable, and what was checked is what is requested.
pub fn url(data: &[u8]) {
    let (first, rest) = split_line(data);
    let first = String::from_utf8_lossy(first);
    let link = String::from_utf8_lossy(rest);
    let typed = Url::parse_typed(&first);
    let joined = typed.clone().unwrap_or_else(|_| base()).join(&link);
    for url in [typed, joined].into_iter().flatten() {
        assert!(url.as_str().bytes().all(|byte| byte.is_ascii_graphic()), "{url}");
        assert_eq!(Url::parse(url.as_str()).as_ref(), Ok(&url));
        let keyed = Url::parse(&url.key()).unwrap();
        assert!(keyed.key() == url.key() && keyed.same_origin(&url), "{url}");
        let requested: ureq::http::Uri = url.without_fragment().parse().unwrap();
        assert_eq!(requested.host(), Some(url.host_str()));
        assert_eq!(requested.port_u16().unwrap_or(if url.is_https() { 443 } else { 80 }), url.port());
        assert_eq!(requested.path_and_query().unwrap().as_str(), url.path_and_query());
    }
}

/// The canonical form means what the input did, and is its own canonical form.
pub fn canonical_json(data: &[u8]) {
    fn is_same(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
            (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
            (Value::Object(a), Value::Object(b)) => a.len() == b.len() && a.iter().all(|(key, a)| is_same(a, &b[key])),
            _ => a == b,
        }
    }
    let Ok(value) = json::parse_strict(data) else { return };
    let text = json::canonical(&value);
    let read = json::parse_strict(text.as_bytes()).unwrap();
    assert!(is_same(&value, &read), "{text}");
    assert_eq!(json::canonical(&read), text);
    assert!(json::parse_strict(format!(r#"{{"a":{text},"a":0}}"#).as_bytes()).is_err());
}

/// Each reply is one line of JSON, and a request's has the id that was sent.
pub fn json_rpc(data: &[u8]) {
    let sent = serde_json::from_slice::<Value>(data).ok();
    let (messages, sent) = match mcp::parse(data) {
        Incoming::Single(message) => (vec![message], sent.map(|sent| vec![sent])),
        Incoming::Batch(messages) => (messages, sent.and_then(|sent| sent.as_array().cloned())),
    };
    assert!(!messages.is_empty() && sent.as_ref().is_none_or(|sent| sent.len() == messages.len()));
    for (index, message) in messages.into_iter().enumerate() {
        let sent = sent.as_ref().map(|sent| &sent[index]);
        let reply = match message {
            Message::Request(request) => {
                assert!(
                    sent.is_none_or(|sent| serde_json::from_str::<Value>(request.id.text()).unwrap() == sent["id"]
                        && sent["method"] == *request.method)
                );
                Reply::success(&request.id, "{}")
            }
            Message::Invalid(id, error) => Reply::failure(id.as_ref(), error),
            Message::Notification { .. } | Message::Ignored => {
                assert!(sent.is_none_or(|sent| sent.get("id").and(sent.get("method")).is_none()));
                continue;
            }
        };
        assert!(!reply.json.contains(['\n', '\r']), "{}", *reply.json);
        serde_json::from_str::<&serde_json::value::RawValue>(&reply.json).unwrap();
    }
}

/// Requests keep the limits, and end at the same byte however the bytes arrive.
pub fn http_request(data: &[u8]) {
    const MAX_BODY: usize = 256;
    let mut whole = data;
    let mut trickled = BufReader::with_capacity(3, data);
    loop {
        let request = httpd::parse_request(&mut whole, MAX_BODY, || ());
        assert_eq!(format!("{request:?}"), format!("{:?}", httpd::parse_request(&mut trickled, MAX_BODY, || ())));
        let Ok(request) = request else { return };
        assert_eq!(whole.first(), trickled.fill_buf().unwrap().first());
        assert!(request.body.len() <= MAX_BODY && request.target.starts_with('/'));
        assert!(request.headers().all(|(name, value)| !name.is_empty() && !value.contains(['\r', '\n', '\0'])));
        let framings = ["content-length", "transfer-encoding"].map(|name| request.header_values(name).count());
        assert!(framings[0] + framings[1] <= 1 && request.header_values("host").count() <= 1);
        assert!(request.header("content-length").is_none_or(|length| length.parse() == Ok(request.body.len())));
    }
}

/// A rewritten head shows ureq nothing to decode by, and leaves the body as it was.
pub fn response_head(data: &[u8]) {
    let Some(rewritten) = net::rewrite_head(data) else { return };
    let end = rewritten.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
    assert!(data.ends_with(&rewritten[end + 4..]));
    assert_eq!(net::rewrite_head(&[data, b"more"].concat()), Some([&rewritten[..], b"more"].concat()));
    for field in String::from_utf8_lossy(&rewritten[..end]).to_ascii_lowercase().split("\r\n").skip(1) {
        assert!(!field.starts_with("content-type:") && !field.starts_with("content-encoding:"), "{field}");
        assert!(field.contains(": ") && !field.contains(|c: char| c.is_ascii_control()), "{field:?}");
    }
}

/// Reads a whole page. It is a target apart from [`main_content`], which is much slower under instrumentation.
pub fn html(data: &[u8]) {
    read_page(data, Mode::Full);
}

/// Selects a page's main content.
pub fn main_content(data: &[u8]) {
    read_page(data, Mode::Main);
}

/// A `Content-Type` line and a body: the Markdown is in proportion, and has nothing that hides text from people.
fn read_page(data: &[u8], mode: Mode) {
    let (content_type, bytes) = split_line(data);
    let page = read::read(&Source::new(bytes, str::from_utf8(content_type).ok(), &base()), &mode.into());
    assert!(page.text.len() <= 32 * bytes.len() + (128 << 10));
    assert!(page.format != Format::Binary || page.text.is_empty());
    assert!(page.metadata.title.is_none_or(|title| title.chars().count() <= 300 && !title.contains('\n')));
    let is_hidden = |c| matches!(c, '\0' | '\x1b' | '\u{200b}' | '\u{202e}' | '\u{e0000}'..='\u{e007f}');
    assert!(page.format != Format::Markdown || !page.text.contains(is_hidden), "{:?}", page.text);
}

/// The bytes after a PDF's header: the sections are whole lines, each page has one, and nothing hides text from people.
pub fn pdf(data: &[u8]) {
    let bytes = if data.starts_with(b"%PDF-") { data.to_vec() } else { [b"%PDF-1.7\n", data].concat() };
    let document = read::read(&Source::new(&bytes, None, &base()), &read::Options::default());
    let text = &document.text;
    assert_eq!(document.format == Format::Binary, text.is_empty());
    assert!(
        !text.contains(|c: char| (c.is_control() && c != '\n') || matches!(c, '\u{200b}' | '\u{202e}')),
        "{text:?}"
    );
    for section in &document.sections {
        assert!(section.range.start == 0 || text[..section.range.start].ends_with('\n'));
        assert!(section.range.end == text.len() || text[section.range.end..].starts_with('\n'));
    }
    let pages = document.sections.iter().filter(|section| section.kind == SectionKind::Page);
    for (page, number) in pages.clone().zip(1..) {
        assert!(text[page.range.clone()].starts_with(&format!("<!-- page {number} -->")));
    }
    assert!(text.is_empty() || document.metadata.pages == Some(pages.count()));
}

/// A path line and a robots.txt: neither respelling the path nor a group for another agent changes the verdict.
pub fn robots(data: &[u8]) {
    let (path, text) = split_line(data);
    let url = base().at(&String::from_utf8_lossy(path));
    let text = String::from_utf8_lossy(text);
    let verdict = |text: &str, url: &Url| Rules::parse(text, "bot/1").forbidding(url);
    let rule = verdict(&text, &url);
    assert_eq!(verdict(&format!("{text}\nDisallow:\nUser-agent: other\nDisallow: /"), &url), rule);
    if url.query() != Some("") && url.key() != base().at("/robots.txt").key() {
        assert_eq!(verdict(&text, &Url::parse(&url.key()).unwrap()), rule);
    }
    // The rule that is shown is enough by itself.
    assert!(rule.is_none_or(|rule| verdict(&format!("User-agent: *\n{rule}"), &url) == Some(rule)));
}

/// A line of page lengths and a text: the pages are full, and join to exactly the whole.
pub fn paging(data: &[u8]) {
    let (lengths, whole) = split_line(data);
    let whole = String::from_utf8_lossy(whole);
    let document = Document::new(Format::Text, whole.to_string(), "text/plain");
    let mut lengths = lengths.iter().map(|&length| usize::from(length) + 1).chain([usize::MAX]);
    let mut joined = String::new();
    let mut next = Some(0);
    while let Some(start_index) = next {
        let max_length = lengths.next().unwrap();
        let paging = Paging::Exact { default_chars: max_length };
        let window = select(
            &document,
            &Selection { section: None, find: None, outline: false, start_index, max_length: None, paging },
        );
        next = window.next_start_index;
        assert!(window.text.chars().eq(whole.chars().skip(start_index).take(max_length)));
        joined.push_str(&window.text);
    }
    assert_eq!(joined, whole);
}

/// A lower limit or a cut stream gives a prefix. Returns a DEFLATE stream's bytes if it is sound, to compare with a peer.
pub fn gzip(data: &[u8]) -> Option<Vec<u8>> {
    const LIMIT: usize = 1 << 16;
    let [_, inflated] = [gzip::gunzip, inflate::zlib_or_raw].map(|decompress| {
        let run = |input, limit| {
            let mut out = Vec::new();
            let result = decompress(input, &mut out, limit);
            assert!(out.len() <= limit && (result != Err(inflate::Error::Limit) || out.len() == limit));
            (out, result)
        };
        let (out, result) = run(data, LIMIT);
        assert_eq!(run(data, out.len() / 2).0, out[..out.len() / 2]);
        assert!(out.starts_with(&run(&data[..data.len() / 2], LIMIT).0));
        result.ok().map(|()| out)
    });
    inflated
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn the_invariants_hold_on_the_seeds_and_on_damaged_copies() {
        let check = |name: &str, invariant: fn(&[u8])| {
            let seed = std::fs::read(format!("{}/fixtures/fuzz/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let mut rng = Rng::new(8);
            invariant(&seed);
            (0..300).for_each(|_| invariant(&rng.mutate(&seed)));
        };
        check("url", url);
        check("canonical_json", canonical_json);
        check("json_rpc", json_rpc);
        check("http_request", http_request);
        check("response_head", response_head);
        check("html", html);
        check("html", main_content);
        check("robots", robots);
        check("paging", paging);
        check("gzip", |data| _ = gzip(data));
    }
}
