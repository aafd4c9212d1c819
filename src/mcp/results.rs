//! The JSON text of each result, in the shape of its revision.

use serde_json::{Map, Value, json};

use super::revision::Revision;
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

/// `outcome` is a report's JSON text, or a message. It can be a whole page, so it is spliced in and never parsed.
pub fn call(server: &Server, revision: Revision, outcome: Result<String, String>) -> String {
    let is_error = if outcome.is_ok() { "false" } else { "true" };
    let (open, close) =
        if outcome.as_ref().is_ok_and(|report| report.starts_with('{')) { ("", "") } else { (r#"{"result":"#, "}") };
    let structured = outcome.is_ok() && is_structured(server, revision);
    let quoted = outcome.as_deref().map_or_else(|message| json::text(&message.as_str().into()), quote_compact);
    let (Ok(text) | Err(text)) = outcome;
    let copy = if structured { [r#","structuredContent":"#, open, &text, close] } else { [""; 4] };
    let start = [r#"{"content":[{"type":"text","text":"#, &quoted, r#"}],"isError":"#, is_error];
    [start, copy, [&stateless_members(server, revision), "}", "", ""]].as_flattened().concat()
}

/// Compact JSON as a JSON string. It has no control characters but many quotes, so this loop has no branch on them.
fn quote_compact(json: &str) -> String {
    let needs_escape = |byte| usize::from(byte == b'"' || byte == b'\\');
    let mut quoted = vec![b'\\'; json.len() + json.bytes().map(needs_escape).sum::<usize>() + 2];
    let mut at = 0;
    for byte in json.bytes() {
        at += 1 + needs_escape(byte);
        quoted[at] = byte;
    }
    (quoted[0], quoted[at + 1]) = (b'"', b'"');
    String::from_utf8(quoted).expect("only ASCII was added, and only before ASCII")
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
        "readOnlyHint": tool.hints.read_only,
        "destructiveHint": false,
        "idempotentHint": tool.hints.idempotent,
        "openWorldHint": tool.hints.open_world,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Rng;

    #[test]
    fn a_report_is_quoted_as_serde_json_quotes_it() {
        let mut rng = Rng::new(9);
        for _ in 0..1_000 {
            let report = json::text(&json!({ "it": rng.splice(&["a", "\"", "\\", "\n", "\0", "\u{7f}", "語"], 8) }));
            assert_eq!(quote_compact(&report), serde_json::to_string(&report).unwrap());
        }
    }
}
