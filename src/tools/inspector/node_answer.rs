//! What a node said to a probe: the signal, an echo, or anything else.

use serde_json::Value;

use super::host_json::{Clipper, list_or_single};
use super::report;
use crate::asp::Signal;
use crate::json::{self, Raw, clip};
use crate::net::{Headers, Response};
use crate::read::{self, Mode, Source};
use crate::tools::table::{Table, Type};

/// The values of `state`.
pub const LOCAL_ECHO: &str = "local-echo";
pub const SIGNAL: &str = "asp-terminal-signal";
pub const NO_SIGNAL: &str = "no-asp-signal";

const SIGNAL_FINDING: &str = "The node sent the ASP terminal signal: asking it again cannot succeed. Nothing was \
                              redeemed, so there is no receipt.";
const ECHO_FINDING: &str =
    "The node echoed this first contact and forwarded nothing. A repeat will get the terminal signal.";

pub struct NodeAnswer {
    pub finding: String,
    status: u16,
    headers: Headers,
    content: Content,
}

enum Content {
    Signal(Box<ShownSignal>),
    Echo(Echo),
    Other(Body),
}

impl NodeAnswer {
    pub fn of_reader(response: &Response) -> Self {
        Self::signal_in(response).unwrap_or_else(|| Self::other(response, &text_of(response)))
    }

    pub fn of_echo(response: &Response) -> Self {
        Self::signal_in(response).unwrap_or_else(|| {
            let text = text_of(response);
            Self::echo_in(response, &text).unwrap_or_else(|| Self::other(response, &text))
        })
    }

    fn new(response: &Response, finding: String, content: Content) -> Self {
        Self { finding, status: response.status, headers: response.headers.clone(), content }
    }

    fn signal_in(response: &Response) -> Option<Self> {
        let mut clipper = Clipper::default();
        let shown = ShownSignal::of(&response.signal()?, &mut clipper);
        Some(Self::new(response, clipper.remark_on(SIGNAL_FINDING), Content::Signal(Box::new(shown))))
    }

    fn echo_in(response: &Response, text: &str) -> Option<Self> {
        if response.status != 200 || !is_json(response) {
            return None;
        }
        let body = Raw::parse(text.as_bytes()).ok()?;
        let mut clipper = Clipper::default();
        let echo =
            Echo { echo: clipper.show(body.member("echo")?), upstream_fetch: clipper.show(body.get("upstream_fetch")) };
        Some(Self::new(response, clipper.remark_on(ECHO_FINDING), Content::Echo(echo)))
    }

    fn other(response: &Response, text: &str) -> Self {
        let mut body = Body::of(text, is_json(response));
        body.is_truncated |= response.cut.is_some();
        let note = if body.is_truncated { " Only the start of its body is shown." } else { "" };
        let finding = format!("The host answered HTTP {} with no ASP signal.{note}", response.status);
        Self::new(response, finding, Content::Other(body))
    }

    fn state(&self) -> &'static str {
        match self.content {
            Content::Signal(_) => SIGNAL,
            Content::Echo(_) => LOCAL_ECHO,
            Content::Other(_) => NO_SIGNAL,
        }
    }

    /// Adds the fields of the `answer` within a report, which can be in these `states`.
    pub fn fields<R>(table: &mut Table<'_, '_, R>, answer: fn(&R) -> &Self, states: &'static [&'static str]) {
        table.always("http_status", Type::Integer, |report| answer(report).status);
        table.always("headers", Type::Object, |own| report::ShownHeaders(&answer(own).headers));
        table.always("state", Type::OneOf(states), |report| answer(report).state());
        table.group(|report| answer(report).content.signal(), ShownSignal::fields);
        if states.contains(&LOCAL_ECHO) {
            table.group(|report| answer(report).content.echo(), Echo::fields);
        }
        table.group(|report| answer(report).content.body(), Body::fields);
    }
}

impl Content {
    fn signal(&self) -> Option<&ShownSignal> {
        if let Self::Signal(signal) = self { Some(signal) } else { None }
    }

    fn echo(&self) -> Option<&Echo> {
        if let Self::Echo(echo) = self { Some(echo) } else { None }
    }

    fn body(&self) -> Option<&Body> {
        if let Self::Other(body) = self { Some(body) } else { None }
    }
}

fn is_json(response: &Response) -> bool {
    response.headers.get("content-type").is_some_and(json::is_media_type)
}

fn text_of(response: &Response) -> String {
    let source = Source::new(&response.body, response.headers.get("content-type"), &response.url);
    read::read(&source, &Mode::Raw.into()).text
}

struct ShownSignal {
    transport: String,
    terminal: Value,
    success_probability: Value,
    loop_state: Value,
    asp_version: Value,
    detail: Value,
    ticket: Value,
    resolution_url: Value,
    resolution_uri: Value,
    resolution_method: Value,
    resolution_methods: Value,
    ticket_ttl_seconds: Value,
    problem_details: Value,
}

impl ShownSignal {
    fn of(signal: &Signal, clipper: &mut Clipper) -> Self {
        let details = signal.details();
        let methods = list_or_single(details.resolution_methods, details.resolution_method);
        Self {
            transport: if signal.is_enveloped() {
                "envelope: HTTP 200 carrying the 429 signal".to_owned()
            } else {
                format!("HTTP {}", signal.status)
            },
            terminal: clipper.show(details.terminal),
            success_probability: clipper.show(details.success_probability),
            loop_state: clipper.show(details.loop_state),
            asp_version: clipper.show(details.asp_version),
            detail: clipper.show(details.detail),
            ticket: clipper.show_own(signal.ticket_text.as_deref()),
            resolution_url: clipper.show(details.resolution_url),
            resolution_uri: clipper.show(details.resolution_uri),
            resolution_method: clipper.show(details.resolution_method),
            resolution_methods: clipper.show(methods.as_raw()),
            ticket_ttl_seconds: clipper.show(details.ticket_ttl_seconds),
            problem_details: clipper.show(details.source),
        }
    }

    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("transport", Type::String, |signal| &signal.transport);
        table.always("terminal", Type::Any, |signal| &signal.terminal);
        table.always("success_probability", Type::Any, |signal| &signal.success_probability);
        table.always("loop_state", Type::Any, |signal| &signal.loop_state);
        table.always("asp_version", Type::Any, |signal| &signal.asp_version);
        table.always("detail", Type::Any, |signal| &signal.detail);
        table.always("ticket", Type::Any, |signal| &signal.ticket);
        table.always("resolution_url", Type::Any, |signal| &signal.resolution_url);
        table.always("resolution_uri", Type::Any, |signal| &signal.resolution_uri);
        table.always("resolution_method", Type::Any, |signal| &signal.resolution_method);
        table.always("resolution_methods", Type::Any, |signal| &signal.resolution_methods);
        table.always("ticket_ttl_seconds", Type::Any, |signal| &signal.ticket_ttl_seconds);
        table.always("problem_details", Type::Any, |signal| &signal.problem_details);
    }
}

struct Echo {
    echo: Value,
    upstream_fetch: Value,
}

impl Echo {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("echo", Type::Any, |echo| &echo.echo);
        table.always("upstream_fetch", Type::Any, |echo| &echo.upstream_fetch);
    }
}

/// The start of a body, as JSON where that loses nothing, and else as text.
struct Body {
    shown: Value,
    is_truncated: bool,
}

impl Body {
    fn of(text: &str, is_json: bool) -> Self {
        if is_json && let Some(raw) = Raw::parse_exact(text) {
            let tree = clip::tree(raw);
            return Self { shown: tree.value, is_truncated: tree.is_clipped };
        }
        let start: String = text.chars().take(clip::MAX_TEXT).collect();
        Self { is_truncated: start.len() < text.len(), shown: start.into() }
    }

    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("body_truncated", Type::Boolean, |body| body.is_truncated);
        table.always("body", Type::Any, |body| &body.shown);
    }
}
