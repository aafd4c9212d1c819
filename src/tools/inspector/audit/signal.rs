//! Level 1: the signal on a declared route. Also its envelope, which is held to the same rules.

use serde_json::Value;

use super::checks::{Checks, Fault, Outcome, given, require, skip};
use super::{Auditor, has_members, has_status, has_value};
use crate::asp::{self, LOOP_STATE, Level, MANIFEST_PATH, SIGNAL_TYPE};
use crate::json;
use crate::net::Response;
use crate::url::{Url, percent};

/// Names the checker to whoever reads the host's record.
const TARGET: &str = "https://asp-mcp-inspector.invalid/audit";
const FILLER: &str = "audit";
/// The members in which two signals for one request may differ.
const OWN_MEMBERS: [&str; 4] = ["ticket", "resolution_url", "resolution_uri", "instance"];

/// A route's answer, and its body as JSON: null if it is none.
pub struct Probe {
    pub response: Response,
    pub details: Value,
}

impl From<Response> for Probe {
    fn from(response: Response) -> Self {
        Self { details: json::parse_strict(&response.body).unwrap_or_default(), response }
    }
}

impl Auditor<'_> {
    pub(super) fn check_signal(&self, checks: &mut Checks) -> Outcome<Probe> {
        let level = Level::Static;
        let answer = checks.add_prerequisite(level, "ingress-route", "a declared route answers", self.ask_a_route());
        let probe = answer.and_then(|response| has_status("the route", &response, 429).map(|()| response.into()));
        let probe: Outcome<Probe> =
            checks.add_prerequisite(level, "signal-status", "the route answers HTTP 429", probe);
        let mut add = |id, claim, check: fn(&Probe) -> Outcome| checks.add(level, id, claim, given(&probe, check));
        add("signal-media-type", "the signal is application/problem+json", |probe| {
            has_media_type(probe, "application/problem+json")
        });
        add("signal-headers", "the signal has Agent-Loop-State, and a Link to the manifest", has_headers);
        add("signal-members", "the signal has the members and values of a terminal state", is_terminal);
        add("no-retry-after", "the signal has no Retry-After", invites_no_retry);
        probe
    }

    fn ask_a_route(&self) -> Outcome<Response> {
        let routes = self.manifest["ingress_routes"].as_array().into_iter().flatten();
        let by_get = routes.filter(|route| {
            let method = route["method"].as_str().unwrap_or("GET").to_ascii_uppercase();
            route["path"].is_string() && (method.contains("GET") || matches!(&*method, "*" | "ANY"))
        });
        let echoes_first = |route: &Value| route["first_contact_status"] == 200;
        let route = by_get.min_by_key(|route| echoes_first(route));
        let route = route.ok_or_else(|| Fault::Failed("the manifest declares no ingress route for GET".into()))?;
        let url = self.own_url("the ingress route", &sample_request(route))?;
        match self.get(&url)? {
            first if first.status == 200 && echoes_first(route) => self.get(&url),
            first => Ok(first),
        }
    }

    pub(super) fn check_envelope(&self, checks: &mut Checks, level: Level, plain: &Outcome<Probe>) {
        let outcome = given(plain, |plain| self.has_envelope_of(plain));
        checks.add(level, "envelope", "the envelope carries the same object", outcome);
    }

    fn has_envelope_of(&self, plain: &Probe) -> Outcome {
        if !asp::declares_envelope(self.manifest) {
            return skip("the host declares no envelope");
        }
        if self.manifest["discovery_correlation"]["enabled"] == true && !self.may_cause_second_record {
            return skip("this host records each signal, so asking would make a second record; --envelope allows that");
        }
        let enveloped = Probe::from(self.get(&with_parameter(&plain.response.url, "envelope=200"))?);
        has_status("the request for the envelope", &enveloped.response, 200)?;
        has_media_type(&enveloped, "application/json")?;
        has_value("the envelope", &enveloped.details, "transport_envelope", 200)?;
        // A fault that the plain signal has too is already reported.
        let mut rules = [has_headers, is_terminal, invites_no_retry].into_iter().filter(|rule| rule(plain).is_ok());
        rules.try_for_each(|rule| rule(&enveloped))?;
        let members = plain.details.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        has_members(
            "the envelope",
            &enveloped.details,
            &members.clone().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        )?;
        let lacks =
            |name: &&str| plain.response.headers.get(name).is_some() && enveloped.response.headers.get(name).is_none();
        let lacking = ["agent-resolution", "agent-ticket"].into_iter().find(lacks);
        require(lacking.is_none(), format!("the envelope lacks the header {}", lacking.unwrap_or_default()))?;
        let ticket = plain.details["ticket"].as_str();
        members
            .filter(|(name, _)| !OWN_MEMBERS.contains(&name.as_str()))
            .filter(|(_, value)| ticket.is_none_or(|ticket| !value.to_string().contains(ticket)))
            .try_for_each(|(name, value)| has_value("the envelope", &enveloped.details, name, value.clone()))
    }
}

/// The route's path with its placeholders filled, and its other parameters as a query.
fn sample_request(route: &Value) -> String {
    let template = route["path"].as_str().unwrap_or_default();
    let pieces = template.split('{').enumerate();
    let filled = pieces.map(|(index, piece)| match piece.split_once('}') {
        Some((_, rest)) if index > 0 => format!("{FILLER}{rest}"),
        _ => piece.to_owned(),
    });
    let mut request = filled.collect::<String>().replace('*', FILLER);
    let parameters = route["parameters"].as_array().into_iter().flatten().filter_map(Value::as_str);
    for name in parameters.filter(|name| !template.contains(&format!("{{{name}}}")) && *name != "envelope") {
        let (separator, value) =
            (if request.contains('?') { '&' } else { '?' }, if name == "url" { TARGET } else { FILLER });
        request += &format!("{separator}{}={}", percent::encode_component(name), percent::encode_component(value));
    }
    request
}

fn with_parameter(url: &Url, parameter: &str) -> Url {
    url.at(&format!("{}{}{parameter}", url.path_and_query(), if url.query().is_some() { '&' } else { '?' }))
}

fn has_media_type(probe: &Probe, expected: &str) -> Outcome {
    let sent = probe.response.headers.get("content-type").unwrap_or("missing");
    let essence = sent.split(';').next().unwrap_or_default().trim();
    require(essence.eq_ignore_ascii_case(expected), format!("the Content-Type is {sent}, not {expected}"))
}

fn has_headers(probe: &Probe) -> Outcome {
    let headers = &probe.response.headers;
    let is_terminal = headers.get("agent-loop-state").is_some_and(asp::is_terminal_state);
    require(is_terminal, format!("the signal has no header Agent-Loop-State: {LOOP_STATE}; terminal=true"))?;
    let mut links = headers.get("link").unwrap_or_default().split('<').filter_map(|link| link.split_once('>'));
    let has_link = links.any(|(target, attributes)| {
        target.ends_with(MANIFEST_PATH) && attributes.to_ascii_lowercase().contains("describedby")
    });
    require(has_link, "the signal has no Link to the manifest with rel=\"describedby\"")
}

fn is_terminal(Probe { details, .. }: &Probe) -> Outcome {
    require(details.is_object(), "the signal's body is not a JSON object")?;
    has_members("the signal", details, &["title", "detail", "asp_version"])?;
    let is_typed = details["type"].as_str().is_some_and(|kind| kind.ends_with(SIGNAL_TYPE));
    require(is_typed, format!("the signal's type does not end in {SIGNAL_TYPE}"))?;
    has_value("the signal", details, "status", 429)?;
    has_value("the signal", details, "loop_state", LOOP_STATE)?;
    has_value("the signal", details, "terminal", true)?;
    has_value("the signal", details, "success_probability", 0)
}

fn invites_no_retry(probe: &Probe) -> Outcome {
    require(probe.response.headers.get("retry-after").is_none(), "the signal has a Retry-After, which invites a retry")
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
            assert_eq!(sample_request(&json!({ "path": path, "parameters": parameters })), request);
        }
    }
}
