//! What the node says of itself.

use serde_json::{Value, json};

use super::ingress::{ECHO, READER, REASON_PATTERN, RELAY};
use super::message::{ASP_VERSION, MAX_BODY};
use super::problem::Problem;
use super::redemption::TELEMETRY;
use super::state::Node;
use crate::asp::{Level, MANIFEST_PATH, REQUIRED_FIELDS, RESOLVE_PATH, SIGNAL_TYPE};
use crate::json::Object;

impl Node {
    pub(super) fn manifest(&self) -> Value {
        let key = self.key.public_key();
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
        let problems = Problem::OF_THE_PROTOCOL.map(|problem| (problem.type_uri(), problem.status()));
        let problem_types: Object = [(SIGNAL_TYPE.to_owned(), 429)]
            .into_iter()
            .chain(problems)
            .map(|(uri, status)| (uri, status.into()))
            .collect();
        json!({
            "asp_version": ASP_VERSION,
            "protocol": "Agent-Shelter Protocol",
            "specification": "EDD-ASP-2026-001",
            "compliance_level": Level::Transactional.name(),
            "service": "asp-mcp-inspector test node",
            "upstream_fetch": false,
            "statement": "A node for tests. It fetches nothing, keeps no record, and forgets its key when it stops.",
            "ingress_routes": [
                immediate(READER, &["url"]),
                relay,
                {
                    "method": "GET",
                    "path": ECHO,
                    "parameters": [],
                    "behaviour": "local-probe-then-terminal-signal",
                    "first_contact_status": 200,
                    "repeat_contact_status": 429,
                    "discovery_header": format!("X-ASP-Discovery: {MANIFEST_PATH}"),
                },
            ],
            "signal": {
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
            },
            "resolution": {
                "endpoint": RESOLVE_PATH,
                "method": "POST",
                "methods": ["POST", "GET"],
                "get_telemetry_parameters": TELEMETRY.map(|(name, _)| name),
                "ticket_ttl_seconds": self.tickets.lifetime().as_secs(),
                "ticket_format": { "name": "c1", "length": 48 },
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
                "max_request_body_bytes": MAX_BODY,
                "receipt_verification_status": "VERIFIED_TERMINAL",
                "single_use": true,
                "immediate_redemption_allowed": true,
                "uniform_response_contract": true,
            },
            "receipt_verification": {
                "algorithm": "Ed25519",
                "key_id": key.thumbprint(),
                "public_key_b64url": key.to_base64url(),
                "signed_fields": REQUIRED_FIELDS,
                "canonicalization": "RFC 8785",
                "signature_field": "receipt_signature",
                "signature_encoding": "base64url",
                "key_id_method": "RFC 7638",
            },
            "problem_types": problem_types,
        })
    }
}
