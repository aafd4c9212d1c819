//! `read_url` as MCP offers it. A model pays for every word of this entry on every turn.

use std::sync::Arc;

use super::text;
use crate::mcp::{Arguments, Handler, Kind, Output, Tool, ToolError, reserve_reply};
use crate::read::{Links, Mode};
use crate::tools::advice;
use crate::tools::inspector::context::Inspector;
use crate::tools::inspector::declaration::{READS, optional, required};
use crate::tools::inspector::fetch::{Face, View, arguments};
use crate::tools::inspector::names::READ_URL;
use crate::util::budget::Reservation;
use crate::util::cancel::Cancel;

pub fn tool(inspector: Arc<Inspector>) -> Tool {
    Tool {
        name: READ_URL,
        title: "Read a URL",
        description:
            "Reads a public web page, PDF, JSON, feed or image, as Markdown where it can. For a long document, \
                      use find, section or outline rather than read from the top. It pauses URLs that keep failing."
                .to_owned(),
        params: vec![
            required("url", "https is assumed. A #fragment acts as section."),
            optional("find", Kind::Text, "Words, a question or an identifier: gives the best passages."),
            optional("section", Kind::Text, "One part: an anchor, a heading, L10-L20, page=3-5 or a JSON Pointer."),
            optional("outline", Kind::Flag, "List the headings, or the shape of JSON."),
            optional("start_index", Kind::Count, "The character to go on from."),
            optional("max_length", Kind::Count, "The most characters to return."),
            optional("links", Kind::Flag, "False drops link targets."),
            optional("full", Kind::Flag, "The whole page, navigation included."),
            optional("raw", Kind::Flag, "The source, not Markdown."),
            optional("max_bytes", Kind::Count, "The most bytes to download."),
            optional("charset", Kind::Text, "Decode the body by this label."),
        ],
        output_schema: None,
        annotations: READS,
        handler: Box::new(ReadUrl(inspector)),
    }
}

struct ReadUrl(Arc<Inspector>);

impl Handler for ReadUrl {
    fn call(&self, arguments: &Arguments, cancel: &Cancel, memory: &mut Reservation) -> Result<Output, ToolError> {
        let url = arguments.required_text("url")?;
        let report = self.0.fetch_within(url, view(arguments)?, cancel, memory).map_err(advice::fetch_error)?;
        reserve_reply(text::payload(&report), cancel, memory)?;
        Ok(text::output(&report.with_remark(arguments::ignored(arguments))))
    }

    fn host(&self, arguments: &Arguments) -> Option<String> {
        arguments::host(arguments)
    }

    fn at_once(&self, arguments: &Arguments) -> Option<Output> {
        let url = arguments.required_text("url").ok()?;
        let report = self.0.held_report(url, view(arguments).ok()?)?;
        Some(text::output(&report.with_remark(arguments::ignored(arguments))))
    }
}

fn view(arguments: &Arguments) -> Result<View, ToolError> {
    let mut view = arguments::view(arguments, Face::ReadTool)?;
    if view.reading.links == Links::Absolute {
        view.reading.links = Links::FromRoot;
    }
    let is_raw = view.reading.mode == Mode::Raw;
    view.reading.lists_feeds = !is_raw;
    view.reading.compacts_json = !is_raw;
    view.obeys_fragment = view.section.is_none();
    Ok(view)
}
