//! Reading a PDF: its report, its parts, and what is said about text that is missing.

use serde_json::json;

use crate::support::{Host, Mcp, Reply, assert_contains, assert_has, fetch};

const PAPER: &[u8] = include_bytes!("../../fixtures/pdf/pdftex.pdf");
const PAPER_TEXT: &str = include_str!("../../fixtures/pdf/pdftex.md");
const LOCKED: &[u8] = include_bytes!("../../fixtures/pdf/password.pdf");
/// A page of text, and two that are an image.
const PART_SCAN: &str = "%PDF-1.4
1 0 obj <</Type/Catalog/Pages<</Kids[2 0 R 3 0 R 3 0 R]>>>> endobj
2 0 obj <</Contents 4 0 R/Resources<</Font<</F<</Subtype/Type1>>>>>>>> endobj
3 0 obj <</Contents 5 0 R>> endobj
4 0 obj <<>> stream\nBT /F 10 Tf (Cover note) Tj ET\nendstream endobj
5 0 obj <<>> stream\nBI /W 1 /H 1 ID x EI\nendstream endobj
%%EOF";

fn serving(body: impl Into<Vec<u8>>) -> Host {
    let body = body.into();
    Host::start(move |_| Reply::with_body(200, "application/pdf", body.clone()))
}

fn text(url: &str, flags: &[&str]) -> String {
    fetch(url, &[&["--text"], flags].concat()).stdout.trim_end().to_owned()
}

#[test]
fn a_pdf_is_markdown_with_its_type_size_and_pages() {
    let host = Host::start(|_| Reply::with_body(200, "application/octet-stream", PAPER.to_vec()));
    let expected = json!({
        "content_format": "markdown", "content": PAPER_TEXT.trim_end(), "title": "Tides of the Estuary",
        "media_type": "application/pdf", "size_bytes": PAPER.len(), "pages": 2, "finding": "HTTP 200.",
    });
    assert_has(&Mcp::start(&[]).fetch(&host.origin), expected);
}

#[test]
fn raw_gives_the_binary_report() {
    let report = fetch(&serving(PAPER).origin, &["--raw"]).report();
    assert_has(&report, json!({"content_format": "binary", "content": null, "size_bytes": PAPER.len()}));
}

#[test]
fn windows_join_to_the_whole_from_one_download() {
    let host = serving(PAPER);
    let mut mcp = Mcp::start(&[]);
    let mut joined = String::new();
    let mut next = json!(0);
    while !next.is_null() {
        let arguments = json!({"url": host.origin, "start_index": next, "max_length": 300});
        let mut report = mcp.call("asp_guarded_fetch", arguments).unwrap();
        joined.push_str(report["content"].as_str().unwrap());
        next = report["next_start_index"].take();
    }
    assert_eq!(joined, PAPER_TEXT.trim_end());
    assert_eq!(host.requests().len(), 1);
}

#[test]
fn a_section_is_a_page_or_a_bookmark() {
    let host = serving(PAPER);
    let second_page = PAPER_TEXT[PAPER_TEXT.find("<!-- page 2 -->").unwrap()..].trim_end();
    assert_eq!(text(&host.origin, &["--section", "page=2"]), second_page);
    let instruments = text(&host.origin, &["--section", "Instruments"]);
    assert!(
        instruments.starts_with("## 2.1 Instruments\n\nA float") && !instruments.contains("Results"),
        "{instruments}"
    );
    assert_contains(fetch(&host.origin, &["--section", "page=3"]).stdout, "page=1-2");
}

#[test]
fn find_and_outline_work() {
    let host = serving(PAPER);
    let found = text(&host.origin, &["--find", "spring tide moon", "--max-length", "300"]);
    assert!(found.contains("two days after the full moon") && !found.contains("official"), "{found}");
    let outline = text(&host.origin, &["--outline"]);
    for title in ["1 Introduction", "2.1 Instruments", "3 Results"] {
        assert_contains(&outline, title);
    }
}

#[test]
fn scanned_pages_are_named_and_the_rest_is_given() {
    let host = serving(PART_SCAN);
    let report = Mcp::start(&[]).fetch(&host.origin);
    let content = "<!-- page 1 -->\n\nCover note\n\n<!-- page 2 -->\n\n<!-- page 3 -->";
    assert_has(&report, json!({"content": content, "pages": 3}));
    assert_contains(&report["finding"], "a scan or a picture in place of text on pages 2-3");
    assert!(!report["finding"].to_string().contains("bytes"), "{report}");
    assert_contains(&fetch(&host.origin, &[]).report()["finding"], "--bytes");
}

#[test]
fn a_password_is_named_and_no_limit_is() {
    let report = fetch(&serving(LOCKED).origin, &[]).report();
    assert_has(&report, json!({"content_format": "binary", "content": null, "media_type": "application/pdf"}));
    let finding = report["finding"].as_str().unwrap();
    assert!(
        finding.contains("needs a password") && finding.contains("--bytes") && !finding.contains("max"),
        "{finding}"
    );
}

#[test]
fn a_cut_file_says_so_and_names_the_limit_only_if_that_cut_it() {
    let cut_by_host = fetch(&serving(&PAPER[..20_000]).origin, &[]).report();
    let cut_by_limit = fetch(&serving(PAPER).origin, &["--max-bytes", "20000"]).report();
    for (report, names_limit) in [(cut_by_host, false), (cut_by_limit, true)] {
        assert_contains(&report["content"], "official figures");
        assert_contains(&report["finding"], "cut short");
        assert_eq!(report["finding"].to_string().contains("--max-bytes"), names_limit, "{report}");
    }
}

#[test]
fn a_large_pdf_is_read_whole_whatever_its_type_and_first_line() {
    for (content_type, before) in [
        ("text/html; charset=utf-16", ""),
        ("application/octet-stream", "\u{FEFF}"),
        ("application/x-pdf", "\n\n"),
        ("text/html", "<b>Notice</b>: undefined index\n"),
    ] {
        let body = [before.as_bytes(), PAPER, &[b'\n'; 300_000]].concat();
        let host = Host::start(move |_| Reply::with_body(200, content_type, body.clone()));
        let expected = json!({"content": PAPER_TEXT.trim_end(), "body_truncated": false, "finding": "HTTP 200."});
        assert_has(&fetch(&host.origin, &[]).report(), expected);
    }
}

#[test]
fn a_text_that_quotes_a_pdf_is_text() {
    let quote = "A file starts so:\n%PDF-1.7\n%âãÏÓ\n1 0 obj";
    let host = Host::start(move |_| Reply::with_body(200, "text/plain", quote.as_bytes().to_vec()));
    assert_eq!(text(&host.origin, &[]), quote);
}

#[test]
fn no_limit_is_named_for_a_cut_file_that_needs_a_password() {
    let report = fetch(&serving([LOCKED, &[b'\n'; 9000]].concat()).origin, &["--max-bytes", "5000"]).report();
    let finding = report["finding"].as_str().unwrap();
    assert!(finding.contains("needs a password") && !finding.contains("max"), "{finding}");
}
