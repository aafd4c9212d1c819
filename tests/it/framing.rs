//! Answers that browsers and curl read, though they bend the rules.

use std::io::Write;
use std::net::TcpListener;
use std::thread;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::support::{Host, Mcp, Reply, asp, assert_contains, assert_has, fetch};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn odd_framing_gives_the_whole_body() {
    let chunked = "Transfer-Encoding: chunked\r\n";
    let many_fields: String = (0..200).map(|number| format!("X-{number}: a\r\n")).collect();
    for (fields, body) in [
        (chunked, format!("2;name={}\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n", "x".repeat(4000)).into_bytes()),
        (chunked, b"2\nhe\n3\nllo\n0\n\n".to_vec()),
        (&many_fields, b"hello".to_vec()),
        ("Content-Encoding: gzip, gzip\r\n", gzip(&gzip(b"hello"))),
        ("Content-Encoding: gzip\r\nContent-Encoding: gzip\r\n", gzip(&gzip(b"hello"))),
        ("Transfer-Encoding: gzip\r\n", gzip(b"hello")),
        ("Content-Type: text/html\r\n", b"<p>hello".to_vec()),
    ] {
        let answer =
            [format!("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n{fields}\r\n").into_bytes(), body].concat();
        let host = Host::start(move |_| Reply::raw(answer.clone()));
        assert_has(&fetch(&host.origin, &["--fail"]).report(), json!({"content": "hello", "finding": "HTTP 200."}));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_reset_in_a_body_without_a_length_is_a_cut() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        client.peek(&mut [0]).unwrap();
        // Closing with the request unread sends a reset, which Linux reports after the data before it.
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nthe start").unwrap();
    });
    let run = fetch(&url, &["--fail"]);
    assert_ne!(run.code, 0);
    assert_contains(&run.stdout, "the start");
    assert_contains(&run.stdout, "broke off");
}

#[test]
fn a_query_is_sent_as_typed_and_held_in_both_spellings() {
    let host = Host::start(|_| asp::signal_reply(&asp::static_signal()));
    let mut mcp = Mcp::start(&[]);
    mcp.fetch(&host.url("/a?q={a|b}^"));
    assert_eq!(host.requests()[0].target, "/a?q={a|b}^");
    assert_eq!(mcp.fetch(&host.url("/a?q=%7Ba%7cb%7D%5E"))["state"], "blocked-by-sentry");
}
