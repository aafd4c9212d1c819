//! The tools' output schemas. A member that comes from a host can have any type, so it is named but not typed.

use serde_json::{Value, json};

use crate::json::Object;

/// `fields` pairs a JSON type, or `""` for any, with the names that have it.
fn report(required: &[&str], states: &[&str], fields: &[(&str, &str)]) -> Value {
    let typed = [("string", "tool finding")].iter().chain(fields).flat_map(|&(kind, names)| {
        names
            .split(' ')
            .map(move |name| (name.to_owned(), if kind.is_empty() { json!({}) } else { json!({ "type": kind }) }))
    });
    let mut properties: Object = typed.collect();
    if !states.is_empty() {
        properties.insert("state".to_owned(), json!({ "type": "string", "enum": states }));
    }
    json!({ "type": "object", "properties": properties, "required": ([&["tool", "finding"], required].concat()) })
}

pub fn manifest() -> Value {
    let from_host = "asp_version compliance_level service upstream_fetch statement signal_status resolution signed_receipts \
                     context_report discovery_correlation discovery_counters plaintext_ip_storage";
    let fields = [
        ("string", "url redirect_not_followed"),
        ("integer", "http_status"),
        ("boolean", "asp_manifest transport_envelope"),
        ("array", "ingress_routes"),
        ("", from_host),
    ];
    report(&["url", "http_status", "asp_manifest"], &[], &fields)
}

/// `subject` names the members that say what was asked.
fn probe(subject: &str, states: &[&str], own: &str) -> Value {
    let from_host = "terminal success_probability loop_state asp_version detail ticket resolution_url resolution_uri \
                     resolution_method resolution_methods ticket_ttl_seconds problem_details";
    let fields = [
        ("string", subject),
        ("integer", "http_status"),
        ("object", "headers"),
        ("string", "transport"),
        ("boolean", "body_truncated"),
        ("", from_host),
        ("", own),
    ];
    let required: Vec<_> = subject.split(' ').chain(["http_status", "headers", "state"]).collect();
    report(&required, states, &fields)
}

pub fn echo() -> Value {
    probe("url", &["local-echo", "asp-terminal-signal", "no-asp-signal"], "echo upstream_fetch body")
}

pub fn reader() -> Value {
    probe("reader target_url", &["asp-terminal-signal", "no-asp-signal"], "body")
}

pub fn verify() -> Value {
    let fields = [("boolean", "receipt_verified"), ("string", "verification"), ("", "key_id signed")];
    report(&["receipt_verified", "verification", "key_id", "signed"], &[], &fields)
}
