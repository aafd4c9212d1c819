//! `acceptance`. No registry can make a sound server fail `NETWORK_FAILURE` or `WALLET_SIDE_EFFECTS`, so the checks' own
//! unit tests fail those with a faulty server.

use super::*;
use crate::support::{Authority, Counter, assert_contains};

const LINES: [&str; 9] = [
    "MCP_DISCOVERY",
    "MCP_STATUS",
    "MCP_CONTRACTS",
    "VALID_ADDRESS",
    "WRONG_CASE",
    "UNRELATED",
    "NETWORK_FAILURE",
    "WALLET_SIDE_EFFECTS",
    "FINAL_STATUS",
];

/// `FINAL_STATUS` fails with any other.
#[track_caller]
fn assert_fails_only(run: &Run, names: &[&str]) {
    let fails = |name: &str| names.contains(&name) || (name == "FINAL_STATUS" && !names.is_empty());
    let expected = LINES.map(|name| format!("{name}={}\n", if fails(name) { "FAIL" } else { "PASS" })).concat();
    assert_eq!((&run.stdout, run.code), (&expected, i32::from(!names.is_empty())), "{}", run.stderr);
    for name in LINES {
        assert_eq!(run.stderr.contains(&format!("agentkind-mcp: {name}: ")), fails(name), "{}", run.stderr);
    }
}

#[test]
fn the_sample_registry_passes_as_a_private_mirror() {
    let authority = Authority::new();
    let mirror = authority.host("localhost", sample);
    let mut command = agentkind(&["acceptance", "--ca-file", &authority.file]);
    assert_fails_only(&Run::of(command.env("AGENTKIND_DISCOVERY_URL", &mirror.origin), ""), &[]);
    assert!(mirror.requests().iter().all(|request| request.method == "GET"));
}

#[test]
fn without_a_registry_all_that_needs_one_fails() {
    let run = Run::of(&mut agentkind(&["acceptance"]), "");
    assert_fails_only(&run, &LINES[..6]);
    assert_contains(run.stderr, "--discovery-url");
}

#[test]
fn a_fault_of_the_registry_fails_its_own_lines() {
    let mut root = sample_document(ROOT);
    root["api"]["risk"] = Value::Null;
    for (host, names) in [
        (sample_but(ROOT, move || Reply::json(200, &root)), &["MCP_DISCOVERY"][..]),
        (sample_but("/api/status.json", || Reply::status(500)), &["MCP_STATUS"]),
        (
            listing(["mainnet", "mainnet", "devnet"].map(|network| json!({"mint": "A", "network": network})).into()),
            &LINES[3..6],
        ),
        (listing(json!([])), &LINES[2..6]),
        (listing(json!([{"address": "12345", "network": "mainnet"}])), &["WRONG_CASE"]),
    ] {
        assert_fails_only(&run(&host.origin, &["acceptance"]), names);
    }
}

#[test]
fn each_address_is_checked_by_a_call_of_its_own() {
    for (failing_read, name) in (2..).zip(["VALID_ADDRESS", "WRONG_CASE", "UNRELATED"]) {
        let reads = Counter::default();
        let host = sample_but(CONTRACTS, move || {
            Reply::json(if reads.add() == failing_read { 500 } else { 200 }, &sample_document(CONTRACTS))
        });
        assert_fails_only(&run(&host.origin, &["acceptance"]), &[name]);
    }
}
