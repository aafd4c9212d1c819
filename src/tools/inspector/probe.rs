//! `probe_diagnostic_echo` and `query_reader_disposition`: one request to a node, and what it said.

use serde_json::{Value, json};

use super::report::{self, MAX_TEXT, append_clipped, clip_within, list_or_single};
use super::{Inspector, caller_url, tools};
use crate::asp::Signal;
use crate::json;
use crate::net::{ACCEPT_JSON, Response};
use crate::read::{self, Mode, Source};
use crate::url::{Url, percent};

impl Inspector {
    pub fn probe_echo(&self) -> Result<Value, String> {
        let response = self.ask_node("https://echo.agent-shelter.org", "/headers")?;
        let subject = json!({ "url": response.url.as_str() });
        Ok(describe(tools::ECHO, subject, &response))
    }

    pub fn query_reader(&self, target_url: &str) -> Result<Value, String> {
        caller_url(target_url, Url::parse)?;
        let path = format!("/v1/reader?url={}&envelope=200", percent::encode_component(target_url.trim()));
        let response = self.ask_node("https://reader.agent-shelter.org", &path)?;
        let subject = json!({ "reader": response.url.without_query(), "target_url": target_url.trim() });
        Ok(describe(tools::READER, subject, &response))
    }

    /// The reference node has a host of its own for each service.
    fn ask_node(&self, reference_origin: &str, path: &str) -> Result<Response, String> {
        let origin = self.options.node.as_ref().map_or(reference_origin, Url::origin);
        let url = Url::parse(&format!("{origin}{path}")).map_err(|error| error.to_string())?;
        self.client().get(&url, &[ACCEPT_JSON]).map_err(|error| error.to_string())
    }
}

fn describe(tool: &str, subject: Value, response: &Response) -> Value {
    let content_type = response.headers.get("content-type");
    let text = read::read(&Source::new(&response.body, content_type, &response.url), &Mode::Raw.into()).text;
    let is_json = content_type.is_some_and(json::is_media_type);
    let document: Value = if is_json { serde_json::from_str(&text).unwrap_or_default() } else { Value::Null };
    let (state, finding, details) = if let Some(signal) = response.signal() {
        let finding = "The node sent the ASP terminal signal: asking it again cannot succeed. Nothing was redeemed, so there is no receipt.";
        ("asp-terminal-signal", finding.to_owned(), signal_details(&signal))
    } else if tool == tools::ECHO && response.status == 200 && document.get("echo").is_some() {
        let finding =
            "The node echoed this first contact and forwarded nothing. A repeat will get the terminal signal.";
        ("local-echo", finding.to_owned(), json::pick(&document, &["echo", "upstream_fetch"]).into())
    } else {
        let (body, is_clipped) = shown_body(&text, is_json);
        let is_cut = is_clipped || response.cut.is_some();
        let note = if is_cut { " Only the start of its body is shown." } else { "" };
        let finding = format!("The host answered HTTP {} with no ASP signal.{note}", response.status);
        ("no-asp-signal", finding, json!({ "body_truncated": is_cut, "body": body }))
    };
    let mut report = json!({ "tool": tool, "finding": finding });
    json::append(&mut report, subject);
    json::append(
        &mut report,
        json!({ "http_status": response.status, "headers": report::headers(&response.headers), "state": state }),
    );
    append_clipped(&mut report, &details);
    report
}

/// The body as a JSON value or as text, and whether it was shortened.
fn shown_body(text: &str, is_json: bool) -> (Value, bool) {
    if is_json && let Some(value) = json::parse_exact(text) {
        let shown = clip_within(&value);
        let is_clipped = shown != value;
        return (shown, is_clipped);
    }
    let shown: String = text.chars().take(MAX_TEXT).collect();
    let is_clipped = shown.len() < text.len();
    (shown.into(), is_clipped)
}

fn signal_details(signal: &Signal) -> Value {
    let details = &signal.details;
    json!({
        "transport": match signal.status {
            200 => "envelope: HTTP 200 carrying the 429 signal".to_owned(),
            status => format!("HTTP {status}"),
        },
        "terminal": details["terminal"],
        "success_probability": details["success_probability"],
        "loop_state": details["loop_state"],
        "asp_version": details["asp_version"],
        "detail": details["detail"],
        "ticket": signal.ticket_text,
        "resolution_url": details["resolution_url"],
        "resolution_uri": details["resolution_uri"],
        "resolution_method": details["resolution_method"],
        "resolution_methods": list_or_single(details, "resolution_methods", "resolution_method"),
        "ticket_ttl_seconds": details["ticket_ttl_seconds"],
        "problem_details": details,
    })
}
