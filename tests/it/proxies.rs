//! Proxies, and `doctor`. The mock proxy leads every tunnel to one loopback port, whatever it is asked for.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use crate::support::{Authority, Host, Reply, Request, Run, asp, assert_contains, assert_has, fetch, inspector, run};

struct Proxy {
    address: String,
    log: Arc<Mutex<Vec<Request>>>,
}

impl Proxy {
    fn to(host: &Host) -> Self {
        let (listener, port) = (TcpListener::bind("127.0.0.1:0").unwrap(), host.port);
        let proxy = Self { address: listener.local_addr().unwrap().to_string(), log: Arc::default() };
        let log = Arc::clone(&proxy.log);
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                log.lock().unwrap().extend(Request::read(&mut BufReader::new(&client), 0));
                _ = client.write_all(b"HTTP/1.0 200 Connection established\r\n\r\n");
                let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
                for (mut from, mut to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)]
                {
                    thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
                }
            }
        });
        proxy
    }

    fn targets(&self) -> Vec<String> {
        self.log.lock().unwrap().iter().map(|request| format!("{} {}", request.method, request.target)).collect()
    }
}

fn with_variables(variables: &[(&str, &str)], arguments: &[&str]) -> Run {
    Run::of(inspector(arguments).envs(variables.iter().copied()), "")
}

#[test]
fn the_tunnel_goes_to_the_checked_address_with_tls_for_the_name() {
    let authority = Authority::new();
    let host = authority.host("localhost", |_| Reply::text("hello"));
    let proxy = Proxy::to(&host);
    let login = format!("me:p%40ss@{}", proxy.address);
    assert_eq!(fetch(&host.origin, &["--proxy", &login, "--ca-file", &authority.file]).report()["content"], "hello");
    assert_eq!(proxy.targets()[0], format!("CONNECT 127.0.0.1:{}", host.port));
    assert_eq!(proxy.log.lock().unwrap()[0].header("proxy-authorization"), Some("Basic bWU6cEBzcw=="));
    assert_eq!(host.requests()[0].header("proxy-authorization"), None);
}

#[test]
fn proxy_resolves_sends_the_name_but_never_a_local_one() {
    let authority = Authority::new();
    let proxy = Proxy::to(&authority.host("site.invalid", asp::answer));
    let through = |arguments: &[&str]| {
        run(&[&["--proxy", &proxy.address, "--ca-file", &authority.file, "fetch"], arguments].concat())
    };

    assert_contains(through(&["site.invalid"]).error(), "--proxy-resolves");
    for url in ["localhost", "127.0.0.1", &proxy.address, "wiki.localhost"] {
        assert_contains(through(&[url]).error(), "public");
        assert_contains(through(&[url, "--proxy-resolves"]).error(), "public");
    }
    assert!(proxy.targets().is_empty());

    assert_eq!(through(&["site.invalid/page", "--proxy-resolves"]).report()["state"], "terminal-verified");
    assert!(proxy.targets().iter().all(|target| target == "CONNECT site.invalid:443"));
}

#[test]
fn variables_choose_the_proxy_unless_flags_say_otherwise() {
    let host = Host::start(|_| Reply::text("hello"));
    for (variable, no_proxy, flags, is_proxied) in [
        ("HTTP_PROXY", "", &[][..], true),
        ("https_proxy", "other.example", &[], true),
        ("ALL_PROXY", "127.0.0.0/8", &[], false),
        ("all_proxy", "*", &["--proxy-bypass", "other.example"], true),
        ("http_proxy", "", &["--no-proxy"], false),
    ] {
        let proxy = Proxy::to(&host);
        let arguments = [&["--allow-local", "fetch", &host.origin], flags].concat();
        assert_eq!(
            with_variables(&[(variable, &proxy.address), ("NO_PROXY", no_proxy)], &arguments).report()["content"],
            "hello"
        );
        assert_eq!(proxy.targets().len(), usize::from(is_proxied), "{variable} {flags:?}");
    }
}

#[test]
fn a_proxy_that_fails_is_named_and_never_bypassed() {
    let host = Host::start(|_| Reply::text("hello"));
    let answering = |reply: fn() -> Reply| Host::start(move |_| reply()).origin.replace("//", "//me:hunter2@");
    for (proxy, parts) in [
        (answering(|| Reply::status(403)), ["with HTTP 403", "--proxy-resolves"]),
        (answering(|| Reply::status(403)), ["port 443", "--proxy-bypass"]),
        (answering(|| Reply::status(401)), ["with HTTP 401", "credentials"]),
        ("socks5+x://me:hunter2@127.0.0.1:1".to_owned(), ["socks5+x", "not supported"]),
        (answering(|| Reply::status(407)), ["with HTTP 407", "credentials"]),
        (answering(|| Reply::raw("SSH-2.0\r\n")), ["could not use the proxy", "not HTTP"]),
        (answering(Reply::hang_up), ["could not use the proxy", "--no-proxy"]),
        ("socks4://me:hunter2@127.0.0.1:1".to_owned(), ["HTTPS_PROXY: socks4", "not supported"]),
    ] {
        let failed = with_variables(&[("HTTPS_PROXY", &proxy)], &["--allow-local", "fetch", &host.origin]);
        parts.into_iter().for_each(|part| assert_contains(failed.error(), part));
        assert!(!failed.error().contains("hunter2"));
    }
    assert!(host.requests().is_empty());
}

fn results(report: &Value) -> String {
    report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|check| check["result"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn doctor_names_the_flag_that_mends_the_first_failure() {
    let authority = Authority::new();
    let host = authority.host("localhost", asp::answer);
    let refusing = Host::start(|_| Reply::status(403));
    for (arguments, expected, flag) in [
        (&["nowhere.invalid"][..], "fail skip skip skip skip skip", "--proxy-resolves"),
        (&[&host.origin], "pass fail skip skip skip skip", "--allow-private"),
        (
            &[&host.origin, "--allow-local", "--proxy", &refusing.origin],
            "pass pass fail skip skip skip",
            "--proxy-resolves",
        ),
        (&[&host.origin, "--allow-local"], "pass pass skip pass fail skip", "--ca-file"),
    ] {
        let report = run(&[&["doctor"], arguments].concat()).report_with_exit(3);
        assert_eq!(results(&report), expected);
        assert_contains(&report["finding"], flag);
    }

    let proxy = Proxy::to(&host);
    let variables = [("https_proxy", &*format!("me:hunter2@{}", proxy.address)), ("SSL_CERT_FILE", &authority.file)];
    let passed = with_variables(&variables, &["doctor", &host.url("/page"), "--allow-local"]);
    assert_eq!(
        (results(&passed.report()).as_str(), host.paths()),
        ("pass pass pass skip pass pass", vec!["/page".to_owned()])
    );
    let settings = json!({
        "https_proxy": {"value": format!("http://{}", proxy.address), "source": "https_proxy"},
        "allow_local": {"value": true, "source": "--allow-local"},
        "ca_bundle": {"value": authority.file, "source": "SSL_CERT_FILE"},
        "max_bytes": {"value": 262_144, "source": "default"},
    });
    assert_has(&passed.report()["settings"], settings);
    assert!(!passed.stdout.contains("hunter2"));
}

#[test]
fn doctor_follows_redirects_and_tells_which_step_stalled() {
    let detour = Host::start(|_| Reply::redirect("https://denied.invalid/"));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent = listener.local_addr().unwrap().to_string();
    for (arguments, expected, part) in [
        (&[&*detour.origin, "--deny-host", "denied.invalid"][..], "pass fail skip skip skip skip", "--deny-host"),
        (&[&silent, "--timeout", "0.5"], "pass pass skip pass fail skip", "handshake timed out"),
        (&[&silent, "--timeout", "0.5", "--proxy", &silent], "pass pass fail skip skip skip", "timed out on a tunnel"),
    ] {
        let report = run(&[&["--allow-local", "doctor"], arguments].concat()).report_with_exit(3);
        assert_eq!(results(&report), expected);
        assert_contains(&report["finding"], part);
    }
}

#[test]
fn doctor_without_a_url_checks_the_settings_alone() {
    assert_eq!(results(&run(&["doctor"]).report()), "skip skip skip skip skip skip");
    let report = with_variables(&[("ALL_PROXY", "socks4://127.0.0.1"), ("SSL_CERT_FILE", "missing.pem")], &["doctor"])
        .report_with_exit(3);
    assert_contains(&report["finding"], "ALL_PROXY: socks4");
    assert_contains(&report["finding"], "SSL_CERT_FILE adds no roots");
}
