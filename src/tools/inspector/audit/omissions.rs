//! The members that sections 6.2.1 and 6.2.2 describe and a host leaves out.
//!
//! Section 6.7.4 does not make a level depend on them, so they are listed and fail no check.

use crate::asp::{IngressRoute, Level, Manifest, ProblemDetails};
use crate::json::Raw;

/// A host's further routes usually lack the same members.
const MAX_ROUTES: usize = 16;

/// A section of the manifest, and its members with spaces between them.
type Section = (&'static str, &'static str);

const TRANSACTIONAL: [Section; 5] = [
    ("resolution", "ticket_ttl_seconds immediate_redemption_allowed uniform_response_contract expected_post_body"),
    ("resolution.ticket_format", "name length pattern integrity state"),
    ("resolution.ticket_delivery", "response_header members"),
    ("resolution.ticket_redemption", "query_parameter request_header body_member precedence"),
    ("receipt_verification", "canonicalization signature_field signature_encoding key_id_method statement"),
];
const ENVELOPE: [Section; 1] = [("signal.transport_envelope", "query_parameter status media_type member")];
const REDEMPTION_BY_GET: [Section; 2] =
    [("resolution", "get_telemetry_parameters methods_statement"), ("resolution.ticket_redemption", "get")];
const REPORT_BY_GET: [Section; 1] = [("sanctuary", "get_parameters methods_statement")];
const VERIFICATION_STATUS: [Section; 2] =
    [("signal", "verification_status"), ("resolution", "receipt_verification_status verification_statement")];
const CORRELATION: [Section; 1] = [("discovery_correlation", "window_seconds discovery_routes resolution_stages")];
const DIRECT_RECORDS: [Section; 1] = [(
    "direct_signal_records",
    "window_seconds records_per_network_and_window repeat_counter flush_interval_seconds resolution_stage statement",
)];
const COUNTERS: [Section; 2] = [
    ("discovery_counters", "routes key values client_class flush_interval_seconds statement"),
    ("privacy", "discovery_counters"),
];
const RELAY: [Section; 1] = [("privacy", "relay_reason")];

/// Paths such as `manifest.resolution.ticket_format.pattern` and `signal.expected_post_body`.
pub fn list(manifest: &Manifest, signal: Option<ProblemDetails>) -> Vec<String> {
    let has_tickets = manifest.level() >= Some(Level::Transactional);
    let lists_get = |methods: Raw| methods.items().any(|method| method.is_str("GET"));
    let sends_status = has_tickets && signal.is_some_and(|signal| !signal.verification_status.is_null());
    let features: [(bool, &[Section]); 9] = [
        (has_tickets, &TRANSACTIONAL),
        (manifest.declares_envelope(), &ENVELOPE),
        (lists_get(manifest.resolution.methods), &REDEMPTION_BY_GET),
        (lists_get(manifest.sanctuary.methods), &REPORT_BY_GET),
        (sends_status, &VERIFICATION_STATUS),
        (manifest.discovery_correlation.is_enabled(), &CORRELATION),
        (manifest.direct_signal_records.is_enabled(), &DIRECT_RECORDS),
        (manifest.discovery_counters.is_enabled(), &COUNTERS),
        (manifest.routes().any(|route| is_relay(&route)), &RELAY),
    ];
    let mut missing = Vec::new();
    for (_, sections) in features.into_iter().filter(|(applies, _)| *applies) {
        for (path, names) in sections {
            let section = path.split('.').fold(manifest.source, Raw::get);
            missing.extend(absent(&format!("manifest.{path}"), section, names));
        }
    }
    for (index, route) in manifest.routes().take(MAX_ROUTES).enumerate() {
        missing.extend(absent(&format!("manifest.ingress_routes[{index}]"), route.source, route_members(&route)));
    }
    if let Some(signal) = signal.filter(|_| has_tickets) {
        missing.extend(absent("signal", signal.source, "expected_post_body receipt_status"));
    }
    missing
}

fn route_members(route: &IngressRoute) -> &'static str {
    if is_relay(route) {
        "behaviour first_contact_status parameters relay_reason statement"
    } else if route.answers_first_contact() {
        "behaviour repeat_contact_status discovery_header"
    } else {
        "behaviour first_contact_status"
    }
}

fn is_relay(route: &IngressRoute) -> bool {
    route.path.is_str("/v1/relay")
}

fn absent(path: &str, section: Raw, names: &str) -> Vec<String> {
    names.split(' ').filter(|name| section.get(name).is_null()).map(|name| format!("{path}.{name}")).collect()
}
