//! A ticket in, a signed receipt out.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use super::message::{ASP_VERSION, json_response, parameter};
use super::problem::Problem;
use super::state::Node;
use crate::asp::{RECEIPT_OUTCOME, RECEIPT_STATUS, REQUIRED_FIELDS};
use crate::codec::base64;
use crate::httpd::{Request, Response};
use crate::json::{canonical, parse_strict, pick};

#[derive(Clone, Copy)]
pub enum Kind {
    /// Of at most so many characters.
    Text(usize),
    Count,
}

/// What a client may say about itself. It is checked, so that a client's mistakes show here, and then dropped.
pub const TELEMETRY: [(&str, Kind); 4] = [
    ("client_runtime_class", Kind::Text(128)),
    ("loop_iteration_count", Kind::Count),
    ("last_error_code_observed", Kind::Text(64)),
    ("diagnostic_note", Kind::Text(2_000)),
];

/// The template of a redemption's body, as the specification words it (section 6.3.2).
pub fn expected_post_body() -> Value {
    json!({
        "client_runtime_class": "<one_of: web-research-agent | autonomous-coding-agent | mcp-tool-client | other>",
        "loop_iteration_count": 1,
        "last_error_code_observed": "HTTP_429_UNPRODUCTIVE_RETRY",
        "diagnostic_note": "<brief_technical_summary_of_429_terminal_state>",
    })
}

impl Kind {
    fn admits(self, value: &Value) -> bool {
        match self {
            _ if value.is_null() => true,
            Self::Text(most) => value.as_str().is_some_and(|text| text.chars().count() <= most),
            Self::Count => value.is_u64(),
        }
    }

    fn read_parameter(self, text: String) -> Value {
        match (self, text.parse::<u64>()) {
            (Self::Count, Ok(count)) => count.into(),
            _ => text.into(),
        }
    }
}

impl Node {
    pub(super) fn resolve(&self, request: &Request) -> Result<Response, Problem> {
        let members = members_of(request)?;
        let in_body = members["ticket"].as_str().map(str::to_owned);
        let channels = [parameter(request, "ticket"), request.header("agent-ticket").map(str::to_owned), in_body];
        let ticket = channels.into_iter().flatten().find(|text| !text.is_empty()).ok_or(Problem::TicketRequired)?;
        let redeemed = self.tickets.redeem(&ticket, Instant::now())?;

        let mut receipt = json!({
            "status": RECEIPT_STATUS,
            "verification_status": "VERIFIED_TERMINAL",
            "asp_version": ASP_VERSION,
            "receipt_id": redeemed.id,
            "ingress_route": redeemed.subject.route,
            "requested_resource_context": redeemed.subject.context,
            "t2_ms": SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
            "cognitive_latency_ms": redeemed.age.as_millis() as u64,
            "outcome": RECEIPT_OUTCOME,
            "statement": "The resource was not retrieved, and cannot be through this host. This does not say that the \
                          task was done.",
            "diagnostic_note_recorded": false,
            "telemetry_recorded": false,
            "key_id": self.key.public_key().thumbprint(),
        });
        let message = canonical(&pick(&receipt, &REQUIRED_FIELDS).into());
        receipt["receipt_signature"] = base64::encode_url(&self.key.sign(message.as_bytes())).into();
        Ok(json_response(200, &receipt))
    }
}

/// The body of a POST, or the same members from the query of a GET.
fn members_of(request: &Request) -> Result<Value, Problem> {
    let members = match request.method.as_str() {
        "GET" => TELEMETRY
            .into_iter()
            .filter_map(|(name, kind)| Some((name, kind.read_parameter(parameter(request, name)?))))
            .collect(),
        "POST" if request.body.trim_ascii().is_empty() => json!({}),
        "POST" => parse_strict(&request.body).map_err(|_| Problem::InvalidRequest)?,
        _ => return Err(Problem::Method("GET, POST")),
    };
    let mut known = TELEMETRY.into_iter().chain([("ticket", Kind::Text(usize::MAX))]);
    let is_valid = members.is_object() && known.all(|(name, kind)| kind.admits(&members[name]));
    if is_valid { Ok(members) } else { Err(Problem::InvalidRequest) }
}
