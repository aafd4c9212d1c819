//! Where replies go, and the calls that are still owed one.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::rpc::{Id, Reply};
use crate::util::cancel::Cancel;
use crate::util::locks::lock;

/// The way back to a client. Each call that is owed a reply holds a reference, so when a sink is dropped, all that was
/// sent with it has been answered or cancelled.
pub trait Sink: Send + Sync {
    fn send(&self, reply: Reply);
}

/// Gathers the replies to a batch, and sends them as one array after the last.
pub struct Batch {
    array: Mutex<String>,
    client: Arc<dyn Sink>,
}

impl Batch {
    pub fn new(client: Arc<dyn Sink>) -> Self {
        Self { array: Mutex::default(), client }
    }
}

impl Sink for Batch {
    fn send(&self, reply: Reply) {
        let mut array = lock(&self.array);
        let separator = if array.is_empty() { "[" } else { "," };
        array.extend([separator, &reply.json]);
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let array = mem::take(&mut *lock(&self.array));
        if !array.is_empty() {
            self.client.send(Reply { json: array + "]", error: None });
        }
    }
}

/// The calls under way. A reply and a cancellation both remove the call's entry, so only one of them can happen.
#[derive(Default)]
pub struct Ledger(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// Not keyed by id: clients share ids, and a careless one reuses its own.
    open: BTreeMap<Serial, Owed>,
    next: Serial,
}

pub type Serial = u64;

pub struct Owed {
    /// Whose id it is. Empty on stdio, and for an HTTP client without a session.
    pub session: String,
    pub id: Id,
    pub cancel: Cancel,
    pub sink: Arc<dyn Sink>,
}

impl Ledger {
    pub fn open(&self, owed: Owed) -> Serial {
        let mut entries = lock(&self.0);
        let serial = entries.next;
        entries.next += 1;
        entries.open.insert(serial, owed);
        serial
    }

    /// Sends the reply, unless the call was cancelled.
    pub fn settle(&self, serial: Serial, reply: impl FnOnce(&Id) -> Reply) {
        if let Some(owed) = self.close(serial) {
            owed.sink.send(reply(&owed.id));
        }
    }

    pub fn cancel(&self, serial: Serial) {
        if let Some(owed) = self.close(serial) {
            owed.cancel.cancel();
        }
    }

    /// The one open call that this id can mean.
    pub fn find(&self, session: &str, id: &Value) -> Option<Serial> {
        let entries = lock(&self.0);
        let mut matches = entries.open.iter().filter(|(_, owed)| owed.session == session && owed.id.is(id));
        matches.next().filter(|_| matches.next().is_none()).map(|(&serial, _)| serial)
    }

    /// Returns with the lock released, since using or dropping a sink can block.
    fn close(&self, serial: Serial) -> Option<Owed> {
        lock(&self.0).open.remove(&serial)
    }
}
