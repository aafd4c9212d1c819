//! One download for every view of a document, and how much of a body a call reads.

use std::sync::{Arc, Barrier, Mutex};

use serde_json::{Value, json};

use crate::support::{Counter, Host, Mcp, Reply, assert_contains, assert_has, fetch};

fn read(mcp: &mut Mcp, arguments: Value) -> Value {
    mcp.call("asp_guarded_fetch", arguments).unwrap()
}

/// A host whose status and text the test can change.
fn changing(text: &str) -> (Host, impl Fn(u16, &str) + use<>) {
    let answer = Arc::new(Mutex::new((200, text.to_owned())));
    let shared = Arc::clone(&answer);
    let host = Host::start(move |_| {
        let (status, text) = shared.lock().unwrap().clone();
        Reply::with_body(status, "text/plain", text)
    });
    (host, move |status, text: &str| *answer.lock().unwrap() = (status, text.to_owned()))
}

/// About 400 kB, with its only rare word in the last line.
fn long_text() -> String {
    "The tide comes in, and the tide goes out.\n\n".repeat(10_000) + "The lighthouse keeper is Ada.\n"
}

#[test]
fn every_view_comes_from_one_download_under_either_url() {
    let host = Host::start(|request| match request.path() {
        "/old" => Reply::redirect("/new"),
        _ => Reply::with_body(200, "text/html", "<h1>Tides</h1><p>They rise.<h2 id=moon>Moon</h2><p>It pulls."),
    });
    let mut mcp = Mcp::start(&[]);
    assert_eq!(mcp.fetch(&host.url("/old")).get("age_seconds"), None);
    for (path, name, value) in [
        ("/old", "section", json!("moon")),
        ("/old", "find", json!("pulls")),
        ("/new", "outline", json!(true)),
        ("/new", "start_index", json!(9)),
    ] {
        let report = read(&mut mcp, json!({"url": host.url(path), name: value, "full": name == "find"}));
        assert_has(&report, json!({"requests_sent": 0, "http_status": 200, "final_url": host.url("/new")}));
        assert_eq!(report["redirects"].as_array().unwrap().len(), usize::from(path == "/old"));
        assert!(report["age_seconds"].is_u64(), "{report}");
        assert_contains(&report["content"], "Moon");
    }
    assert_eq!(host.paths(), ["/old", "/new"]);
}

#[test]
fn selections_at_once_share_one_download() {
    let host = Host::start(|_| Reply::text(&long_text()));
    let mut mcp = Mcp::start(&[]);
    for id in 0..8 {
        let params = json!({"name": "asp_guarded_fetch", "arguments": {"url": host.origin, "find": "lighthouse"}});
        mcp.send(json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}));
    }
    for _ in 0..8 {
        assert_contains(&Mcp::report_in(&mcp.receive()).unwrap()["content"], "Ada");
    }
    assert_eq!(host.requests().len(), 1);
}

#[test]
fn a_plain_call_asks_whether_the_page_has_changed() {
    let date = "Sun, 01 Mar 2026 10:00:00 GMT";
    for (validator, value, condition) in
        [("ETag", "\"v1\"", "if-none-match"), ("Last-Modified", date, "if-modified-since")]
    {
        let host = Host::start(move |request| match request.header(condition) {
            _ if request.path() == "/old" => Reply::redirect("/new"),
            Some(sent) if sent == value => Reply::status(304),
            _ => Reply::text("high tide").header(validator, value),
        });
        let mut mcp = Mcp::start(&[]);
        assert_eq!(mcp.fetch(&host.url("/old")).get("unchanged"), None);
        let again = mcp.fetch(&host.url("/old"));
        assert_has(&again, json!({"http_status": 200, "content": "high tide", "requests_sent": 2, "unchanged": true}));
        assert_has(&again, json!({"headers": {"content-type": "text/plain"}}));
        assert_contains(&again["finding"], "unchanged");
        let conditions: Vec<_> = host.requests().iter().map(|request| request.header(condition).is_some()).collect();
        assert_eq!(conditions, [false, false, false, true]);
    }
}

#[test]
fn a_body_that_leaves_the_cache_before_its_host_confirms_it_is_downloaded_again() {
    let turns = Arc::new(Barrier::new(2));
    let host_turns = Arc::clone(&turns);
    let host = Host::start(move |request| {
        if request.header("if-none-match").is_none() {
            return Reply::text("high tide").header("ETag", "\"1\"");
        }
        host_turns.wait();
        host_turns.wait();
        Reply::status(304)
    });
    let archives = Host::start(|_| Reply::with_body(200, "application/zip", vec![0; 12 << 20]));
    let mut mcp = Mcp::start(&[]);
    mcp.fetch(&host.origin);
    let params = json!({"name": "asp_guarded_fetch", "arguments": {"url": host.origin}});
    mcp.send(json!({"jsonrpc": "2.0", "id": "again", "method": "tools/call", "params": params}));
    turns.wait();
    for path in ["/a", "/b", "/c"] {
        read(&mut mcp, json!({"url": archives.url(path), "max_bytes": 16 << 20}));
    }
    turns.wait();
    let again = &mcp.receive()["result"]["structuredContent"];
    assert_has(again, json!({"http_status": 200, "content": "high tide", "requests_sent": 2}));
}

#[test]
fn only_the_same_part_of_the_same_text_is_unchanged() {
    let (host, set) = changing("abcdef");
    let mut mcp = Mcp::start(&[]);
    let mut is_unchanged =
        |start: usize| read(&mut mcp, json!({"url": host.origin, "start_index": start}))["unchanged"] == true;
    assert_eq!([0, 0, 3, 3].map(&mut is_unchanged), [false, true, false, true]);
    set(200, "abcdeg");
    assert_eq!([0, 0].map(&mut is_unchanged), [false, true]);
}

#[test]
fn an_error_does_not_replace_a_good_body_and_is_not_searched_from_memory() {
    let (host, set) = changing("first part, second part");
    let mut mcp = Mcp::start(&["--max-chars", "12"]);
    mcp.fetch(&host.origin);
    set(500, "the server has fallen over");
    assert_has(&mcp.fetch(&host.origin), json!({"http_status": 500}));
    let second = read(&mut mcp, json!({"url": host.origin, "start_index": 12}));
    assert_has(&second, json!({"http_status": 200, "content": "second part", "requests_sent": 0}));

    let other = json!({"url": host.url("/other"), "find": "second"});
    assert_has(&read(&mut mcp, other.clone()), json!({"http_status": 500}));
    set(200, "second");
    assert_has(&read(&mut mcp, other), json!({"http_status": 200, "requests_sent": 1}));
}

#[test]
fn a_start_at_the_end_follows_a_log_and_a_change_is_said() {
    let (host, set) = changing("one\n");
    let mut mcp = Mcp::start(&[]);
    mcp.fetch(&host.origin);
    set(200, "one\ntwo\n");
    let grown = read(&mut mcp, json!({"url": host.origin, "start_index": 4}));
    assert_has(&grown, json!({"content": "two\n", "requests_sent": 1}));
    assert_contains(&grown["finding"], "only by growing");

    set(200, "a log that was rotated\n");
    assert_contains(&read(&mut mcp, json!({"url": host.origin, "start_index": 8}))["finding"], "may not fit");
}

#[test]
fn a_selection_reads_past_the_limit_of_a_plain_call() {
    let host = Host::start(|_| Reply::text(&long_text()));
    let mut mcp = Mcp::start(&[]);
    let plain = mcp.fetch(&host.origin);
    assert_has(&plain, json!({"body_truncated": true, "total_chars": 262_144}));
    assert_contains(&plain["finding"], "a larger max_bytes");

    let found = read(&mut mcp, json!({"url": host.origin, "find": "lighthouse"}));
    assert_has(&found, json!({"body_truncated": false, "requests_sent": 1}));
    assert_has(&mcp.fetch(&host.origin), json!({"body_truncated": true}));
    let last_line = json!({"url": host.origin, "start_index": 430_000});
    let expected = json!({"content": "The lighthouse keeper is Ada.\n"});
    assert_has(&read(&mut mcp, last_line.clone()), expected.clone());
    assert_eq!(host.requests().len(), 3);
    assert_has(&read(&mut Mcp::start(&[]), last_line), expected);

    assert_has(&read(&mut mcp, json!({"url": host.origin, "max_bytes": 1 << 20})), json!({"body_truncated": false}));
    assert_has(&read(&mut mcp, json!({"url": host.origin, "max_bytes": 10})), json!({"content": "The tide c"}));
}

#[test]
fn the_operators_limit_binds_every_call() {
    let host = Host::start(|_| Reply::text(&long_text()));
    let mut mcp = Mcp::start(&["--max-bytes", "1000"]);
    let report = read(&mut mcp, json!({"url": host.origin, "find": "tide", "max_bytes": 1 << 20}));
    assert_has(&report, json!({"body_truncated": true, "total_chars": 1000}));
    assert_contains(&report["finding"], "only the server's --max-bytes");
}

#[test]
fn text_and_bytes_give_all_of_a_body_or_fail() {
    let host = Host::start(|_| Reply::text(&long_text()));
    for flag in ["--text", "--bytes"] {
        let whole = fetch(&host.origin, &[flag, "--fail"]);
        assert_eq!((whole.code, whole.stderr.as_str()), (0, ""));
        assert!(whole.stdout == long_text());
        let cut = fetch(&host.origin, &[flag, "--fail", "--max-bytes", "8"]);
        assert_eq!((cut.code, cut.stdout.as_str()), (3, "The tide"));
        assert_contains(cut.stderr, "--max-bytes");
    }
    assert_eq!(fetch(&host.origin, &["--fail"]).code, 0);
    assert_contains(fetch(&host.origin, &["--bytes", "--find", "x"]).error_with_exit(2), "--find");
    assert_contains(fetch(&host.origin, &["--bytes", &host.origin]).error_with_exit(2), "one URL");
}

#[test]
fn an_unknown_argument_is_named() {
    let requests = Counter::default();
    let host = Host::start(move |_| Reply::text(&requests.add().to_string()));
    let report = read(&mut Mcp::start(&[]), json!({"url": host.origin, "headers": {"X-Key": "1"}, "find": ""}));
    assert_has(&report, json!({"content": "1"}));
    assert_contains(&report["finding"], "no such argument: `headers`");
    assert_eq!(host.requests()[0].header("x-key"), None);
}

#[test]
fn links_and_the_charset_are_the_callers_to_choose() {
    let host = Host::start(|_| {
        Reply::with_body(200, "text/html; charset=utf-8", b"<p><a href=/a>\xEF\xF0\xE8</a>".as_slice())
    });
    let mut mcp = Mcp::start(&[]);
    let report = read(&mut mcp, json!({"url": host.origin, "links": false, "charset": "windows-1251"}));
    assert_eq!(report["content"], "при");
    assert_eq!(fetch(&host.origin, &["--text", "--no-links", "--charset", "cp1251"]).stdout, "при");
    assert_contains(
        mcp.call("asp_guarded_fetch", json!({"url": host.origin, "charset": "klingon"})).unwrap_err(),
        "klingon",
    );
    assert_eq!(host.requests().len(), 2);
}

#[test]
fn a_cache_buster_hides_no_repeat() {
    let host = Host::start(|_| Reply::text("Still building."));
    let mut mcp = Mcp::start(&[]);
    assert_eq!(mcp.fetch(&host.url("/job?id=1&_=1")).get("unchanged"), None);
    assert_has(&mcp.fetch(&host.url("/job?id=1&_=2")), json!({"unchanged": true, "content": "Still building."}));
    assert_eq!(mcp.fetch(&host.url("/job?id=2&_=3")).get("unchanged"), None);
}

#[test]
fn a_link_header_gives_the_next_url() {
    let host = Host::start(|request| match request.path() {
        "/items" => Reply::json(200, &json!([1])).header("link", "</>; rel=up").header("link", "<?page=2>; rel=next"),
        _ => Reply::text("The end.").header("link", "<javascript:more()>; rel=next"),
    });
    assert_eq!(fetch(&host.url("/items"), &[]).report()["next_url"], host.url("/items?page=2"));
    assert_eq!(fetch(&host.url("/end"), &[]).report().get("next_url"), Some(&Value::Null));
}

#[test]
fn a_window_is_compared_with_the_text_that_gave_its_index() {
    let (host, set) = changing(&long_text());
    let mut mcp = Mcp::start(&[]);
    let mut finding = |mut arguments: Value| {
        arguments["url"] = json!(host.origin);
        read(&mut mcp, arguments)["finding"].as_str().unwrap().to_owned()
    };
    finding(json!({}));
    let past_the_cut = finding(json!({"start_index": 300_000}));
    assert!(!past_the_cut.contains("changed"), "{past_the_cut}");

    set(200, &format!("A new first line.\n\n{}", long_text()));
    finding(json!({"max_bytes": 1 << 20, "max_length": 5}));
    assert_contains(finding(json!({"start_index": 20_000})), "may not fit");
    assert!(!finding(json!({"start_index": 40_000})).contains("changed"));

    set(500, "down");
    assert_contains(finding(json!({"start_index": 900_000})), "not the text of earlier windows");
}

#[test]
fn an_index_of_another_reading_is_said_to_point_elsewhere() {
    let page = "<p>See <a href=/moon>the moon</a>.<h2>Neap</h2><p>A weak tide.".to_owned() + &"<p>More.".repeat(20);
    let host = Host::start(move |_| Reply::with_body(200, "text/html", page.clone()));
    let mut mcp = Mcp::start(&[]);
    let found = read(&mut mcp, json!({"url": host.origin, "find": "weak", "links": false}));
    let index = found["content"].as_str().unwrap().lines().next().unwrap().split_once('=').unwrap().1;
    let alike = read(&mut mcp, json!({"url": host.origin, "start_index": index, "links": false}));
    assert!(alike["content"].as_str().unwrap().starts_with("## Neap"), "{alike}");
    assert_eq!(alike["finding"], "HTTP 200.");
    assert_contains(&read(&mut mcp, json!({"url": host.origin, "start_index": index}))["finding"], "points elsewhere");
}

#[test]
fn a_kept_body_is_reported_with_the_fragment_of_this_call() {
    let host = Host::start(|request| match request.path() {
        "/old" => Reply::redirect("/new"),
        "/moved" => Reply::redirect("/new#own"),
        _ if request.header("if-none-match").is_some() => Reply::status(304),
        _ => Reply::text("high tide").header("ETag", "\"1\""),
    });
    let mut mcp = Mcp::start(&[]);
    for (path, start_index, final_path) in [
        ("/old#a", 0, "/new#a"),
        ("/old#b", 0, "/new#b"),
        ("/old#c", 1, "/new#c"),
        ("/new", 1, "/new"),
        ("/moved", 0, "/new#own"),
        ("/moved#d", 1, "/new#own"),
    ] {
        let report = read(&mut mcp, json!({"url": host.url(path), "start_index": start_index}));
        assert_eq!(report["final_url"], host.url(final_path), "{path}");
    }
}

#[test]
fn an_error_page_that_lacks_the_part_gives_its_own_text() {
    let host = Host::start(|_| Reply::json(403, &json!({"message": "The quota is spent."})));
    for name in ["section", "find"] {
        let report = read(&mut Mcp::start(&[]), json!({"url": host.origin, name: "/price"}));
        assert_eq!(report["content"], json!({"message": "The quota is spent."}));
        assert_contains(&report["finding"], "error page");
    }
}
