//! JSON-RPC 2.0: bytes to messages, and replies to bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

/// The most bytes in a line on stdio or a body over HTTP.
pub const MAX_MESSAGE: usize = 1024 * 1024;
/// The replies to a batch wait in memory for the last of them.
const MAX_BATCH: usize = 1024;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// A request's id as the JSON text that was sent, so that no digit of it can change on the way back.
#[derive(Clone, Debug, PartialEq)]
pub struct Id(Box<str>);

impl Id {
    /// JSON-RPC's stand-in for an id that could not be read.
    pub fn null() -> Self {
        Self("null".into())
    }

    fn read(raw: &RawValue) -> Option<Self> {
        matches!(raw.get().as_bytes(), [b'"' | b'-' | b'0'..=b'9', ..]).then(|| Self(raw.get().into()))
    }

    pub fn is(&self, id: &Value) -> bool {
        serde_json::from_str::<Value>(&self.0).is_ok_and(|own| own == *id)
    }
}

/// One line or body.
#[derive(Debug)]
pub enum Incoming {
    Single(Message),
    Batch(Vec<Message>),
}

#[derive(Debug)]
pub enum Message {
    Request(Request),
    Notification {
        method: String,
        params: Map<String, Value>,
    },
    /// A response, or a notification that cannot be read. Neither may be answered.
    Ignored,
    Invalid(Option<Id>, Error),
}

#[derive(Debug)]
pub struct Request {
    pub id: Id,
    pub method: String,
    pub params: Map<String, Value>,
    /// The length of its text, as a measure of the memory that it holds.
    pub size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    HeaderMismatch = -32020,
    UnsupportedVersion = -32022,
}

#[derive(Debug)]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub data: Option<Box<Value>>,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), data: None }
    }
}

impl Error {
    pub fn too_large() -> Self {
        Code::InvalidRequest.because("The message is over 1 MiB and was not read.")
    }

    fn bad_json(error: &serde_json::Error) -> Self {
        Code::Parse.because(format!("The message is not usable JSON: {error}."))
    }
}

pub fn is_blank(bytes: &[u8]) -> bool {
    trim(bytes).is_empty()
}

fn trim(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM).unwrap_or(bytes).trim_ascii()
}

pub fn parse(bytes: &[u8]) -> Incoming {
    let parsed = match str::from_utf8(trim(bytes)) {
        Ok(text) if text.starts_with('[') => batch(text).map(Incoming::Batch),
        Ok(text) => Ok(Incoming::Single(message(text))),
        Err(error) => Err(Code::Parse.because(format!("The message is not UTF-8: {error}."))),
    };
    parsed.unwrap_or_else(|error| Incoming::Single(Message::Invalid(None, error)))
}

fn batch(text: &str) -> Result<Vec<Message>, Error> {
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| Error::bad_json(&error))?;
    if !(1..=MAX_BATCH).contains(&items.len()) {
        return Err(Code::InvalidRequest.because(format!("A batch must hold 1 to {MAX_BATCH} messages.")));
    }
    // Raw values are skipped over at any depth; only a full parse applies the limit on nesting.
    serde_json::from_str::<Value>(text).map_err(|error| Error::bad_json(&error))?;
    Ok(items.into_iter().map(|item| message(item.get())).collect())
}

fn message(text: &str) -> Message {
    let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) else {
        let error = match serde_json::from_str::<Value>(text) {
            Ok(_) => Code::InvalidRequest.because("A message must be a JSON object."),
            Err(error) => Error::bad_json(&error),
        };
        return Message::Invalid(None, error);
    };
    let has = |name| members.contains_key(name);
    let string = |name| serde_json::from_str::<String>(members.get(name)?.get()).ok();
    let id = members.get("id").and_then(|raw| Id::read(raw));
    let invalid = |id, reason| Message::Invalid(id, Code::InvalidRequest.because(reason));

    if !has("method") && (has("result") || has("error")) {
        return Message::Ignored;
    }
    let (Some("2.0"), Some(method)) = (string("jsonrpc").as_deref(), string("method")) else {
        return invalid(id, r#"A request needs "jsonrpc": "2.0" and a "method" that is a string."#);
    };
    match (id, params(members.get("params").copied())) {
        (Some(id), Ok(params)) => Message::Request(Request { id, method, params, size: text.len() }),
        (Some(id), Err(error)) => Message::Invalid(Some(id), error),
        (None, _) if has("id") => invalid(None, r#"An "id" must be a string or a number."#),
        (None, Ok(params)) => Message::Notification { method, params },
        (None, Err(_)) => Message::Ignored,
    }
}

fn params(raw: Option<&RawValue>) -> Result<Map<String, Value>, Error> {
    let value = raw.map(|raw| serde_json::from_str(raw.get())).transpose().map_err(|error| Error::bad_json(&error))?;
    object(value).ok_or_else(|| Code::InvalidParams.because(r#""params" must be an object."#))
}

/// The members of an object. Clients variously write an empty one as nothing, `null` or `[]`.
pub fn object(value: Option<Value>) -> Option<Map<String, Value>> {
    match value {
        Some(Value::Object(members)) => Some(members),
        Some(Value::Array(items)) if items.is_empty() => Some(Map::new()),
        None | Some(Value::Null) => Some(Map::new()),
        Some(_) => None,
    }
}

/// A response, on one line.
pub struct Reply {
    pub json: String,
    pub error: Option<Code>,
}

impl Reply {
    /// `result` is JSON text.
    pub fn success(Id(id): &Id, result: &str) -> Self {
        Self { json: line([r#"{"jsonrpc":"2.0","id":"#, id, r#","result":"#, result, "}"]), error: None }
    }

    pub fn failure(id: Option<&Id>, error: Error) -> Self {
        let mut body = json!({"code": error.code as i32, "message": error.message});
        if let Some(data) = error.data {
            body["data"] = *data;
        }
        let id = id.map(|Id(id)| format!(r#""id":{id},"#)).unwrap_or_default();
        let json = line([r#"{"jsonrpc":"2.0","#, &id, r#""error":"#, &body.to_string(), "}"]);
        Self { json, error: Some(error.code) }
    }
}

/// Leaves room for the line feed that stdio adds, which would otherwise move the whole reply.
fn line(parts: [&str; 5]) -> String {
    let mut line = String::with_capacity(parts.iter().map(|part| part.len()).sum::<usize>() + 1);
    line.extend(parts);
    line
}

/// The start of a client's text, short enough to quote in an error.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(80).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}
