//! JSON-RPC 2.0: bytes to messages.
//!
//! A message borrows from its bytes. No value is built for any part of it, so what nobody reads costs no memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::{JsonError, Raw};

/// The most bytes in a line on stdio or a body over HTTP.
pub const MAX_MESSAGE: usize = 1024 * 1024;
/// The replies to a batch wait in memory for the last of them.
const MAX_BATCH: usize = 1024;
const EXCERPT_CHARS: usize = 80;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// A request's id as the JSON text that was sent, so that no digit of it can change on the way back.
#[derive(Clone, Debug)]
pub struct Id(Arc<str>);

impl Id {
    /// JSON-RPC's stand-in for an id that could not be read.
    pub fn null() -> Self {
        Self("null".into())
    }

    /// Only a string or a number is an id.
    fn new(json: &str) -> Option<Self> {
        matches!(json.as_bytes(), [b'"' | b'-' | b'0'..=b'9', ..]).then(|| Self(json.into()))
    }

    /// The id of a message that is well formed but breaks a limit. Without it the client would wait in vain.
    fn within(message: &str) -> Option<Self> {
        Self::new(serde_json::from_str::<BTreeMap<String, &RawValue>>(message).ok()?.get("id")?.get())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Strings are compared by value, since the same one can be escaped in several ways.
    pub fn is(&self, id: Raw) -> bool {
        let is_same_string = |other| Raw::parse(self.0.as_bytes()).is_ok_and(|own| own.as_str() == Some(other));
        self.text() == id.text() || id.as_str().is_some_and(is_same_string)
    }
}

/// One line or body.
#[derive(Debug)]
pub enum Incoming<'a> {
    Single(Message<'a>),
    Batch(Vec<Message<'a>>),
}

#[derive(Debug)]
pub enum Message<'a> {
    Request(Request<'a>),
    Notification {
        method: Cow<'a, str>,
        params: Raw<'a>,
    },
    /// A response, or a notification that cannot be read. Neither may be answered.
    Ignored,
    Invalid(Option<Id>, Error),
}

#[derive(Debug)]
pub struct Request<'a> {
    pub id: Id,
    pub method: Cow<'a, str>,
    /// An object, or a value that has no members.
    pub params: Raw<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    Internal = -32603,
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

    fn bad_json(error: JsonError) -> Self {
        let cause = match error {
            JsonError::Syntax(error) => error.to_string(),
            other => other.to_string(),
        };
        Code::Parse.because(format!("The message is not usable JSON: {cause}."))
    }
}

pub fn is_blank(bytes: &[u8]) -> bool {
    trim(bytes).is_empty()
}

fn trim(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM).unwrap_or(bytes).trim_ascii()
}

pub fn parse(bytes: &[u8]) -> Incoming<'_> {
    let invalid = |id, error| Incoming::Single(Message::Invalid(id, error));
    let text = match str::from_utf8(trim(bytes)) {
        Ok(text) => text,
        Err(error) => return invalid(None, Code::Parse.because(format!("The message is not UTF-8: {error}."))),
    };
    match Raw::parse(text.as_bytes()) {
        Ok(json) if json.is_array() => batch(json).map_or_else(|error| invalid(None, error), Incoming::Batch),
        Ok(json) => Incoming::Single(message(json)),
        Err(error) => invalid(Id::within(text), Error::bad_json(error)),
    }
}

fn batch(array: Raw<'_>) -> Result<Vec<Message<'_>>, Error> {
    let messages: Vec<_> = array.items().take(MAX_BATCH + 1).map(message).collect();
    if !(1..=MAX_BATCH).contains(&messages.len()) {
        return Err(Code::InvalidRequest.because(format!("A batch must hold 1 to {MAX_BATCH} messages.")));
    }
    Ok(messages)
}

/// The members of a message that mean something in JSON-RPC.
#[derive(Default)]
struct Envelope<'a> {
    version: Raw<'a>,
    id: Option<Raw<'a>>,
    method: Option<Raw<'a>>,
    params: Raw<'a>,
    is_response: bool,
}

impl<'a> Envelope<'a> {
    fn read(message: Raw<'a>) -> Self {
        let mut envelope = Self::default();
        for (name, value) in message.members() {
            match &*name {
                "jsonrpc" => envelope.version = value,
                "id" => envelope.id = Some(value),
                "method" => envelope.method = Some(value),
                "params" => envelope.params = value,
                "result" | "error" => envelope.is_response = true,
                _ => {}
            }
        }
        envelope
    }
}

fn message(json: Raw<'_>) -> Message<'_> {
    let invalid = |id, reason| Message::Invalid(id, Code::InvalidRequest.because(reason));
    if !json.is_object() {
        return invalid(None, "A message must be a JSON object.");
    }
    let envelope = Envelope::read(json);
    let id = envelope.id.and_then(|id| Id::new(id.text()));
    let method = match envelope.method.map(Raw::as_str) {
        Some(Some(method)) if envelope.version.is_str("2.0") => method,
        None if envelope.is_response => return Message::Ignored,
        _ => return invalid(id, r#"A request needs "jsonrpc": "2.0" and a "method" that is a string."#),
    };
    match (id, object(envelope.params)) {
        (Some(id), Some(params)) => Message::Request(Request { id, method, params }),
        (Some(id), None) => Message::Invalid(Some(id), Code::InvalidParams.because(r#""params" must be an object."#)),
        (None, _) if envelope.id.is_some() => invalid(None, r#"An "id" must be a string or a number."#),
        (None, Some(params)) => Message::Notification { method, params },
        (None, None) => Message::Ignored,
    }
}

/// The value, if it stands for an object. Clients variously write an empty one as nothing, `null` or `[]`.
pub fn object(value: Raw<'_>) -> Option<Raw<'_>> {
    let is_empty_array = value.is_array() && value.items().next().is_none();
    (value.is_object() || value.is_null() || is_empty_array).then_some(value)
}

/// The start of a client's text, short enough to quote in an error.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(EXCERPT_CHARS).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a line is taken for, in a few words.
    fn reading(line: &[u8]) -> String {
        let describe = |message| match message {
            Message::Request(Request { id: Id(id), method, .. }) => format!("{method} {id}"),
            Message::Notification { method, .. } => method.into_owned(),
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
        let raw = |json: &'static str| Raw::parse(json.as_bytes()).unwrap();
        assert!(id.is(raw(r#""7""#)) && !id.is(raw("7")));
        assert!(!Id("9007199254740993".into()).is(raw("9007199254740992")));
    }
}
