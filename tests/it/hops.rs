//! The hops of one call: cookies, refreshes, the limit, and plain http links.

use serde_json::json;

use crate::support::{
    Authority, Host, Mcp, Relay, Reply, Request, Run, assert_contains, assert_has, fetch, inspector, run,
};

fn html(body: &str) -> Reply {
    Reply::with_body(200, "text/html", body)
}

fn cookies(host: &Host) -> Vec<Option<String>> {
    host.requests().iter().map(|request| request.header("cookie").map(str::to_owned)).collect()
}

#[test]
fn a_consent_page_sets_a_cookie_and_the_next_call_has_forgotten_it() {
    let host = Host::start(|request| match (request.path(), request.header("cookie")) {
        ("/article", Some("consent=yes")) => Reply::text("the article"),
        ("/article", _) => Reply::redirect("/consent"),
        _ => Reply::redirect("/article").header("Set-Cookie", "consent=yes; Expires=Fri, 01 Jan 2100 00:00:00 GMT"),
    });
    let mut mcp = Mcp::start(&[]);
    for _ in 0..2 {
        assert_has(&mcp.fetch(&host.url("/article")), json!({"content": "the article", "requests_sent": 3}));
    }
    let one_call = [None, None, Some("consent=yes".to_owned())];
    assert_eq!(cookies(&host), [one_call.clone(), one_call].concat());
}

#[test]
fn a_cookie_stays_with_its_host() {
    let other = Host::start(|_| Reply::text("hello"));
    let elsewhere = format!("http://localhost:{}/", other.port);
    let host = Host::start(move |_| {
        Reply::redirect(&elsewhere).header("Set-Cookie", "a=1").header("Set-Cookie", "b=1; Domain=localhost")
    });
    assert_eq!(fetch(&host.origin, &[]).report()["content"], "hello");
    assert_eq!(cookies(&other), [None]);
}

#[test]
fn a_cookie_goes_back_as_it_came() {
    let cookie = "name=\"Zoë, x=1\"";
    let host = Host::start(move |request| match request.header("cookie") {
        Some(sent) => Reply::text(sent),
        None => Reply::redirect("/").header("Set-Cookie", cookie),
    });
    assert_eq!(fetch(&host.origin, &[]).report()["content"], cookie);
}

#[test]
fn a_loop_is_a_repeat_with_the_same_cookies() {
    let host = Host::start(|_| Reply::redirect("/").header("Set-Cookie", "a=1"));
    assert_contains(fetch(&host.origin, &[]).error(), "redirect loop");
    assert_eq!(cookies(&host), [None, Some("a=1".to_owned())]);
}

#[test]
fn max_redirects_sets_the_limit_and_the_error_names_it() {
    let host = Host::start(|request| match request.path()[1..].parse::<u8>().unwrap() {
        0 => Reply::text("arrived"),
        left => Reply::redirect(&format!("/{}", left - 1)),
    });
    assert_eq!(fetch(&host.url("/5"), &[]).report()["content"], "arrived");
    assert_contains(fetch(&host.url("/6"), &[]).error(), "--max-redirects");
    assert_contains(Mcp::start(&[]).try_fetch(&host.url("/6")).unwrap_err(), "--max-redirects");
    assert_eq!(fetch(&host.url("/12"), &["--max-redirects", "12"]).report()["content"], "arrived");
    assert_contains(fetch(&host.url("/1"), &["--max-redirects", "0"]).error(), "more than 0");
}

#[test]
fn an_immediate_refresh_is_a_hop_and_the_fragment_is_kept() {
    let host = Host::start(|request| match request.path() {
        "/redirect" => Reply::redirect("/meta"),
        "/meta" => html("<meta http-equiv=Refresh content=\"0; URL='/header'\"><p>Moved."),
        "/header" => html("").header("Refresh", "0;url=/end"),
        _ => html("<h1 id=part>Part</h1><p>arrived"),
    });
    let report = fetch(&host.url("/redirect#part"), &[]).report();
    assert_has(&report, json!({"final_url": host.url("/end#part"), "requests_sent": 4}));
    assert_contains(&report["content"], "arrived");
}

#[test]
fn a_page_that_waits_says_much_or_reloads_itself_is_the_page() {
    for (refresh, text) in
        [("30; url=/end", "Wait."), ("0; url=/end", &*"Many words. ".repeat(100)), ("0; url=/", "Me.")]
    {
        let page = format!("<meta http-equiv=refresh content='{refresh}'><p>{text}");
        let host = Host::start(move |_| html(&page));
        assert_contains(&fetch(&host.origin, &[]).report()["content"], text.trim());
        assert_eq!(host.paths(), ["/"], "{refresh}");
    }
}

#[test]
fn a_page_that_sets_a_cookie_is_reloaded_once() {
    let host = Host::start(|request| {
        let cookie = request.header("cookie").unwrap_or("n=");
        html(&format!("<meta http-equiv=refresh content=0><p>{cookie}")).header("Set-Cookie", &format!("{cookie}1"))
    });
    assert_has(&fetch(&host.origin, &[]).report(), json!({"content": "n=1", "requests_sent": 2}));
}

#[test]
fn the_guard_checks_where_a_refresh_leads() {
    let other = Host::start(|_| Reply::text("private"));
    let refresh = format!("0; url={}", other.origin);
    let host = Host::start(move |_| html("").header("Refresh", &refresh));
    let admitted = format!("127.0.0.1:{}", host.port);
    assert_contains(run(&["--allow-private", &admitted, "fetch", &host.origin]).error(), "not public");
    assert!(other.requests().is_empty());
}

#[test]
fn a_406_is_asked_once_more_as_a_browser_would() {
    let host = Host::start(|request| match request.header("accept").unwrap() {
        accept if accept.starts_with("text/html") && request.header("cookie").is_some() => Reply::text("hello"),
        _ => Reply::status(406).header("Set-Cookie", "a=1; Path=/picky"),
    });
    assert_has(&fetch(&host.url("/picky"), &[]).report(), json!({"content": "hello", "requests_sent": 2}));
    assert_has(&fetch(&host.url("/never"), &[]).report(), json!({"http_status": 406, "requests_sent": 2}));
}

/// `site.invalid` on both ports. Only the proxy knows it, so the guard takes it for a public host.
struct PublicSite {
    authority: Authority,
    plain: Host,
    proxy: Relay,
}

impl PublicSite {
    fn new(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let authority = Authority::new();
        let plain = Host::start(|_| Reply::text("plain"));
        let proxy = Relay::http(&authority.host("site.invalid", answer), &plain);
        Self { authority, plain, proxy }
    }

    fn flags(&self) -> [&str; 5] {
        ["--proxy", &self.proxy.address, "--proxy-resolves", "--ca-file", &self.authority.file]
    }

    fn run(&self, arguments: &[&str]) -> Run {
        run(&[&self.flags(), arguments].concat())
    }
}

#[test]
fn a_public_http_url_is_asked_for_over_https_and_the_report_says_so() {
    let site = PublicSite::new(|request| match request.path() {
        "/old" => Reply::redirect("http://site.invalid/new"),
        _ => Reply::text("secure"),
    });
    let mut mcp = Mcp::connect(&mut inspector(&site.flags()));
    for url in ["http://site.invalid/new", "https://site.invalid/old"] {
        // The second call is answered from the cache.
        for arguments in [json!({"url": url}), json!({"url": url, "start_index": 1})] {
            let report = mcp.call("asp_guarded_fetch", arguments).unwrap();
            assert_has(&report, json!({"final_url": "https://site.invalid/new", "upgraded_to_https": true}));
            assert_contains(&report["finding"], "over https");
        }
    }
    let direct = mcp.call("asp_guarded_fetch", json!({"url": "https://site.invalid/new", "start_index": 1}));
    assert_eq!(direct.unwrap().get("upgraded_to_https"), None);
    assert_contains(site.run(&["manifest", "http://site.invalid"]).stdout, "https://site.invalid/");
    assert!(site.plain.requests().is_empty());
}

#[test]
fn plain_http_is_never_a_fallback_and_allow_http_admits_it() {
    let site = PublicSite::new(|request| match request.path() {
        "/down" => Reply::redirect("http://site.invalid/down"),
        _ => Reply::hang_up(),
    });
    for url in ["http://site.invalid/", "https://site.invalid/down", "http://site.invalid:8080/"] {
        assert_contains(site.run(&["fetch", url]).error(), "--allow-http");
    }
    assert!(site.plain.requests().is_empty());

    assert_eq!(site.run(&["--allow-http", "fetch", "https://site.invalid/down"]).report()["content"], "plain");
    assert_contains(run(&["--allow-http", "fetch", &site.plain.origin]).error(), "not public");
}
