//! `probe_diagnostic_echo` and `query_reader_disposition`: one request to a node, and what it said.

use std::sync::Arc;

use super::context::Inspector;
use super::declaration::{IS_RECORDED, PRIVACY, required};
use super::names::{ECHO, READER};
use super::node_answer::{LOCAL_ECHO, NO_SIGNAL, NodeAnswer, SIGNAL};
use crate::fetch::{self, caller_url};
use crate::mcp::{Arguments, Output, Tool};
use crate::net::{ACCEPT_JSON, Response};
use crate::tools::advice;
use crate::tools::table::{Report, Table, Type};
use crate::url::{Url, percent};
use crate::util::cancel::Cancel;

/// The reference node has a host of its own for each service.
const REFERENCE_ECHO: &str = "https://echo.agent-shelter.org";
const REFERENCE_READER: &str = "https://reader.agent-shelter.org";

pub fn echo_tool(inspector: Arc<Inspector>) -> Tool {
    Tool {
        name: ECHO,
        title: "Probe an ASP node's echo",
        description: format!(
            "Asks an ASP node's diagnostic echo: a first contact is echoed, a repeat gets the terminal signal, and nothing is \
             forwarded. The node may keep a salted network hash, the User-Agent and the header names. {PRIVACY}"
        ),
        params: Vec::new(),
        output_schema: Some(EchoReport::schema()),
        annotations: IS_RECORDED,
        handler: Box::new(move |_: &Arguments, cancel: &Cancel| {
            let report = inspector.probe_echo(cancel).map_err(advice::fetch_error)?;
            Ok(Output::Report(report.to_json()))
        }),
    }
}

pub fn reader_tool(inspector: Arc<Inspector>) -> Tool {
    Tool {
        name: READER,
        title: "Ask an ASP node's reader about a URL",
        description: format!(
            "Shows the signal that an ASP node's reader sends for a URL; it reads no page. The node never fetches the target, but \
             receives its URL and may record it, shortened and scrubbed. The ticket is no proof; only a receipt is. {PRIVACY}"
        ),
        params: vec![required("target_url", "The absolute URL to name to the node. Send none that is secret.")],
        output_schema: Some(ReaderReport::schema()),
        annotations: IS_RECORDED,
        handler: Box::new(move |arguments: &Arguments, cancel: &Cancel| {
            let target_url = arguments.required_text("target_url")?;
            let report = inspector.query_reader(target_url, cancel).map_err(advice::fetch_error)?;
            Ok(Output::Report(report.to_json()))
        }),
    }
}

impl Inspector {
    pub fn probe_echo(&self, cancel: &Cancel) -> Result<EchoReport, fetch::Error> {
        let response = self.ask_node(REFERENCE_ECHO, "/headers", cancel)?;
        Ok(EchoReport { answer: NodeAnswer::of_echo(&response), url: response.url })
    }

    pub fn query_reader(&self, target_url: &str, cancel: &Cancel) -> Result<ReaderReport, fetch::Error> {
        let target_url = target_url.trim();
        caller_url(target_url, Url::parse)?;
        let path = format!("/v1/reader?url={}&envelope=200", percent::encode_component(target_url));
        let response = self.ask_node(REFERENCE_READER, &path, cancel)?;
        let answer = NodeAnswer::of_reader(&response);
        Ok(ReaderReport { answer, url: response.url, target_url: target_url.to_owned() })
    }

    fn ask_node(&self, reference_origin: &str, path: &str, cancel: &Cancel) -> Result<Response, fetch::Error> {
        let origin = self.options.node.as_ref().map_or(reference_origin, Url::origin);
        let url = Url::parse(&format!("{origin}{path}")).map_err(fetch::Error::Url)?;
        self.client().get(&url, &[ACCEPT_JSON], cancel).map_err(fetch::Error::Request)
    }
}

pub struct EchoReport {
    url: Url,
    answer: NodeAnswer,
}

impl Report for EchoReport {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| ECHO);
        table.always("finding", Type::String, |report| &report.answer.finding);
        table.always("url", Type::String, |report| report.url.as_str());
        NodeAnswer::fields(table, |report| &report.answer, &[LOCAL_ECHO, SIGNAL, NO_SIGNAL]);
    }
}

pub struct ReaderReport {
    url: Url,
    target_url: String,
    answer: NodeAnswer,
}

impl Report for ReaderReport {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| READER);
        table.always("finding", Type::String, |report| &report.answer.finding);
        table.always("reader", Type::String, |report| report.url.without_query());
        table.always("target_url", Type::String, |report| &report.target_url);
        NodeAnswer::fields(table, |report| &report.answer, &[SIGNAL, NO_SIGNAL]);
    }
}
