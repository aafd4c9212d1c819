//! The table of `agentkind-mcp`, and its short commands.

mod acceptance;
mod setup;

use std::process::ExitCode;
use std::sync::Arc;

use super::exit::{CommandResult, Exit, Failure, exit_after};
use super::output::print_json;
use super::table::{Command, Flag, Group, Invocation, Program};
use super::{completions, manual, network, program, serve};
use crate::tools::agentkind::{self, Hints, Resource, Verdict, tools};
use crate::tools::table::Report;
use crate::util::cancel::Cancel;
use setup::{DISCOVERY_URL, build};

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
        Command::new("discover", "Print the registry's root document", |invocation| show(invocation, Resource::Root)),
        Command::new("status", "Print its status", |invocation| show(invocation, Resource::Status)),
        Command::new("contracts", "Print its contracts", |invocation| show(invocation, Resource::Contracts)),
        Command::new("links", "Print its links", |invocation| show(invocation, Resource::Links)),
        Command::new("risk", "Print its statement of risks", |invocation| show(invocation, Resource::Risk)),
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
    limits: &[serve::LIMIT],
};

pub fn main() -> ExitCode {
    program::run(&PROGRAM)
}

fn run_server(invocation: &Invocation) -> CommandResult {
    serve::run(invocation, tools::INSTRUCTIONS, tools::all(&Arc::new(build(invocation)?)), &[])
}

fn show(invocation: &Invocation, resource: Resource) -> CommandResult {
    let document = build(invocation)?.read(resource, &Cancel::default());
    print_json(&document.map_err(|cause| Failure::Error(cause.to_string()))?)
}

fn run_verify(invocation: &Invocation) -> CommandResult {
    let hint = |flag| invocation.one(flag, str::parse::<String>);
    let chain = hint(CHAIN)?;
    let network = hint(NETWORK)?;
    let address = invocation.operand().unwrap_or_default();
    let hints = Hints::new(chain.as_deref(), network.as_deref());
    let finding = build(invocation)?.verify(&address, hints, &Cancel::default());
    let exit = match finding.verdict {
        Verdict::True => Exit::Success,
        Verdict::False => Exit::No,
        Verdict::Unknown => Exit::Failed,
    };
    exit_after(print_json(&finding.to_json()), exit)
}
