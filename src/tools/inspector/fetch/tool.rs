//! `asp_guarded_fetch` as MCP offers it.

use std::sync::Arc;

use super::call::FetchReport;
use super::view::View;
use crate::fetch::Request;
use crate::mcp::{Arguments, Handler, Kind, Output, Tool, ToolError};
use crate::tools::inspector::context::Inspector;
use crate::tools::inspector::declaration::{IS_RECORDED, PRIVACY, optional, required};
use crate::tools::inspector::names::FETCH;
use crate::tools::table::Report;
use crate::util::cancel::Cancel;

pub fn tool(inspector: Arc<Inspector>) -> Tool {
    let on_a_signal = if inspector.fetcher.config().redeems {
        "it redeems the ticket once, which the node records, verifies the receipt and then holds the resource for the life of \
         the process. A receipt shows a terminal state on that host, never that the task was done"
    } else {
        "it holds the resource for the life of the process, but redeems no ticket and reads no manifest (--no-redeem), so there \
         is no receipt. A signal shows a terminal state on that host, never that the task was done"
    };
    let max_length = format!("The most characters to return. Default: {}.", inspector.options.max_chars);
    Tool {
        name: FETCH,
        title: "Fetch a web page",
        description: format!(
            "Fetches a public URL and returns its main content as Markdown (JSON and text as they are), a page at a time. It pauses \
             URLs that keep failing. If a host sends the Agent-Shelter Protocol's terminal signal, {on_a_signal}. {PRIVACY}"
        ),
        params: vec![
            required("url", "The URL; https is assumed."),
            optional("max_length", Kind::Count, &max_length),
            optional("start_index", Kind::Count, "The character to start at: a report's next_start_index. Default: 0."),
            optional("raw", Kind::Flag, "Return the source, not Markdown."),
            optional("full", Kind::Flag, "Return the whole page as Markdown, navigation included."),
        ],
        output_schema: Some(FetchReport::schema()),
        annotations: IS_RECORDED,
        handler: Box::new(Fetch(inspector)),
    }
}

struct Fetch(Arc<Inspector>);

impl Fetch {
    fn view(&self, arguments: &Arguments) -> Result<View, ToolError> {
        let is_set = |name| arguments.flag(name).map(Option::unwrap_or_default);
        let max_length = arguments.count("max_length")?.unwrap_or(self.0.options.max_chars);
        if max_length == 0 {
            return Err("the argument max_length must be 1 or more".into());
        }
        let start_index = arguments.count("start_index")?.unwrap_or(0);
        Ok(View { mode: View::mode_for(is_set("raw")?, is_set("full")?), start_index, max_length })
    }
}

impl Handler for Fetch {
    fn call(&self, arguments: &Arguments, cancel: &Cancel) -> Result<Output, ToolError> {
        let report = self.0.fetch(arguments.required_text("url")?, self.view(arguments)?, cancel)?;
        Ok(Output::Report(report.to_json()))
    }

    fn host(&self, arguments: &Arguments) -> Option<String> {
        Some(Request::new(arguments.required_text("url").ok()?).ok()?.url.origin_key())
    }

    fn at_once(&self, arguments: &Arguments) -> Option<Output> {
        let report = self.0.held_report(arguments.required_text("url").ok()?, self.view(arguments).ok()?)?;
        Some(Output::Report(report.to_json()))
    }
}
