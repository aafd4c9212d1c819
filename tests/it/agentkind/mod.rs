//! `agentkind-mcp`, against the sample registry and against registries that go wrong.

mod acceptance;
mod command_line;
mod discovery;
mod doubts;
mod tools;
mod verdicts;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Host, Mcp, Reply, Request, Run, command};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/agentkind");
const ROOT: &str = "/.well-known/agentkind.json";
const CONTRACTS: &str = "/api/contracts.json";
/// Each command that prints a document, and the sample's path for it.
const DOCUMENTS: [(&str, &str); 5] = [
    ("discover", ROOT),
    ("status", "/api/status.json"),
    ("contracts", CONTRACTS),
    ("links", "/api/links.json"),
    ("risk", "/api/risk.json"),
];
const MAINNET: &str = "SAMPLE-MadeUp-Mainnet-0001";
const DEVNET: &str = "SAMPLE-MadeUp-Devnet-0002";

fn agentkind(arguments: &[&str]) -> Command {
    command(env!("CARGO_BIN_EXE_agentkind-mcp"), arguments)
}

fn run(discovery_url: &str, arguments: &[&str]) -> Run {
    Run::of(agentkind(&["--discovery-url", discovery_url]).args(arguments), "")
}

fn connect(discovery_url: &str) -> Mcp {
    Mcp::connect(&mut agentkind(&["--discovery-url", discovery_url]))
}

#[track_caller]
fn verify(mcp: &mut Mcp, address: &str) -> Value {
    mcp.call("agentkind_verify", json!({ "address": address })).unwrap()
}

#[track_caller]
fn assert_unknown(report: &Value, cause: &str) {
    crate::support::assert_has(report, json!({"verdict": "unknown", "canonical": null}));
    crate::support::assert_contains(report["detail"].as_str().unwrap(), cause);
}

fn sample_file(path: &str) -> Option<String> {
    fs::read_to_string(format!("{FIXTURES}/registry{path}")).ok()
}

fn sample_document(path: &str) -> Value {
    serde_json::from_str(&sample_file(path).unwrap()).unwrap()
}

fn sample(request: &Request) -> Reply {
    sample_file(request.path()).map_or(Reply::status(404), |file| Reply::with_body(200, "application/json", file))
}

/// The sample registry, with another answer at one path.
fn sample_but(path: &'static str, reply: impl Fn() -> Reply + Send + Sync + 'static) -> Host {
    Host::start(move |request| if request.path() == path { reply() } else { sample(request) })
}

fn listing(contracts: Value) -> Host {
    sample_but(CONTRACTS, move || Reply::json(200, &contracts))
}
