//! Knowing the terminal signal when a host sends it.

use super::error::Unverified;
use super::protocol::{LOOP_STATE, SIGNAL_TYPE};
use super::receipt::{SignedFields, VerifiedReceipt};
use super::ticket::{Ticket, ticket_id};
use crate::json::{self, Raw, RawBuf, members};
use crate::url::Url;

/// The parts of an HTTP answer that can make it a signal.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub url: &'a Url,
    pub status: u16,
    pub content_type: Option<&'a str>,
    pub agent_loop_state: Option<&'a str>,
    pub agent_ticket: Option<&'a str>,
    pub agent_resolution: Option<&'a str>,
    pub body: &'a [u8],
}

members! {
    /// The body of a signal: RFC 9457 problem details, with the members of section 6.2.1.
    pub struct ProblemDetails {
        ..source,
        r#type: Raw,
        status: Raw,
        detail: Raw,
        asp_version: Raw,
        loop_state: Raw,
        terminal: Raw,
        success_probability: Raw,
        transport_envelope: Raw,
        ingress_route: Raw,
        requested_resource_context: Raw,
        verification_status: Raw,
        relay_reason: Raw,
        ticket: Raw,
        ticket_ttl_seconds: Raw,
        resolution_url: Raw,
        resolution_uri: Raw,
        resolution_method: Raw,
        resolution_methods: Raw,
    }
}

impl ProblemDetails<'_> {
    pub fn has_signal_type(&self) -> bool {
        self.r#type.as_str().is_some_and(|kind| kind.ends_with(SIGNAL_TYPE))
    }

    fn is_signal(&self, is_enveloped: bool) -> bool {
        // Without the envelope's own member, a 200 is a document that quotes a signal.
        let is_quoted = is_enveloped && self.transport_envelope.as_f64() != Some(200.0);
        self.has_signal_type()
            && self.status.as_f64() == Some(429.0)
            && self.terminal.as_bool() == Some(true)
            && !is_quoted
    }
}

#[derive(Debug)]
pub struct Signal {
    /// Of the HTTP answer: 429, 200 for an envelope, or another error that a gateway made of it.
    pub status: u16,
    /// The ticket as sent, even if it is malformed.
    pub ticket_text: Option<String>,
    /// The URL that answered with it.
    pub url: Url,
    context: Option<String>,
    /// Null when only the headers signalled.
    body: RawBuf,
    resolution_header: Option<String>,
}

impl Signal {
    pub fn detect(answer: Answer) -> Option<Self> {
        let is_enveloped = answer.status == 200;
        if answer.status < 400 && !is_enveloped {
            return None;
        }
        let is_in_headers = answer.agent_ticket.is_some() && answer.agent_loop_state.is_some_and(is_terminal_state);
        let may_be_json = !is_enveloped || answer.content_type.is_some_and(json::is_media_type);
        let text = if may_be_json { String::from_utf8_lossy(answer.body) } else { "".into() };
        // The search spares every ordinary JSON body a second parse.
        if !is_in_headers && !text.contains("unproductive") && !text.contains("\"ticket\"") {
            return None;
        }
        let body = Raw::parse(text.as_bytes()).ok().filter(|body| body.is_object()).unwrap_or_default();
        let details = ProblemDetails::from(body);
        if !is_in_headers && !details.is_signal(is_enveloped) {
            return None;
        }
        Some(Self {
            status: answer.status,
            ticket_text: details.ticket.as_str().map(String::from).or(answer.agent_ticket.map(String::from)),
            url: answer.url.clone(),
            context: details.requested_resource_context.as_str().map(String::from),
            body: body.to_buf(),
            resolution_header: answer.agent_resolution.map(String::from),
        })
    }

    pub fn is_enveloped(&self) -> bool {
        self.status == 200
    }

    pub fn details(&self) -> ProblemDetails<'_> {
        self.body.as_raw().into()
    }

    /// Where the signal says to redeem, in order of preference, wherever that may be.
    fn resolution_targets(&self) -> impl Iterator<Item = Url> {
        let details = self.details();
        let in_header = self.resolution_header.as_deref().map(url_in_resolution_header);
        let targets = [details.resolution_uri.as_str(), details.resolution_url.as_str(), in_header.map(Into::into)];
        targets.into_iter().flatten().filter_map(|target| self.url.join(&target).ok())
    }

    /// `None` when the host sent no ticket, or a malformed one.
    pub fn ticket(&self) -> Option<Ticket> {
        Ticket::issued_by(&self.url, self.ticket_text.as_deref()?, self.resolution_targets())
    }

    /// What the signal says it is about, such as a URL.
    pub fn context(&self) -> Option<&str> {
        self.context.as_deref()
    }

    /// Accepts a terminal receipt that has the id of this signal's ticket. If the ticket has none, the contexts must agree.
    pub fn accept(&self, signed: SignedFields) -> Result<VerifiedReceipt, Unverified> {
        let receipt = signed.into_terminal()?;
        match self.ticket_text.as_deref().and_then(ticket_id) {
            Some(id) => receipt.for_ticket(&id),
            None if self.context.is_none() || receipt.resource() == self.context() => Ok(receipt),
            None => Err(Unverified::OtherResource),
        }
    }
}

/// The URL in a value of `Agent-Resolution`.
pub fn url_in_resolution_header(header: &str) -> &str {
    let url = match header.trim().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => header.split(';').next(),
    };
    url.unwrap_or_default()
}

/// Whether a value of `Agent-Loop-State` says that the state is terminal.
pub fn is_terminal_state(header: &str) -> bool {
    let mut parts = header.split([';', ',']).map(str::trim);
    parts.next() == Some(LOOP_STATE) && parts.any(|part| matches!(part, "terminal=true" | "terminal=?1" | "terminal"))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn detect(status: u16, changes: Value, headers: [Option<&str>; 3]) -> Option<Signal> {
        let mut body =
            json!({"type": "https://node.example/asp/problems/unproductive-retry", "status": 429, "terminal": true});
        body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let [agent_loop_state, agent_ticket, agent_resolution] = headers;
        Signal::detect(Answer {
            url: &Url::parse("https://node.example/v1/reader").unwrap(),
            status,
            content_type: Some("application/json"),
            agent_loop_state,
            agent_ticket,
            agent_resolution,
            body: body.to_string().as_bytes(),
        })
    }

    #[test]
    fn a_signal_is_known_by_its_body() {
        for (status, changes, is_signal) in [
            (429, json!({}), true),
            (200, json!({"transport_envelope": 200}), true),
            (200, json!({}), false),
            (403, json!({"status": 429.0}), true),
            (302, json!({}), false),
            (429, json!({"terminal": "true"}), false),
            (429, json!({"status": 200}), false),
            (429, json!({"type": "/problems/unproductive-retry"}), false),
        ] {
            assert_eq!(detect(status, changes.clone(), [None; 3]).is_some(), is_signal, "{status} {changes}");
        }
    }

    #[test]
    fn a_signal_is_known_by_its_headers() {
        for (state, ticket, is_signal) in [
            ("unproductive-retry-detected; terminal=true", Some("t"), true),
            ("unproductive-retry-detected;terminal=?1", Some("t"), true),
            ("unproductive-retry-detected; terminal=?0", Some("t"), false),
            ("unproductive-retry-detected; terminal=true", None, false),
            ("other; terminal=true", Some("t"), false),
        ] {
            assert_eq!(detect(429, json!({"type": null}), [Some(state), ticket, None]).is_some(), is_signal, "{state}");
        }
    }

    #[test]
    fn a_ticket_goes_only_to_its_origin() {
        let fallback = "/api/v1/agent-shelter/resolve?ticket=t.1";
        for (uri, url, header, chosen) in [
            ("https://node.example/a?ticket=t.1", "/b?ticket=t.1", "", "/a?ticket=t.1"),
            ("https://other.example/a?ticket=t.1", "/b?ticket=t.1", "", "/b?ticket=t.1"),
            ("http://node.example/a?ticket=t.1", "/b", r#""/c?ticket=t.1"; method=POST"#, "/c?ticket=t.1"),
            ("https://node.example:444/a?ticket=t.1", "//other.example/?ticket=t.1", "/c?ticket=t.12", fallback),
        ] {
            let details = json!({"ticket": "t.1", "resolution_uri": uri, "resolution_url": url});
            let ticket = detect(429, details, [None, Some("other"), Some(header)]).unwrap().ticket().unwrap();
            assert_eq!(ticket.url().as_str(), format!("https://node.example{chosen}"));
        }
    }

    #[test]
    fn a_malformed_ticket_is_not_redeemed() {
        for text in ["", "a b", "a&admin=1", &"a".repeat(513)] {
            assert!(detect(429, json!({ "ticket": text }), [None; 3]).unwrap().ticket().is_none(), "{text}");
        }
    }
}
