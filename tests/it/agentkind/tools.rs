//! The six tools, and the boundary that they keep.

use super::*;
use crate::support::assert_contains;

#[test]
fn there_are_six_tools_and_each_is_marked_read_only() {
    let mcp = Mcp::connect(&mut agentkind(&[]));
    let names: Vec<_> = mcp.tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    let expected = ["discover", "status", "contracts", "links", "risk", "verify"];
    assert_eq!(names, expected.map(|name| format!("agentkind_{name}")));
    assert!(mcp.tools.iter().all(|tool| tool["annotations"]["readOnlyHint"] == true));
    assert_eq!(mcp.tools[5]["inputSchema"]["required"], json!(["address"]));
}

#[test]
fn a_tool_and_its_command_give_the_document_itself() {
    let host = Host::start(sample);
    let mut mcp = connect(&host.origin);
    for (name, path) in DOCUMENTS {
        assert_eq!(mcp.call(&format!("agentkind_{name}"), json!({})), Ok(sample_document(path)));
        assert_eq!(run(&host.origin, &[name]).report(), sample_document(path));
    }
}

#[test]
fn a_document_that_is_a_list_is_wrapped_only_as_structured_content() {
    let host = Host::start(sample);
    let reply = connect(&host.origin).request("tools/call", json!({"name": "agentkind_links"}));
    let links = sample_document("/api/links.json");
    assert_eq!(reply["result"]["structuredContent"], json!({ "result": links }));
    assert_eq!(Mcp::report_in(&reply), Ok(links));
}

#[test]
fn a_huge_integer_keeps_its_digits() {
    let host = sample_but("/api/status.json", || Reply::text("\u{feff}{\"supply\": 1000000000000000000000000001}"));
    assert_eq!(run(&host.origin, &["status"]).report(), json!({"supply": "1000000000000000000000000001"}));
}

#[test]
fn a_document_that_fails_is_an_error() {
    for (name, path) in DOCUMENTS {
        let host = sample_but(path, || Reply::json(503, &json!({})));
        let cause = format!("{}: it answered HTTP 503", host.url(path));
        assert_contains(connect(&host.origin).call(&format!("agentkind_{name}"), json!({})).unwrap_err(), &cause);
        assert_contains(run(&host.origin, &[name]).error(), &cause);
    }
}

#[test]
fn arguments_that_are_not_strings_are_errors() {
    let host = Host::start(sample);
    let mut mcp = connect(&host.origin);
    for (arguments, name) in [
        (json!({}), "`address`"),
        (json!({"address": [MAINNET]}), "`address`"),
        (json!({"address": MAINNET, "chain": ["other"]}), "`chain`"),
        (json!({"address": MAINNET, "network": true}), "`network`"),
    ] {
        assert_contains(mcp.call("agentkind_verify", arguments).unwrap_err(), name);
    }
}

#[test]
fn every_request_of_every_tool_is_a_bare_get_that_no_cache_may_answer() {
    let host = Host::start(|request| match request.path().strip_prefix("/moved") {
        None => Reply::status(307).header("Location", &format!("/moved{}", request.path())).header("Set-Cookie", "a=1"),
        Some(path) => {
            Reply::text(&sample_file(path).unwrap()).header("Cache-Control", "max-age=86400").header("ETag", "\"1\"")
        }
    });
    let mut mcp = connect(&host.origin);
    let names: Vec<_> = mcp.tools.iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect();
    for name in names.iter().chain(&names) {
        let before = host.requests().len();
        mcp.call(name, json!({ "address": MAINNET })).unwrap();
        let requests = &host.requests()[before..];
        assert_eq!(requests[0].path(), ROOT, "{name}");
        assert!(requests.len() >= if name == "agentkind_discover" { 2 } else { 3 }, "{name}");
        for request in requests {
            assert_eq!((request.method.as_str(), request.header("cache-control")), ("GET", Some("no-cache")), "{name}");
            assert!(request.body.is_empty() && !format!("{request:?}").contains(MAINNET), "{request:?}");
            let allowed = ["host", "user-agent", "accept", "accept-encoding", "cache-control", "pragma"];
            assert!(request.headers.iter().all(|(own, _)| allowed.contains(&&*own.to_lowercase())), "{request:?}");
        }
    }
}

#[test]
fn a_ticket_is_never_redeemed() {
    let host = sample_but(CONTRACTS, || {
        let reply = Reply::status(429).header("Agent-Loop-State", "terminal").header("Agent-Ticket", "one");
        reply.header("Agent-Resolution", "/v1/resolve")
    });
    assert_unknown(&verify(&mut connect(&host.origin), MAINNET), "HTTP 429");
    assert_eq!(host.paths(), [ROOT, CONTRACTS]);
}
