//! The table of `asp-mcp-inspector`, and its short commands.

mod fetch;
mod list;
mod node;
mod setup;
mod style;
mod verify;
mod view_flags;

use std::process::ExitCode;
use std::sync::Arc;

use super::exit::{CommandResult, Exit, exit_after};
use super::output::{print_json, print_report};
use super::table::{Command, Flag, Group, Invocation, Program};
use super::{completions, manual, network, program, serve};
use crate::tools::inspector::{self, Inspector, names, tools};
use crate::tools::table::Report;
use crate::util::cancel::Cancel;
use setup::{NODE, SENTRY_FLAGS, build, config, options};

const ENVELOPE: Flag = Flag::switch("envelope", "Check the envelope even where that makes a second record");

const LIMITS: &[(&str, &str)] = &[
    (
        "A plain fetch",
        "256 KiB as sent and 16 times that decompressed, within 10 s for each request. A cut sets body_truncated.",
    ),
    (
        "A selection, a later window, a PDF, read_url, --text and --bytes",
        "16 MiB as sent and as decompressed, within 30 s. An explicit --max-bytes or --timeout binds these too.",
    ),
    ("A call", "55 s in all, redirects and redemption included, unless --timeout asks for more."),
    (
        "A window",
        "20,000 characters; 4,000 for find; 8,000 for an outline; 40,000 bytes for read_url. JSON that fits is given as a \
         value, unless it has a repeated key or a number that a parser would change.",
    ),
    ("An image", "read_url shows a PNG, JPEG, GIF or WebP of up to 3 MB."),
    ("The cache", "32 MiB of bodies, each for 5 minutes, in the server's memory."),
    ("A URL", "2,048 characters, and no credentials."),
    ("Cookies", "64 and 16 KiB, for the hops of one call."),
    ("Held URLs", "1,024; the oldest goes first."),
    serve::LIMIT,
];

static PROGRAM: Program = Program {
    name: inspector::NAME,
    summary: "Fetches the web safely for AI agents, and stops their retry loops",
    commands: &[
        Command {
            about: "It speaks on stdio, or with --http at http://localhost:PORT/mcp, where all clients share one sentry. \
                    The tools are check_asp_manifest, probe_diagnostic_echo, query_reader_disposition and \
                    asp_guarded_fetch; --tools can also name verify_asp_receipt and read_url, which only reads.",
            groups: &[serve::FLAGS, SENTRY_FLAGS],
            examples: &["--tools read_url", "serve --http 8808"],
            ..Command::new("serve", "Run the MCP server (the default)", run_server)
        },
        fetch::COMMAND,
        Command {
            operands: "[DOMAIN_OR_URL]",
            operand_count: 0..=1,
            about: "The default host is the node. A node may count the request, and may record a signal that the same \
                    network gets soon after.",
            examples: &["manifest example.org"],
            ..Command::new("manifest", "Show a host's ASP manifest", |invocation| {
                print_json(
                    &build(invocation)?.check_manifest(invocation.operand().as_deref(), &Cancel::default())?.to_json(),
                )
            })
        },
        Command {
            about: "A first contact is echoed, and a repeat gets the signal. The node may keep a salted network hash, the \
                    User-Agent and the header names.",
            examples: &["echo"],
            ..Command::new("echo", "Probe an ASP node's echo", |invocation| {
                print_json(&build(invocation)?.probe_echo(&Cancel::default())?.to_json())
            })
        },
        Command {
            operands: "TARGET_URL",
            operand_count: 1..=1,
            about: "The node never fetches the target, but receives its URL and may record it.",
            examples: &["reader https://example.org/page"],
            ..Command::new("reader", "Ask an ASP node's reader about a URL", |invocation| {
                print_json(
                    &build(invocation)?
                        .query_reader(&invocation.operand().unwrap_or_default(), &Cancel::default())?
                        .to_json(),
                )
            })
        },
        verify::COMMAND,
        Command {
            operands: "ORIGIN",
            operand_count: 1..=1,
            about: "Makes the checks of section 6.7.4 of the specification, and exits 3 unless the host passes. It stays \
                    on that origin, and redeems one ticket, which the host may record. On a host that records every \
                    signal it skips the envelope check, which would make a second record.",
            groups: &[Group { title: "Audit options", flags: &[ENVELOPE] }],
            examples: &["audit example.org", "--allow-local audit http://127.0.0.1:8429"],
            ..Command::new("audit", "Check that a host meets the ASP level it declares", run_audit)
        },
        node::NODE,
        node::DEMO,
        Command {
            operands: "[URL]",
            operand_count: 0..=1,
            about: "Prints each network setting and where it came from. With a URL, it then tries look-up, policy, proxy, TLS \
                    and HTTP, and names the flag that would mend the first failure; it exits 3 if there is one. It redeems nothing.",
            examples: &["doctor https://example.org"],
            ..Command::new("doctor", "Show the settings, and why a URL fails", run_doctor)
        },
        completions::COMMAND,
        manual::COMMAND,
    ],
    shared: &[Group { title: "ASP options", flags: &[NODE] }, network::FLAGS],
    examples: &[
        "demo",
        "fetch --text example.org",
        "fetch - < urls.txt > reports.jsonl",
        "--proxy proxy:3128 doctor example.org",
    ],
    hint: "Options include --allow-local, --node ORIGIN, --proxy URL and --version.",
    exit_codes: "0 for a report, whatever its HTTP status or state. 1 for a refusal or a failure. 2 for a usage error. \
                 3 when verify, audit, doctor or fetch --fail finds that the answer is no.",
    limits: LIMITS,
};

pub fn main() -> ExitCode {
    program::run(&PROGRAM)
}

fn run_server(invocation: &Invocation) -> CommandResult {
    let mut config = config(invocation)?;
    config.caches = true;
    let inspector = Arc::new(Inspector::new(config, options(invocation)?));
    serve::run(invocation, tools::INSTRUCTIONS, tools::all(&inspector), &[names::VERIFY, names::READ_URL])
}

fn run_audit(invocation: &Invocation) -> CommandResult {
    let audit = build(invocation)?.audit(&invocation.operand().unwrap_or_default(), invocation.has(ENVELOPE))?;
    exit_after(print_json(&audit.to_json()), Exit::unless_no(audit.has_passed()))
}

fn run_doctor(invocation: &Invocation) -> CommandResult {
    let config = config(invocation)?;
    let described = network::describe(invocation, &config.network);
    let diagnosis = Inspector::new(config, options(invocation)?).diagnose(invocation.operand().as_deref())?;
    exit_after(print_report(&diagnosis.report(described)), Exit::unless_no(diagnosis.has_passed()))
}
