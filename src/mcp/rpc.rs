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
#[derive(Debug)]
pub struct Id(Box<str>);

impl Id {
    /// JSON-RPC's stand-in for an id that could not be read.
    pub fn null() -> Self {
        Self("null".into())
    }

    /// The id of this message, if it is a string or a number.
    fn within(message: &str) -> Option<Self> {
        let text = serde_json::from_str::<BTreeMap<String, &RawValue>>(message).ok()?.remove("id")?.get();
        matches!(text.as_bytes(), [b'"' | b'-' | b'0'..=b'9', ..]).then(|| Self(text.into()))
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

    fn bad_json(error: serde_json::Error) -> Self {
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
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(Error::bad_json)?;
    if !(1..=MAX_BATCH).contains(&items.len()) {
        return Err(Code::InvalidRequest.because(format!("A batch must hold 1 to {MAX_BATCH} messages.")));
    }
    // Raw values are skipped over at any depth; only a full parse applies the limit on nesting.
    serde_json::from_str::<Value>(text).map_err(Error::bad_json)?;
    Ok(items.into_iter().map(|item| message(item.get())).collect())
}

fn message(text: &str) -> Message {
    let invalid = |id, reason| Message::Invalid(id, Code::InvalidRequest.because(reason));
    let mut members = match serde_json::from_str(text) {
        Ok(Value::Object(members)) => members,
        Ok(_) => return invalid(None, "A message must be a JSON object."),
        // The id may still be legible, and without it the client would wait for its answer in vain.
        Err(error) => return Message::Invalid(Id::within(text), Error::bad_json(error)),
    };
    let id = match members.get("id") {
        // JSON has just one way to write these, so the text need not be read again.
        Some(Value::Number(number)) if number.is_u64() => Some(Id(number.to_string().into())),
        Some(_) => Id::within(text),
        None => None,
    };
    let method = match members.swap_remove("method") {
        Some(Value::String(method)) if members.get("jsonrpc").is_some_and(|version| version == "2.0") => method,
        None if members.contains_key("result") || members.contains_key("error") => return Message::Ignored,
        _ => return invalid(id, r#"A request needs "jsonrpc": "2.0" and a "method" that is a string."#),
    };
    match (id, object(members.swap_remove("params"))) {
        (Some(id), Some(params)) => Message::Request(Request { id, method, params, size: text.len() }),
        (Some(id), None) => Message::Invalid(Some(id), Code::InvalidParams.because(r#""params" must be an object."#)),
        (None, _) if members.contains_key("id") => invalid(None, r#"An "id" must be a string or a number."#),
        (None, Some(params)) => Message::Notification { method, params },
        (None, None) => Message::Ignored,
    }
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
    /// `result` is JSON text in pieces, which are copied once.
    pub fn success(Id(id): &Id, result: &[&str]) -> Self {
        Self { json: line(&[&[r#"{"jsonrpc":"2.0","id":"#, id, r#","result":"#], result, &["}"]]), error: None }
    }

    pub fn failure(id: Option<&Id>, error: Error) -> Self {
        let mut body = json!({"code": error.code as i32, "message": error.message});
        if let Some(data) = error.data {
            body["data"] = *data;
        }
        let id = id.map(|Id(id)| format!(r#""id":{id},"#)).unwrap_or_default();
        let json = line(&[&[r#"{"jsonrpc":"2.0","#, &id, r#""error":"#, &body.to_string(), "}"]]);
        Self { json, error: Some(error.code) }
    }
}

/// Leaves room for the line feed that stdio adds, which would otherwise move the whole reply.
fn line(parts: &[&[&str]]) -> String {
    let pieces = parts.iter().copied().flatten().copied();
    let mut line = String::with_capacity(pieces.clone().map(str::len).sum::<usize>() + 1);
    line.extend(pieces);
    line
}

/// The start of a client's text, short enough to quote in an error.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(80).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a line is taken for, in a few words.
    fn reading(line: &[u8]) -> String {
        let describe = |message| match message {
            Message::Request(Request { id: Id(id), method, .. }) => format!("{method} {id}"),
            Message::Notification { method, .. } => method,
            Message::Ignored => "ignored".to_owned(),
            Message::Invalid(None, error) => format!("{:?}", error.code),
            Message::Invalid(Some(Id(id)), error) => format!("{:?} {id}", error.code),
        };
        match parse(line) {
            Incoming::Single(message) => describe(message),
            Incoming::Batch(messages) => format!("{:?}", messages.into_iter().map(describe).collect::<Vec<_>>()),
        }
    }

    #[test]
    fn members_decide_what_a_message_is() {
        let deep = "[".repeat(500) + &"]".repeat(500);
        for (members, expected) in [
            (r#""method":"m","id":0"#, "m 0"),
            (r#""method":"m", "id" : "\u0037" "#, r#"m "\u0037""#),
            (r#""method":"m","id":-123456789012345678901234567890"#, "m -123456789012345678901234567890"),
            (r#""\u006dethod":"m","id":1.50,"params":null"#, "m 1.50"),
            (r#""method":"m","id":1,"params":[]"#, "m 1"),
            (r#""method":"m""#, "m"),
            (r#""method":"m","params":3"#, "ignored"),
            (r#""id":1,"result":{}"#, "ignored"),
            (r#""id":null,"error":{}"#, "ignored"),
            (r#""id":1"#, "InvalidRequest 1"),
            (r#""method":7,"id":1"#, "InvalidRequest 1"),
            (r#""method":"m","id":null"#, "InvalidRequest"),
            (r#""method":"m","id":[1]"#, "InvalidRequest"),
            (r#""method":"m","id":1,"params":[1]"#, "InvalidParams 1"),
            (r#""method":"m","id":1,"params":{"a":"\ud83d"}"#, "Parse 1"),
            (&format!(r#""method":"m","id":1,"params":{deep}"#), "Parse 1"),
            (&format!(r#""method":"m","params":{deep}"#), "Parse"),
            (&format!(r#""method":"m","id":1,"other":{deep}"#), "Parse 1"),
        ] {
            assert_eq!(reading(format!(r#"{{"jsonrpc":"2.0",{members}}}"#).as_bytes()), expected, "{members}");
        }
    }

    #[test]
    fn whole_lines_are_read_or_refused() {
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        let long_batch = format!("[{}1]", "1,".repeat(MAX_BATCH));
        for (line, expected) in [
            ("\u{feff} {\"jsonrpc\":\"2.0\",\"method\":\"m\"}\r\n".as_bytes(), "m"),
            (br#"[{"jsonrpc":"2.0","method":"m","id":1}, 2, []]"#, r#"["m 1", "InvalidRequest", "InvalidRequest"]"#),
            (br#"{"jsonrpc":"1.0","method":"m","id":1}"#, "InvalidRequest 1"),
            (b"{}", "InvalidRequest"),
            (b"null", "InvalidRequest"),
            (b"[]", "InvalidRequest"),
            (long_batch.as_bytes(), "InvalidRequest"),
            (b"", "Parse"),
            (b"{}{}", "Parse"),
            (b"[1,", "Parse"),
            (b"\"\xff\"", "Parse"),
            (deep.as_bytes(), "Parse"),
        ] {
            assert_eq!(reading(line), expected, "{}", excerpt(&String::from_utf8_lossy(line)));
        }
    }

    #[test]
    fn an_id_matches_by_value_and_type() {
        let id = Id(r#""\u0037""#.into());
        assert!(id.is(&json!("7")) && !id.is(&json!(7)));
        assert!(!Id("9007199254740993".into()).is(&json!(9_007_199_254_740_992_u64)));
    }
}
