//! The table of `agentkind-mcp`, and its short commands.

mod acceptance;

use std::env;
use std::process::ExitCode;
use std::sync::Arc;

use super::exit::{CommandResult, Exit, Failure, exit_after};
use super::output::print_report;
use super::table::{Command, Flag, Group, Invocation, Program};
use super::{completions, manual, network, program, serve};
use crate::tools::agentkind::{self, Document, Hints, Registry, Verdict, root_url, tools};
use crate::url::Url;
use crate::util::cancel::Cancel;

const DISCOVERY_VARIABLE: &str = "AGENTKIND_DISCOVERY_URL";
const DISCOVERY_URL: Flag =
    Flag::with("discovery-url", "URL", "The registry's host, origin or root URL (default: AGENTKIND_DISCOVERY_URL)");
const CHAIN: Flag = Flag::with("chain", "NAME", "Compare with the official entry on this chain");
const NETWORK: Flag = Flag::with("network", "NAME", "Compare with the official entry on this network");

static PROGRAM: Program = Program {
    name: agentkind::NAME,
    summary: "Says whether an address is a registry's official contract",
    commands: &[
        Command {
            about: "It speaks on stdio, or with --http at http://localhost:PORT/mcp. Its six tools only read.",
            groups: &[serve::FLAGS],
            examples: &["--discovery-url registry.example"],
            ..Command::new("serve", "Run the MCP server (the default)", run_server)
        },
        Command::new("discover", "Print the registry's root document", |invocation| show(invocation, Document::Root)),
        Command::new("status", "Print its status", |invocation| show(invocation, Document::Status)),
        Command::new("contracts", "Print its contracts", |invocation| show(invocation, Document::Contracts)),
        Command::new("links", "Print its links", |invocation| show(invocation, Document::Links)),
        Command::new("risk", "Print its statement of risks", |invocation| show(invocation, Document::Risk)),
        Command {
            operands: "ADDRESS",
            operand_count: 1..=1,
            about: "The comparison is exact and case-sensitive. Without --chain and --network, the one official mainnet \
                    entry is compared. It exits 0 for true, 3 for false and 1 for unknown. In a script, put -- before the \
                    address, so that none is taken for a flag.",
            groups: &[Group { title: "Verify options", flags: &[CHAIN, NETWORK] }],
            examples: &["verify --chain solana --network devnet -- \"$ADDRESS\""],
            ..Command::new("verify", "Compare an address with the official one", run_verify)
        },
        Command {
            about: "Starts the server as a child, drives it over stdio, and prints nine lines, NAME=PASS or NAME=FAIL. \
                    Reasons go to stderr, and any failure makes it exit 1.",
            ..Command::new("acceptance", "Test the server against the registry", acceptance::run)
        },
        completions::COMMAND,
        manual::COMMAND,
    ],
    shared: &[Group { title: "Registry options", flags: &[DISCOVERY_URL] }, network::FLAGS],
    examples: &["--discovery-url registry.example contracts", "verify --chain solana -- \"$ADDRESS\""],
    hint: "Name the registry with --discovery-url URL or AGENTKIND_DISCOVERY_URL. verify exits 0 for true, 3 for false \
           and 1 for unknown.",
    exit_codes: "0 for a document, or the verdict true. 1 for a failure, or the verdict unknown. 2 for a usage error. \
                 3 for the verdict false.",
};

pub fn main() -> ExitCode {
    program::run(&PROGRAM)
}

/// A bad flag is a usage error. A bad or missing variable fails each call instead, so that a server still starts.
fn build(invocation: &Invocation) -> Result<Registry, Failure> {
    let root = invocation.one(DISCOVERY_URL, root_url)?.map_or_else(root_from_variable, Ok);
    Ok(Registry::new(network::settings(invocation)?, root))
}

fn root_from_variable() -> Result<Url, String> {
    match env::var_os(DISCOVERY_VARIABLE).unwrap_or_default().to_string_lossy().trim() {
        "" => Err(format!(
            "no registry is configured; give its host or URL with --discovery-url, or in {DISCOVERY_VARIABLE}"
        )),
        typed => root_url(typed).map_err(|cause| format!("{DISCOVERY_VARIABLE} is unusable: {cause}")),
    }
}

fn run_server(invocation: &Invocation) -> CommandResult {
    serve::run(invocation, tools::INSTRUCTIONS, tools::all(&Arc::new(build(invocation)?)), &[])
}

fn show(invocation: &Invocation, document: Document) -> CommandResult {
    print_report(&build(invocation)?.read(document, &Cancel::default())?)
}

fn run_verify(invocation: &Invocation) -> CommandResult {
    let hint = |flag| invocation.one(flag, str::parse::<String>);
    let (chain, network, address) = (hint(CHAIN)?, hint(NETWORK)?, invocation.operand().unwrap_or_default());
    let hints = Hints::new(chain.as_deref(), network.as_deref());
    let (verdict, report) = build(invocation)?.verify(&address, hints, &Cancel::default());
    let exit = match verdict {
        Verdict::True => Exit::Success,
        Verdict::False => Exit::No,
        Verdict::Unknown => Exit::Failed,
    };
    exit_after(print_report(&report), exit)
}
