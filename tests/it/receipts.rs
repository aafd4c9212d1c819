//! Which validly signed receipts answer a signal, and that `verify` says what `fetch` said.

use serde_json::{Value, json};

use crate::support::asp::{self, RESOLVE_PATH, TICKET, with};
use crate::support::{Reply, assert_contains, assert_has, fetch, run, scratch_file};

/// `{"ticket_id":"other"}` and a MAC.
const SELF_CONTAINED: &str = "eyJ0aWNrZXRfaWQiOiJvdGhlciJ9.mac";
const OWN_RESOURCE: &str = "https://restricted-geo-map.example/tiles";
const OTHER_RESOURCE: &str = "https://other.example/";

fn report_for(ticket: &str, context: &str, changes: Value) -> Value {
    let signal = with(asp::signal(), json!({"ticket": ticket, "requested_resource_context": context}));
    let receipt = asp::sign(with(asp::receipt(), changes));
    let host = asp::host_except(move |request| match request.path() {
        "/page" => Some(asp::signal_reply(&signal)),
        RESOLVE_PATH => Some(Reply::json(200, &receipt)),
        _ => None,
    });
    fetch(&host.url("/page"), &[]).report()
}

fn verify(saved: &Value, exit: i32) -> Value {
    let manifest = scratch_file(asp::manifest().to_string());
    run(&["verify", &scratch_file(saved.to_string()), "--manifest", &manifest]).report_with_exit(exit)
}

#[test]
fn another_id_status_or_outcome_is_unverified_in_a_fetch_and_later() {
    for (ticket, changes, reason) in [
        (TICKET, json!({"receipt_id": "other"}), "receipt_id"),
        (SELF_CONTAINED, json!({}), "receipt_id"),
        (TICKET, json!({"status": "PENDING"}), "status"),
        (TICKET, json!({"outcome": "retrieved"}), "outcome"),
    ] {
        let report = report_for(ticket, OWN_RESOURCE, changes);
        assert_has(&report, json!({"state": "terminal-unverified", "receipt_verified": false}));
        assert_contains(&report["verification"], reason);
        assert_has(&verify(&report, 3), json!({"verification": report["verification"], "signed": null}));
    }
}

#[test]
fn a_bare_receipt_must_be_terminal_too() {
    for changes in [json!({"status": "PENDING"}), json!({"outcome": "retrieved"})] {
        assert_eq!(verify(&asp::sign(with(asp::receipt(), changes)), 3)["receipt_verified"], false);
    }
}

#[test]
fn the_context_decides_only_for_a_ticket_with_no_id() {
    for (ticket, context, changes, is_verified) in [
        (TICKET, OTHER_RESOURCE, json!({}), true),
        (SELF_CONTAINED, OTHER_RESOURCE, json!({"receipt_id": "other"}), true),
        ("opaque", OWN_RESOURCE, json!({}), true),
        ("opaque", OTHER_RESOURCE, json!({}), false),
    ] {
        assert_eq!(report_for(ticket, context, changes)["receipt_verified"], is_verified, "{ticket} {context}");
    }
}
