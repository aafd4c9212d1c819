//! JSON-RPC responses as text, and the way back to a client.

use serde_json::json;

use super::rpc::{Code, Error, Id};
use crate::json::write_string;
use crate::util::append::append;
use crate::util::budget::Reservation;
use crate::util::spare::{Spare, Spares, USUAL_BYTES};

static LINES: Spares<String> = Spares::new(USUAL_BYTES);

/// A response, or a batch of them, on one line.
pub struct Reply {
    pub json: Spare<String>,
    /// Absent from a batch, and from an error whose request could not be read.
    pub id: Option<Id>,
    pub error: Option<Code>,
    /// Counts a large reply against the budget until it has been sent.
    pub memory: Option<Reservation>,
}

impl Reply {
    /// `result` is JSON text.
    pub fn success(id: &Id, result: &str) -> Self {
        let json = line(&[&start_of_success(id), &[result, "}"]]);
        Self { json, id: Some(id.clone()), error: None, memory: None }
    }

    /// The result is JSON text around one string, which can be a whole page and so is escaped straight into the reply.
    pub fn success_with_text(id: &Id, before: &str, text: &str, after: &[&str]) -> Self {
        let mut json = line(&[&start_of_success(id), &[before]]);
        let usual_escapes = text.len() / 4;
        json.reserve(text.len() + usual_escapes + after.iter().map(|piece| piece.len()).sum::<usize>());
        write_string(text, |part| append(&mut json, part));
        json.extend(after.iter().copied().chain(["}"]));
        Self { json, id: Some(id.clone()), error: None, memory: None }
    }

    /// `array` is the JSON text of the responses to a batch.
    pub fn batch(array: String, memory: Reservation) -> Self {
        Self { json: LINES.adopt(array), id: None, error: None, memory: Some(memory) }
    }

    pub fn failure(id: Option<&Id>, error: Error) -> Self {
        let mut body = json!({"code": error.code as i32, "message": error.message});
        if let Some(data) = error.data {
            body["data"] = *data;
        }
        let id_member = id.map(|id| format!(r#""id":{},"#, id.text())).unwrap_or_default();
        let json = line(&[&[r#"{"jsonrpc":"2.0","#, &id_member, r#""error":"#, &body.to_string(), "}"]]);
        Self { json, id: id.cloned(), error: Some(error.code), memory: None }
    }
}

fn start_of_success(id: &Id) -> [&str; 3] {
    [r#"{"jsonrpc":"2.0","id":"#, id.text(), r#","result":"#]
}

/// Leaves room for the line feed that stdio adds, which would otherwise move the whole reply.
fn line(parts: &[&[&str]]) -> Spare<String> {
    let pieces = parts.iter().copied().flatten().copied();
    let mut line = LINES.take();
    line.reserve(pieces.clone().map(str::len).sum::<usize>() + 1);
    line.extend(pieces);
    line
}

/// The way back to a client. Each pending call holds a reference, so when a sink is dropped, all that was sent with it
/// has been answered or cancelled.
pub trait Sink: Send + Sync {
    fn send(&self, reply: Reply);

    /// Why a call should not be started, if its reply could not be taken.
    fn refusal(&self) -> Option<Error> {
        None
    }
}
