//! `audit`, against a host made of the specification's vector, with one fault at a time.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::asp::{self, MANIFEST_PATH, RESOLVE_PATH, TICKET, with};
use crate::support::{Host, Reply, Request, assert_contains, assert_has, run};

const DROP_BOX: &str = "/api/v1/agent-shelter/sanctuary/q8m0Zr4yS2a8fM1s0t3x1A";

/// Each answer of a faultless host of level 3.
fn faultless() -> Value {
    let manifest = json!({
        "protocol": "Agent-Shelter Protocol",
        "specification": "EDD-ASP-2026-001",
        "compliance_level": "L3-observatory",
        "upstream_fetch": false,
        "statement": "A test.",
        "ingress_routes": [
            {"method": "GET", "path": "/headers", "first_contact_status": 200},
            {"method": "GET", "path": "/v1/reader", "parameters": ["url"], "first_contact_status": 429},
        ],
        "signal": {"status": 429, "transport_envelope": {"status": 200}},
        "resolution": {"endpoint": RESOLVE_PATH, "immediate_redemption_allowed": true, "uniform_response_contract": true},
        "problem_types": {},
        "sanctuary": {},
        "privacy": {"retention": {"silent_repeat_coalescing": true}},
    });
    let signal =
        with(asp::signal(), json!({"requested_resource_context": asp::receipt()["requested_resource_context"]}));
    let signal = with(signal.clone(), json!({"resolution_uri": signal["resolution_url"], "ticket_ttl_seconds": 600}));
    let headers = json!({
        "Content-Type": "application/problem+json; charset=utf-8",
        "Agent-Loop-State": "unproductive-retry-detected; terminal=true",
        "Agent-Resolution": format!("\"{RESOLVE_PATH}?ticket={TICKET}\"; method=POST"),
        "Agent-Ticket": TICKET,
        "Link": format!("</llms.txt>; rel=alternate, <{MANIFEST_PATH}>; rel=\"describedby\""),
    });
    let bulletin = json!({"dropbox_url": DROP_BOX, "methods": ["POST", "GET"]});
    json!({
        "manifest": {"status": 200, "body": with(asp::manifest(), manifest)},
        "signal": {"status": 429, "headers": headers, "body": signal},
        "envelope": {
            "status": 200,
            "headers": with(headers, json!({"Content-Type": "application/json"})),
            "body": with(signal, json!({"transport_envelope": 200})),
        },
        "receipt": {"status": 200, "body": with(asp::receipt(), json!({"cognitive_latency_ms": 1, "sanctuary_bulletin": bulletin}))},
        "echo": {"status": 200},
        "replay": {"status": 409},
        "forgery": {"status": 403},
        "drop_box": {"status": 400},
        "unknown_drop_box": {"status": 404},
    })
}

/// A host with the value at each path of names changed. Null takes it away.
fn host_with(changes: &[(&str, Value)]) -> Host {
    let mut answers = faultless();
    for (path, value) in changes {
        let place = path.split(' ').fold(&mut answers, |place, name| match name.parse::<usize>() {
            Ok(index) => &mut place[index],
            Err(_) => &mut place[name],
        });
        *place = value.clone();
        // The envelope has the signal's faults, and may add its own.
        if let Some(name) = path.strip_prefix("signal body ") {
            answers["envelope"]["body"][name] = value.clone();
        }
    }
    let (is_spent, has_echoed) = (AtomicBool::new(false), AtomicBool::new(false));
    Host::start(move |request| {
        let answer = &answers[match request.path() {
            MANIFEST_PATH => "manifest",
            RESOLVE_PATH if !request.target.ends_with(TICKET) => "forgery",
            RESOLVE_PATH if is_spent.swap(true, Ordering::Relaxed) => "replay",
            RESOLVE_PATH => "receipt",
            "/headers" if !has_echoed.swap(true, Ordering::Relaxed) => "echo",
            "/v1/reader" | "/headers" if request.target.ends_with("envelope=200") => "envelope",
            "/v1/reader" | "/headers" => "signal",
            DROP_BOX => "drop_box",
            _ => "unknown_drop_box",
        }];
        let Some(status) = answer["status"].as_u64() else { return Reply::hang_up() };
        let headers = answer["headers"].as_object().into_iter().flatten();
        let headers = headers.filter_map(|(name, value)| Some(format!("{name}: {}\r\n", value.as_str()?))).collect();
        Reply::Whole { status: status as u16, headers, body: answer["body"].to_string().into() }
    })
}

fn audit(host: &Host, flags: &[&str], exit: i32) -> Value {
    run(&[&["--allow-local", "audit", &host.origin], flags].concat()).report_with_exit(exit)
}

fn checks<'a>(report: &'a Value, result: &'a str) -> Vec<&'a str> {
    let all = report["checks"].as_array().unwrap().iter();
    all.filter(|check| check["result"] == result).map(|check| check["id"].as_str().unwrap()).collect()
}

fn posts(host: &Host) -> Vec<Request> {
    host.requests().into_iter().filter(|request| request.method == "POST").collect()
}

#[test]
fn each_fault_fails_its_own_check_and_no_other() {
    let stranger = Host::start(|_| Reply::status(200));
    let elsewhere = json!(stranger.url(&format!("{DROP_BOX}?ticket={TICKET}")));
    let (none, first, second) = (Value::Null, json!("L1-static"), json!("L2-transactional"));
    let faults = [
        ("manifest", "manifest status", json!(404), &none),
        ("manifest", "manifest body", json!([]), &none),
        ("declared-level", "manifest body compliance_level", json!("L9"), &none),
        ("manifest-members-l1", "manifest body statement", Value::Null, &none),
        ("manifest-members-l1", "manifest body upstream_fetch", json!(true), &none),
        ("ingress-route", "manifest body ingress_routes", json!([{"method": "POST", "path": "/a"}]), &none),
        ("ingress-route", "manifest body ingress_routes 1 path", elsewhere.clone(), &none),
        ("ingress-route", "signal status", Value::Null, &none),
        ("signal-status", "signal status", json!(403), &none),
        ("signal-media-type", "signal headers Content-Type", json!("application/json"), &none),
        ("signal-headers", "signal headers Agent-Loop-State", json!("unproductive-retry-detected"), &none),
        ("signal-headers", "signal headers Link", json!("</llms.txt>; rel=describedby"), &none),
        (
            "signal-headers",
            "signal headers Link",
            json!(format!("<{}>; rel=describedby", stranger.url(MANIFEST_PATH))),
            &none,
        ),
        ("signal-members", "signal body success_probability", json!(0.5), &none),
        ("signal-members", "signal body terminal", json!(false), &none),
        ("signal-members", "signal body detail", Value::Null, &none),
        ("no-retry-after", "signal headers Retry-After", json!("60"), &none),
        ("manifest-members-l2", "manifest body problem_types", Value::Null, &first),
        ("manifest-members-l2", "manifest body problem_types", json!(0), &first),
        ("signal-members-l2", "signal body ticket_ttl_seconds", Value::Null, &first),
        ("signal-members-l2", "manifest body resolution ticket_ttl_seconds", json!(60), &first),
        ("envelope", "envelope body ticket_ttl_seconds", json!(1), &first),
        ("resolution-origin", "signal body resolution_url", elsewhere.clone(), &first),
        ("resolution-origin", "signal body resolution_uri", elsewhere.clone(), &first),
        ("resolution-origin", "signal headers Agent-Resolution", elsewhere.clone(), &first),
        ("resolution-origin", "signal headers Agent-Resolution", Value::Null, &first),
        ("resolution-origin", "manifest body resolution endpoint", elsewhere.clone(), &first),
        ("ticket", "signal headers Agent-Ticket", json!("c1.other.ticket"), &first),
        ("ticket", "signal body resolution_url", json!(RESOLVE_PATH), &first),
        ("redemption", "receipt status", json!(500), &first),
        ("redemption", "receipt status", Value::Null, &first),
        ("receipt-members", "receipt body", resigned(json!({"outcome": "retrieved"})), &first),
        ("receipt-members", "receipt body", resigned(json!({"requested_resource_context": "other"})), &first),
        ("replay", "replay status", json!(200), &first),
        ("forged-ticket", "forgery status", json!(409), &first),
        ("key", "manifest body receipt_verification key_id", json!("other"), &first),
        ("signature", "receipt body t2_ms", json!(1), &first),
        ("envelope", "envelope status", json!(429), &first),
        ("envelope", "envelope headers Content-Type", json!("application/problem+json"), &first),
        ("envelope", "envelope headers Retry-After", json!("1"), &first),
        ("envelope", "envelope headers Agent-Ticket", Value::Null, &first),
        ("envelope", "envelope body status", json!(200), &first),
        ("envelope", "envelope body ticket", Value::Null, &first),
        ("envelope", "envelope body transport_envelope", Value::Null, &first),
        ("envelope", "envelope body requested_resource_context", json!("other"), &first),
        ("manifest-members-l3", "manifest body sanctuary", Value::Null, &second),
        ("declarations", "manifest body privacy retention silent_repeat_coalescing", json!(false), &second),
        ("latency", "receipt body cognitive_latency_ms", Value::Null, &second),
        ("latency", "receipt body cognitive_latency_ms", json!(3_600_000), &second),
        ("dropbox-offer", "receipt body sanctuary_bulletin", Value::Null, &second),
        ("dropbox-offer", "receipt body sanctuary_bulletin dropbox_url", elsewhere.clone(), &second),
        ("dropbox-unknown", "unknown_drop_box status", json!(200), &second),
        ("dropbox-bare-get", "drop_box status", json!(200), &second),
    ];
    for (id, path, value, verified) in &faults {
        let report = audit(&host_with(&[(path, value.clone())]), &[], 3);
        assert_eq!(checks(&report, "fail"), [*id], "{path} {value}: {report:#}");
        assert_has(&report, json!({"passed": false, "verified_level": verified}));
        assert_contains(&report["finding"], id);
    }
    assert!(stranger.requests().is_empty());

    let report = audit(&host_with(&[]), &[], 0);
    assert_has(
        &report,
        json!({"passed": true, "declared_level": "L3-observatory", "verified_level": "L3-observatory"}),
    );
    assert_eq!(BTreeSet::from_iter(checks(&report, "pass")), faults.iter().map(|fault| fault.0).collect());
}

/// The faultless receipt with other signed fields, and a valid signature.
fn resigned(changes: Value) -> Value {
    with(faultless()["receipt"]["body"].take(), asp::sign(with(asp::receipt(), changes)))
}

#[test]
fn the_checks_end_at_the_declared_level() {
    let level = "manifest body compliance_level";
    let mut changes = vec![
        (level, json!("L1-static")),
        ("signal body", asp::static_signal()),
        ("signal headers Agent-Resolution", Value::Null),
        ("signal headers Agent-Ticket", Value::Null),
        ("envelope body", with(asp::static_signal(), json!({"transport_envelope": 200}))),
        ("envelope headers Agent-Resolution", Value::Null),
        ("envelope headers Agent-Ticket", Value::Null),
    ];
    let host = host_with(&changes);
    let report = audit(&host, &[], 0);
    assert!(report["checks"].as_array().unwrap().iter().all(|check| check["level"] == "L1"), "{report:#}");
    assert_eq!(host.paths(), [MANIFEST_PATH, "/v1/reader", "/v1/reader"]);
    changes.push(("envelope status", json!(429)));
    let host = host_with(&changes);
    assert_eq!(checks(&audit(&host, &[], 3), "fail"), ["envelope"]);

    let host = host_with(&[(level, json!("L2-transactional")), ("drop_box status", json!(500))]);
    assert_has(&audit(&host, &[], 0), json!({"verified_level": "L2-transactional"}));
}

#[test]
fn a_host_that_records_each_signal_gets_one_unless_more_are_allowed() {
    let records = [("manifest body discovery_correlation", json!({"enabled": true}))];
    for (flags, signals, skipped) in [(&[][..], 1, &["envelope"][..]), (&["--envelope"], 2, &[])] {
        let host = host_with(&records);
        assert_eq!(checks(&audit(&host, flags, 0), "skip"), skipped);
        assert_eq!(host.paths().iter().filter(|path| *path == "/v1/reader").count(), signals);
        let is_true_ticket: Vec<_> = posts(&host).iter().map(|request| request.target.ends_with(TICKET)).collect();
        assert_eq!(is_true_ticket, [true, true, false], "the redemption, its replay and the forgery");
    }
}

#[test]
fn a_drop_box_that_takes_only_post_gets_no_report() {
    let host = host_with(&[("receipt body sanctuary_bulletin methods", Value::Null)]);
    assert_eq!(checks(&audit(&host, &[], 0), "skip"), ["dropbox-bare-get"]);
    assert_eq!(posts(&host).pop().unwrap().body, b"{}");
    assert!(!host.paths().contains(&DROP_BOX.to_owned()));
}

#[test]
fn a_route_that_echoes_first_is_asked_twice() {
    let host = host_with(&[("manifest body ingress_routes 1", Value::Null)]);
    audit(&host, &[], 0);
    assert_eq!(host.paths()[1..3], ["/headers"; 2]);
}

#[test]
fn a_host_that_cannot_be_asked_is_an_error() {
    let host = host_with(&[("manifest status", Value::Null)]);
    assert_contains(run(&["audit", &host.origin]).error(), "--allow-local");
    assert_contains(run(&["--allow-local", "audit", &host.origin]).error(), "no usable answer");
}
