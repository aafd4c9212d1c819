//! `node`, `audit` and the manifest report, against the details of the specification's section 6.

use serde_json::{Value, json};

use crate::support::asp::{self, MANIFEST_PATH, RESOLVE_PATH, TICKET, with};
use crate::support::{Answer, Connection, Host, Mcp, Reply, assert_contains, assert_has, inspector, run};

/// A host of level 1 whose signal also has these members and this header.
fn static_host(members: Value, header: (&'static str, &'static str)) -> Host {
    let manifest = json!({
        "asp_version": "0.6.2",
        "protocol": "Agent-Shelter Protocol",
        "specification": "EDD-ASP-2026-001",
        "compliance_level": "L1-static",
        "upstream_fetch": false,
        "statement": "A test.",
        "ingress_routes": [{"path": "/gone", "first_contact_status": 429}],
        "signal": {"status": 429},
    });
    Host::start(move |request| match request.path() {
        MANIFEST_PATH => Reply::json(200, &manifest),
        _ => asp::signal_reply(&with(asp::static_signal(), members.clone()))
            .header("Agent-Loop-State", "unproductive-retry-detected; terminal=true")
            .header("Link", &format!("<{MANIFEST_PATH}>; rel=describedby"))
            .header(header.0, header.1),
    })
}

fn audit(origin: &str, exit: i32) -> Value {
    run(&["--allow-local", "audit", origin]).report_with_exit(exit)
}

/// The node's process, and its port.
fn start_node(flags: &[&str]) -> (Mcp, u16) {
    let mut process = Mcp::spawn(inspector(&["node"]).args(flags));
    let line: Value = serde_json::from_str(&process.line().unwrap()).unwrap();
    let port = line["origin"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
    (process, port)
}

fn get(port: u16, target: &str) -> Answer {
    Connection::to(port).send(&format!("GET {target}"), "Host: localhost\r\n", "").answer()
}

#[test]
fn a_static_host_may_offer_no_resolution() {
    let harmless = ("Cache-Control", "no-store");
    for (members, header, named) in [
        (json!({"ticket": TICKET}), harmless, "ticket"),
        (json!({"resolution_url": RESOLVE_PATH}), harmless, "resolution_url"),
        (json!({"verification_status": "PENDING_RESOLUTION"}), harmless, "verification_status"),
        (json!({}), ("Agent-Ticket", TICKET), "Agent-Ticket"),
        (json!({}), ("Agent-Resolution", RESOLVE_PATH), "Agent-Resolution"),
    ] {
        let report = audit(&static_host(members, header).origin, 3);
        let failed: Vec<_> = report["checks"].as_array().unwrap().iter().filter(|c| c["result"] == "fail").collect();
        assert_eq!((failed.len(), &failed[0]["id"]), (1, &json!("no-resolution")), "{report:#}");
        assert_contains(&failed[0]["detail"], &format!("has {named}"));
    }
    let report = audit(&static_host(json!({"ingress_route": "/gone"}), harmless).origin, 0);
    assert_has(&report, json!({"passed": true, "missing_members": ["manifest.ingress_routes[0].behaviour"]}));
}

#[test]
fn the_node_has_every_member_and_route() {
    let (_node, port) = start_node(&[]);
    assert_eq!(audit(&format!("http://127.0.0.1:{port}"), 0)["missing_members"], json!([]));

    let manifest = get(port, MANIFEST_PATH).json;
    let signal = get(port, "/base64/aGk%2FPz4=").json;
    assert_has(&signal, json!({"ingress_route": "/base64/{encoded_val}", "requested_resource_context": "hi??"}));
    assert_eq!(signal["expected_post_body"], manifest["resolution"]["expected_post_body"]);
    assert_eq!(get(port, "/base64/!").json["requested_resource_context"], "[undecodable] !");

    assert_eq!(get(port, "/").raw.header("x-asp-discovery"), Some(MANIFEST_PATH));
    for path in manifest["problem_types"].as_object().unwrap().keys() {
        let report = run(&["--allow-local", "fetch", &format!("http://127.0.0.1:{port}{path}")]).report();
        assert_has(&report, json!({"http_status": 200, "state": "no-asp-signal"}));
    }
}

#[test]
fn an_expired_ticket_is_told_the_lifetime() {
    let (_node, port) = start_node(&["--ticket-ttl", "0"]);
    let signal = get(port, "/v1/reader").json;
    let refusal = get(port, signal["resolution_url"].as_str().unwrap()).json;
    assert_has(&refusal, json!({"type": "/asp/problems/ticket-expired", "ticket_ttl_seconds": 0}));
}

#[test]
fn the_manifest_report_says_whether_direct_signals_are_recorded() {
    let declared = json!({"enabled": true, "window_seconds": 600, "records_per_network_and_window": 1});
    let manifest = with(asp::manifest(), json!({"direct_signal_records": declared}));
    let host = Host::start(move |_| Reply::json(200, &manifest));
    assert_eq!(run(&["--allow-local", "manifest", &host.origin]).report()["direct_signal_records"], declared);
}
