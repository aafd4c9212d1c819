//! The JSON text of each result, in the shape of its revision.

use serde_json::json;

use super::memory;
use super::output::{Output, ToolError};
use super::reply::Reply;
use super::revision::Revision;
use super::rpc::Id;
use super::tool::{Kind, Param, Server, Tool};
use crate::codec::base64;
use crate::json::ObjectText;

/// Tools are fixed while a process lives, but its successor on the same port may offer others.
const CACHE_TTL_MS: u64 = 5 * 60 * 1000;
const CAPABILITIES: &str = r#"{"tools":{"listChanged":false}}"#;

pub fn initialize(server: &Server, revision: Revision) -> String {
    ObjectText::of(|result| {
        result.string("protocolVersion", revision.name());
        result.json("capabilities", CAPABILITIES);
        result.json("serverInfo", &identity(server));
        result.string("instructions", &server.instructions());
    })
}

pub fn discover(server: &Server) -> String {
    cacheable(server, Revision::Jul2026, |result| {
        result.strings("supportedVersions", &Revision::NEWEST_FIRST.map(Revision::name));
        result.json("capabilities", CAPABILITIES);
        result.string("instructions", &server.instructions());
    })
}

pub fn tools(server: &Server, revision: Revision) -> String {
    let structured = is_structured(server, revision);
    cacheable(server, revision, |result| {
        result.objects("tools", &server.tools, |listing, tool| list(listing, tool, structured));
    })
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
    result.into_iter().for_each(Output::recycle);
    Reply { memory: memory::charge_reply(&reply.json), ..reply }
}

/// An item of `content`, from its leading comma.
fn image_block(media_type: &str, bytes: &[u8]) -> String {
    format!(r#",{{"type":"image","data":"{}","mimeType":{}}}"#, base64::encode_standard(bytes), json!(media_type))
}

fn is_structured(server: &Server, revision: Revision) -> bool {
    server.structured && revision.has_structured_content()
}

fn identity(server: &Server) -> String {
    ObjectText::of(|identity| {
        identity.string("name", server.name);
        identity.string("version", env!("CARGO_PKG_VERSION"));
    })
}

/// What every stateless result ends with, from its leading comma.
fn stateless_members(server: &Server, revision: Revision) -> String {
    if !revision.is_stateless() {
        return String::new();
    }
    format!(r#","resultType":"complete","_meta":{{"io.modelcontextprotocol/serverInfo":{}}}"#, identity(server))
}

fn cacheable(server: &Server, revision: Revision, fill: impl FnOnce(&mut ObjectText)) -> String {
    let mut text = ObjectText::of(|result| {
        fill(result);
        if revision.is_stateless() {
            result.json("ttlMs", &CACHE_TTL_MS.to_string());
            result.string("cacheScope", "public");
        }
    });
    text.insert_str(text.len() - "}".len(), &stateless_members(server, revision));
    text
}

/// Every revision's schema allows members that it does not know, so older clients get the title and hints too.
fn list(listing: &mut ObjectText, tool: &Tool, structured: bool) {
    listing.string("name", tool.name);
    listing.string("title", tool.title);
    listing.string("description", &tool.description);
    listing.object("inputSchema", |schema| describe_params(schema, &tool.params));
    if structured && let Some(schema) = &tool.output_schema {
        listing.json("outputSchema", schema);
    }
    listing.object("annotations", |annotations| {
        annotations.string("title", tool.title);
        annotations.boolean("readOnlyHint", tool.annotations.read_only);
        annotations.boolean("destructiveHint", false);
        annotations.boolean("idempotentHint", tool.annotations.idempotent);
        annotations.boolean("openWorldHint", tool.annotations.open_world);
    });
}

/// `properties` is there even when empty and `required` only when not: each is some vendor's rule.
fn describe_params(schema: &mut ObjectText, params: &[Param]) {
    schema.string("type", "object");
    schema.object("properties", |properties| {
        for param in params {
            properties.object(param.name, |property| describe_param(property, param));
        }
    });
    let required: Vec<_> = params.iter().filter(|param| param.required).map(|param| param.name).collect();
    if !required.is_empty() {
        schema.strings("required", &required);
    }
}

fn describe_param(schema: &mut ObjectText, param: &Param) {
    let kind = match param.kind {
        Kind::Text => "string",
        Kind::Count => "integer",
        Kind::Flag => "boolean",
    };
    schema.string("type", kind);
    schema.string("description", &param.description);
}
