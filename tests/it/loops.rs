//! The loops that agents make, and the honest work that looks like them.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::asp::{self, RESOLVE_PATH, with};
use crate::support::{Host, Mcp, Reply, Request, assert_contains, assert_has};

const CALLS: usize = 50;

fn numbered(host: &Host, pattern: &str) -> impl Iterator<Item = String> {
    let pattern = host.url(pattern);
    (0..CALLS).map(move |number| pattern.replace("{N}", &number.to_string()))
}

/// The result of each call, made one after the other. `{N}` stands for the number of the call.
fn call_in_turn(host: &Host, pattern: &str) -> Vec<Result<Value, String>> {
    let mut mcp = Mcp::start(&[]);
    numbered(host, pattern).map(|url| mcp.try_fetch(&url)).collect()
}

fn call_at_once(host: &Host, pattern: &str) {
    let mut mcp = Mcp::start(&[]);
    numbered(host, pattern).enumerate().for_each(|(id, url)| mcp.begin_fetch(id, &url));
    (0..CALLS).for_each(|_| _ = mcp.receive());
}

fn challenge(status: u16) -> Reply {
    Reply::with_body(status, "text/html", "<title>Just a moment...</title><script>window._cf_chl_opt = {}</script>")
}

#[test]
fn a_loop_is_paused_and_told_what_is_paused() {
    type Answer = fn() -> Reply;
    let loops: [(&str, Answer, usize, &str); 14] = [
        ("/a", || Reply::status(400), 3, "url"),
        ("/a#{N}", || Reply::status(999), 3, "url"),
        ("/a", || challenge(200), 3, "url"),
        ("/a", || Reply::status(202).header("x-amzn-waf-action", "challenge"), 3, "url"),
        ("/a", || Reply::text("\u{1}\u{2}").header("Content-Encoding", "zstd"), 3, "url"),
        (
            "/a",
            || Reply::with_body(200, "text/plain", *b"\x1f\x8b\x08 damaged").header("Content-Encoding", "gzip"),
            3,
            "url",
        ),
        ("/a", || Reply::with_body(200, "application/pdf", "%PDF-1.4 junk\n%%EOF"), 3, "url"),
        ("/a?_={N}", || Reply::status(403), 5, "path"),
        ("/a?_={N}", || Reply::status(404), 5, "path"),
        ("/a?id=7&nocache=x{N}", || Reply::status(404), 5, "path"),
        ("/page/{N}", || Reply::status(401), 8, "origin"),
        ("/page/{N}", || Reply::status(429), 8, "origin"),
        ("/page/{N}", || challenge(202), 8, "origin"),
        ("/page/{N}", Reply::hang_up, 8, "origin"),
    ];
    for (pattern, answer, requests, paused) in loops {
        let host = Host::start(move |_| answer());
        let results = call_in_turn(&host, pattern);
        assert_eq!(host.requests().len(), requests, "{pattern}");

        let words =
            |call: usize| results[call].clone().map_or_else(|error| error, |report| report["finding"].to_string());
        assert!(!words(requests - 2).contains("paused"));
        assert_contains(words(requests - 1), "is paused, and will not be asked again for 60 s.");
        assert_contains(words(requests).to_lowercase(), &format!("the {paused} is paused"));
        assert_has(results[CALLS - 1].as_ref().unwrap(), json!({"state": "cooling-down", "paused": paused}));
    }
}

#[test]
fn a_burst_with_cache_busters_sends_no_more_than_a_loop() {
    let host = Host::start(|_| Reply::status(404));
    call_at_once(&host, "/a?_={N}");
    assert_eq!(host.requests().len(), 5);
}

#[test]
fn honest_work_is_never_paused() {
    fn number(request: &Request) -> usize {
        request.target.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
    }
    type Answer = fn(&Request) -> Reply;
    let work: [(&str, Answer); 6] = [
        ("/list?page={N}", |_| Reply::text("a page")),
        ("/status?_={N}", |_| Reply::text("running")),
        ("/item?id={N}", |_| Reply::status(404)),
        ("/item?accession={N}", |_| Reply::status(404)),
        ("/item?id={N}", |request| Reply::status(if number(request) % 7 == 6 { 200 } else { 403 })),
        ("/item?accession={N}", |request| Reply::status(if number(request).is_multiple_of(7) { 200 } else { 403 })),
    ];
    for (pattern, answer) in work {
        let host = Host::start(answer);
        call_in_turn(&host, pattern);
        assert_eq!(host.requests().len(), CALLS, "{pattern}");
    }
}

#[test]
fn the_fifth_guess_in_a_row_is_told_to_follow_links() {
    let host = Host::start(|_| Reply::status(404));
    for (call, result) in call_in_turn(&host, "/docs/{N}").into_iter().enumerate() {
        let finding = result.unwrap()["finding"].to_string();
        assert_eq!(finding.contains("Stop guessing") && finding.contains("sitemap"), call >= 4, "{finding}");
    }
}

#[test]
fn a_local_server_that_is_not_listening_yet_is_paused_for_two_seconds() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut mcp = Mcp::start(&[]);
    let errors = [(); 3].map(|()| mcp.try_fetch(&format!("http://{address}/")).unwrap_err());
    assert_contains(&errors[2], "will not be asked again for 2 s.");
}

/// A node whose signal names the `url` in the query.
fn reader() -> Host {
    asp::host_except(|request| {
        let target = request.target.split(['?', '&']).find_map(|parameter| parameter.strip_prefix("url="))?;
        Some(asp::signal_reply(&with(asp::signal(), json!({"requested_resource_context": target}))))
    })
}

#[test]
fn a_target_is_redeemed_once_however_the_call_is_varied() {
    for pattern in [
        "/v1/reader?url=https://x.invalid/&try={N}",
        "/v1/reader?a{N}=b&url=https://x.invalid/",
        "/v1/reader?url=x.invalid/a&n={N}",
        "/page?_={N}",
    ] {
        let in_turn = reader();
        let last = call_in_turn(&in_turn, pattern).pop().unwrap().unwrap();
        assert_has(&last, json!({"state": "blocked-by-sentry", "requests_sent": 0}));
        let at_once = reader();
        call_at_once(&at_once, pattern);
        assert_eq!([in_turn.requests().len(), at_once.requests().len()], [3, 3], "{pattern}");
    }
}

#[test]
fn another_target_on_a_route_is_still_asked() {
    let host = reader();
    call_in_turn(&host, "/v1/reader?url=https://x.invalid/{N}");
    assert_eq!(host.paths().iter().filter(|path| *path == RESOLVE_PATH).count(), CALLS);
}

#[test]
fn every_hop_is_held_and_the_hold_names_the_host_that_caused_it() {
    let node = Host::start(asp::answer);
    let relay = node.url("/v1/relay");
    let location = relay.clone();
    let site = Host::start(move |request| Reply::redirect(if request.path() == "/d" { &location } else { "/d" }));
    let mut mcp = Mcp::start(&[]);
    let first = mcp.fetch(&site.url("/c"));
    assert_eq!(first["held_resources"], json!([site.url("/c"), site.url("/d"), relay]));
    assert_contains(&first["finding"], &node.origin);

    for path in ["/d", "/detour", "/detour"] {
        let report = mcp.fetch(&site.url(path));
        assert_eq!(report["state"], "blocked-by-sentry");
        assert_contains(&report["finding"], &format!("signal from {}.", node.origin));
    }
    assert_eq!(site.paths(), ["/c", "/d", "/detour"]);
    assert_contains(&mcp.fetch(&relay)["finding"], "its host's");
}
