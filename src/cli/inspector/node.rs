//! The commands that run a node: `node`, and `demo`.

use std::thread;
use std::time::Duration;

use crate::asp::RECEIPT_OUTCOME;
use crate::cli::exit::{CommandResult, Failure};
use crate::cli::output::print;
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::fetch::Config;
use crate::net::Settings;
use crate::node::{DEFAULT_TICKET_LIFETIME, Node};
use crate::tools::inspector::fetch::View;
use crate::tools::inspector::{Inspector, NAME, Options};
use crate::tools::table::Report;
use crate::util::cancel::Cancel;

const PORT: Flag = Flag::with("port", "N", "The port on loopback (default: a free one)");
const TICKET_TTL: Flag = Flag::with("ticket-ttl", "SECONDS", "How long a ticket lives (default: 600)");

pub const NODE: Command = Command {
    about: "It is of level 2, has a fresh key and keeps no record. Its first line on stdout gives its origin. Clients of \
            ours need --allow-local to reach it.",
    groups: &[Group { title: "Node options", flags: &[PORT, TICKET_TTL] }],
    uses_network: false,
    examples: &["node --port 8429"],
    ..Command::new("node", "Run an ASP node on loopback, to test against", run_node)
};

pub const DEMO: Command = Command {
    about: "Starts a node on loopback, and fetches from it three times as the MCP tool does. It needs no network.",
    uses_network: false,
    ..Command::new("demo", "Watch a retry loop get stopped", run_demo)
};

fn run_node(invocation: &Invocation) -> CommandResult {
    let lifetime = invocation.number(TICKET_TTL, 0..=86_400)?.map(|seconds| Duration::from_secs(seconds as u64));
    let port = invocation.port(PORT)?.unwrap_or(0);
    let (node, listener) = Node::bind(port, lifetime.unwrap_or(DEFAULT_TICKET_LIFETIME))?;
    print(&format!("{{\"origin\": \"{}\"}}\n", node.origin()))?;
    node.serve(listener)
}

fn run_demo(_: &Invocation) -> CommandResult {
    let (node, listener) = Node::bind(0, DEFAULT_TICKET_LIFETIME)?;
    let serving = node.clone();
    thread::Builder::new().spawn(|| serving.serve(listener))?;

    // No proxy or other setting of the user's applies: the one host is our own.
    let mut settings = Settings::new(NAME);
    settings.policy.allow_local = true;
    let inspector = Inspector::new(Config::with_network(settings), Options::default());
    let url = format!("{}/v1/reader?url=https://maps.example/tiles", node.origin());

    print(&format!("An agent keeps asking an ASP node for a page that it will never get:\n  {url}\n\n"))?;
    for attempt in 1..=3 {
        let report = inspector.fetch(&url, View::default(), &Cancel::default())?;
        let fetched = report.fetched();
        print(&format!("Try {attempt}: {}, {} requests sent\n", report.state(), fetched.requests_sent))?;
        let hold = fetched.disposition.hold();
        let Some((hold, receipt)) = hold.and_then(|hold| Some((hold, hold.record.verdict.as_ref().ok()?))) else {
            return Err(Failure::Error(format!("the demo did not end in a verified receipt: {}", report.to_json())));
        };
        if hold.is_new {
            print(&format!(
                "  The node answered {} with a ticket, which the sentry redeemed.\n  Receipt {}: {RECEIPT_OUTCOME}\n  \
                 The Ed25519 signature matches the key in the host's manifest.\n",
                hold.record.signal.status,
                receipt.id().unwrap_or_default(),
            ))?;
        }
    }
    print(&format!(
        "\nThe node saw {} requests in all: the page, the redemption and the manifest.\n\
         However often the agent asks again, the sentry answers from the receipt.\n",
        node.requests_seen()
    ))
}
