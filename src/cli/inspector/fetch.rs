//! The `fetch` command, for one URL or many.

use super::list::{self, Limits, Worker};
use super::setup::{SENTRY_FLAGS, config, options};
use super::style::Style;
use super::view_flags;
use crate::cli::exit::{CommandResult, exit_after};
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::tools::inspector::Inspector;
use crate::util::cancel::Cancel;

const FAIL: Flag =
    Flag::switch("fail", "Exit 3 unless every answer is an ordinary 2xx, and whole for --text or --bytes");

pub const COMMAND: Command = Command {
    operands: "URL...|-",
    operand_count: 1..=usize::MAX,
    about: "One URL gives one indented JSON report. Several, or `-` for a URL a line on stdin, give a report a line in input \
            order; a failure is a line too, and makes the exit 1. A line may be a row of a spreadsheet or an item of a \
            Markdown list. On an ASP signal it redeems the ticket, which the node records. A selection, a later window, a \
            PDF, --text and --bytes read up to 16 MiB within 30 s, unless --max-bytes or --timeout is given.",
    groups: &[view_flags::FLAGS, Group { title: "Fetch options", flags: &[FAIL] }, list::FLAGS, SENTRY_FLAGS],
    examples: &[
        "fetch --text example.org",
        "fetch --text --find os.walk docs.python.org/3/library/os.html",
        "fetch --fail --jobs 16 - < urls.txt",
    ],
    ..Command::new("fetch", "Read pages as Markdown, through the sentry", run)
};

fn run(invocation: &Invocation) -> CommandResult {
    let view = view_flags::view(invocation)?;
    let style = Style { face: view.face, is_strict: invocation.has(FAIL) };
    let limits = Limits::of(invocation)?;
    let operands: Vec<_> = invocation.operands.iter().map(|operand| operand.to_string_lossy().into_owned()).collect();
    let is_list = operands.len() > 1 || operands[0] == list::STDIN;
    style.check_destination(is_list)?;
    let mut config = config(invocation)?;
    config.serves_a_list = is_list;
    let inspector = Inspector::new(config, options(invocation)?);
    if is_list {
        return list::run(Worker { inspector, view, style }, operands, &limits);
    }
    let fetched = inspector.fetch(&operands[0], view, &Cancel::default())?;
    exit_after(style.print_alone(&fetched), style.exit(&fetched))
}
