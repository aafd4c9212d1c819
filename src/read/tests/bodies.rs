//! Charsets, media types, titles and script shells.

use super::{read_bytes, read_html};
use crate::document::{Format, Note};
use crate::read::{Charset, Mode, Options, Source, read};
use crate::url::Url;

#[test]
fn legacy_charsets_are_read_from_header_or_meta() {
    let cases: &[(&str, &[u8], &str)] = &[
        ("Shift_JIS", b"\x93\xFA\x96{\x8C\xEA\xB6\xC5", "日本語ｶﾅ"),
        ("EUC-JP", b"\xC6\xFC\xCB\xDC\xB8\xEC", "日本語"),
        ("ISO-2022-JP", b"\x1B$BF|K\x5C8l\x1B(B", "日本語"),
        ("EUC-KR", b"\xC7\xD1\xB1\xB9\xBE\xEE", "한국어"),
        ("GBK", b"\xBC\xF2\xCC\xE5\xD6\xD0\xCE\xC4", "简体中文"),
        ("gb2312", b"\xE9F", "镕"),
        ("Big5", b"\xC1c\xC5\xE9\xA4\xA4\xA4\xE5", "繁體中文"),
        ("KOI8-R", b"\xF0\xD2\xC9\xD7\xC5\xD4", "Привет"),
        ("windows-1250", b"\x8Elu\x9Dou\xE8k\xFD", "Žluťoučký"),
        ("windows-1251", b"\xCF\xF0\xE8\xE2\xE5\xF2", "Привет"),
        ("windows-1256", b"\xE3\xD1\xCD\xC8\xC7", "مرحبا"),
        ("iso-8859-1", b"\x93caf\xE9\x94", "“café”"),
    ];
    for &(label, bytes, text) in cases {
        let header = format!("text/plain; Charset=\"{label}\"");
        assert_eq!(read_bytes(bytes, Some(&header), Mode::Main).text, text);
        for meta in [
            format!("<meta charset={label}>"),
            format!("<META content='text/html;charset={label}' http-equiv=Content-Type>"),
        ] {
            assert_eq!(read_bytes(&[meta.as_bytes(), bytes].concat(), Some("text/html"), Mode::Main).text, text);
        }
    }
}

#[test]
fn charsets_follow_the_standard_order() {
    let cases: &[(&[u8], &str, &str)] = &[
        (b"\xEF\xBB\xBF<p>\xC3\xA9", "text/html; charset=koi8-r", "é"),
        (b"\xFF\xFE<\0p\0>\0\xE9\0", "text/html; charset=utf-8", "é"),
        (b"\xFE\xFF\0<\0p\0>\0\xE9", "", "é"),
        (b"<\0p\0>\0\xE9\0", "text/html; charset=utf-16le", "é"),
        (b"<meta charset=koi8-r>\xC3\xA9", "text/html; charset=utf-8", "é"),
        (b"<meta charset=koi8-r>\xC4\xC1", "text/html; charset=nonsense", "да"),
        (b"<!-- <meta charset=koi8-r> --><meta charset=utf-16>\xC3\xA9", "text/html", "é"),
        (b"<?xml version='1.0' encoding='koi8-r'?><html><p>\xC4\xC1", "application/xhtml+xml", "да"),
        (b"<p>\x93caf\xE9\x94", "text/html", "“café”"),
        (b"caf\xE9", "text/plain", "café"),
        (b"a\xFFb", "text/plain; charset=utf-8", "a\u{FFFD}b"),
    ];
    for &(bytes, content_type, text) in cases {
        assert_eq!(read_bytes(bytes, Some(content_type), Mode::Main).text, text, "{}", bytes.escape_ascii());
    }
}

fn url() -> Url {
    Url::parse("https://example.com/").unwrap()
}

#[test]
fn a_doubt_about_the_charset_is_noted() {
    let assumed = Some(Note::AssumedCharset("windows-1252".into()));
    let invalid = Some(Note::InvalidBytes("utf-8".into()));
    let cases: &[(&[u8], &str, &str, &Option<Note>)] = &[
        (b"[\"K\xC3\xB6ln \xFF\"]", "application/json", "[\"Köln \u{FFFD}\"]", &invalid),
        (b"[\"K\xC3\xB6ln \xFF\"]", "text/plain", "[\"Köln \u{FFFD}\"]", &invalid),
        (b"[\"K\xF6ln\"]", "application/json; charset=latin1", "[\"Köln\"]", &None),
        (b"[\"K\xC3\xB6ln\"]", "application/json; charset=latin1", "[\"Köln\"]", &None),
        (b"\"K\xC3\xB6ln\"\n\"\xFF\"", "application/x-ndjson", "\"Köln\"\n\"\u{FFFD}\"", &invalid),
        (b"K\xF6ln", "text/plain; charset=utf-8", "K\u{FFFD}ln", &invalid),
        (b"K\xF6ln", "text/plain", "Köln", &assumed),
        (b"<p>K\xF6ln", "text/html", "Köln", &assumed),
        (b"<p>K\xC3\xB6ln", "text/html", "Köln", &None),
    ];
    for &(bytes, content_type, text, note) in cases {
        let page = read_bytes(bytes, Some(content_type), Mode::Main);
        assert_eq!((page.text.as_str(), page.notes.first()), (text, note.as_ref()), "{content_type}");
    }
}

#[test]
fn the_callers_charset_outranks_the_bodys() {
    let options = Options { charset: Some(Charset::from_label(" KOI8-R").unwrap()), ..Options::default() };
    let page = read(&Source::new(b"<p>\xC4\xC1", Some("text/html; charset=utf-8"), &url()), &options);
    assert_eq!((page.text.as_str(), page.notes.len()), ("да", 0));
    assert!(Charset::from_label("klingon").unwrap_err().to_string().starts_with("\"klingon\" is not a known charset"));
    assert!(Charset::from_label("").is_err());
}

#[test]
fn a_cut_is_blamed_on_neither_the_charset_nor_scripts() {
    let url = url();
    for (bytes, text) in [(&b"<p>a\xE6\x97"[..], "a"), (b"<div id=root></div><script>a", "")] {
        let page = read(&Source { is_cut: true, ..Source::new(bytes, Some("text/html"), &url) }, &Options::default());
        assert_eq!((page.text.as_str(), page.notes.len()), (text, 0));
    }
}

#[test]
fn html_that_is_served_as_source_stays_text() {
    let url = url();
    let html = "<!doctype html><p>a";
    for (content_type, nosniff, text) in [
        ("text/plain; charset=utf-8", false, html),
        ("text/plain", true, html),
        ("text/x-php", true, html),
        ("text/plain", false, "a"),
        ("text/html", true, "a"),
    ] {
        let source = Source { nosniff, ..Source::new(html.as_bytes(), Some(content_type), &url) };
        assert_eq!(read(&source, &Options::default()).text, text, "{content_type}");
    }
}

#[test]
fn a_late_meta_names_the_charset_of_what_is_not_utf8() {
    let head = format!("<script>{}</script><meta charset=koi8-r>", "a;".repeat(40_000));
    for body in [b"\xC4\xC1", "да".as_bytes()] {
        assert_eq!(read_bytes(&[head.as_bytes(), body].concat(), Some("text/html"), Mode::Main).text, "да");
    }
}

#[test]
fn only_xhtml_closes_any_element_with_a_slash() {
    let page =
        b"<html><head><script src='a.js'/></head><body><p><b/>a <![CDATA[& b]]></p><script></script></body></html>";
    assert_eq!(read_bytes(page, Some("application/xhtml+xml"), Mode::Main).text, "a & b");
    assert_eq!(read_bytes(page, Some("text/html"), Mode::Main).text, "");
}

#[test]
fn a_long_legacy_text_loses_nothing_wherever_it_is_cut() {
    let bytes = b"\x93\xFA".repeat(9000);
    let url = url();
    for length in (4090..4100).chain(8188..8198).chain(17_990..=18_000) {
        let source = Source::new(&bytes[..length], Some("text/plain; charset=shift_jis"), &url);
        let page = read(&Source { is_cut: true, ..source }, &Options::default());
        assert!(page.text == "日".repeat(length / 2), "{length}");
    }
}

#[test]
fn types_are_sniffed_when_missing_or_wrong() {
    use Format::*;
    let cases: &[(&[u8], Option<&str>, Format, &str)] = &[
        (b"%PDF-1.7 text", Some("text/html"), Binary, "application/pdf"),
        (b"\x89PNG\r\n\x1A\n\0", None, Binary, "image/png"),
        (b"GIF89a\x01\0", Some("text/plain"), Binary, "image/gif"),
        (b"PK\x03\x04", Some("application/epub+zip"), Binary, "application/epub+zip"),
        (b"\0\x01\x02\x03", Some("text/html"), Binary, "application/octet-stream"),
        (b"anything", Some("image/png"), Binary, "image/png"),
        (b"GIF89a is a format", None, Text, "text/plain"),
        (b" <!DOCTYPE HTML><p>a", Some("application/octet-stream"), Markdown, "text/html"),
        (b"<html><p>a", Some("application/json"), Markdown, "text/html"),
        (b"<!-- a --><div>b", None, Markdown, "text/html"),
        (b"# a", Some("Text/Markdown; variant=GFM"), Markdown, "text/markdown"),
        (b"{\"a\": 1}", Some("text/html"), Json, "application/json"),
        (b"[1, 2, ", None, Json, "application/json"),
        (b"oops", Some("application/problem+json"), Json, "application/problem+json"),
        (b"[section]\na = 1", Some("text/plain"), Text, "text/plain"),
        (b"<p> starts a paragraph", Some("text/plain"), Text, "text/plain"),
        (b"one\ntwo", Some("text/html"), Text, "text/plain"),
        (b"a,b\n1,2", Some("text/csv"), Text, "text/csv"),
        (b"let a = 1;", Some("video/mp2t"), Text, "video/mp2t"),
        (b"<?xml version='1.0'?><rss/>", None, Text, "application/xml"),
        (b"<?xml version='1.0'?>\n<rss><channel/></rss>", Some("text/html"), Text, "application/xml"),
        (b"<svg/>", Some("image/svg+xml"), Text, "image/svg+xml"),
        (b"", None, Text, "text/plain"),
    ];
    for &(bytes, content_type, format, media_type) in cases {
        let page = read_bytes(bytes, content_type, Mode::Main);
        assert_eq!((page.format, page.media_type.as_str()), (format, media_type), "{}", bytes.escape_ascii());
        let raw = read_bytes(bytes, content_type, Mode::Raw);
        assert_eq!(raw.text.as_bytes(), if format == Binary { b"" } else { bytes });
        assert!(format == Markdown || page.text == raw.text);
    }
}

#[test]
fn a_title_is_one_short_line() {
    for (html, title) in [
        ("<title> a\n&amp; \u{E0041}b </title><h1>c</h1>", Some("a & b")),
        ("<svg><title>a</title></svg><meta property=og:title content=b>", Some("b")),
        ("<title></title><h1>a <i>b</i></h1>", Some("a b")),
        ("<p>a", None),
    ] {
        assert_eq!(read_html(html, Mode::Main).metadata.title.as_deref(), title);
    }
    assert_eq!(read_html(&format!("<title>{}", "é".repeat(999)), Mode::Main).metadata.title, Some("é".repeat(300)));
}

#[test]
fn a_script_shell_is_told_from_a_short_page() {
    for (html, is_shell) in [
        ("<div id=x></div><script src=a.js></script>", true),
        ("<noscript>Please enable JavaScript.</noscript><div id=root></div><script src=a.js></script>", true),
        ("<div id=app>Loading…</div><script type=module src=a.js></script>", true),
        ("<nav>Home</nav><div id=__next></div><script src=a.js></script>", true),
        ("<p>Back at noon.</p><script src=count.js></script>", false),
        ("<h1>JavaScript tips</h1><p>Use const.</p><script src=count.js></script>", false),
        ("<div id=root></div>", false),
    ] {
        assert_eq!(read_html(html, Mode::Main).notes.contains(&Note::NeedsJavascript), is_shell, "{html}");
    }
}

#[test]
fn data_stands_in_for_an_empty_body() {
    let linked = |json| format!("<div id=root></div><script type=application/ld+json>{json}</script>");
    for (html, text) in [
        (linked(r#"{"@graph":[{"@type":"WebSite","name":"x"},{"headline":"a","articleBody":"b < c\nd"}]}"#), "# a\n\nb < c\n\nd"),
        (linked(r#"{"name":"a","description":"<p>b</p>","offers":{"price":5,"priceCurrency":"EUR"}}"#), "# a\n\nb\n\n5 EUR"),
        (linked("{broken"), ""),
(format!("<nav>{}</nav>{}", "<a href=/a>Section</a>".repeat(60), linked(r#"{"articleBody":"a"}"#)), "a"),
        (
            r#"<div data-preloaded='{"topic_1":"{\"title\":\"a\",\"post_stream\":{\"posts\":[{\"username\":\"b\",\"cooked\":\"c\"}]}}"}'>"#.into(),
            "# a\n\n## b\n\nc",
        ),
    ] {
        assert_eq!(read_html(&html, Mode::Main).text, text);
    }
}

#[test]
fn a_bare_page_says_where_its_content_is() {
    let redirect = "This page redirects to [another page](https://example.com/new?a&b).";
    let long = "Words. ".repeat(40);
    for (html, text) in [
        ("<meta http-equiv=Refresh content='0;URL=/new?a&amp;b'><script src=a.js></script>", redirect),
        ("<meta http-equiv=refresh content=\"2, url = '/new?a&b'\"><p>Wait.", &format!("{redirect}\n\nWait.")),
        ("<meta http-equiv=refresh content='0; url=javascript:a()'><p>a", "a"),
        ("<meta http-equiv=refresh content=60><p>a", "a"),
        (&format!("<meta http-equiv=refresh content='900; url=/out'><p>{long}"), long.trim()),
        ("<frameset><frame src=/a><noframes>b</noframes>", "A frame shows [another page](https://example.com/a)."),
        (&format!("<meta name=description content=a><p>a<style>{}</style>", " ".repeat(500)), "a"),
        ("<iframe hidden src=/a></iframe><meta name=description content='a < b'>", "a < b"),
    ] {
        let page = read_html(html, Mode::Main);
        assert_eq!((page.text.as_str(), page.notes.contains(&Note::NeedsJavascript)), (text, false), "{html}");
    }
}
