//! The JSON text of each result, in the shape of its revision.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::revision::Revision;
use super::rpc::{Id, Reply};
use super::tool::{Kind, Param, Server, Tool};
use crate::json;

/// Tools are fixed while a process lives, but its successor on the same port may offer others.
const CACHE_TTL_MS: u64 = 5 * 60 * 1000;

pub fn initialize(server: &Server, revision: Revision) -> String {
    let result = json!({
        "protocolVersion": revision.name(),
        "capabilities": capabilities(),
        "serverInfo": identity(server),
        "instructions": server.instructions,
    });
    result.to_string()
}

pub fn discover(server: &Server) -> String {
    let result = json!({
        "supportedVersions": Revision::NEWEST_FIRST.map(Revision::name),
        "capabilities": capabilities(),
        "instructions": server.instructions,
    });
    cacheable(server, Revision::Jul2026, result)
}

pub fn tools(server: &Server, revision: Revision) -> String {
    let tools = server.tools.iter().map(|tool| listing(tool, is_structured(server, revision))).collect();
    cacheable(server, revision, Value::from_iter([("tools", Value::Array(tools))]))
}

/// A report in both forms that a result has it in: as JSON, and as a string that holds that JSON.
pub struct Serialized {
    json: String,
    quoted: String,
}

impl Serialized {
    pub fn new(report: &Value) -> Arc<Self> {
        let json = json::text(report);
        Arc::new(Self { quoted: serde_json::to_string(&json).expect("a string serializes"), json })
    }
}

/// A report, or the message of a failure.
pub type Outcome = Result<Arc<Serialized>, String>;

/// Spliced as text, so that a report, which can be a whole page, is serialized once and never cloned.
pub fn call(server: &Server, revision: Revision, id: &Id, outcome: Outcome) -> Reply {
    let (quoted, is_error) = match &outcome {
        Ok(report) => (&report.quoted, "false"),
        Err(message) => (&json::text(&message.as_str().into()), "true"),
    };
    let mut parts = vec![r#"{"content":[{"type":"text","text":"#, quoted, r#"}],"isError":"#, is_error];
    match outcome.as_ref().ok().filter(|_| is_structured(server, revision)).map(|report| report.json.as_str()) {
        Some(object) if object.starts_with('{') => parts.extend([r#","structuredContent":"#, object]),
        Some(other) => parts.extend([r#","structuredContent":{"result":"#, other, "}"]),
        None => {}
    }
    let stateless = stateless_members(server, revision);
    parts.extend([&stateless, "}"]);
    Reply::success(id, &parts)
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
    if structured {
        listing["outputSchema"] = tool.output_schema.clone();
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
