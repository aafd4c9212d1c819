//! Private roots, failed handshakes, SOCKS proxies, and HTTP proxies that give no tunnel to port 80.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use rustls::crypto::{CryptoProvider, aws_lc_rs};

use crate::support::{Authority, Host, Relay, Reply, Run, assert_contains, fetch, inspector, run, scratch_file};

fn hello(authority: &Authority) -> Host {
    authority.host("localhost", |_| Reply::text("hello"))
}

fn fetch_with(variable: &str, value: &str, host: &Host) -> Run {
    Run::of(inspector(&["--allow-local", "fetch", &host.origin]).env(variable, value), "")
}

fn directory_of(files: &[&str]) -> String {
    let directory = scratch_file("") + ".d";
    fs::create_dir_all(&directory).unwrap();
    for (number, text) in files.iter().enumerate() {
        fs::write(format!("{directory}/{number}.pem"), text).unwrap();
    }
    directory
}

fn pem(authority: &Authority) -> String {
    fs::read_to_string(&authority.file).unwrap()
}

fn damaged(pem: &str) -> String {
    pem.replace(pem.lines().nth(2).unwrap(), "!?")
}

#[test]
fn the_roots_in_ssl_cert_dir_are_trusted() {
    let authority = Authority::new();
    let host = hello(&authority);
    let with_bom = format!("\u{feff}{}", pem(&authority));
    let directory = directory_of(&["not a certificate", &with_bom]);
    assert_eq!(fetch_with("SSL_CERT_DIR", &directory, &host).report()["content"], "hello");
    let of_another = directory_of(&[&pem(&Authority::new())]);
    assert_contains(fetch_with("SSL_CERT_DIR", &of_another, &host).error(), "unknown issuer");
}

#[test]
fn no_damaged_certificate_is_skipped_in_silence() {
    let authority = Authority::new();
    let host = hello(&authority);
    let text = pem(&Authority::new()) + &damaged(&pem(&authority));
    let file = scratch_file(&text);
    let sentence = "is damaged: its text is not valid base64";
    assert_contains(fetch(&host.origin, &["--ca-file", &file]).error(), &format!("certificate 2 in {file} {sentence}"));
    for (variable, value) in [("SSL_CERT_FILE", file), ("SSL_CERT_DIR", directory_of(&[&text]))] {
        let doctor = Run::of(inspector(&["doctor"]).env(variable, &value), "").report();
        for told in [fetch_with(variable, &value, &host).error(), doctor["finding"].as_str().unwrap()] {
            assert_contains(told, &format!("{variable} is unusable in part"));
            assert_contains(told, sentence);
        }
    }
}

#[test]
fn a_missing_intermediate_is_named() {
    let root = Authority::new();
    let intermediate = root.intermediate();
    let host = hello(&intermediate);
    assert_contains(fetch(&host.origin, &["--ca-file", &root.file]).error(), "intermediate certificate is missing");
    assert_eq!(fetch(&host.origin, &["--ca-file", &intermediate.file]).report()["content"], "hello");
}

#[test]
fn a_host_with_no_cipher_in_common_is_named() {
    const HANDSHAKE_FAILURE: [u8; 7] = [21, 3, 3, 0, 2, 2, 40];
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            _ = client.read(&mut [0; 16 * 1024]);
            _ = client.write_all(&HANDSHAKE_FAILURE);
        }
    });
    assert_contains(fetch(&url, &[]).error(), "no cipher in common");
}

/// An installed binary, which `TEST_BINARIES` can name, offers the last of these only on its second try.
#[test]
fn a_host_with_any_one_key_exchange_is_reached() {
    use aws_lc_rs::kx_group::{SECP256R1, SECP384R1, X25519, X25519MLKEM768};
    let authority = Authority::new();
    for group in [X25519, SECP256R1, SECP384R1, X25519MLKEM768] {
        let provider = CryptoProvider { kx_groups: vec![group], ..aws_lc_rs::default_provider() };
        let host = authority.host_with(provider, "localhost", |_| Reply::text("hello"));
        assert_eq!(fetch(&host.origin, &["--ca-file", &authority.file]).report()["content"], "hello");
    }
}

#[test]
fn a_socks_proxy_gets_the_checked_address_and_no_private_one() {
    let authority = Authority::new();
    let host = hello(&authority);
    for scheme in ["socks5", "socks5h"] {
        let proxy = Relay::socks(&host, None);
        let flags = ["--proxy", &format!("{scheme}://{}", proxy.address), "--ca-file", &authority.file];
        assert_contains(run(&[&["fetch", &host.origin], &flags[..]].concat()).error(), "not public");
        assert!(proxy.targets().is_empty());
        assert_eq!(fetch(&host.origin, &flags).report()["content"], "hello");
        assert_eq!(proxy.targets()[0], format!("127.0.0.1:{}", host.port));
    }
}

#[test]
fn a_socks_proxy_takes_a_login_and_names_only_by_consent() {
    let authority = Authority::new();
    let proxy = Relay::socks(&authority.host("site.invalid", |_| Reply::text("hello")), Some("me:hunter2"));
    let through = |login: &str, flags: &[&str]| {
        let mut command = inspector(&["--ca-file", &authority.file, "fetch", "site.invalid"]);
        Run::of(command.args(flags).env("ALL_PROXY", format!("socks5h://{login}{}", proxy.address)), "")
    };
    assert_contains(through("me:hunter2@", &[]).error(), "--proxy-resolves");
    for login in ["", "me:hunter3@"] {
        let failed = through(login, &["--proxy-resolves"]);
        assert_contains(failed.error(), "valid credentials");
        assert!(!failed.error().contains("hunter"));
    }
    assert_eq!(through("me:hunter2@", &["--proxy-resolves"]).report()["content"], "hello");
    assert_eq!(proxy.targets(), ["site.invalid:443"]);
}

/// It answers ordinary requests itself, with `status`.
fn proxy_without_tunnels(status: u16) -> Host {
    Host::start(move |request| match &*request.method {
        "CONNECT" => Reply::status(403),
        _ => Reply::with_body(status, "text/plain", "hello"),
    })
}

#[test]
fn plain_http_is_an_ordinary_request_where_connect_is_refused() {
    let unused = Host::start(|_| Reply::hang_up());
    let name = format!("localhost:{}", unused.port);
    let proxy = proxy_without_tunnels(200);
    let login = proxy.origin.replace("//", "//me:hunter2@");
    let report = fetch(&format!("http://{name}/a?b"), &["--proxy", &login]).report();
    assert_eq!(report["content"], "hello");
    assert_contains(&report["finding"], "--proxy-resolves");

    let request = proxy.requests().into_iter().find(|request| request.method == "GET").unwrap();
    assert_eq!(request.target, format!("http://127.0.0.1:{}/a?b", unused.port));
    assert_eq!(request.header("host"), Some(&*name));
    assert_eq!(request.header("proxy-authorization"), Some("Basic bWU6aHVudGVyMg=="));
}

#[test]
fn a_proxy_that_refuses_both_ways_does_not_pass_for_the_host() {
    let unused = Host::start(|_| Reply::hang_up());
    let proxy = proxy_without_tunnels(403);
    assert_contains(fetch(&unused.origin, &["--proxy", &proxy.origin]).error(), "HTTP 403");

    let proxy = proxy_without_tunnels(200);
    assert_contains(fetch(&unused.origin.replace("http", "https"), &["--proxy", &proxy.origin]).error(), "HTTP 403");
    assert!(proxy.requests().iter().all(|request| request.method == "CONNECT"));
}
