//! MCP messages, for any transport.

use serde_json::{Value, json};

pub fn message(id: usize, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

pub fn cancellation(id: usize) -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
}

/// `params` with the `_meta` that a request of 2026-07-28 or later carries.
pub fn declaring(version: &str, mut params: Value) -> Value {
    params["_meta"] =
        json!({"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {}});
    params
}

pub fn fetch_params(url: &str) -> Value {
    json!({"name": "asp_guarded_fetch", "arguments": {"url": url}})
}
