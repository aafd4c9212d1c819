//! Requests and answers on the wire: URLs, redirects, limits, and hosts that misbehave.

use std::io::Read;
use std::thread;
use std::time::Duration;

use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::json;

use crate::support::{Counter, Host, Mcp, Reply, assert_contains, assert_has, fetch};

fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::default()).read_to_end(&mut packed).unwrap();
    packed
}

fn gzipped(content_type: &'static str, packed: Vec<u8>) -> Host {
    Host::start(move |_| Reply::with_body(200, content_type, packed.clone()).header("Content-Encoding", "gzip"))
}

#[test]
fn a_url_is_requested_as_a_browser_would_spell_it() {
    let host = Host::start(|request| Reply::text(&request.target));
    let report =
        fetch(&format!("  HTTP://127.0.0.1:{}/a b/ü|x?q=ü |#top ", host.port), &["--user-agent", "tester/1"]).report();
    assert_eq!(report["content"], "/a%20b/%C3%BC%7Cx?q=%C3%BC%20|");
    let request = &host.requests()[0];
    assert_eq!((request.header("user-agent"), request.header("accept-encoding")), (Some("tester/1"), Some("gzip")));
    assert!(
        request
            .header("accept")
            .is_some_and(|accept| accept.starts_with("text/markdown, text/html") && accept.contains("*/*"))
    );

    fetch(&format!("http://bücher.localhost:{}", host.port), &[]).report();
    assert_eq!(host.requests()[1].header("host"), Some(format!("xn--bcher-kva.localhost:{}", host.port).as_str()));
}

#[test]
fn a_url_may_have_2048_characters_of_any_kind() {
    let host = Host::start(|_| Reply::text("hello"));
    let url = |length: usize| host.url("/") + &"😀".repeat(length - host.origin.len() - 1);
    assert_eq!(fetch(&url(2_048), &[]).report()["content"], "hello");
    assert_contains(fetch(&url(2_049), &[]).error(), "2048 characters");
}

#[test]
fn five_redirects_are_followed_and_a_loop_is_named() {
    let host = Host::start(|request| match request.path().trim_start_matches("/hops/") {
        "0" => Reply::text("end"),
        "loop" => Reply::redirect("?again"),
        "file" => Reply::redirect("file:///etc/hosts"),
        "nowhere" => Reply::status(302),
        left => {
            let left: usize = left.parse().unwrap();
            Reply::status([301, 302, 303, 307, 308][left % 5]).header("Location", &format!("../hops/./{}", left - 1))
        }
    });
    let report = fetch(&host.url("/hops/5"), &[]).report();
    assert_has(&report, json!({"content": "end", "final_url": host.url("/hops/0"), "requests_sent": 6}));
    assert_eq!(report["redirects"][1], json!({"url": host.url("/hops/4"), "status": 308}));
    assert!(host.requests().iter().all(|request| request.connection == 0));

    assert_contains(fetch(&host.url("/hops/6"), &[]).error(), "more than 5");
    assert_contains(fetch(&host.url("/hops/loop"), &[]).error(), "redirect loop");
    assert_contains(fetch(&host.url("/hops/file"), &[]).error(), "file: cannot be fetched");
    assert_eq!(fetch(&host.url("/hops/nowhere"), &[]).report()["http_status"], 302);
}

#[test]
fn a_long_body_is_cut_even_within_a_character() {
    let host = Host::start(|request| Reply::text(&"語".repeat(request.path()[1..].parse().unwrap())));
    let report = fetch(&host.url("/100000"), &["--max-length", "1000000"]).report();
    assert_eq!(report["content"].as_str().unwrap().trim_end_matches('\u{fffd}'), "語".repeat(262_144 / 3));
    assert_eq!(report["body_truncated"], true);
    assert_contains(&report["finding"], "--max-bytes");
    assert_eq!(fetch(&host.url("/10"), &["--max-bytes", "30"]).report()["body_truncated"], false);
}

#[test]
fn the_limit_counts_on_the_wire_and_growth_is_bounded() {
    let read = |length: usize| {
        fetch(&gzipped("text/plain", gzip(&vec![b'a'; length])).origin, &["--max-bytes", "1000"]).report()
    };
    assert_has(&read(16_000), json!({"total_chars": 16_000, "body_truncated": false}));
    assert_has(&read(100_000), json!({"total_chars": 16_000, "body_truncated": true}));

    let numbers: String = (0..5_000).map(|number| format!("{number}\n")).collect();
    let report = fetch(&gzipped("text/plain", gzip(numbers.as_bytes())).origin, &["--max-bytes", "1000"]).report();
    let start = report["content"].as_str().unwrap();
    assert!(start.len() > 1_000 && numbers.starts_with(start) && report["body_truncated"] == true);
}

#[test]
fn a_body_is_decompressed_before_its_charset_is_read() {
    let shift_jis = gzipped("text/plain; charset=Shift_JIS", gzip(b"\x93\xfa\x96\x7b\x8c\xea"));
    let expected = json!({"content": "日本語", "headers": {"content-type": "text/plain; charset=Shift_JIS"}});
    assert_has(&fetch(&shift_jis.origin, &[]).report(), expected);
    assert_eq!(fetch(&gzipped("text/plain", b"mislabelled".into()).origin, &[]).report()["content"], "mislabelled");
}

#[test]
fn a_broken_stream_keeps_what_was_read() {
    let packed = gzip(b"start");
    for answer in [
        b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nstart".to_vec(),
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nstart\r\n".to_vec(),
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nstart\r\nzz\r\n".to_vec(),
        [b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n", &packed[..packed.len() - 6]].concat(),
    ] {
        let report = fetch(&Host::start(move |_| Reply::raw(answer.clone())).origin, &[]).report();
        assert_has(&report, json!({"content": "start", "body_truncated": true}));
        assert_contains(&report["finding"], "broke off");
    }
}

#[test]
fn a_drip_feed_ends_with_the_timeout() {
    let drip = |start: &'static str| {
        Host::start(move |_| {
            Reply::script(move |out| {
                out.write_all(start.as_bytes())?;
                (0..3_000).try_for_each(|_| out.write_all(b"a").map(|()| thread::sleep(Duration::from_millis(20))))
            })
        })
    };
    let report = fetch(&drip("HTTP/1.1 200 OK\r\n\r\na").origin, &["--timeout", "4"]).report();
    assert_contains(&report["finding"], "timed out");
    assert!(report["body_truncated"] == true && report["content"].as_str().unwrap().starts_with('a'));
    assert_contains(
        fetch(&drip("HTTP/1.1 200 OK\r\nSlow: ").origin, &["--timeout", "0.3"]).error(),
        "timed out after 0.3 s",
    );
}

#[test]
fn no_answer_ends_the_server() {
    let long_head = format!("HTTP/1.1 200 OK\r\nBig: {}\r\n\r\n", "a".repeat(200_000));
    let deep_json =
        format!("HTTP/1.1 429 Slow\r\nContent-Type: application/json\r\n\r\n{}\"unproductive\"", "[".repeat(100_000));
    let answers: [(&[u8], bool); 11] = [
        (b"", false),
        (b"\x00\xff\xfe not http\r\n\r\n", false),
        (b"HTTP/1.1 200 OK\r\nCut", false),
        (b"HTTP/1.1 20 OK\r\n\r\n", false),
        (b"HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n", false),
        (long_head.as_bytes(), false),
        (b"HTTP/1.1 302 Found\r\nLocation: http://[\r\n\r\n", false),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 18446744073709551615\r\n\r\nx", true),
        (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.0 999\nContent-Type: \xff\nRetry-After: \xff\n\nx", true),
        (b"HTTP/1.1 200 OK\r\nContent-Encoding: br\r\n\r\n\x01", true),
        (deep_json.as_bytes(), true),
    ];
    let mut mcp = Mcp::start(&[]);
    for (answer, is_report) in answers.map(|(answer, is_report)| (answer.to_vec(), is_report)) {
        match mcp.try_fetch(&Host::start(move |_| Reply::raw(answer.clone())).origin) {
            Ok(report) => assert!(is_report, "{report}"),
            Err(error) => {
                assert!(!is_report && (error.contains("no usable answer") || error.contains("redirect")), "{error}")
            }
        }
    }
}

#[test]
fn a_kept_connection_that_the_host_drops_costs_no_error() {
    let count = Counter::default();
    let host = Host::start(move |_| if count.add() == 2 { Reply::hang_up() } else { Reply::text("hello") });
    let mut mcp = Mcp::start(&[]);
    assert_eq!(["/a", "/b"].map(|path| mcp.fetch(&host.url(path))["content"].clone()), ["hello"; 2]);
    assert_eq!(host.requests().iter().map(|request| request.connection).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn a_head_that_browsers_accept_is_accepted_in_any_pieces() {
    let cookies = "Set-Cookie: a=1\r\n".repeat(3_000);
    let body = "b".repeat(100_000);
    let answer = format!(
        "HTTP/1.1 200 OK\r\nX Frame: a\r\nLink : <a>,\r\n <b>\r\n{cookies}Content-Length: 100000\r\n\r\n{body}"
    );
    for piece in [7, 40_000, answer.len()] {
        let answer = answer.clone();
        let host = Host::start(move |_| {
            let answer = answer.clone();
            Reply::script(move |out| answer.as_bytes().chunks(piece).try_for_each(|piece| out.write_all(piece)))
        });
        let expected = json!({"headers": {"link": "<a>, <b>"}, "content": body, "body_truncated": false});
        assert_has(&fetch(&host.origin, &["--max-length", "100000"]).report(), expected);
    }
}

#[test]
fn of_two_locations_the_first_is_followed() {
    let host = Host::start(|request| match request.path() {
        "/" => Reply::redirect("/a").header("Location", "/b"),
        path => Reply::text(path),
    });
    assert_eq!(fetch(&host.origin, &[]).report()["content"], "/a");
}

#[test]
fn a_body_that_could_not_be_decompressed_is_no_success() {
    let host = Host::start(|_| Reply::text("x").header("Content-Encoding", "br"));
    assert_contains(&fetch(&host.origin, &["--fail"]).report_with_exit(3)["finding"], "compression");
}
