//! `asp_guarded_fetch` as MCP offers it.

use std::sync::Arc;

use super::call::FetchReport;
use super::last_held::LastHeld;
use super::view::Face;
use super::{arguments, shown};
use crate::mcp::{Arguments, Handler, Kind, Output, Tool, ToolError, reserve_reply};
use crate::tools::advice;
use crate::tools::inspector::context::Inspector;
use crate::tools::inspector::declaration::{IS_RECORDED, PRIVACY, optional, required};
use crate::tools::inspector::names::FETCH;
use crate::tools::table::Report;
use crate::util::budget::Reservation;
use crate::util::cancel::Cancel;

pub fn tool(inspector: Arc<Inspector>) -> Tool {
    let on_a_signal = if inspector.fetcher.config().redeems {
        "it redeems the ticket once, which the node records, verifies the receipt and then holds the resource for the life of \
         the process. A receipt shows a terminal state on that host, never that the task was done"
    } else {
        "it holds the resource for the life of the process, but redeems no ticket and reads no manifest (--no-redeem), so there \
         is no receipt. A signal shows a terminal state on that host, never that the task was done"
    };
    let max_length = format!(
        "The most characters to return. Default: {}, or 4000 with find.",
        shown::default_chars(inspector.options.max_chars)
    );
    Tool {
        name: FETCH,
        title: "Fetch a web page",
        description: format!(
            "Fetches a public URL and returns its main content as Markdown (HTML and PDF; JSON and text as they are), a page at a \
             time. For a long document use find, section or outline rather than read from the top. It pauses \
             URLs that keep failing. If a host sends the Agent-Shelter Protocol's terminal signal, {on_a_signal}. {PRIVACY}"
        ),
        params: vec![
            required("url", "The URL; https is assumed."),
            optional("max_length", Kind::Count, &max_length),
            optional("start_index", Kind::Count, "The character to start at: a report's next_start_index. Default: 0."),
            optional("raw", Kind::Flag, "Return the source, not Markdown."),
            optional("full", Kind::Flag, "Return the whole page as Markdown, navigation included."),
            optional(
                "find",
                Kind::Text,
                "Words, a question or an identifier: gives the best passages, each with its start_index.",
            ),
            optional(
                "section",
                Kind::Text,
                "One part: an anchor, a heading's words, L10-L20 of a text, page=3-5 of a PDF, or a JSON Pointer.",
            ),
            optional(
                "outline",
                Kind::Flag,
                "List the headings and definitions, the shape of JSON, or the entries of a feed.",
            ),
            optional("links", Kind::Flag, "False drops link targets."),
            optional(
                "max_bytes",
                Kind::Count,
                "The most bytes to download, up to 16777216. Default: 262144, or all for a selection or a PDF.",
            ),
            optional("charset", Kind::Text, "Decode the body by this label, such as windows-1251."),
        ],
        output_schema: Some(FetchReport::schema()),
        annotations: IS_RECORDED,
        handler: Box::new(Fetch { inspector, last_held: LastHeld::default() }),
    }
}

struct Fetch {
    inspector: Arc<Inspector>,
    last_held: LastHeld,
}

impl Handler for Fetch {
    fn call(&self, arguments: &Arguments, cancel: &Cancel, memory: &mut Reservation) -> Result<Output, ToolError> {
        let url = arguments.required_text("url")?;
        let view = arguments::view(arguments, Face::FetchTool)?;
        let report = self.inspector.fetch_within(url, view, cancel, memory).map_err(advice::fetch_error)?;
        reserve_reply(report.content().as_bytes(), cancel, memory)?;
        Ok(Output::Report(report.with_remark(arguments::ignored(arguments)).to_json_in(Output::spare_buffer())))
    }

    fn host(&self, arguments: &Arguments) -> Option<String> {
        arguments::host(arguments)
    }

    fn at_once(&self, arguments: &Arguments) -> Option<Output> {
        let url = arguments.required_text("url").ok()?;
        let view = arguments::view(arguments, Face::FetchTool).ok()?;
        let make = || self.inspector.held_report(url, view);
        self.last_held.report(url, arguments::ignored(arguments), make).map(Output::Report)
    }
}
