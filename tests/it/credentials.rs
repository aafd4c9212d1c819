//! `--header-for`: where the header goes, and that nothing shows it.

use std::process::Command;

use serde_json::json;

use crate::support::{Authority, Host, Mcp, Relay, Reply, Request, Run, assert_contains, command, fetch, inspector};

const TOKEN: &str = "hunter2/0123456789abcdef";
const HEADER: &str = "Authorization: Bearer ${TOKEN}";

fn with_token(host: &str, arguments: &[&str]) -> Command {
    let mut command = inspector(&[&["--header-for", host, HEADER], arguments].concat());
    command.env("TOKEN", TOKEN);
    command
}

fn has_token(request: &Request) -> bool {
    request.header("authorization") == Some(&format!("Bearer {TOKEN}"))
}

fn tokens_sent(host: &Host) -> Vec<bool> {
    host.requests().iter().map(has_token).collect()
}

#[track_caller]
fn assert_hidden(shown: impl std::fmt::Debug) {
    let shown = format!("{shown:?}");
    assert!(!shown.contains("hunt") && !shown.contains("0123456789"), "{shown}");
}

#[test]
fn the_header_is_decided_anew_on_each_hop() {
    let other = Host::start(|request| Reply::redirect(request.target.split_once('?').unwrap().1));
    let away = other.origin.clone();
    let host = Host::start(move |request| match request.path() {
        "/" => Reply::redirect(&format!("{away}/?http://{}/back", request.header("host").unwrap())),
        _ => Reply::text("hello"),
    });
    let arguments = ["--allow-local", "--header-for", "127.0.0.1", "X-Team: Zoë", "fetch", &host.origin];
    let report = Run::of(&mut with_token(&format!("127.0.0.1:{}", host.port), &arguments), "").report();
    assert_eq!(report["content"], "hello");
    assert_eq!(tokens_sent(&host), [true, true]);
    assert_eq!(other.requests()[0].header("authorization"), None);
    assert_eq!(other.requests()[0].header("x-team"), Some("Zoë"));
}

#[test]
fn it_goes_in_clear_to_a_public_host_only_if_the_port_is_named() {
    let authority = Authority::new();
    let secure = authority.host("site.invalid", |_| Reply::redirect("http://site.invalid/"));
    let plain = Host::start(|_| Reply::status(401));
    let proxy = Relay::http(&secure, &plain);
    let arguments = [
        "--proxy",
        &proxy.address,
        "--proxy-resolves",
        "--ca-file",
        &authority.file,
        "--allow-http",
        "fetch",
        "site.invalid",
    ];

    let withheld = Run::of(&mut with_token("site.invalid", &arguments), "").report();
    assert_contains(&withheld["finding"], "--header-for site.invalid:80");
    Run::of(&mut with_token("site.invalid:80", &arguments), "").report();
    assert_eq!(tokens_sent(&secure), [true, false]);
    assert_eq!(tokens_sent(&plain), [false, true]);
}

#[test]
fn nothing_shows_a_secret_that_the_host_echoes() {
    let host = Host::start(|request| match request.path() {
        "/location" => Reply::redirect(&format!("ftp://example.org/?t={TOKEN}")),
        "/hop" => Reply::redirect(&format!("/?t={}", TOKEN.replace('/', "%2F"))),
        "/broken" => Reply::raw(format!("HTTP/1.1 {TOKEN}\r\n\r\n")),
        _ => Reply::with_body(200, "text/html", format!("<p>{} You sent {TOKEN}.", "Words. ".repeat(20)))
            .header("Link", &format!("<{TOKEN}>")),
    });
    for path in ["/", "/location", "/hop", "/broken"] {
        let url = host.url(path);
        for arguments in
            [&["fetch", &url][..], &["fetch", "--raw", &url], &["fetch", "--max-bytes", "158", &url], &["doctor", &url]]
        {
            assert_hidden(Run::of(with_token("127.0.0.1", &["--allow-local"]).args(arguments), ""));
        }
    }

    let mut mcp = Mcp::connect(&mut with_token("127.0.0.1", &["--allow-local", "--verbose"]));
    assert_hidden(mcp.fetch(&host.url("/hop")));
    assert_hidden(mcp.first_line_of_stderr());
    assert_contains(&mcp.fetch(&host.origin)["content"], "You sent");
    let asked = host.requests().len();
    assert_hidden(mcp.call("asp_guarded_fetch", json!({"url": host.origin, "find": "sent"})).unwrap());
    assert_eq!(host.requests().len(), asked, "the search is answered from the cache");
}

#[test]
fn the_pages_of_other_hosts_are_left_alone() {
    let host = Host::start(|_| Reply::text("the platform team"));
    let report = fetch(&host.origin, &["--header-for", "wiki.invalid", "X-Team: platform"]).report();
    assert_eq!(report["content"], "the platform team");
}

#[test]
fn an_ordinary_word_in_a_header_leaves_pages_and_redirects_alone() {
    let host = Host::start(|request| match request.path() {
        "/" => Reply::redirect("/platform"),
        path => Reply::text(&format!("{path} by default")),
    });
    let arguments =
        ["--header-for", "127.0.0.1", "X-Team: platform", "--header-for", "127.0.0.1", "Cookie: theme=default"];
    let report = fetch(&host.origin, &arguments).report();
    assert_eq!([&report["content"], &report["finding"]], ["/platform by default", "HTTP 200."]);
}

#[test]
fn what_was_hidden_or_left_out_is_said() {
    let host = Host::start(|request| match request.path() {
        "/echo" => Reply::text(TOKEN),
        "/hop" => Reply::redirect(&format!("/?t={TOKEN}")),
        _ => Reply::text(&"word ".repeat(100)),
    });
    let run = |path, flags: &[&str]| {
        Run::of(with_token("127.0.0.1", &["--allow-local", "fetch", &host.url(path)]).args(flags), "")
    };
    assert_eq!(run("/", &[]).report()["finding"], "HTTP 200.");
    assert_contains(&run("/echo", &[]).report()["finding"], "Asterisks stand");
    assert_contains(&run("/hop", &[]).report()["finding"], "Asterisks stand");
    assert_contains(run("/echo", &["--bytes"]).stderr, "Asterisks stand");
    assert_contains(&run("/", &["--max-bytes", "200"]).report()["finding"], "are left out");
}

#[test]
fn a_mistake_is_a_usage_error_that_quotes_no_secret() {
    assert_contains(
        fetch("site.invalid", &["--header-for", "site.invalid", HEADER]).error_with_exit(2),
        "TOKEN is not set",
    );
    let header = format!("Authorization: Bearer {TOKEN}");
    for values in [
        &[&header, "site.invalid"][..],
        &[&header],
        &["site.invalid", TOKEN],
        &["https://site.invalid", &header],
        &["site.invalid", "Authorization:", "Bearer", TOKEN],
    ] {
        for command in [&[][..], &["doctor"]] {
            let failed = Run::of(inspector(command).arg("--header-for").args(values), "");
            assert_contains(failed.error_with_exit(2), "--header-for");
            assert_hidden(failed);
        }
    }
}

#[test]
fn a_401_names_the_flag() {
    let host = Host::start(|_| Reply::status(401));
    assert_contains(&fetch(&host.origin, &[]).report()["finding"], "--header-for");
    for command in ["doctor", "manifest"] {
        assert_contains(Run::of(&mut inspector(&["--allow-local", command, &host.origin]), "").stdout, "--header-for");
    }
    let refused = Run::of(&mut with_token("127.0.0.1", &["--allow-local", "fetch", &host.origin]), "").report();
    assert_contains(&refused["finding"], "did not accept");
}

#[test]
fn agentkind_reads_a_private_mirror() {
    let mirror = Host::start(|request| match has_token(request) {
        true => Reply::json(200, &json!({"name": "mirror", "api": {}})),
        false => Reply::status(401),
    });
    let discover = || command(env!("CARGO_BIN_EXE_agentkind-mcp"), &["--discovery-url", &mirror.origin, "discover"]);
    assert_contains(format!("{:?}", Run::of(&mut discover(), "")), "--header-for");
    let admitted = Run::of(discover().args(["--header-for", "127.0.0.1", HEADER]).env("TOKEN", TOKEN), "");
    assert_contains(admitted.report(), "mirror");
}
