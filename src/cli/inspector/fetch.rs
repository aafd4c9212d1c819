//! The `fetch` command, for one URL or many.

use super::list::{self, Limits, Worker};
use super::setup::{SENTRY_FLAGS, config, options};
use super::style::Style;
use crate::cli::exit::{CommandResult, exit_after};
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::tools::inspector::Inspector;
use crate::tools::inspector::fetch::View;
use crate::util::cancel::Cancel;

const TEXT: Flag = Flag::switch("text", "Print the content alone, all of it");
const RAW: Flag = Flag::switch("raw", "The decoded source, not Markdown");
const FULL: Flag = Flag::switch("full", "The whole page as Markdown, not just its main content");
const MAX_LENGTH: Flag = Flag::with("max-length", "N", "At most this many characters");
const START_INDEX: Flag = Flag::with("start-index", "N", "Start at this character");
const FAIL: Flag = Flag::switch("fail", "Exit 3 unless every answer is an ordinary 2xx");

pub const COMMAND: Command = Command {
    operands: "URL...|-",
    operand_count: 1..=usize::MAX,
    about: "One URL gives one indented JSON report. Several, or `-` for a URL a line on stdin, give a report a line in input \
            order; a failure is a line too, and makes the exit 1. A line may be a row of a spreadsheet or an item of a \
            Markdown list. On an ASP signal it redeems the ticket, which the node records.",
    groups: &[
        Group { title: "Fetch options", flags: &[TEXT, RAW, FULL, MAX_LENGTH, START_INDEX, FAIL] },
        list::FLAGS,
        SENTRY_FLAGS,
    ],
    examples: &["fetch --text example.org", "fetch --fail --jobs 16 - < urls.txt"],
    ..Command::new("fetch", "Read pages as Markdown, through the sentry", run)
};

fn run(invocation: &Invocation) -> CommandResult {
    let style = Style { is_text: invocation.has(TEXT), is_strict: invocation.has(FAIL) };
    let default_length = if style.is_text { usize::MAX } else { options(invocation)?.max_chars };
    let view = View {
        mode: View::mode_for(invocation.has(RAW), invocation.has(FULL)),
        start_index: invocation.number(START_INDEX, 0..=usize::MAX)?.unwrap_or(0),
        max_length: invocation.number(MAX_LENGTH, 1..=usize::MAX)?.unwrap_or(default_length),
    };
    let limits = Limits::of(invocation)?;
    let operands: Vec<_> = invocation.operands.iter().map(|operand| operand.to_string_lossy().into_owned()).collect();
    let is_list = operands.len() > 1 || operands[0] == list::STDIN;
    let mut config = config(invocation)?;
    config.serves_a_list = is_list;
    let inspector = Inspector::new(config, options(invocation)?);
    if is_list {
        return list::run(Worker { inspector, view, style }, operands, &limits);
    }
    let fetched = inspector.fetch(&operands[0], view, &Cancel::default()).map_err(|error| error.to_string())?;
    exit_after(style.print_alone(&fetched), style.exit(&fetched))
}
