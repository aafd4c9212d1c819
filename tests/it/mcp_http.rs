//! `serve --http`, spoken to byte by byte.

use std::io::Read;
use std::net::Shutdown;

use serde_json::{Value, json};

use crate::support::messages::{cancellation, declaring, fetch_params, message};
use crate::support::{Answer, Connection, Mcp, SlowHost, asp, assert_contains, inspector, run};

const LOCAL: &str = "Host: localhost\r\n";

struct Server {
    port: u16,
    _process: Mcp,
}

impl Server {
    fn start() -> Self {
        let mut process = Mcp::spawn(&mut inspector(&["--allow-local", "serve", "--http", "0"]));
        let url = process.first_line_of_stderr();
        let port = url.strip_prefix("http://localhost:").and_then(|rest| rest.strip_suffix("/mcp")).unwrap();
        Self { port: port.parse().unwrap(), _process: process }
    }

    fn connect(&self) -> Connection {
        Connection::to(self.port)
    }

    /// On a connection of its own. `headers` are whole lines.
    fn post(&self, headers: &str, body: &Value) -> Answer {
        self.connect().post(&format!("{LOCAL}{headers}"), body).answer()
    }
}

impl Connection {
    fn post(&mut self, headers: &str, body: &impl ToString) -> &mut Self {
        self.send("POST /mcp", headers, &body.to_string())
    }
}

impl Answer {
    fn status_and_code(&self) -> (u16, Option<i64>) {
        (self.status, self.json["error"]["code"].as_i64())
    }
}

fn ping() -> Value {
    message(1, "ping", Value::Null)
}

fn mirrored(version: &str, method: &str, name: &str) -> String {
    let headers = [("MCP-Protocol-Version", version), ("Mcp-Method", method), ("Mcp-Name", name)];
    headers.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}: {value}\r\n")).collect()
}

#[test]
fn one_connection_carries_a_whole_conversation_while_forty_idle() {
    let server = Server::start();
    let mut idle: Vec<_> = (0..40).map(|_| server.connect()).collect();
    idle[0].write("POST /mcp HT");
    let mut client = server.connect();
    let agreed = client.post(LOCAL, &message(1, "initialize", json!({"protocolVersion": "2025-06-18"}))).answer();
    assert_eq!((agreed.status, &agreed.json["result"]["protocolVersion"]), (200, &json!("2025-06-18")));
    assert_eq!(agreed.raw.header("content-type"), Some("application/json"));
    let accepted = client.post(LOCAL, &json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).answer();
    assert_eq!((accepted.status, accepted.json), (202, Value::Null));
    assert_eq!(client.post(LOCAL, &"{not json").answer().status_and_code(), (400, Some(-32700)));
    assert_eq!(client.post(LOCAL, &message(2, "nothing", Value::Null)).answer().status_and_code(), (200, Some(-32601)));
    assert_eq!(client.post(LOCAL, &json!([ping(), ping()])).answer().json.as_array().unwrap().len(), 2);
    // They were still being waited for, so the conversation did not get its turn by their timing out.
    assert_eq!(idle[0].write("TP/1.1\r\nHost: localhost\r\n\r\n").answer().status, 411);
    assert_eq!(idle[39].post(LOCAL, &ping()).answer().status, 200);
}

#[test]
fn all_clients_share_one_sentry_and_each_gets_its_own_revision() {
    let (server, host) = (Server::start(), asp::host_except(|_| None));
    let call = message(1, "tools/call", fetch_params(&host.url("/page")));
    let first = server.post("MCP-Protocol-Version: 2025-11-25\r\n", &call).json;
    assert_eq!(first["result"]["structuredContent"]["state"], "terminal-verified");
    let second = server.post("", &call).json;
    assert_eq!(Mcp::report_in(&second).unwrap()["state"], "blocked-by-sentry");
    assert_eq!(second["result"].get("structuredContent"), None);
}

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let server = Server::start();
    for (headers, status) in [
        ("Host: 127.0.0.1:1\r\nOrigin: http://localhost:6274\r\n", 200),
        ("Host: [::1]:1\r\n", 200),
        ("Host: evil.example\r\n", 403),
        ("Host: localhost.evil.example\r\n", 403),
        ("Host: localhost\r\nOrigin: null\r\n", 403),
        ("Host: localhost\r\nOrigin: http://localhost.evil.example\r\n", 403),
        ("Host: localhost\r\nOrigin: http://localhost\r\nOrigin: https://evil.example\r\n", 403),
    ] {
        assert_eq!(server.connect().post(headers, &ping()).answer().status, status, "{headers}");
    }
}

#[test]
fn what_is_no_mcp_message_gets_its_status_before_any_body_is_sent() {
    let server = Server::start();
    for (start, headers, status) in [
        ("POST /", "Content-Length: 0\r\n", 404),
        ("GET /.well-known/oauth-protected-resource", "", 404),
        ("GET /mcp", "Accept: text/event-stream\r\n", 405),
        ("DELETE /mcp", "", 405),
        ("POST /mcp", "", 411),
        ("POST /mcp", "Content-Length: 1048577\r\n", 413),
        ("POST /mcp", &format!("Cookie: {}\r\n", "x".repeat(40_000)), 431),
    ] {
        let answer = server.connect().write(&format!("{start} HTTP/1.1\r\n{LOCAL}{headers}\r\n")).answer();
        assert_eq!(answer.status_and_code(), (status, Some(-32600)), "{start}");
        assert_eq!(answer.raw.header("allow"), (status == 405).then_some("POST"));
    }
}

#[test]
fn a_body_may_be_chunked_or_a_full_mebibyte() {
    let (server, ping) = (Server::start(), ping().to_string());
    let chunks: String = ping.chars().map(|character| format!("1\r\n{character}\r\n")).collect();
    let chunked = format!("POST /mcp HTTP/1.1\r\n{LOCAL}Transfer-Encoding: chunked\r\n\r\n{chunks}0\r\n\r\n");
    let mut client = server.connect();
    assert_eq!(client.write(&chunked).answer().json["result"], json!({}));
    assert_eq!(client.post(LOCAL, &(" ".repeat((1 << 20) - ping.len()) + &ping)).answer().json["result"], json!({}));
}

#[test]
fn stateless_headers_must_mirror_the_body() {
    let server = Server::start();
    let (new, call, fetch) = ("2026-07-28", "tools/call", "asp_guarded_fetch");
    let declared = |version, method| message(7, method, declaring(version, json!({"name": fetch})));
    for (headers, body, expected) in [
        (mirrored(new, call, fetch), declared(new, call), (200, None)),
        (mirrored(new, call, "=?base64?YXNwX2d1YXJkZWRfZmV0Y2g=?="), declared(new, call), (200, None)),
        (mirrored(new, "server/discover", ""), declared(new, "server/discover"), (200, None)),
        (mirrored("", call, fetch), declared(new, call), (400, Some(-32020))),
        (mirrored("2025-11-25", call, fetch), declared(new, call), (400, Some(-32020))),
        (mirrored(new, "", fetch), declared(new, call), (400, Some(-32020))),
        (mirrored(new, "tools/list", fetch), declared(new, call), (400, Some(-32020))),
        (mirrored(new, call, ""), declared(new, call), (400, Some(-32020))),
        (mirrored(new, call, "other"), declared(new, call), (400, Some(-32020))),
        (mirrored(new, call, fetch) + "Mcp-Name: other\r\n", declared(new, call), (400, Some(-32020))),
        (mirrored(new, "tools/list", ""), message(7, "tools/list", json!({})), (400, Some(-32602))),
        (mirrored(new, "ping", ""), declared(new, "ping"), (404, Some(-32601))),
        (mirrored("2099-01-01", call, fetch), declared("2099-01-01", call), (400, Some(-32022))),
        (mirrored("2099-01-01", "", ""), message(7, "ping", json!({})), (400, Some(-32022))),
    ] {
        let answer = server.post(&headers, &body);
        assert_eq!((answer.status_and_code(), &answer.json["id"]), (expected, &json!(7)), "{headers}{body}");
    }
}

#[test]
fn a_cancellation_reaches_only_its_own_sessions_call() {
    let (server, slow) = (Server::start(), SlowHost::start());
    let [(session, mut cancelled), (_, mut other)] = ["/a", "/b"].map(|path| {
        let opened = server.post("", &message(0, "initialize", json!({}))).raw;
        let session = format!("Mcp-Session-Id: {}\r\n", opened.header("mcp-session-id").unwrap());
        let mut client = server.connect();
        client.post(&format!("{LOCAL}{session}"), &message(1, "tools/call", fetch_params(&slow.host.url(path))));
        (session, client)
    });
    slow.arrived.wait_for(2);
    assert_eq!(server.post(&session, &cancellation(1)).status, 202);
    assert_eq!(cancelled.answer().status, 202);
    slow.let_go.add();
    assert_eq!(Mcp::report_in(&other.answer().json).unwrap()["content"], "/b");
}

#[test]
fn hanging_up_cancels_a_stateless_call() {
    let (server, slow) = (Server::start(), SlowHost::start());
    let headers = mirrored("2026-07-28", "tools/call", "asp_guarded_fetch");
    let call = message(1, "tools/call", declaring("2026-07-28", fetch_params(&slow.host.url("/a"))));
    let mut client = server.connect();
    client.post(&format!("{LOCAL}{headers}"), &call);
    slow.arrived.wait_for(1);
    client.0.get_ref().shutdown(Shutdown::Write).unwrap();
    client.0.read_to_end(&mut Vec::new()).unwrap();
    slow.let_go.add();
    // A second call for the URL waits for the first to end.
    assert_eq!(server.post(&headers, &call).json["result"]["structuredContent"]["content"], "/a");
    assert_eq!(slow.host.paths(), ["/a", "/a", "/next/a"]);
}

#[test]
fn no_other_client_can_cancel_a_stateless_call() {
    let (server, slow) = (Server::start(), SlowHost::start());
    let call = message(1, "tools/call", declaring("2026-07-28", fetch_params(&slow.host.url("/a"))));
    let mut client = server.connect();
    client.post(&format!("{LOCAL}{}", mirrored("2026-07-28", "tools/call", "asp_guarded_fetch")), &call);
    slow.arrived.wait_for(1);
    assert_eq!(server.post("", &cancellation(1)).status, 202);
    slow.let_go.add();
    assert_eq!(client.answer().json["result"]["structuredContent"]["content"], "/a");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let port = server.port.to_string();
    assert_contains(run(&["serve", "--http", &port]).error(), &format!("cannot listen on port {port}"));
}
