//! The library, as a program that depends on the crate uses it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use asp_mcp_inspector::{
    Config, Document, Error, Fetcher, Page, ReceiptError, Request, Retrieval, Section, VerifiedReceipt, read,
    verify_receipt,
};

use crate::support::{Host, Reply, asp, assert_contains};

const TIDES: &str = "<title>Tides</title><nav><a href=/>Home</a></nav><main><h1>Tides</h1><p>They rise twice a day.\
                     <h2 id=cause>Why</h2><p>The <a href=moon>moon</a> pulls the sea.</main>";

fn local() -> Config {
    Config::default().allow_local()
}

fn fetch(fetcher: &Fetcher, url: &str) -> Result<Retrieval, Error> {
    fetcher.fetch(&Request::new(url)?)
}

#[track_caller]
fn page(fetcher: &Fetcher, url: &str) -> Page {
    match fetch(fetcher, url) {
        Ok(Retrieval::Page(page)) => page,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_page_has_its_text_and_its_parts() {
    let host = Host::start(|request| match request.path() {
        "/old" => Reply::redirect("/tides"),
        _ => Reply::with_body(200, "text/html", TIDES),
    });
    let page = page(&Fetcher::new(local()), &host.url("/old"));
    assert_eq!(page.status(), 200);
    assert_eq!(page.url(), host.url("/tides"));
    assert_eq!(page.body(), TIDES.as_bytes());
    assert_eq!(page.header("Content-Type"), Some("text/html"));

    let document = page.document();
    assert_eq!(document.title(), Some("Tides"));
    let why = document.sections().iter().find(|section| section.title == "Why").unwrap();
    assert_eq!(why.level, 2);
    assert_eq!(why.anchors, ["cause"]);
    assert_eq!(document.section("why").unwrap().trim(), document.text()[why.range.clone()].trim());
    assert_eq!(document.section("no such part"), None);
    assert_contains(document.find("what pulls the sea", 1000).unwrap(), "moon");
    assert_eq!(document.find("zzzz", 1000), None);
}

#[test]
fn a_request_says_how_to_read() {
    let request = Request::new("example.org").unwrap();
    let text = |request: Request| read(&request, TIDES.as_bytes(), None).text().to_owned();
    assert!(!text(request.clone()).contains("Home"));
    assert_contains(text(request.clone().full()), "[Home](https://example.org/)");
    assert_contains(text(request.clone().no_links()), "The moon pulls");
    assert_eq!(text(request.clone().raw()), TIDES);

    let assumed = read(&request, b"\xC4\xE0", Some("text/plain"));
    assert_contains(assumed.warnings().concat(), "windows-1252 was assumed");
    let told = read(&request.charset("windows-1251").unwrap(), b"\xC4\xE0", Some("text/plain"));
    assert_eq!(told.text(), "Да");
    assert!(told.warnings().is_empty());
}

#[test]
fn a_signal_holds_the_resource_with_its_receipt() {
    let host = Host::start(asp::answer);
    let fetcher = Fetcher::new(local());
    for _ in 0..3 {
        let Ok(Retrieval::Held { origin, receipt, .. }) = fetch(&fetcher, &host.url("/tiles")) else { panic!() };
        assert_eq!(origin, host.origin);
        assert_eq!(receipt.unwrap().id(), asp::receipt()["receipt_id"].as_str());
    }
    assert_eq!(host.paths(), ["/tiles", asp::RESOLVE_PATH, asp::MANIFEST_PATH]);

    let unredeemed = fetch(&Fetcher::new(local().no_redeem()), &host.url("/tiles"));
    assert!(matches!(unredeemed, Ok(Retrieval::Held { receipt: None, .. })), "{unredeemed:?}");
}

#[test]
fn a_failing_url_cools_down_and_robots_txt_forbids() {
    let host = Host::start(|request| match request.path() {
        "/robots.txt" => Reply::text("User-agent: *\nDisallow: /private"),
        _ => Reply::status(403),
    });
    let elapsed = Arc::new(Mutex::new(Duration::ZERO));
    let shared = Arc::clone(&elapsed);
    let fetcher = Fetcher::new(local().obey_robots().clock(move || *shared.lock().unwrap()));
    for _ in 0..3 {
        assert_eq!(page(&fetcher, &host.origin).status(), 403);
    }
    let Ok(Retrieval::CoolingDown { retry_in, .. }) = fetch(&fetcher, &host.origin) else { panic!() };
    assert_eq!(retry_in, Duration::from_secs(60));
    *elapsed.lock().unwrap() = retry_in;
    assert_eq!(page(&fetcher, &host.origin).status(), 403);
    let Ok(Retrieval::Disallowed { rule, .. }) = fetch(&fetcher, &host.url("/private")) else { panic!() };
    assert_contains(rule.unwrap(), "/private");
}

#[test]
fn each_kind_of_failure_has_its_variant_and_names_no_flag() {
    let host = Host::start(|request| match request.path() {
        "/circle" => Reply::redirect("/circle"),
        _ => Reply::hang_up(),
    });
    let failure = |config, url: &str| {
        let error = fetch(&Fetcher::new(config), url).unwrap_err();
        assert!(!error.to_string().contains("--"), "{error}");
        error
    };
    assert!(matches!(failure(Config::default(), &host.origin), Error::Refused(_)));
    assert!(matches!(failure(local().only_host("a.example").unwrap(), &host.origin), Error::Refused(_)));
    assert!(host.paths().is_empty());
    assert!(matches!(failure(local(), "file:///etc/hosts"), Error::Invalid(_)));
    assert!(matches!(failure(local(), &host.url("/circle")), Error::Redirect(_)));
    assert!(matches!(failure(local(), &host.origin), Error::Network(_)));
    assert!(matches!(local().user_agent("a\r\nb: c"), Err(Error::Invalid(_))));
    assert!(matches!(local().proxy("ftp://proxy", ""), Err(Error::Invalid(_))));
    assert!(local().deny_host("").unwrap_err().to_string().starts_with("deny_host: "));
    assert!(matches!(failure(local().timeout(Duration::ZERO), &host.origin), Error::TimedOut(_)));
}

#[test]
fn the_configuration_reaches_the_request_and_keeps_its_secret() {
    let host = Host::start(|_| Reply::text(&"0123456789".repeat(20)));
    let authority = format!("127.0.0.1:{}", host.port);
    let config = || {
        let config = Config::default().allow_private(&authority)?.user_agent("tide-bot")?;
        config.timeout(Duration::MAX).max_bytes(100).header_for(&authority, "Authorization: Bearer sesame-seed")
    };
    let config = config().unwrap();
    assert!(!format!("{config:?}").contains("sesame"));
    let page = page(&Fetcher::new(config), &host.origin);
    assert!(page.is_cut());
    assert!((50..=100).contains(&page.body().len()));
    assert_eq!(host.requests()[0].header("user-agent"), Some("tide-bot"));
    assert_eq!(host.requests()[0].header("authorization"), Some("Bearer sesame-seed"));
}

#[test]
fn a_stored_report_verifies_and_a_changed_one_does_not() {
    let report = include_str!("../../fixtures/stored/0.5/fetch.json");
    let manifest = include_str!("../../fixtures/stored/0.5/manifest.json");
    let resource = verify_receipt(report, manifest).unwrap().resource().unwrap().to_owned();
    let changed = report.replace(&resource, "https://other.example/");
    assert!(matches!(verify_receipt(&changed, manifest), Err(ReceiptError::NotSigned(_))));
}

#[test]
fn a_challenge_is_told_from_a_page_whatever_the_clock_says() {
    let host = Host::start(|request| match request.path() {
        "/tides" => Reply::with_body(200, "text/html", TIDES),
        _ => Reply::status(202).header("x-amzn-waf-action", "challenge"),
    });
    let fetcher = Fetcher::new(local().clock(|| Duration::MAX));
    assert!(!page(&fetcher, &host.url("/tides")).is_bot_challenge());
    assert!(page(&fetcher, &host.url("/other")).is_bot_challenge());
}

/// Losing one of these traits would break a user's build.
#[test]
fn the_public_types_keep_their_traits() {
    fn is_shareable<T: Send + Sync + Unpin + std::fmt::Debug + 'static>() {}
    fn is_value<T: Clone + Send + Sync + Unpin + std::fmt::Debug + 'static>() {}
    is_shareable::<(Fetcher, Error, ReceiptError)>();
    is_value::<(Config, Request, Retrieval, Page, Document, Section, VerifiedReceipt)>();
    assert_eq!(Request::new(" Example.org/a b").unwrap().url(), "https://example.org/a%20b");
}

#[test]
fn threads_can_share_a_fetcher_and_its_results() {
    let host = Host::start(|request| Reply::text(request.path()));
    let fetcher = Fetcher::new(local());
    std::thread::scope(|scope| {
        let calls = ["/a", "/b"].map(|path| scope.spawn(|| fetch(&fetcher, &host.url(path))));
        for (call, path) in calls.into_iter().zip(["/a", "/b"]) {
            let Ok(Retrieval::Page(page)) = call.join().unwrap() else { panic!() };
            assert_eq!(page.document().text(), path);
        }
    });
}
