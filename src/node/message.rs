//! What the node's requests and responses have in common.

use serde_json::Value;

use crate::httpd::{Request, Response};
use crate::url::percent;

pub const ASP_VERSION: &str = "0.6.2";
/// Of a request, in bytes.
pub const MAX_BODY: usize = 8_192;

pub fn json_response(status: u16, body: &Value) -> Response {
    let media_type = if status == 200 { "application/json" } else { "application/problem+json" };
    let response = Response::new(status).body(media_type, format!("{body:#}\n"));
    response.header("Cache-Control", "no-store").header("X-Robots-Tag", "noindex")
}

pub fn parameter(request: &Request, name: &str) -> Option<String> {
    percent::query_value(request.query()?, name)
}
