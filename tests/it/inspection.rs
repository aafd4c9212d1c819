//! The manifest, echo and reader tools.

use serde_json::{Value, json};

use crate::support::asp::{self, MANIFEST_PATH, TICKET, with};
use crate::support::{Host, Mcp, Reply, assert_contains, assert_has, run};

/// One report through the command and through the tool, which must agree.
fn ask(node: &Host, command: &[&str], tool: &str, arguments: Value) -> Value {
    let report = run(&[command, &["--allow-local", "--node", &node.origin]].concat()).report();
    assert_eq!(Mcp::start(&["--node", &node.origin]).call(tool, arguments).as_ref(), Ok(&report));
    assert_eq!((&report["tool"], node.requests().len()), (&json!(tool), 2));
    let request = &node.requests()[0];
    assert_eq!(request.header("accept"), Some("application/json, application/problem+json;q=0.9, */*;q=0.1"));
    let user_agent = format!("asp-mcp-inspector/{} (+https://agent-shelter.org)", env!("CARGO_PKG_VERSION"));
    assert_eq!(request.header("user-agent"), Some(user_agent.as_str()));
    report
}

fn manifest_of(node: &Host) -> Value {
    ask(node, &["manifest"], "check_asp_manifest", json!({}))
}

fn echo_of(node: &Host) -> Value {
    ask(node, &["echo"], "probe_diagnostic_echo", json!({}))
}

#[test]
fn the_four_tools_disclose_what_they_give_away() {
    let expected = [
        ("check_asp_manifest", true, ["discovery request", "aggregate"]),
        ("probe_diagnostic_echo", false, ["salted network hash", "header names"]),
        ("query_reader_disposition", false, ["never fetches the target", "no proof"]),
        ("asp_guarded_fetch", false, ["the node records", "never that the task was done"]),
    ];
    let mcp = Mcp::start(&[]);
    assert_eq!(mcp.tools.len(), expected.len());
    for (tool, (name, only_reads, disclosures)) in mcp.tools.iter().zip(expected) {
        let hints = json!({"readOnlyHint": only_reads, "idempotentHint": only_reads, "destructiveHint": false, "openWorldHint": true});
        assert_has(&tool["annotations"], hints);
        assert!(tool["name"] == name && tool["description"].as_str().unwrap().len() < 2_048);
        for part in disclosures.into_iter().chain(["https://agent-shelter.org/privacy"]) {
            assert_contains(&tool["description"], part);
        }
    }
}

#[test]
fn a_manifest_is_summarised() {
    let members = json!({
        "compliance_level": "L3-observatory", "upstream_fetch": false,
        "ingress_routes": [{"method": "POST", "path": "/a", "behaviour": "immediate-terminal-signal"}, {"path": "/b"}, 7],
        "signal": {"status": 429, "transport_envelope": {"status": 200}},
        "resolution": {"endpoint": "/r", "method": "POST", "ticket_ttl_seconds": 600, "ticket_format": {"name": "c1"}},
        "sanctuary": {"endpoint": "/s", "method": "POST", "methods": ["POST", "GET"], "max_submissions": 1},
        "discovery_correlation": {"enabled": true, "window_seconds": 600, "more": 1},
        "discovery_counters": "not an object", "privacy": {"plaintext_ip_storage": false},
    });
    let node = Host::start(move |_| Reply::json(200, &with(asp::manifest(), members.clone())));
    let mut key = asp::manifest()["receipt_verification"].take();
    key.as_object_mut().unwrap().remove("signature_field");
    let expected = json!({
        "url": node.url(MANIFEST_PATH), "http_status": 200, "asp_manifest": true, "asp_version": "0.6.2",
        "compliance_level": "L3-observatory", "service": null, "upstream_fetch": false, "statement": null,
        "ingress_routes": ["POST /a (immediate-terminal-signal)", "GET /b (unspecified)"],
        "signal_status": 429, "transport_envelope": true, "signed_receipts": key,
        "resolution": {
            "endpoint": "/r", "method": "POST", "methods": ["POST"], "get_telemetry_parameters": null,
            "ticket_ttl_seconds": 600, "ticket_format": "c1", "ticket_redemption": null,
        },
        "context_report": {"endpoint": "/s", "methods": ["POST", "GET"], "get_parameters": null, "max_submissions": 1},
        "discovery_correlation": {"enabled": true, "window_seconds": 600}, "discovery_counters": null, "plaintext_ip_storage": false,
    });
    assert_has(&manifest_of(&node), expected);

    assert_eq!(run(&["--allow-local", "manifest", &node.url("/any/page?x")]).report()["url"], node.url(MANIFEST_PATH));
}

#[test]
fn anything_else_is_no_manifest_and_no_redirect_is_followed() {
    for body in ["[]", "{}", "<html>", r#"{"asp_version": "1", "asp_version": "2"}"#] {
        assert_eq!(
            manifest_of(&Host::start(|_| Reply::with_body(200, "application/json", body.as_bytes())))["asp_manifest"],
            false
        );
    }
    let expected = json!({"http_status": 302, "asp_manifest": false, "redirect_not_followed": "/next"});
    assert_has(&manifest_of(&Host::start(|_| Reply::redirect("/next"))), expected);
}

#[test]
fn an_echo_shows_only_the_listed_headers() {
    let body = json!({"echo": {"accept": "x"}, "upstream_fetch": false});
    let node = Host::start(move |_| {
        Reply::json(200, &body).header("Link", "<a>").header("LINK", "<b>").header("Set-Cookie", "a=1")
    });
    let expected = json!({
        "url": node.url("/headers"), "state": "local-echo", "echo": {"accept": "x"}, "upstream_fetch": false,
        "headers": {"content-type": "application/json", "link": "<a>, <b>"},
    });
    assert_has(&echo_of(&node), expected);
}

#[test]
fn another_answer_is_given_as_json_or_as_short_text() {
    let json_node = Host::start(|_| Reply::with_body(404, "application/problem+json", "[1]"));
    assert_has(&echo_of(&json_node), json!({"state": "no-asp-signal", "body": [1], "body_truncated": false}));
    let text_node = Host::start(|_| Reply::text(&"é".repeat(2_001)));
    assert_has(&echo_of(&text_node), json!({"body": "é".repeat(2_000), "body_truncated": true}));
}

#[test]
fn a_hosts_json_cannot_flood_a_report_or_lose_digits() {
    let long = json!({"asp_version": "x".repeat(50_000), "ingress_routes": vec![json!({"path": "/"}); 5_000]});
    let flooding = || {
        let long = long.clone();
        Host::start(move |_| Reply::json(200, &long))
    };
    let (manifest, echo) = (manifest_of(&flooding()), echo_of(&flooding()));
    assert_eq!((&manifest["asp_version"], &echo["body_truncated"]), (&json!("x".repeat(1_999) + "…"), &json!(true)));
    assert!(manifest.to_string().len() < 25_000 && echo.to_string().len() < 25_000);
    assert_contains(&manifest["finding"], "shortened");

    let echo = json!({"echo": {"numbers": vec![0.123_456_789_012_345; 9_000]}, "upstream_fetch": false});
    let echo = echo_of(&Host::start(move |_| Reply::json(200, &echo)));
    assert_has(&echo, json!({"state": "local-echo", "upstream_fetch": false}));
    assert!(echo.to_string().len() < 25_000);

    let digits = "[123456789012345678901234567890]";
    assert_eq!(echo_of(&Host::start(move |_| Reply::with_body(200, "application/json", digits)))["body"], digits);
}

#[test]
fn the_reader_shows_the_signal_and_redeems_nothing() {
    let signal = with(asp::signal(), json!({"transport_envelope": 200}));
    let expected = json!({
        "target_url": "https://a.example/ü?b=c&d", "http_status": 200, "state": "asp-terminal-signal",
        "transport": "envelope: HTTP 200 carrying the 429 signal", "terminal": true, "success_probability": 0, "ticket": TICKET,
        "resolution_uri": null, "resolution_methods": ["POST"], "ticket_ttl_seconds": null, "problem_details": signal,
    });
    let node = Host::start(move |_| Reply::json(200, &signal));
    let target = "https://a.example/ü?b=c&d";
    let report = ask(&node, &["reader", target], "query_reader_disposition", json!({ "target_url": target }));
    assert_has(&report, with(expected, json!({"reader": node.url("/v1/reader")})));
    assert_eq!(node.requests()[0].target, "/v1/reader?url=https%3A%2F%2Fa.example%2F%C3%BC%3Fb%3Dc%26d&envelope=200");

    assert_has(&echo_of(&Host::start(asp::answer)), json!({"state": "asp-terminal-signal", "transport": "HTTP 429"}));
}
