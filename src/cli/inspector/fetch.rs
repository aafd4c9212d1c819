//! The `fetch` command, for one URL or many.

use std::io::{self, BufReader, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;

use super::bulk::{self, Progress};
use super::setup::{SENTRY_FLAGS, build, options};
use crate::cli::exit::{CommandResult, Exit, Failure, exit_after};
use crate::cli::output::{print, print_json, warn};
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::tools::inspector::fetch::{FetchReport, View};
use crate::tools::inspector::{NAME, tools};
use crate::tools::table::Report;
use crate::url;
use crate::util::blocking::Blocking;
use crate::util::cancel::Cancel;
use crate::util::saved_text;

const DEFAULT_JOBS: usize = 8;
/// Well past the longest URL, in any encoding, so that a line that is cut is also refused.
const MAX_LINE_BYTES: usize = 16 * 1024;

const TEXT: Flag = Flag::switch("text", "Print the content alone, all of it");
const RAW: Flag = Flag::switch("raw", "The decoded source, not Markdown");
const FULL: Flag = Flag::switch("full", "The whole page as Markdown, not just its main content");
const MAX_LENGTH: Flag = Flag::with("max-length", "N", "At most this many characters");
const START_INDEX: Flag = Flag::with("start-index", "N", "Start at this character");
const JOBS: Flag = Flag::with("jobs", "N", "How many URLs at once (default: 8)");
const FAIL: Flag = Flag::switch("fail", "Exit 3 unless every answer is an ordinary 2xx");

pub const COMMAND: Command = Command {
    operands: "URL...|-",
    operand_count: 1..=usize::MAX,
    about: "One URL gives one indented JSON report. Several, or `-` for a URL a line on stdin, give a report a line in input \
            order; a failure is a line too, and makes the exit 1. On an ASP signal it redeems the ticket, which the node records.",
    groups: &[
        Group { title: "Fetch options", flags: &[TEXT, RAW, FULL, MAX_LENGTH, START_INDEX, JOBS, FAIL] },
        SENTRY_FLAGS,
    ],
    examples: &["fetch --text example.org", "fetch --fail --jobs 16 - < urls.txt"],
    ..Command::new("fetch", "Read pages as Markdown, through the sentry", run)
};

/// What one of many URLs puts on stdout and on stderr.
struct Item {
    output: String,
    warning: Option<String>,
    exit: Exit,
}

#[derive(Clone, Copy)]
struct Style {
    is_text: bool,
    is_strict: bool,
}

fn run(invocation: &Invocation) -> CommandResult {
    let style = Style { is_text: invocation.has(TEXT), is_strict: invocation.has(FAIL) };
    let default_length = if style.is_text { usize::MAX } else { options(invocation)?.max_chars };
    let view = View {
        mode: View::mode_for(invocation.has(RAW), invocation.has(FULL)),
        start_index: invocation.number(START_INDEX, 0..=usize::MAX)?.unwrap_or(0),
        max_length: invocation.number(MAX_LENGTH, 1..=usize::MAX)?.unwrap_or(default_length),
    };
    let jobs = invocation.number(JOBS, 1..=256)?.unwrap_or(DEFAULT_JOBS);
    let inspector = build(invocation)?;
    let fetch = move |url: &str| inspector.fetch(url, view, &Cancel::default()).map_err(|error| error.to_string());

    let operands: Vec<_> = invocation.operands.iter().map(|operand| operand.to_string_lossy().into_owned()).collect();
    if let [url] = &operands[..]
        && url != "-"
    {
        let fetched = fetch(url)?;
        return exit_after(style.print_alone(&fetched), style.exit(&fetched));
    }
    // A panic fails its own URL alone, as it does in the server.
    let contained =
        move |url: &str| catch_unwind(AssertUnwindSafe(|| fetch(url))).unwrap_or_else(|_| Err("internal error".into()));
    let work = move |url: io::Result<String>| url.map(|url| style.item(&url, contained(&url)));
    print_all(bulk::map_in_order(operands.into_iter().flat_map(urls_of), jobs, work)?)
}

fn urls_of(operand: String) -> Box<dyn Iterator<Item = io::Result<String>> + Send> {
    if operand != "-" {
        return Box::new([Ok(operand)].into_iter());
    }
    let lines = saved_text::lines(BufReader::new(Blocking(io::stdin())), MAX_LINE_BYTES);
    Box::new(lines.filter_map(|line| line.map(|line| url_in_line(&line).map(str::to_owned)).transpose()))
}

/// A `#` after white space starts a comment; within a URL it starts the fragment. Spreadsheets add the quotes.
fn url_in_line(line: &str) -> Option<&str> {
    let comment =
        line.match_indices('#').find(|&(at, _)| line[..at].chars().next_back().is_none_or(char::is_whitespace));
    let url = line[..comment.map_or(line.len(), |(at, _)| at)].trim();
    Some(url.strip_prefix('"').and_then(|url| url.strip_suffix('"')).unwrap_or(url)).filter(|url| !url.is_empty())
}

fn print_all(items: impl Iterator<Item = io::Result<Item>>) -> CommandResult {
    let (mut progress, mut exit) = (Progress::new(), Exit::Success);
    for item in items {
        let item = item.map_err(|error| Failure::Error(format!("cannot read standard input: {error}")))?;
        progress.hide();
        print(&item.output)?;
        item.warning.inspect(|warning| warn(NAME, warning));
        progress.count(item.exit == Exit::Failed);
        if exit != Exit::Failed && item.exit != Exit::Success {
            exit = item.exit;
        }
    }
    Ok(exit)
}

impl Style {
    fn exit(self, fetched: &FetchReport) -> Exit {
        Exit::unless_no(!self.is_strict || fetched.is_ordinary_success())
    }

    fn print_alone(self, fetched: &FetchReport) -> CommandResult {
        if self.is_text {
            let (text, finding) = fetched.text();
            print(text)?;
            // A file gets the text exactly; a prompt should not be glued to its last line.
            if io::stdout().is_terminal() && !text.is_empty() && !text.ends_with('\n') {
                print("\n")?;
            }
            finding.inspect(|finding| warn(NAME, finding));
        } else {
            print_json(&fetched.to_json())?;
        }
        Ok(Exit::Success)
    }

    fn item(self, url: &str, result: Result<FetchReport, String>) -> Item {
        let shown = || if url::Url::parse_typed(url).is_ok() { url.into() } else { url::redact(url) };
        let (output, warning) = match (&result, self.is_text) {
            (Ok(fetched), false) => (fetched.to_json() + "\n", None),
            (Err(error), false) => {
                (format!("{}\n", json!({ "tool": tools::FETCH, "url": shown(), "error": error })), None)
            }
            (Ok(fetched), true) => match fetched.text() {
                ("", finding) => (String::new(), finding),
                (text, finding) => (format!("{}\n\n", text.trim_end_matches('\n')), finding),
            },
            (Err(error), true) => (String::new(), Some(error.clone())),
        };
        let warning = warning.map(|warning| format!("{}: {warning}", shown()));
        Item { output, warning, exit: result.map_or(Exit::Failed, |fetched| self.exit(&fetched)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_quotes_are_no_part_of_a_url() {
        for (line, url) in [
            ("# a comment", None),
            ("  \t", None),
            (" a.example/x#top ", Some("a.example/x#top")),
            ("a.example/a b\t# why", Some("a.example/a b")),
            ("\"a.example/1,2\"", Some("a.example/1,2")),
        ] {
            assert_eq!(url_in_line(line), url, "{line:?}");
        }
    }
}
