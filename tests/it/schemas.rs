//! No report has a field that its tool's `outputSchema` lacks.

use serde_json::{Value, json};

use crate::support::{Host, Mcp, Reply, asp};

const TOOLS: &str =
    "asp_guarded_fetch,check_asp_manifest,probe_diagnostic_echo,query_reader_disposition,verify_asp_receipt";

#[track_caller]
fn declared_report(mcp: &mut Mcp, tool: &str, arguments: Value) -> Value {
    let report = mcp.call(tool, arguments).unwrap();
    let listed = mcp.tools.iter().find(|listed| listed["name"] == tool).unwrap();
    for name in report.as_object().unwrap().keys() {
        assert!(listed["outputSchema"]["properties"].get(name).is_some(), "the schema of {tool} lacks {name}");
    }
    report
}

#[test]
fn every_state_of_a_fetch_is_in_its_schema() {
    let host = asp::host_except(|request| match request.path() {
        "/robots.txt" => Some(Reply::text("User-agent: *\nDisallow: /private")),
        "/page" => Some(Reply::with_body(200, "text/html", "<h1>Tides</h1><p>They rise.")),
        "/file" => Some(Reply::with_body(200, "application/zip", *b"PK\x03\x04\0")),
        "/static" => Some(asp::signal_reply(&asp::static_signal())),
        "/busy" => Some(Reply::status(429).header("retry-after", "600")),
        _ => None,
    });
    let mut mcp = Mcp::start(&["--robots"]);
    for (path, find, state) in [
        ("/page", "", "no-asp-signal"),
        ("/page", "", "no-asp-signal"),
        ("/page", "rise", "no-asp-signal"),
        ("/file", "", "no-asp-signal"),
        ("/private", "", "disallowed-by-robots"),
        ("/static", "", "terminal-unverified"),
        ("/tiles", "", "terminal-verified"),
        ("/tiles", "", "blocked-by-sentry"),
        ("/busy", "", "no-asp-signal"),
        ("/busy", "", "cooling-down"),
    ] {
        let report = declared_report(&mut mcp, "asp_guarded_fetch", json!({"url": host.url(path), "find": find}));
        assert_eq!(report["state"], state, "{path}");
    }
}

#[test]
fn the_reports_of_the_other_tools_are_in_their_schemas() {
    for host in [Host::start(asp::answer), Host::start(|_| Reply::status(404))] {
        let mut mcp = Mcp::start(&["--tools", TOOLS, "--node", &host.origin]);
        declared_report(&mut mcp, "check_asp_manifest", json!({}));
        declared_report(&mut mcp, "probe_diagnostic_echo", json!({}));
        declared_report(&mut mcp, "query_reader_disposition", json!({"target_url": "https://maps.example/tiles"}));
        let saved = json!({"receipt": asp::receipt().to_string(), "manifest": asp::manifest().to_string()});
        declared_report(&mut mcp, "verify_asp_receipt", saved);
    }
}
