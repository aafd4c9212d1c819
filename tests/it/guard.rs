//! What may be asked for. Every address here is loopback; the rest of the policy is tested as a pure function.

use serde_json::json;

use crate::support::{
    Authority, Host, Reply, Run, asp, assert_contains, assert_has, fetch, inspector, run, scratch_file,
};

#[test]
fn no_spelling_of_loopback_is_reached() {
    let host = Host::start(|_| Reply::text("secret"));
    for name in
        ["127.0.0.1", "2130706433", "0x7f.1", "0177.0.0.1", "localhost", "LOCALHOST.", "a.localhost", "[::ffff:7f00:1]"]
    {
        let url = format!("https://{name}:{}", host.port);
        for arguments in [&["fetch", &url][..], &["manifest", &url], &["--node", &url, "echo"]] {
            let refused = run(arguments);
            for part in ["not public (loopback)", "--allow-local", "--allow-private"] {
                assert_contains(refused.error(), part);
            }
        }
    }
    assert_contains(run(&["fetch", &host.url("/")]).error(), "not public");
    assert!(host.requests().is_empty());
}

#[test]
fn a_failed_look_up_is_no_refusal() {
    let failed = run(&["fetch", "nowhere.invalid"]);
    assert_contains(failed.error(), "could not resolve nowhere.invalid");
    assert!(!failed.error().contains("public"));
}

#[test]
fn no_error_repeats_a_password() {
    let host =
        Host::start(|request| Reply::redirect(&format!("http://me:hunter2@{}/", request.header("host").unwrap())));
    let url = host.origin.replace("//", "//me:hunter2@");
    for arguments in [
        &["fetch", &url][..],
        &["fetch", &url, &url],
        &["fetch", &host.origin],
        &["manifest", &url],
        &["--node", &host.origin, "reader", &url],
        &["--node", &url, "echo"],
        &["doctor", &url],
        &[&url],
        &["man", &url],
        &["--proxy", "socks4://me:hunter2@127.0.0.1", "doctor"],
        &["--no-proxy=me:hunter2@127.0.0.1"],
    ] {
        let failed = run(&[&["--allow-local"], arguments].concat());
        assert!(failed.code != 0 && !format!("{failed:?}").contains("hunter2"), "{failed:?}");
    }
    assert_eq!(host.requests().len(), 1);
}

#[test]
fn each_hop_is_checked_like_the_first() {
    let inner = Host::start(|_| Reply::text("inner"));
    let target = format!("http://localhost:{}/", inner.port);
    let outer = Host::start(move |_| Reply::redirect(&target));
    let admit_outer = format!("--allow-private=127.0.0.1:{}", outer.port);

    assert_contains(run(&[&admit_outer, "fetch", &outer.origin]).error(), "--allow-private localhost:");
    assert_contains(fetch(&outer.origin, &["--deny-host", "localhost"]).error(), "--deny-host");
    assert_contains(fetch(&outer.origin, &["--only-host", "127.0.0.1"]).error(), "--only-host localhost");
    assert_eq!((outer.requests().len(), inner.requests().len()), (3, 0));

    let admitted = run(&[&admit_outer, "--allow-private", "localhost", "fetch", &outer.origin]);
    assert_eq!(admitted.report()["content"], "inner");
}

#[test]
fn a_range_admits_a_names_answers_but_no_literal() {
    let authority = Authority::new();
    let host = authority.host("localhost", |_| Reply::text("hello"));
    let fetch = |url: &str| {
        run(&["--allow-private=127.0.0.0/8", "--allow-private=::1/128", "--ca-file", &authority.file, "fetch", url])
    };
    assert_eq!(fetch(&host.origin).report()["content"], "hello");
    assert_contains(fetch(&host.origin.replace("localhost", "127.0.0.1")).error(), "not public");
}

#[test]
fn tls_trusts_the_flag_and_the_variable_together() {
    let (first, second) = (Authority::new(), Authority::new());
    let urls = [&first, &second].map(|authority| authority.host("localhost", asp::answer).url("/page"));
    for url in &urls {
        let mut command =
            inspector(&["--allow-local", "--ca-file", &first.file, "fetch", url.trim_start_matches("https://")]);
        let report = Run::of(command.env("SSL_CERT_FILE", &second.file), "").report();
        assert_has(&report, json!({"state": "terminal-verified", "final_url": url}));
    }
    assert_contains(fetch(&urls[0], &[]).error(), "--ca-file");
    let mut stale = inspector(&["--allow-local", "fetch", &urls[0]]);
    assert_contains(Run::of(stale.env("SSL_CERT_FILE", "missing.pem"), "").error(), "cannot read missing.pem");
    assert_contains(fetch(&urls[0], &["--ca-file", &second.file]).error(), "unknown issuer");
}

#[test]
fn tls_checks_the_name_and_says_when_a_port_has_none() {
    let authority = Authority::new();
    let misnamed = authority.host("other.example", |_| Reply::text("hello"));
    assert_contains(fetch(&misnamed.origin, &["--ca-file", &authority.file]).error(), "for another name");
    assert!(misnamed.requests().is_empty());
    assert_contains(fetch(&authority.posing_as_host().origin, &[]).error(), "name the CA with --ca-file");

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let plain = std::thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        std::io::Write::write_all(&mut socket, b"HTTP/1.1 400 Bad Request\r\n\r\n").map(|()| socket)
    });
    assert_contains(fetch(&address, &[]).error(), "does not speak TLS");
    plain.join().unwrap().unwrap();
}

#[test]
fn a_ca_file_is_read_as_people_save_it() {
    let authority = Authority::new();
    let host = authority.host("localhost", |_| Reply::text("hello"));
    let pem = std::fs::read_to_string(&authority.file).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", pem.replace('\n', "\r\n  ")).into_bytes(), utf16] {
        assert_eq!(fetch(&host.origin, &["--ca-file", &scratch_file(saved)]).report()["content"], "hello");
    }
    assert_contains(fetch(&host.origin, &["--ca-file", &scratch_file("no pem")]).error(), "no certificate");
    assert_contains(fetch(&host.origin, &["--ca-file", "missing.pem"]).error(), "cannot read missing.pem");
}
