//! Framing on stdio, and lines of every shape.

use super::*;
use crate::mcp::rpc::MAX_MESSAGE;
use crate::testing::seeded::Rng;

#[test]
fn a_message_may_be_exactly_as_long_as_the_limit() {
    let ping = request(1, "ping", Value::Null).to_string();
    for ending in ["\n", "\r\n", ""] {
        for excess in 0..4 {
            let padding = " ".repeat(MAX_MESSAGE + excess - ping.len());
            let next = if ending.is_empty() { "" } else { &ping };
            let replies = replies_to([&padding, &ping, ending, next].concat().into());
            assert_eq!(replies[0]["error"]["code"] == -32600, excess > 0, "{excess} {ending:?}");
            assert_eq!(replies[1..].iter().filter(|reply| reply["id"] == 1).count(), usize::from(!next.is_empty()));
        }
    }
}

/// Whether this is a JSON-RPC response, or a batch of them.
fn is_response(reply: &Value) -> bool {
    if let Some(batch) = reply.as_array() {
        return !batch.is_empty() && batch.iter().all(is_response);
    }
    let succeeded = reply["result"].is_object() && (reply["id"].is_string() || reply["id"].is_number());
    let failed = reply["error"]["code"].is_i64() && reply["error"]["message"].is_string();
    reply["jsonrpc"] == "2.0" && succeeded != failed
}

#[test]
fn no_damaged_line_draws_a_malformed_reply_or_harms_the_next() {
    let meta = json!({"_meta": {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }});
    let samples = [
        request(1, "initialize", json!({"protocolVersion": "2025-03-26"})),
        request(2, "server/discover", meta.clone()),
        request(3, "tools/list", meta),
        call(4, "echo", json!({"it": ["é\n", 1.5, null]})),
        json!([call(5, "echo", Value::Null), request(6, "ping", Value::Null)]),
        json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 4}}),
    ]
    .map(|sample| sample.to_string());
    let mut rng = Rng::new(3);
    let mut input = Vec::new();
    for id in 1_000_000..1_004_000 {
        let sample = &samples[rng.below(samples.len())];
        input.extend(rng.mutate(sample.as_bytes()));
        input.extend(format!("\n{}\n", request(id, "ping", Value::Null)).bytes());
    }
    let replies = replies_to(input);
    assert_eq!(replies.iter().find(|reply| !is_response(reply)), None);
    let pongs = replies.iter().filter_map(|reply| reply["id"].as_u64()).filter(|&id| id >= 1_000_000);
    assert!(pongs.eq(1_000_000..1_004_000));
}

#[test]
fn every_request_of_any_shape_is_answered_exactly_once() {
    let methods = ["initialize", "ping", "tools/list", "tools/call", "server/discover", "prompts/list", "", "é"];
    let names = ["name", "arguments", "_meta", "protocolVersion", "cursor"];
    let meta = |version| json!({"io.modelcontextprotocol/protocolVersion": version});
    let values =
        [json!("echo"), json!("2024-11-05"), json!(-1), json!([[]]), json!(null), meta(json!(7)), meta("x".into())];
    let mut rng = Rng::new(4);
    let mut params = || Value::from_iter((0..rng.below(4)).map(|_| (rng.pick(&names), values[rng.below(7)].clone())));
    let input: String = (0..4000).map(|id| format!("{}\n", request(id, methods[id % 8], params()))).collect();
    let replies = replies_to(input.into());
    assert!(replies.iter().all(is_response));
    assert_eq!(sorted_ids(&replies), Vec::from_iter(0..4000));
}

#[test]
fn a_closed_output_ends_the_server_while_its_input_stays_open() {
    let (server_input, mut input) = io::pipe().unwrap();
    let (output, server_output) = io::pipe().unwrap();
    drop(output);
    let server = thread::spawn(|| stdio::serve(toy_server(&Arc::default()), server_input, server_output));
    writeln!(input, "{}", call(1, "echo", Value::Null)).unwrap();
    eventually(|| server.is_finished());
    server.join().unwrap().unwrap();
}
