//! What each revision of MCP is told, and how the tools are offered.

use serde_json::{Value, json};

use crate::support::messages::{declaring, fetch_params};
use crate::support::{Host, Mcp, Reply, assert_contains, assert_has, inspector};

const FETCH: &str = "asp_guarded_fetch";
const ALL_VERSIONS: [&str; 5] = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

fn fresh(flags: &[&str]) -> Mcp {
    Mcp::spawn(inspector(flags).arg("--allow-local"))
}

fn initialize(mcp: &mut Mcp, version: &str) -> Value {
    let client = json!({"name": "test", "version": "1"});
    mcp.request("initialize", json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client}))["result"]
        .take()
}

#[test]
fn initialize_agrees_on_the_clients_version_or_the_newest_with_a_handshake() {
    let same = ALL_VERSIONS[1..].iter().map(|&version| (version, version));
    for (wanted, agreed) in same.chain(["2026-07-28", "2024-10-07", ""].map(|other| (other, "2025-11-25"))) {
        let result = initialize(&mut fresh(&[]), wanted);
        let identity = json!({"name": "asp-mcp-inspector", "version": env!("CARGO_PKG_VERSION")});
        assert_has(&result, json!({"protocolVersion": agreed, "serverInfo": identity}));
        assert_eq!(result["capabilities"], json!({"tools": {"listChanged": false}}));
        assert_contains(&result["instructions"], "blocked-by-sentry");
    }
}

#[test]
fn structured_content_comes_from_2025_06_18_on_unless_turned_off() {
    let host = Host::start(|_| Reply::text("hello"));
    for (version, flags, structured) in [
        ("2024-11-05", &[][..], false),
        ("2025-03-26", &[], false),
        ("2025-06-18", &[], true),
        ("2025-11-25", &[], true),
        ("2025-11-25", &["--no-structured"], false),
    ] {
        let mut mcp = fresh(flags);
        initialize(&mut mcp, version);
        let listed = mcp.request("tools/list", json!({}));
        let mut tools = listed["result"]["tools"].as_array().unwrap().iter();
        assert!(tools.all(|tool| (tool["outputSchema"]["type"] == "object") == structured), "{version} {flags:?}");

        let reply = mcp.request("tools/call", fetch_params(&host.url("/")));
        let report = Mcp::report_in(&reply).unwrap();
        assert_eq!(reply["result"].get("structuredContent"), structured.then_some(&report), "{version} {flags:?}");
        assert_eq!(reply["result"].get("resultType"), None);

        let failed = mcp.request("tools/call", json!({"name": FETCH}));
        assert_eq!((&failed["result"]["isError"], failed["result"].get("structuredContent")), (&json!(true), None));
    }
}

#[test]
fn batches_end_with_2025_03_26() {
    let host = Host::start(|_| Reply::text("hello"));
    let batch = json!([
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": fetch_params(&host.url("/"))},
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        {"jsonrpc": "2.0", "id": 2, "method": "ping"},
    ]);
    let reply_in = |version| {
        let mut mcp = fresh(&[]);
        initialize(&mut mcp, version);
        mcp.send(batch.clone());
        mcp.receive()
    };
    let replies = reply_in("2025-03-26");
    let [pong, fetched] = &replies.as_array().unwrap()[..] else { panic!("{replies}") };
    assert_eq!(*pong, json!({"jsonrpc": "2.0", "id": 2, "result": {}}));
    assert_eq!(Mcp::report_in(fetched).unwrap()["content"], "hello");

    // The schema of 2025-11-25 is the first to allow an error with no id, and it allows no null one.
    for (version, id) in [("2025-06-18", Some(&Value::Null)), ("2025-11-25", None)] {
        let reply = reply_in(version);
        assert_eq!((&reply["error"]["code"], reply.get("id")), (&json!(-32600), id));
    }
}

#[test]
fn stateless_requests_need_no_handshake_and_do_not_disturb_one() {
    let host = Host::start(|_| Reply::text("hello"));
    let mut mcp = fresh(&[]);
    let discovered = mcp.request("server/discover", declaring("2026-07-28", json!({})))["result"].take();
    assert_has(
        &discovered,
        json!({"supportedVersions": ALL_VERSIONS, "capabilities": {"tools": {"listChanged": false}}}),
    );
    assert_eq!(initialize(&mut mcp, "2024-11-05")["instructions"], discovered["instructions"]);

    let listed = mcp.request("tools/list", declaring("2026-07-28", json!({})))["result"].take();
    let called = mcp.request("tools/call", declaring("2026-07-28", fetch_params(&host.url("/"))))["result"].take();
    assert_eq!(called["structuredContent"]["content"], "hello");
    for result in [&discovered, &listed] {
        assert!(result["ttlMs"].is_u64() && result["cacheScope"] == "public", "{result}");
    }
    for result in [&discovered, &listed, &called] {
        assert_eq!(result["resultType"], "complete");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "asp-mcp-inspector");
    }
    assert_eq!(mcp.request("tools/call", fetch_params(&host.url("/")))["result"].get("structuredContent"), None);
}

#[test]
fn a_stateless_request_is_held_to_its_revision() {
    let mut mcp = fresh(&[]);
    let unsupported = mcp.request("tools/list", declaring("2099-01-01", json!({})));
    let data = json!({"supported": ALL_VERSIONS, "requested": "2099-01-01"});
    assert_has(&unsupported["error"], json!({"code": -32022, "data": data}));

    for key in ["io.modelcontextprotocol/protocolVersion", "io.modelcontextprotocol/clientCapabilities"] {
        let mut params = declaring("2026-07-28", json!({}));
        params["_meta"].as_object_mut().unwrap().remove(key);
        let reply = mcp.request("tools/list", params);
        assert_eq!(reply["error"]["code"], -32602);
        assert_contains(&reply["error"]["message"], key);
    }
    assert_eq!(mcp.request("server/discover", json!({}))["error"]["code"], -32602);
    for method in ["initialize", "ping", "resources/list", "prompts/list"] {
        assert_eq!(mcp.request(method, declaring("2026-07-28", json!({})))["error"]["code"], -32601, "{method}");
    }
}

#[test]
fn a_client_that_skips_the_handshake_or_ignores_capabilities_is_served() {
    let host = Host::start(|_| Reply::text("hello"));
    let mut mcp = fresh(&[]);
    for (method, result) in [
        ("ping", json!({})),
        ("resources/list", json!({"resources": []})),
        ("resources/templates/list", json!({"resourceTemplates": []})),
        ("prompts/list", json!({"prompts": []})),
    ] {
        assert_eq!(mcp.request(method, Value::Null)["result"], result);
    }
    assert_eq!(mcp.request("resources/read", json!({}))["error"]["code"], -32601);
    assert_eq!(Mcp::report_in(&mcp.request("tools/call", fetch_params(&host.url("/")))).unwrap()["content"], "hello");
}

#[test]
fn input_schemas_keep_to_what_every_model_vendor_accepts() {
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let tools = [Mcp::start(&[]).tools.clone(), Mcp::start(&["--tools", "verify_asp_receipt"]).tools.clone()].concat();
    assert_eq!(tools.len(), 5);
    for tool in tools {
        assert!(tool["title"].is_string() && tool["annotations"]["destructiveHint"] == false, "{tool}");
        let schema = &tool["inputSchema"];
        assert!(keys(schema).iter().all(|key| ["type", "properties", "required"].contains(&key.as_str())), "{schema}");
        for property in schema["properties"].as_object().unwrap().values() {
            assert_eq!(keys(property), ["type", "description"]);
            assert!(property["type"].is_string(), "{property}");
        }
    }
}

#[test]
fn only_the_named_tools_are_offered() {
    let mut mcp = Mcp::start(&["--tools", FETCH]);
    assert_eq!(mcp.tools.iter().map(|tool| &tool["name"]).collect::<Vec<_>>(), [FETCH]);
    for params in [json!({"name": "verify_asp_receipt"}), json!({})] {
        let reply = mcp.request("tools/call", params);
        assert_eq!(reply["error"]["code"], -32602);
        assert_contains(&reply["error"]["message"], FETCH);
    }
}

#[test]
fn arguments_are_read_leniently_and_a_bad_one_is_named() {
    let host = Host::start(|_| Reply::text("abcdef"));
    let (mut mcp, url) = (Mcp::start(&[]), host.url("/"));
    let lenient = json!({"url": url, "max_length": "3", "start_index": null, "raw": "false", "colour": "red"});
    assert_eq!(mcp.call(FETCH, lenient).unwrap()["content"], "abc");
    for (arguments, name) in [
        (json!({"uri": url}), "`url`"),
        (json!({"url": [url]}), "`url`"),
        (json!({"url": url, "start_index": -1}), "`start_index`"),
        (json!({"url": url, "raw": "perhaps"}), "`raw`"),
    ] {
        assert_contains(mcp.call(FETCH, arguments).unwrap_err(), name);
    }
    assert_eq!(host.requests().len(), 1);
}
