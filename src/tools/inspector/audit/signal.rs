//! Level 1: the signal on a declared route.

use super::auditor::Auditor;
use super::checks::{Checked, Checks, failed, given, require};
use super::expect;
use crate::asp::{self, IngressRoute, LOOP_STATE, Level, MANIFEST_PATH, ProblemDetails, SIGNAL_TYPE};
use crate::json::{Raw, RawBuf};
use crate::net::Response;
use crate::url::percent;

/// Names the checker to whoever reads the host's record.
const TARGET: &str = "https://asp-mcp-inspector.invalid/audit";
const FILLER: &str = "audit";
const MAX_PARAMETERS: usize = 64;
/// What a signal of L1 must not have (sections 6.1.2 and 6.2.1).
const RESOLUTION_HEADERS: [&str; 2] = ["Agent-Resolution", "Agent-Ticket"];
const RESOLUTION_MEMBERS: [&str; 10] = [
    "ticket",
    "resolution_url",
    "resolution_uri",
    "resolution_method",
    "resolution_methods",
    "expected_post_body",
    "ticket_ttl_seconds",
    "receipt_status",
    "verification_status",
    "resolution_hint",
];

/// A route's answer.
pub struct Probe {
    pub response: Response,
    /// Null if the body is not JSON.
    body: RawBuf,
}

impl Probe {
    pub fn details(&self) -> ProblemDetails<'_> {
        self.body.as_raw().into()
    }
}

impl From<Response> for Probe {
    fn from(response: Response) -> Self {
        Self { body: Raw::parse_strict(&response.body).unwrap_or_default().to_buf(), response }
    }
}

pub fn check(auditor: &Auditor, checks: &mut Checks) -> Checked<Probe> {
    let level = Level::Static;
    let answer = checks.add_prerequisite(level, "ingress-route", "a declared route answers", ask_a_route(auditor));
    let probe = answer.and_then(|response| expect::status("the route", &response, 429).map(|()| Probe::from(response)));
    let probe = checks.add_prerequisite(level, "signal-status", "the route answers HTTP 429", probe);

    let mut add = |id, claim, rule: fn(&Probe) -> Checked| checks.add(level, id, claim, given(&probe).and_then(rule));
    add("signal-media-type", "the signal is application/problem+json", has_media_type);
    add("signal-headers", "the signal has Agent-Loop-State, and a Link to the manifest", has_headers);
    add("signal-members", "the signal has the members and values of a terminal state", is_terminal);
    add("no-retry-after", "the signal has no Retry-After", invites_no_retry);
    if auditor.manifest.level() == Some(level) {
        add("no-resolution", "the signal has no ticket and no resolution target", offers_no_resolution);
    }
    probe
}

/// Prefers a route that signals at once. One that answers a first contact is asked twice.
fn ask_a_route(auditor: &Auditor) -> Checked<Response> {
    let route = auditor.manifest.routes().filter(takes_get).min_by_key(IngressRoute::answers_first_contact);
    let route = route.ok_or_else(|| failed("the manifest declares no ingress route for GET"))?;
    let url = auditor.own_url("the ingress route", &sample_request(&route))?;
    let first = auditor.get(&url)?;
    if first.status == 200 && route.answers_first_contact() { auditor.get(&url) } else { Ok(first) }
}

fn takes_get(route: &IngressRoute) -> bool {
    let method = route.method.as_str().unwrap_or("GET".into()).to_ascii_uppercase();
    route.path.as_str().is_some() && (method.contains("GET") || method == "*" || method == "ANY")
}

/// The route's path with its placeholders filled, and its other parameters as a query.
fn sample_request(route: &IngressRoute) -> String {
    let template = route.path.as_str().unwrap_or_default();
    let mut pieces = template.split('{');
    let mut request = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}') {
            Some((_name, rest)) => request.extend([FILLER, rest]),
            None => request.push_str(piece),
        }
    }
    request = request.replace('*', FILLER);
    for name in route.parameters.items().take(MAX_PARAMETERS).filter_map(Raw::as_str) {
        if name == "envelope" || template.contains(&format!("{{{name}}}")) {
            continue;
        }
        let separator = if request.contains('?') { '&' } else { '?' };
        let value = if name == "url" { TARGET } else { FILLER };
        request += &format!("{separator}{}={}", percent::encode_component(&name), percent::encode_component(value));
    }
    request
}

fn has_media_type(probe: &Probe) -> Checked {
    expect::media_type(&probe.response, "application/problem+json")
}

pub fn has_headers(probe: &Probe) -> Checked {
    let headers = &probe.response.headers;
    let is_terminal = headers.get("agent-loop-state").is_some_and(asp::is_terminal_state);
    require(is_terminal, format!("the signal has no header Agent-Loop-State: {LOOP_STATE}; terminal=true"))?;
    let mut links = headers.get("link").unwrap_or_default().split('<').filter_map(|link| link.split_once('>'));
    let own = &probe.response.url;
    let is_manifest = |target| own.join(target).is_ok_and(|url| url.same_origin(own) && url.path() == MANIFEST_PATH);
    let has_link = links
        .any(|(target, attributes)| is_manifest(target) && attributes.to_ascii_lowercase().contains("describedby"));
    require(has_link, "the signal has no Link to its own manifest with rel=\"describedby\"")
}

pub fn is_terminal(probe: &Probe) -> Checked {
    let details = probe.details();
    require(details.source.is_object(), "the signal's body is not a JSON object")?;
    expect::members("the signal", details.source, &["title", "detail", "asp_version"])?;
    require(details.has_signal_type(), format!("the signal's type does not end in {SIGNAL_TYPE}"))?;
    expect::value("the signal", "status", details.status, 429)?;
    expect::value("the signal", "loop_state", details.loop_state, LOOP_STATE)?;
    expect::value("the signal", "terminal", details.terminal, true)?;
    expect::value("the signal", "success_probability", details.success_probability, 0)
}

pub fn invites_no_retry(probe: &Probe) -> Checked {
    require(probe.response.headers.get("retry-after").is_none(), "the signal has a Retry-After, which invites a retry")
}

pub fn offers_no_resolution(probe: &Probe) -> Checked {
    let body = probe.details().source;
    let has_header = |name: &&str| probe.response.headers.get(&name.to_ascii_lowercase()).is_some();
    let members = RESOLUTION_MEMBERS.into_iter().filter(|name| !body.get(name).is_null());
    let found: Vec<_> = RESOLUTION_HEADERS.into_iter().filter(has_header).chain(members).collect();
    require(found.is_empty(), format!("a host of L1 issues no tickets, but its signal has {}", found.join(", ")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_declared_route_becomes_a_request() {
        for (path, parameters, request) in [
            ("/gone", json!(null), "/gone"),
            ("/old/*", json!([]), "/old/audit"),
            ("/base64/{value}/{rest}.txt", json!(["value", "envelope"]), "/base64/audit/audit.txt"),
            ("/r?a=1", json!(["url", "b c"]), "/r?a=1&url=https%3A%2F%2Fasp-mcp-inspector.invalid%2Faudit&b%20c=audit"),
        ] {
            let route = RawBuf::from(&json!({ "path": path, "parameters": parameters }));
            assert_eq!(sample_request(&route.as_raw().into()), request);
        }
    }
}
