//! The JSON text of each result, in the shape of its revision.

use serde_json::{Map, Value, json};

use super::memory;
use super::output::{Output, ToolError};
use super::reply::Reply;
use super::revision::Revision;
use super::rpc::Id;
use super::tool::{Kind, Param, Server, Tool};
use crate::codec::base64;
use crate::json;

/// Tools are fixed while a process lives, but its successor on the same port may offer others.
const CACHE_TTL_MS: u64 = 5 * 60 * 1000;

pub fn initialize(server: &Server, revision: Revision) -> String {
    let result = json!({
        "protocolVersion": revision.name(),
        "capabilities": capabilities(),
        "serverInfo": identity(server),
        "instructions": server.instructions(),
    });
    result.to_string()
}

pub fn discover(server: &Server) -> String {
    let result = json!({
        "supportedVersions": Revision::NEWEST_FIRST.map(Revision::name),
        "capabilities": capabilities(),
        "instructions": server.instructions(),
    });
    cacheable(server, Revision::Jul2026, result)
}

pub fn tools(server: &Server, revision: Revision) -> String {
    let tools = server.tools.iter().map(|tool| listing(tool, is_structured(server, revision))).collect();
    cacheable(server, revision, Value::from_iter([("tools", Value::Array(tools))]))
}

/// Spliced as text, so that a report, which can be a whole page, is never parsed.
pub fn call(server: &Server, revision: Revision, id: &Id, result: Result<Output, ToolError>) -> Reply {
    let text = match &result {
        Ok(Output::Report(text) | Output::Text(text) | Output::Image { text, .. }) => text,
        Err(error) => &error.message(),
    };
    let image = match &result {
        Ok(Output::Image { media_type, bytes, .. }) => image_block(media_type, bytes),
        _ => String::new(),
    };
    let is_error = if result.is_err() { "true" } else { "false" };
    let mut parts = vec!["}", &image, r#"],"isError":"#, is_error];
    match &result {
        Ok(Output::Report(_)) if !is_structured(server, revision) => {}
        Ok(Output::Report(object)) if object.starts_with('{') => parts.extend([r#","structuredContent":"#, object]),
        Ok(Output::Report(other)) => parts.extend([r#","structuredContent":{"result":"#, other, "}"]),
        _ => {}
    }
    let stateless = stateless_members(server, revision);
    parts.extend([&stateless, "}"]);
    let reply = Reply::success_with_text(id, r#"{"content":[{"type":"text","text":"#, text, &parts);
    Reply { memory: memory::charge_reply(&reply.json), ..reply }
}

/// An item of `content`, from its leading comma.
fn image_block(media_type: &str, bytes: &[u8]) -> String {
    format!(r#",{{"type":"image","data":"{}","mimeType":{}}}"#, base64::encode_standard(bytes), json!(media_type))
}

fn is_structured(server: &Server, revision: Revision) -> bool {
    server.structured && revision.has_structured_content()
}

fn capabilities() -> Value {
    json!({"tools": {"listChanged": false}})
}

fn identity(server: &Server) -> Value {
    json!({"name": server.name, "version": env!("CARGO_PKG_VERSION")})
}

/// What every stateless result ends with, from its leading comma.
fn stateless_members(server: &Server, revision: Revision) -> String {
    if !revision.is_stateless() {
        return String::new();
    }
    format!(r#","resultType":"complete","_meta":{{"io.modelcontextprotocol/serverInfo":{}}}"#, identity(server))
}

fn cacheable(server: &Server, revision: Revision, mut result: Value) -> String {
    if revision.is_stateless() {
        result["ttlMs"] = CACHE_TTL_MS.into();
        result["cacheScope"] = "public".into();
    }
    let mut text = json::text(&result);
    text.insert_str(text.len() - "}".len(), &stateless_members(server, revision));
    text
}

/// Every revision's schema allows members that it does not know, so older clients get the title and hints too.
fn listing(tool: &Tool, structured: bool) -> Value {
    let mut listing = json!({"name": tool.name, "title": tool.title, "description": tool.description});
    listing["inputSchema"] = input_schema(&tool.params);
    if structured && let Some(schema) = &tool.output_schema {
        listing["outputSchema"] = schema.clone();
    }
    listing["annotations"] = json!({
        "title": tool.title,
        "readOnlyHint": tool.annotations.read_only,
        "destructiveHint": false,
        "idempotentHint": tool.annotations.idempotent,
        "openWorldHint": tool.annotations.open_world,
    });
    listing
}

/// `properties` is there even when empty and `required` only when not: each is some vendor's rule.
fn input_schema(params: &[Param]) -> Value {
    let properties: Map<_, _> = params.iter().map(|param| (param.name.to_owned(), property(param))).collect();
    let required: Vec<_> = params.iter().filter(|param| param.required).map(|param| param.name).collect();
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn property(param: &Param) -> Value {
    let kind = match param.kind {
        Kind::Text => "string",
        Kind::Count => "integer",
        Kind::Flag => "boolean",
    };
    json!({"type": kind, "description": param.description})
}
