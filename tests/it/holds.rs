//! Signals, receipts, and the holds that they lead to.

use serde_json::{Value, json};

use crate::support::asp::{self, MANIFEST_PATH, RESOLVE_PATH, TICKET, with};
use crate::support::{Counter, Host, Mcp, Reply, assert_contains, assert_has, fetch};

fn signalling(changes: Value) -> Host {
    asp::host_except(move |request| {
        (request.path() == "/page").then(|| asp::signal_reply(&with(asp::signal(), changes.clone())))
    })
}

/// The first report for `/page`, after checking that a second call is blocked and sends nothing.
#[track_caller]
fn held(host: &Host, flags: &[&str]) -> Value {
    let mut mcp = Mcp::start(flags);
    let (first, requests) = (mcp.fetch(&host.url("/page")), host.requests().len());
    let second = mcp.fetch(&host.url("/page"));
    assert_has(
        &second,
        json!({"state": "blocked-by-sentry", "requests_sent": 0, "receipt": first["receipt"], "held_since": first["held_since"]}),
    );
    assert_eq!((second.get("http_status"), host.requests().len()), (None, requests));
    first
}

#[test]
fn a_signal_is_redeemed_verified_and_held() {
    let host = Host::start(asp::answer);
    let report = held(&host, &[]);
    let unsent = json!({"verification_status": null, "cognitive_latency_ms": null, "statement": null});
    let signal = json!({
        "http_status": 429, "transport_envelope": false, "ingress_route": "/v1/reader", "requested_resource_context": null,
        "verification_status": null, "terminal": true, "success_probability": 0, "relay_reason": null,
    });
    let expected = json!({
        "tool": "asp_guarded_fetch", "state": "terminal-verified", "url": host.url("/page"), "final_url": host.url("/page"),
        "redirects": [], "http_status": 429, "headers": {"content-type": "application/problem+json"}, "requests_sent": 3,
        "signal": signal, "redemption": {"url": host.url(RESOLVE_PATH), "http_status": 200},
        "receipt": with(asp::receipt(), unsent), "receipt_verified": true, "manifest": host.url(MANIFEST_PATH),
        "held_resources": [host.url("/page")], "not_held": [],
    });
    assert_has(&report, expected);

    assert_eq!(host.paths(), ["/page", RESOLVE_PATH, MANIFEST_PATH]);
    let redemption = &host.requests()[1];
    assert_eq!((redemption.method.as_str(), &redemption.target), ("POST", &format!("{RESOLVE_PATH}?ticket={TICKET}")));
    let sent = json!({"client_runtime_class": "mcp-tool-client", "loop_iteration_count": 1, "last_error_code_observed": "HTTP_429_UNPRODUCTIVE_RETRY"});
    assert_has(&serde_json::from_slice(&redemption.body).unwrap(), sent);
}

#[test]
fn headers_alone_and_the_envelope_are_signals_too() {
    let by_headers = || {
        Reply::status(429)
            .header("Agent-Loop-State", "unproductive-retry-detected; terminal=?1")
            .header("Agent-Ticket", TICKET)
    };
    let enveloped = || Reply::json(200, &with(asp::signal(), json!({"transport_envelope": 200})));
    for (reply, is_enveloped) in [(by_headers as fn() -> Reply, false), (enveloped, true)] {
        let report = held(&asp::host_except(move |request| (request.path() == "/page").then(reply)), &[]);
        assert_eq!(
            (&report["state"], &report["signal"]["transport_envelope"]),
            (&json!("terminal-verified"), &json!(is_enveloped))
        );
    }
}

#[test]
fn a_signal_with_no_ticket_or_with_no_redeem_is_held_unverified() {
    for (host, flags) in [
        (Host::start(|_| asp::signal_reply(&asp::static_signal())), &[][..]),
        (Host::start(asp::answer), &["--no-redeem"]),
    ] {
        let expected = json!({"state": "terminal-unverified", "receipt": null, "manifest": null, "redemption": null, "requests_sent": 1});
        assert_has(&held(&host, flags), expected);
        assert_eq!(host.paths(), ["/page"]);
    }
    assert_contains(&Mcp::start(&["--no-redeem"]).tools[3]["description"], "redeems no ticket");
}

#[test]
fn the_resource_is_held_whatever_goes_wrong_after_the_signal() {
    type Fault = (&'static str, fn() -> Reply, &'static str, usize);
    let faults: [Fault; 8] = [
        (RESOLVE_PATH, Reply::hang_up, "closed the connection", 2),
        (RESOLVE_PATH, || Reply::status(409), "HTTP 409", 2),
        (RESOLVE_PATH, || Reply::redirect("/elsewhere"), "HTTP 302", 2),
        (
            RESOLVE_PATH,
            || Reply::text(&asp::receipt().to_string().replacen('{', r#"{"outcome":"done","#, 1)),
            "repeats",
            2,
        ),
        (RESOLVE_PATH, || Reply::json(200, &with(asp::receipt(), json!({"outcome": "done"}))), "does not match", 3),
        (MANIFEST_PATH, Reply::hang_up, "manifest could not be read", 3),
        (MANIFEST_PATH, || Reply::text("<html>"), "not valid JSON", 3),
        (MANIFEST_PATH, || Reply::json(200, &json!({"asp_version": "0.6.2"})), "no key", 3),
    ];
    for (path, reply, reason, requests_sent) in faults {
        let report = held(&asp::host_except(move |request| (request.path() == path).then(reply)), &[]);
        assert_has(
            &report,
            json!({"state": "terminal-unverified", "receipt_verified": false, "requests_sent": requests_sent}),
        );
        assert_contains(&report["verification"], reason);
        assert_eq!(
            (report["receipt"].is_null(), report["manifest"].is_null()),
            (requests_sent == 2, requests_sent == 2)
        );
    }
}

#[test]
fn a_valid_receipt_for_something_else_is_unverified() {
    let own_context = asp::receipt()["requested_resource_context"].clone();
    for (ticket, context, state) in [
        ("c1.other.mac", json!("https://other.example/"), "terminal-unverified"),
        ("c1.other.mac", own_context, "terminal-unverified"),
        (TICKET, json!("https://other.example/"), "terminal-verified"),
    ] {
        let report = held(&signalling(json!({"ticket": ticket, "requested_resource_context": context})), &[]);
        assert_eq!(report["state"], state, "{ticket} {context}");
    }
}

#[test]
fn a_valid_receipt_that_is_not_terminal_or_is_huge_is_unverified() {
    for (changes, reason) in
        [(json!({"status": "PENDING"}), "status"), (json!({"outcome": "x".repeat(50_000)}), "too many")]
    {
        let receipt = asp::sign(with(asp::receipt(), changes));
        let host =
            asp::host_except(move |request| (request.path() == RESOLVE_PATH).then(|| Reply::json(200, &receipt)));
        let report = held(&host, &[]);
        assert_eq!((&report["state"], report.to_string().len() < 5_000), (&json!("terminal-unverified"), true));
        assert_contains(&report["verification"], reason);
    }
}

#[test]
fn a_host_cannot_block_a_stranger_or_send_it_the_ticket() {
    let stranger = Host::start(|_| Reply::text("open"));
    let victim = stranger.url("/page");
    let named =
        json!({"requested_resource_context": victim, "resolution_uri": stranger.url(&format!("/?ticket={TICKET}"))});
    let relay = format!("/v1/relay?url={victim}");
    let location = relay.clone();
    let host = asp::host_except(move |request| match request.path() {
        "/page" => Some(Reply::redirect(&location)),
        "/v1/relay" => Some(asp::signal_reply(&with(asp::signal(), named.clone()))),
        _ => None,
    });

    let mut mcp = Mcp::start(&[]);
    let expected =
        json!({"requests_sent": 4, "held_resources": [host.url("/page"), host.url(&relay)], "not_held": [victim]});
    assert_has(&mcp.fetch(&host.url("/page")), expected);
    assert_eq!((mcp.fetch(&victim)["content"].clone(), stranger.paths()), (json!("open"), vec!["/page".to_owned()]));

    // When the caller names the stranger, the signal is about it.
    mcp.fetch(&host.url(&format!("{relay}&reason=asked")));
    assert_eq!(mcp.fetch(&victim)["state"], "blocked-by-sentry");
}

#[test]
fn neither_a_respelling_nor_a_redirect_escapes_a_hold() {
    let host = asp::host_except(|request| (request.path() == "/detour").then(|| Reply::redirect("x/../p%61ge#top")));
    let (mut mcp, port) = (Mcp::start(&[]), host.port);
    mcp.fetch(&format!("http://localhost:{port}/page"));
    for url in [format!(" HTTP://LOCALHOST.:{port}/page#x"), format!("http://localhost:0{port}/a/%2e%2e/./%70age?")] {
        assert_has(&mcp.fetch(&url), json!({"url": url.trim(), "state": "blocked-by-sentry", "requests_sent": 0}));
    }
    let detour = format!("http://localhost:{port}/detour");
    let expected =
        json!({"state": "blocked-by-sentry", "requests_sent": 1, "redirects": [{"url": detour, "status": 302}]});
    assert_has(&mcp.fetch(&detour), expected);
    assert_eq!(host.paths(), ["/page", RESOLVE_PATH, MANIFEST_PATH, "/detour"]);
}

#[test]
fn a_hosts_text_in_a_record_is_bounded() {
    let report = fetch(&signalling(json!({"relay_reason": "x".repeat(100_000)})).url("/page"), &[]).report();
    assert_eq!(report["signal"]["relay_reason"], "x".repeat(1_999) + "…");
}

fn states(mcp: &mut Mcp, count: usize) -> Vec<String> {
    let mut states: Vec<_> =
        (0..count).map(|_| Mcp::report_in(&mcp.receive()).unwrap()["state"].as_str().unwrap().to_owned()).collect();
    states.sort();
    states
}

#[test]
fn a_burst_sends_one_request_and_one_redemption() {
    let release = Counter::default();
    let gate = release.clone();
    let host = asp::host_except(move |request| {
        gate.wait_for(1);
        (request.path() == "/start").then(|| Reply::redirect("/page"))
    });
    let mut mcp = Mcp::start(&[]);
    (0..24).for_each(|id| mcp.begin_fetch(id, &host.url("/start")));
    mcp.request("ping", json!({}));
    release.add();
    assert_eq!(states(&mut mcp, 24), [vec!["blocked-by-sentry"; 23], vec!["terminal-verified"]].concat());
    assert_eq!(host.paths(), ["/start", "/page", RESOLVE_PATH, MANIFEST_PATH]);
}

#[test]
fn a_url_that_signals_only_on_a_repeat_is_still_redeemed_once() {
    let (seen, release) = (Counter::default(), Counter::default());
    let gate = release.clone();
    let host = asp::host_except(move |_| (seen.add() == 1).then(|| gate.wait_for(1)).map(|()| Reply::text("echo")));
    let mut mcp = Mcp::start(&[]);
    (0..8).for_each(|id| mcp.begin_fetch(id, &host.url("/page")));
    mcp.request("ping", json!({}));
    release.add();
    assert_eq!(
        states(&mut mcp, 8),
        [vec!["blocked-by-sentry"; 6], vec!["no-asp-signal", "terminal-verified"]].concat()
    );
    assert_eq!(host.paths().iter().filter(|path| *path == RESOLVE_PATH).count(), 1);
}

#[test]
fn two_urls_that_redirect_to_each_other_do_not_deadlock() {
    let arrived = Counter::default();
    let host = Host::start(move |request| {
        arrived.add();
        arrived.wait_for(2);
        Reply::redirect(if request.path() == "/a" { "/b" } else { "/a" })
    });
    let mut mcp = Mcp::start(&[]);
    mcp.begin_fetch(1, &host.url("/a"));
    mcp.begin_fetch(2, &host.url("/b"));
    for _ in 0..2 {
        assert_contains(Mcp::report_in(&mcp.receive()).unwrap_err(), "redirect loop");
    }
}

#[test]
fn a_cancelled_call_starts_nothing_more_but_finishes_its_redemption() {
    let everything = ["/start", "/page", RESOLVE_PATH, MANIFEST_PATH];
    for (cancelled_at, paths_in_all) in [(1, &everything[..1]), (2, &everything[..2]), (3, &everything[..])] {
        let (arrived, release) = (Counter::default(), Counter::default());
        let (count, gate) = (arrived.clone(), release.clone());
        let host = asp::host_except(move |request| {
            if count.add() == cancelled_at {
                gate.wait_for(1);
            }
            (request.path() == "/start").then(|| Reply::redirect("/page"))
        });
        let mut mcp = Mcp::start(&[]);
        mcp.begin_fetch(1, &host.url("/start"));
        arrived.wait_for(cancelled_at);
        mcp.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}));
        mcp.request("ping", json!({}));
        release.add();

        // The next call waits for the cancelled one, so what that one sent comes first in the log.
        let report = mcp.fetch(&host.url("/start"));
        let was_held = cancelled_at == 3;
        assert_has(
            &report,
            json!({"state": if was_held { "blocked-by-sentry" } else { "terminal-verified" }, "receipt_verified": true}),
        );
        assert_eq!(host.paths(), [paths_in_all, if was_held { &[] } else { &everything }].concat());
    }
}
