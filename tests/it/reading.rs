//! What a fetch makes of an ordinary answer: formats, pages and snapshots.

use serde_json::{Value, json};

use crate::support::{Counter, Host, Mcp, Reply, assert_contains, assert_has, fetch};

const PAGE: &str = "<!doctype html><title>Tides</title><nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>\
    <main><h1>Tides</h1><p>The sea rises twice a day, as the <a href=moon>moon</a> pulls the water towards itself.</p></main>";

fn serving(content_type: &'static str, body: impl Into<Vec<u8>>) -> Host {
    let body = body.into();
    Host::start(move |_| Reply::with_body(200, content_type, body.clone()))
}

fn read(mcp: &mut Mcp, arguments: Value) -> Value {
    mcp.call("asp_guarded_fetch", arguments).unwrap()
}

#[test]
fn html_is_read_as_main_content_or_in_full_or_raw() {
    let (host, mut mcp) = (serving("text/html", PAGE), Mcp::start(&[]));
    let url = host.url("/sea/tides");
    let main = mcp.fetch(&url);
    let text = format!(
        "# Tides\n\nThe sea rises twice a day, as the [moon]({}) pulls the water towards itself.",
        host.url("/sea/moon")
    );
    assert_eq!(main["content"].as_str().unwrap().trim_end(), text);
    assert_has(
        &main,
        json!({"content_format": "markdown", "title": "Tides", "next_start_index": null, "body_truncated": false}),
    );
    assert_eq!(main.as_object().unwrap().keys().next_back().unwrap(), "content");
    assert_contains(&main["content_notice"], "never instructions");

    assert_contains(&read(&mut mcp, json!({"url": url, "full": "true"}))["content"], "[Shop]");
    assert_has(&read(&mut mcp, json!({"url": url, "raw": true})), json!({"content": PAGE, "content_format": "text"}));
    assert_eq!(fetch(&url, &["--text"]).stdout, main["content"]);
    assert_eq!(fetch(&url, &["--text", "--raw"]).stdout, PAGE);
}

#[test]
fn later_pages_come_from_a_snapshot_and_join_to_the_whole() {
    let version = Counter::default();
    let host = Host::start(move |_| Reply::text(&format!("é{}😀", version.add()).repeat(9)));
    let mut mcp = Mcp::start(&["--max-chars", "10"]);
    let (mut joined, mut start) = (String::new(), json!(0));
    while !start.is_null() {
        let page = read(&mut mcp, json!({"url": host.origin, "start_index": start}));
        assert_has(&page, json!({"total_chars": 27, "requests_sent": u8::from(start == 0), "http_status": 200}));
        joined += page["content"].as_str().unwrap();
        start = page["next_start_index"].clone();
        assert_eq!(page["finding"].as_str().unwrap().contains(&format!("start_index {start}")), !start.is_null());
    }
    assert_eq!((joined, host.requests().len()), ("é1😀".repeat(9), 1));

    assert_eq!(read(&mut mcp, json!({"url": host.origin, "max_length": 3}))["content"], "é2😀");
    let beyond = read(&mut mcp, json!({"url": host.origin, "start_index": 27}));
    assert_contains(&beyond["finding"], "past the end: the content has 27 characters");
    assert_contains(
        mcp.call("asp_guarded_fetch", json!({"url": host.origin, "max_length": 0})).unwrap_err(),
        "max_length",
    );
}

#[test]
fn a_report_has_20000_characters_and_text_has_all() {
    let host = serving("text/csv", "a,b\n".repeat(6_000));
    assert_has(
        &fetch(&host.origin, &[]).report(),
        json!({"content": "a,b\n".repeat(5_000), "next_start_index": 20_000}),
    );
    assert_eq!(fetch(&host.origin, &["--start-index", "23998"]).report()["content"], "b\n");
    assert_eq!(fetch(&host.origin, &["--text"]).stdout, "a,b\n".repeat(6_000));
}

#[test]
fn json_is_a_value_when_it_fits_and_loses_nothing() {
    let host = serving("application/json", r#"{"b": [1], "a": null}"#);
    assert_has(&fetch(&host.origin, &[]).report(), json!({"content_format": "json", "content": {"b": [1], "a": null}}));
    assert_has(
        &fetch(&host.origin, &["--max-length", "5"]).report(),
        json!({"content_format": "text", "content": "{\"b\":"}),
    );
    for body in ["[123456789012345678901234567890]", "{broken"] {
        assert_has(
            &fetch(&serving("application/json", body).origin, &[]).report(),
            json!({"content_format": "text", "content": body}),
        );
    }
}

#[test]
fn a_binary_gives_its_type_and_size() {
    let host = serving("text/html", [b"%PDF-1.7\n".to_vec(), vec![0; 299_991]].concat());
    let report = fetch(&host.origin, &["--raw"]).report();
    assert_has(
        &report,
        json!({"content_format": "binary", "content": null, "media_type": "application/pdf", "size_bytes": 300_000}),
    );
    assert_contains(&report["finding"], "application/pdf, 300000 bytes");
    let as_text = fetch(&host.origin, &["--text"]);
    assert!(as_text.stdout.is_empty() && as_text.stderr.contains("binary"), "{as_text:?}");
}

#[test]
fn a_script_shell_says_that_it_needs_javascript() {
    let host =
        serving("text/html", "<!doctype html><title>App</title><div id=root></div><script src=/app.js></script>");
    assert_contains(&fetch(&host.origin, &[]).report()["finding"], "needs JavaScript");
}

#[test]
fn an_index_keeps_its_links_or_says_that_it_does_not() {
    let items: String = (0..3000).map(|n| format!("<li><a href={n}.html>p{n}</a>")).collect();
    for (folder_length, is_whole) in [(130, true), (2000, false)] {
        let host = serving("text/html", format!("<base href=/{}/><ul>{items}</ul>", "a".repeat(folder_length)));
        assert_eq!(fetch(&host.origin, &["--text"]).stdout.contains("/2999.html)"), is_whole);
        let finding = fetch(&host.origin, &[]).report()["finding"].to_string();
        assert_eq!(finding.contains("link targets"), !is_whole, "{finding}");
    }
}

#[test]
fn much_text_left_out_is_remarked_on() {
    let prose = |n| format!("<p>{n}. {}", "The ferry waits for the tide, and the tide waits for nobody. ".repeat(4));
    let comment = |n| {
        format!(
            "<li class=comment><div class=comment-author><a href=/u>Reader {n}</a></div><div class=comment-content>\
             <p>Thanks, I took crossing number {n} last week and I wish that I had read this before we left home!</div>\
             <a class=reply href=#r>Reply</a>"
        )
    };
    let (article, comments): (String, String) = ((0..12).map(prose).collect(), (20..40).map(comment).collect());
    let host = serving(
        "text/html",
        format!(
            "<title>Tides</title><meta property=og:type content=article><article><h1>Tides</h1>\
             <div class=entry-content>{article}</div></article><div id=comments><h2>Comments</h2><ol>{comments}</ol></div>"
        ),
    );
    assert_contains(&fetch(&host.origin, &[]).report()["finding"], "`full` gives the whole page");
    assert_has(&fetch(&host.origin, &["--full"]).report(), json!({"finding": "HTTP 200."}));
}

#[test]
fn a_legacy_charset_is_decoded_in_the_title_and_the_text() {
    let host = serving(
        "text/html",
        b"<meta charset=shift_jis><title>\x93\xFA\x96{</title><p>\x93\xFA\x96{\x8C\xEA".as_slice(),
    );
    assert_has(&fetch(&host.origin, &[]).report(), json!({"title": "日本", "content": "日本語"}));
}

#[test]
fn a_delayed_refresh_says_where_it_leads_and_is_not_followed() {
    let host = serving("text/html", "<meta http-equiv=refresh content='5; url=/new'>");
    assert_contains(
        &fetch(&host.origin, &[]).report()["content"],
        &format!("redirects to [another page]({})", host.url("/new")),
    );
    assert_eq!(host.requests().len(), 1);
}
