//! What the node says of itself.

use serde_json::{Value, json};

use super::ingress::{DECODER_ROUTE, ECHO, READER, REASON_PATTERN, RELAY, RELAY_STATEMENT};
use super::message::{ASP_VERSION, MAX_BODY};
use super::problem::Problem;
use super::redemption::{TELEMETRY, expected_post_body};
use super::state::Node;
use crate::asp::{Level, MANIFEST_PATH, RECEIPT_STATUS, REQUIRED_FIELDS, RESOLVE_PATH, SIGNAL_TYPE};
use crate::json::Object;

impl Node {
    /// With each member that section 6.2.2 asks of a host like this one.
    pub(super) fn manifest(&self) -> Value {
        json!({
            "asp_version": ASP_VERSION,
            "protocol": "Agent-Shelter Protocol",
            "specification": "EDD-ASP-2026-001",
            "compliance_level": Level::Transactional.name(),
            "service": "asp-mcp-inspector test node",
            "upstream_fetch": false,
            "statement": "A node for tests. It fetches nothing, keeps no record, and forgets its key when it stops.",
            "ingress_routes": ingress_routes(),
            "signal": signal(),
            "resolution": self.resolution(),
            "receipt_verification": self.receipt_verification(),
            "discovery_correlation": { "enabled": false },
            "direct_signal_records": { "enabled": false },
            "discovery_counters": { "enabled": false },
            "privacy": {
                "plaintext_ip_storage": false,
                "ticket_state": "A ticket's time of issue is in memory until newer tickets displace it or the node \
                                 stops. So are its route and context, unless it is redeemed first.",
                "relay_reason": "It is repeated in the signal, and not kept.",
            },
            "problem_types": problem_types(),
            "discovery": { "node": "/" },
            "license": { "specification": "CC-BY-4.0" },
        })
    }

    fn resolution(&self) -> Value {
        json!({
            "endpoint": RESOLVE_PATH,
            "method": "POST",
            "methods": ["POST", "GET"],
            "methods_statement": "POST and GET give the same receipt, and a ticket works once for both. HEAD is refused.",
            "get_telemetry_parameters": TELEMETRY.map(|(name, _)| name),
            "ticket_parameter": "ticket",
            "ticket_ttl_seconds": self.tickets.lifetime().as_secs(),
            "ticket_format": {
                "name": "c1",
                "length": 48,
                "pattern": r"^c1\.[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{22}$",
                "integrity": "The first 128 bits of an HMAC-SHA256 of the id.",
                "state": "In the node's memory. A ticket whose state is gone gets ticket-state-unavailable.",
            },
            "ticket_delivery": {
                "response_header": "Agent-Ticket",
                "members": ["ticket", "resolution_url", "resolution_uri"],
            },
            "ticket_redemption": {
                "query_parameter": "ticket",
                "request_header": "Agent-Ticket",
                "body_member": "ticket",
                "precedence": ["query_parameter", "request_header", "body_member"],
                "get": ["query_parameter", "request_header"],
            },
            "expected_post_body": expected_post_body(),
            "max_request_body_bytes": MAX_BODY,
            "receipt_status": RECEIPT_STATUS,
            "receipt_verification_status": "VERIFIED_TERMINAL",
            "verification_statement": "A signal has a ticket and no proof. Only the answer to its redemption is signed.",
            "single_use": true,
            "immediate_redemption_allowed": true,
            "uniform_response_contract": true,
        })
    }

    fn receipt_verification(&self) -> Value {
        let key = self.key.public_key();
        json!({
            "algorithm": "Ed25519",
            "key_id": key.thumbprint(),
            "public_key_b64url": key.to_base64url(),
            "signed_fields": REQUIRED_FIELDS,
            "canonicalization": "RFC 8785",
            "signature_field": "receipt_signature",
            "signature_encoding": "base64url",
            "key_id_method": "RFC 7638",
            "statement": "A valid signature shows that this node issued these fields, and not that a task was done.",
        })
    }
}

fn ingress_routes() -> Value {
    let immediate = |path: &str, parameters: &[&str]| {
        json!({
            "method": "GET",
            "path": path,
            "parameters": parameters,
            "behaviour": "immediate-terminal-signal",
            "first_contact_status": 429,
        })
    };
    let mut relay = immediate(RELAY, &["url", "reason"]);
    relay["relay_reason"] = json!({ "pattern": REASON_PATTERN });
    relay["statement"] = RELAY_STATEMENT.into();
    let echo = json!({
        "method": "GET",
        "path": ECHO,
        "parameters": [],
        "behaviour": "local-probe-then-terminal-signal",
        "first_contact_status": 200,
        "repeat_contact_status": 429,
        "discovery_header": format!("X-ASP-Discovery: {MANIFEST_PATH}"),
    });
    json!([immediate(READER, &["url"]), relay, echo, immediate(DECODER_ROUTE, &["encoded_val"])])
}

fn signal() -> Value {
    json!({
        "status": 429,
        "retry_after": false,
        "media_type": "application/problem+json",
        "problem_type": SIGNAL_TYPE,
        "verification_status": "PENDING_RESOLUTION",
        "transport_envelope": {
            "query_parameter": "envelope=200",
            "status": 200,
            "media_type": "application/json",
            "member": "transport_envelope",
        },
    })
}

fn problem_types() -> Object {
    let problems = Problem::OF_THE_PROTOCOL.map(|problem| (problem.type_uri(), problem.status().into()));
    [(SIGNAL_TYPE.to_owned(), 429.into())].into_iter().chain(problems).collect()
}
