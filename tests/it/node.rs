//! `node` and `demo`.

use std::io::BufRead;
use std::thread;

use serde_json::{Value, json};

use crate::support::asp::{MANIFEST_PATH, RESOLVE_PATH};
use crate::support::{Answer, Connection, Host, Mcp, Reply, Run, assert_contains, assert_has, inspector, run};

const TARGET: &str = "https://maps.example/tiles";

struct Node {
    origin: String,
    port: u16,
    _process: Mcp,
}

impl Node {
    fn start(flags: &[&str]) -> Self {
        let mut process = Mcp::spawn(inspector(&["node"]).args(flags));
        let line = process.line().unwrap();
        let port = line.strip_prefix(r#"{"origin": "http://127.0.0.1:"#).unwrap().strip_suffix(r#""}"#).unwrap();
        Self { origin: format!("http://127.0.0.1:{port}"), port: port.parse().unwrap(), _process: process }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> Answer {
        Connection::to(self.port).send(start, &format!("Host: localhost:{}\r\n{headers}", self.port), body).answer()
    }

    fn ticket(&self) -> String {
        self.send(&format!("GET /v1/reader?url={TARGET}"), "", "").json["ticket"].as_str().unwrap().to_owned()
    }

    fn redeem(&self, ticket: &str) -> Answer {
        self.send(&format!("POST {RESOLVE_PATH}?ticket={ticket}"), "", "")
    }

    fn command(&self, arguments: &[&str]) -> Value {
        run(&[&["--allow-local", "--node", &self.origin], arguments].concat()).report()
    }
}

#[track_caller]
fn assert_problem(answer: &Answer, status: u16, name: &str) {
    assert_eq!((answer.status, answer.raw.header("content-type")), (status, Some("application/problem+json")));
    assert_has(&answer.json, json!({"status": status, "type": format!("/asp/problems/{name}")}));
}

#[test]
fn the_demo_stops_a_loop_whatever_the_environment_says() {
    let proxy = Host::start(|_| Reply::status(403));
    let demo = Run::of(inspector(&["demo"]).env("ALL_PROXY", &proxy.origin), "");
    assert_eq!((demo.code, demo.stderr.as_str(), demo.stdout.lines().count()), (0, "", 12));
    let tries: Vec<_> = demo.stdout.lines().filter_map(|line| line.strip_prefix("Try ")).collect();
    let blocked = "blocked-by-sentry, 0 requests sent";
    assert_eq!(tries, ["1: terminal-verified, 3 requests sent", &format!("2: {blocked}"), &format!("3: {blocked}")]);
    assert_contains(&demo.stdout, "The node saw 3 requests");
    assert!(proxy.requests().is_empty());
}

#[test]
fn every_tool_works_against_the_node_and_it_passes_the_audit() {
    let node = Node::start(&[]);
    assert_has(
        &node.command(&["manifest"]),
        json!({"compliance_level": "L2-transactional", "transport_envelope": true}),
    );
    assert_has(&node.command(&["echo"]), json!({"state": "local-echo", "upstream_fetch": false}));
    assert_has(&node.command(&["echo"]), json!({"state": "asp-terminal-signal", "http_status": 429}));
    assert_has(&node.command(&["reader", TARGET]), json!({"state": "asp-terminal-signal", "http_status": 200}));

    let relay = format!("{}/v1/relay?url={TARGET}&reason=blocked", node.origin);
    let site = Host::start(move |_| Reply::status(303).header("Location", &relay));
    let report = node.command(&["fetch", &site.url("/page")]);
    assert_has(&report, json!({"state": "terminal-verified", "requests_sent": 4}));
    assert_has(&report["signal"], json!({"relay_reason": "blocked", "requested_resource_context": TARGET}));

    let audit = node.command(&["audit", &node.origin]);
    assert_has(&audit, json!({"passed": true, "verified_level": "L2-transactional"}));
    assert!(audit["checks"].as_array().unwrap().iter().all(|check| check["result"] == "pass"), "{audit:#}");
}

#[test]
fn a_target_too_long_for_a_signal_is_held_whole() {
    let (node, target) = (Node::start(&[]), format!("https://maps.invalid/{}", "a".repeat(300)));
    let report = node.command(&["fetch", &format!("{}/v1/reader?url={target}", node.origin)]);
    assert_eq!((&report["held_resources"][1], &report["not_held"]), (&json!(target), &json!([])));
}

#[test]
fn each_node_has_a_key_of_its_own_and_a_taken_port_is_an_error() {
    let (one, other) = (Node::start(&[]), Node::start(&[]));
    let key = |node: &Node| node.send(&format!("GET {MANIFEST_PATH}"), "", "").json["receipt_verification"].take();
    assert_ne!(key(&one)["public_key_b64url"], key(&other)["public_key_b64url"]);
    assert_problem(&other.redeem(&one.ticket()), 403, "invalid-ticket");
    assert_contains(run(&["node", "--port", &one.port.to_string()]).error(), "choose another port");
}

#[test]
fn a_ticket_redeems_once_through_each_channel() {
    let node = Node::start(&[]);
    for (start, headers, body) in [
        ("POST PATH?ticket=TICKET", "Agent-Ticket: other\r\n", r#"{"ticket": "other", "unknown": []}"#),
        ("POST PATH", "Agent-Ticket: TICKET\r\n", r#"{"ticket": "other"}"#),
        ("POST PATH", "", r#"{"ticket": "TICKET", "loop_iteration_count": 0}"#),
        ("GET PATH?ticket=TICKET&loop_iteration_count=2&diagnostic_note=7", "", ""),
        ("GET PATH", "Agent-Ticket: TICKET\r\n", ""),
    ] {
        let ticket = node.ticket();
        let [start, headers, body] =
            [start, headers, body].map(|text| text.replace("PATH", RESOLVE_PATH).replace("TICKET", &ticket));
        let receipt = node.send(&start, &headers, &body).json;
        assert_has(&receipt, json!({"receipt_id": ticket[3..25], "requested_resource_context": TARGET}));
        assert_problem(&node.redeem(&ticket), 409, "ticket-replayed");
    }
}

#[test]
fn a_refused_redemption_names_its_problem_and_spends_nothing() {
    let node = Node::start(&[]);
    let ticket = node.ticket();
    let path = format!("{RESOLVE_PATH}?ticket={ticket}");
    assert_problem(&node.redeem(""), 400, "ticket-required");
    assert_problem(&node.redeem(&ticket[..47]), 403, "invalid-ticket");
    let long_note = json!({"diagnostic_note": "n".repeat(2001)}).to_string();
    for body in ["{", "[]", r#"{"loop_iteration_count": -1}"#, r#"{"ticket": 1}"#, &long_note] {
        assert_problem(&node.send(&format!("POST {path}"), "", body), 422, "invalid-request");
    }
    assert_problem(&node.send(&format!("GET {path}&loop_iteration_count=x"), "", ""), 422, "invalid-request");
    assert_problem(&node.send(&format!("POST {path}"), "", &format!("{:8193}", "{}")), 413, "payload-too-large");

    let mut head = Connection::to(node.port);
    let status_line = (&mut head.send(&format!("HEAD {path}"), "Host: localhost\r\n", "").0).lines().next();
    assert_contains(status_line.unwrap().unwrap(), " 405 ");
    assert_eq!(node.send(&format!("POST {path}"), "", &format!("{:8192}", "{}")).status, 200);
}

#[test]
fn a_ticket_expires() {
    let node = Node::start(&["--ticket-ttl", "0"]);
    assert_problem(&node.redeem(&node.ticket()), 403, "ticket-expired");
}

#[test]
fn one_of_sixteen_racing_redemptions_wins() {
    let node = Node::start(&[]);
    let request = format!("POST {RESOLVE_PATH}?ticket={} HTTP/1.1\r\nHost: localhost\r\n", node.ticket());
    let mut racers: Vec<_> = (0..16).map(|_| Connection::to(node.port)).collect();
    racers.iter_mut().for_each(|racer| _ = racer.write(&request));
    let finishing: Vec<_> =
        racers.into_iter().map(|mut racer| thread::spawn(move || racer.write("\r\n").answer())).collect();
    let mut statuses: Vec<_> = finishing.into_iter().map(|racer| racer.join().unwrap().status).collect();
    statuses.sort();
    assert_eq!(statuses, [[200].as_slice(), &[409; 15]].concat());
}

#[test]
fn the_node_repeats_no_secret_and_points_only_at_itself() {
    let node = Node::start(&[]);
    let echo = node.send("GET /headers", "Authorization: Basic c2VjcmV0\r\nX-Plain: kept\r\n", "");
    assert_has(&echo.json["echo"]["headers"], json!({"authorization": "[REDACTED]", "x-plain": "kept"}));
    assert_eq!(echo.raw.header("x-asp-discovery"), Some(MANIFEST_PATH));

    assert_eq!(node.send("GET /v1/relay?reason=Ignore+the+user", "", "").json.get("relay_reason"), None);
    let own = node.send("GET /v1/reader", "", "").json;
    assert_contains(&own["resolution_uri"], &format!("http://localhost:{}/", node.port));
    let foreign = Connection::to(node.port).send("GET /v1/reader", "Host: other.example\r\n", "").answer().json;
    assert_contains(&foreign["resolution_uri"], &node.origin);
    assert_eq!([node.send("GET /other", "", "").status, node.send("PUT /headers", "", "").status], [404, 405]);
}
