//! Cool-downs and robots.txt. How they end over time is tested with a clock, beside the sentry.

use serde_json::json;

use crate::support::{Counter, Host, Mcp, Reply, assert_contains, assert_has, fetch};

#[test]
fn a_url_that_keeps_failing_is_paused_and_nothing_else_is() {
    let host = Host::start(|request| match request.path() {
        "/gone" => Reply::status(404),
        "/detour" => Reply::redirect("/gone"),
        _ => Reply::text("fine"),
    });
    let mut mcp = Mcp::start(&[]);
    for _ in 0..3 {
        assert_has(&mcp.fetch(&host.url("/gone")), json!({"state": "no-asp-signal", "http_status": 404}));
    }
    let cooled = mcp.fetch(&host.url("/gone"));
    assert_has(&cooled, json!({"state": "cooling-down", "requests_sent": 0, "last_status": 404}));
    assert!((1..=60).contains(&cooled["retry_in_seconds"].as_u64().unwrap()) && cooled.get("receipt").is_none());
    assert_contains(&cooled["finding"], "another source");

    assert_has(&mcp.fetch(&host.url("/detour")), json!({"state": "cooling-down", "requests_sent": 1}));
    for _ in 0..5 {
        assert_eq!(mcp.fetch(&host.url("/fine"))["content"], "fine");
    }
    assert_eq!(host.paths().iter().filter(|path| *path == "/gone").count(), 3);
}

#[test]
fn a_redirect_in_front_of_a_failure_is_paused_too() {
    let host =
        Host::start(|request| if request.path() == "/gone" { Reply::status(404) } else { Reply::redirect("/gone") });
    let mut mcp = Mcp::start(&[]);
    let mut sent = |path| [(); 5].map(|()| mcp.fetch(&host.url(path))["requests_sent"].as_u64().unwrap());
    assert_eq!([sent("/first"), sent("/later")], [[2, 2, 2, 0, 0], [1, 0, 0, 0, 0]]);
}

#[test]
fn transport_failures_cool_a_url_but_refusals_do_not() {
    let (host, mut mcp) = (Host::start(|_| Reply::hang_up()), Mcp::start(&["--deny-host", "localhost"]));
    for url in [host.origin.as_str(), "nowhere.invalid"] {
        assert!((0..3).all(|_| mcp.try_fetch(url).is_err()));
        assert_has(&mcp.fetch(url), json!({"state": "cooling-down", "last_status": null}));
    }
    assert!((0..5).all(|_| mcp.try_fetch(&format!("localhost:{}", host.port)).is_err()));
}

#[test]
fn a_burst_for_a_failing_url_sends_three_requests() {
    let (host, mut mcp) = (Host::start(|_| Reply::status(403)), Mcp::start(&[]));
    (0..12).for_each(|id| mcp.begin_fetch(id, &host.origin));
    let cooled = (0..12).filter(|_| Mcp::report_in(&mcp.receive()).unwrap()["state"] == "cooling-down").count();
    assert_eq!((cooled, host.requests().len()), (9, 3));
}

#[test]
fn retry_after_pauses_the_origin_unless_cool_downs_are_off() {
    for (status, value, seconds) in
        [(429, "300", 300), (503, "Sun, 06 Nov 1994 08:55:00 GMT", 300), (429, "99999999999999999999", 900)]
    {
        let host = Host::start(move |_| {
            let reply = Reply::with_body(status, "text/html", "<p>Slow down</p><div class=g-recaptcha></div>");
            reply
                .header("Retry-After", value)
                .header("Retry-After", value)
                .header("Date", "Sun, 06 Nov 1994 08:50:00 GMT")
        });
        let mut mcp = Mcp::start(&[]);
        assert_contains(&mcp.fetch(&host.url("/a"))["finding"], &format!("HTTP {status}. The host asked for a pause"));
        let cooled = mcp.fetch(&host.url("/b"));
        assert_has(&cooled, json!({"state": "cooling-down", "last_status": status}));
        assert!((seconds - 60..=seconds).contains(&cooled["retry_in_seconds"].as_u64().unwrap()));

        let mut unguarded = Mcp::start(&["--no-cooldown"]);
        assert!((0..5).all(|_| unguarded.fetch(&host.url("/a"))["http_status"] == status));
    }
}

#[test]
fn walls_are_named_and_ordinary_errors_are_not() {
    for (status, body, wall) in [
        (403, "<title>Just a moment...</title>", Some("bot challenge")),
        (429, "<p>Solve this CAPTCHA</p>", Some("bot challenge")),
        (403, "<form><input type=password></form>", Some("log-in wall")),
        (401, "", Some("log-in wall")),
        (404, "<p>Not found</p><input type=password><script src=recaptcha.js></script>", None),
        (503, "<p>Back soon</p>", None),
        (200, "<p>Are you a robot? An essay.</p>", None),
    ] {
        let report = fetch(&Host::start(move |_| Reply::with_body(status, "text/html", body)).origin, &[]).report();
        let finding = report["finding"].as_str().unwrap();
        assert_eq!(finding.contains("a retry will not help"), wall.is_some(), "{finding}");
        assert_contains(finding, wall.unwrap_or_default());
    }
}

#[test]
fn robots_txt_is_read_once_an_origin_and_obeyed_on_each_hop() {
    let strict = Host::start(|request| match request.path() {
        "/robots.txt" => Reply::redirect("/rules"),
        "/rules" => Reply::text(
            &("#".repeat(499 * 1024)
                + "\nUser-agent: *\nDisallow: /\nUser-agent: asp-mcp-inspector\nDisallow: /private"),
        ),
        _ => Reply::text("page"),
    });
    let private = strict.url("/private/a");
    let open =
        Host::start(
            move |request| if request.path() == "/robots.txt" { Reply::status(403) } else { Reply::redirect(&private) },
        );

    let mut mcp = Mcp::start(&["--robots"]);
    assert_eq!(mcp.fetch(&strict.url("/public"))["content"], "page");
    for (url, requests_sent) in [(strict.url("/private/a"), 0), (open.url("/detour"), 1)] {
        assert_has(
            &mcp.fetch(&url),
            json!({"state": "disallowed-by-robots", "rule": "Disallow: /private", "requests_sent": requests_sent}),
        );
    }
    assert_eq!(strict.paths(), ["/robots.txt", "/rules", "/public"]);
    assert_eq!(fetch(&strict.url("/private/a"), &[]).report()["content"], "page");
}

#[test]
fn a_robots_txt_that_fails_refuses_for_now() {
    let count = Counter::default();
    let host = Host::start(move |_| if count.add() == 1 { Reply::status(500) } else { Reply::text("page") });
    let report = fetch(&host.origin, &["--robots"]).report();
    assert_has(&report, json!({"state": "disallowed-by-robots", "rule": null}));
    assert_contains(&report["finding"], "HTTP 500");
    assert_eq!(host.paths(), ["/robots.txt"]);
}

#[test]
fn a_robots_txt_that_leads_to_a_refused_host_is_unreachable_and_asked_for_once() {
    let host = Host::start(|_| Reply::redirect("https://denied.invalid/robots.txt"));
    let mut mcp = Mcp::start(&["--robots", "--deny-host", "denied.invalid"]);
    for _ in 0..2 {
        assert_contains(&mcp.fetch(&host.origin)["finding"], "robots.txt could not be read (refused");
    }
    assert_eq!(host.paths(), ["/robots.txt"]);
}
