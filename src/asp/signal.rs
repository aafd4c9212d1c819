//! Knowing the terminal signal when a host sends it.

use serde_json::Value;

use super::{LOOP_STATE, SIGNAL_TYPE, Ticket, VerifiedReceipt, ticket_id};
use crate::json;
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

#[derive(Debug)]
pub struct Signal {
    /// Of the HTTP answer: 429, 200 for an envelope, or another error that a gateway made of it.
    pub status: u16,
    /// The problem details as sent; null when only the headers signalled.
    pub details: Value,
    /// The ticket as sent, even if it is malformed.
    pub ticket_text: Option<String>,
    /// The URL that answered with it.
    pub url: Url,
    resolution_header: Option<String>,
}

impl Signal {
    pub fn detect(answer: Answer) -> Option<Self> {
        let is_enveloped = answer.status == 200;
        if answer.status < 400 && !is_enveloped {
            return None;
        }
        let by_headers = answer.agent_ticket.is_some() && answer.agent_loop_state.is_some_and(is_terminal_state);
        let may_be_json = !is_enveloped || answer.content_type.is_some_and(json::is_media_type);
        let details = may_be_json.then(|| object_in(answer.body)).flatten().unwrap_or_default();
        // Without the envelope's own member, a 200 is a document that quotes a signal.
        let by_body = details["type"].as_str().is_some_and(|kind| kind.ends_with(SIGNAL_TYPE))
            && details["status"] == 429.0
            && details["terminal"] == true
            && (!is_enveloped || details["transport_envelope"] == 200.0);
        (by_body || by_headers).then(|| Self {
            status: answer.status,
            ticket_text: details["ticket"].as_str().or(answer.agent_ticket).map(str::to_owned),
            details,
            url: answer.url.clone(),
            resolution_header: answer.agent_resolution.map(str::to_owned),
        })
    }

    pub fn is_enveloped(&self) -> bool {
        self.status == 200
    }

    /// Where the signal says to redeem, in order of preference, wherever that may be.
    pub fn resolution_targets(&self) -> impl Iterator<Item = Url> {
        let in_header = self.resolution_header.as_deref().map(url_in_resolution_header);
        [self.details["resolution_uri"].as_str(), self.details["resolution_url"].as_str(), in_header]
            .into_iter()
            .filter_map(|target| self.url.join(target?).ok())
    }

    /// `None` when the host sent no ticket, or a malformed one.
    pub fn ticket(&self) -> Option<Ticket> {
        Ticket::issued_by(&self.url, self.ticket_text.as_deref()?, self.resolution_targets())
    }

    /// What the signal says it is about, such as a URL.
    pub fn context(&self) -> Option<&str> {
        self.details["requested_resource_context"].as_str()
    }

    /// Whether the receipt shares this signal's ticket id or its context, as far as the signal has them.
    pub fn is_answered_by(&self, receipt: &VerifiedReceipt) -> bool {
        let id = self.ticket_text.as_deref().and_then(ticket_id);
        let agrees = |name: &str, own: Option<&str>| own.map(|own| receipt.signed()[name] == own);
        match (agrees("receipt_id", id), agrees("requested_resource_context", self.context())) {
            (None, None) => true,
            (id, context) => id == Some(true) || context == Some(true),
        }
    }
}

/// Spares every ordinary JSON document a second parse.
fn object_in(body: &[u8]) -> Option<Value> {
    let text = Some(String::from_utf8_lossy(body))
        .filter(|text| text.contains("unproductive") || text.contains("\"ticket\""))?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok().filter(Value::is_object)
}

/// Whether a manifest offers the signal with HTTP 200.
pub fn declares_envelope(manifest: &Value) -> bool {
    !matches!(manifest["signal"]["transport_envelope"], Value::Null | Value::Bool(false))
}

/// The URL in a value of `Agent-Resolution`.
pub fn url_in_resolution_header(header: &str) -> &str {
    let (rest, end) = header.trim().strip_prefix('"').map_or((header, ';'), |quoted| (quoted, '"'));
    rest.split(end).next().unwrap_or_default()
}

/// Whether a value of `Agent-Loop-State` says that the state is terminal.
pub fn is_terminal_state(header: &str) -> bool {
    let mut parts = header.split([';', ',']).map(str::trim);
    parts.next() == Some(LOOP_STATE) && parts.any(|part| matches!(part, "terminal=true" | "terminal=?1" | "terminal"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn detect(status: u16, changes: Value, headers: [Option<&str>; 3]) -> Option<Signal> {
        let mut body =
            json!({"type": "https://node.example/asp/problems/unproductive-retry", "status": 429, "terminal": true});
        json::append(&mut body, changes);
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
