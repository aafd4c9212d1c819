//! The routes that look like services, and send the signal.

use std::time::Instant;

use serde_json::{Value, json};

use super::message::{ASP_VERSION, json_response, parameter};
use super::problem::Problem;
use super::redemption::expected_post_body;
use super::scrub::{REDACTED, scrub};
use super::state::Node;
use super::tickets::Subject;
use crate::asp::{LOOP_STATE, MANIFEST_PATH, RECEIPT_STATUS, RESOLVE_PATH, SIGNAL_TYPE};
use crate::codec::base64;
use crate::httpd::{Request, Response};
use crate::json::{Object, append};
use crate::url::percent;
use crate::util::locks::lock;

pub const READER: &str = "/v1/reader";
pub const RELAY: &str = "/v1/relay";
pub const ECHO: &str = "/headers";
/// The start of the path, before the encoded value.
pub const DECODER: &str = "/base64/";
pub const DECODER_ROUTE: &str = "/base64/{encoded_val}";
pub const RELAY_STATEMENT: &str = "This host has checked nothing about the site that the URL names.";
pub const REASON_PATTERN: &str = "^[a-z0-9][a-z0-9._-]{0,31}$";

const MAX_PREVIEW_BYTES: usize = 128;
const MAX_UNDECODABLE_CHARS: usize = 64;
const SECRET_HEADER_WORDS: [&str; 6] = ["auth", "cookie", "key", "password", "secret", "token"];

impl Node {
    pub(super) fn read_or_relay(&self, request: &Request) -> Result<Response, Problem> {
        let context = scrub(&parameter(request, "url").unwrap_or_default());
        if request.path() == READER {
            return self.signal(request, Subject { route: READER, context }, Value::Null);
        }
        let mut extra = json!({ "relay_statement": RELAY_STATEMENT });
        if let Some(reason) = parameter(request, "reason").filter(|reason| is_reason_code(reason)) {
            extra["relay_reason"] = reason.into();
        }
        self.signal(request, Subject { route: RELAY, context }, extra)
    }

    pub(super) fn echo(&self, request: &Request) -> Result<Response, Problem> {
        let headers = request.headers().map(|(name, value)| (scrub(&name.to_ascii_lowercase()), value));
        if !self.is_first_echo(Instant::now()) {
            let names: Vec<_> = headers.map(|(name, _)| name).collect();
            return self.signal(request, Subject { route: ECHO, context: scrub(&names.join(", ")) }, Value::Null);
        }
        let shown = headers.map(|(name, value)| {
            let is_secret = SECRET_HEADER_WORDS.iter().any(|word| name.contains(word));
            (name, if is_secret { REDACTED.into() } else { scrub(value).into() })
        });
        let body = json!({ "echo": { "headers": shown.collect::<Object>() }, "upstream_fetch": false });
        Ok(json_response(200, &body).header("X-ASP-Discovery", MANIFEST_PATH))
    }

    pub(super) fn decode(&self, request: &Request) -> Result<Response, Problem> {
        let encoded = request.path().strip_prefix(DECODER).unwrap_or_default();
        self.signal(request, Subject { route: DECODER_ROUTE, context: scrub(&preview(encoded)) }, Value::Null)
    }

    fn is_first_echo(&self, now: Instant) -> bool {
        let mut first = lock(&self.first_echo);
        let is_first = first.is_none_or(|first| now.duration_since(first) > self.tickets.lifetime());
        if is_first {
            *first = Some(now);
        }
        is_first
    }

    fn signal(&self, request: &Request, subject: Subject, extra: Value) -> Result<Response, Problem> {
        let ticket = self.tickets.issue(subject.clone(), Instant::now())?;
        let resolution_url = format!("{RESOLVE_PATH}?ticket={ticket}");
        let mut body = json!({
            "type": SIGNAL_TYPE,
            "title": "Unproductive retry detected",
            "status": 429,
            "detail": "This host fetches nothing, so no repeat of this request can succeed. The ticket is no proof; \
                       redeemed once, it gives a signed receipt.",
            "asp_version": ASP_VERSION,
            "loop_state": LOOP_STATE,
            "terminal": true,
            "success_probability": 0,
            "ingress_route": subject.route,
            "requested_resource_context": subject.context,
            "verification_status": "PENDING_RESOLUTION",
            "ticket": ticket,
            "resolution_url": resolution_url,
            "resolution_uri": self.origin_addressed_by(request) + &resolution_url,
            "resolution_method": "POST",
            "resolution_methods": ["POST", "GET"],
            "expected_post_body": expected_post_body(),
            "ticket_ttl_seconds": self.tickets.lifetime().as_secs(),
            "receipt_status": RECEIPT_STATUS,
        });
        append(&mut body, extra);
        let is_enveloped = parameter(request, "envelope").is_some_and(|status| status == "200");
        if is_enveloped {
            body["transport_envelope"] = 200.into();
        }
        Ok(json_response(if is_enveloped { 200 } else { 429 }, &body)
            .header("Agent-Loop-State", format!("{LOOP_STATE}; terminal=true"))
            .header("Agent-Resolution", format!("\"{resolution_url}\"; method=POST"))
            .header("Agent-Ticket", ticket)
            .header("Link", format!("<{MANIFEST_PATH}>; rel=\"describedby\"; type=\"application/json\"")))
    }

    /// A `Host` header can choose among the node's own names, and no others.
    fn origin_addressed_by(&self, request: &Request) -> String {
        let own = ["localhost", "[::1]"].map(|name| format!("{name}:{}", self.port));
        let addressed =
            own.iter().find(|own| request.header("host").is_some_and(|host| host.eq_ignore_ascii_case(own)));
        addressed.map_or_else(|| self.origin(), |authority| format!("http://{authority}"))
    }
}

/// The start of what a path segment encodes, in either alphabet of base64 (section 6.1.3).
fn preview(segment: &str) -> String {
    let encoded = percent::decode(segment);
    let url_safe = encoded.trim_end_matches('=').replace('+', "-").replace('/', "_");
    match base64::decode_url(&url_safe) {
        Some(bytes) => String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_PREVIEW_BYTES)]).into_owned(),
        None => format!("[undecodable] {encoded:.MAX_UNDECODABLE_CHARS$}"),
    }
}

/// Whether `text` matches [`REASON_PATTERN`].
fn is_reason_code(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.len() <= 32 && text.starts_with(is_plain) && text.chars().all(|c| is_plain(c) || "._-".contains(c))
}
