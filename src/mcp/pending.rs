//! The calls that have not been answered yet.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::reply::{Reply, Sink};
use super::rpc::Id;
use crate::json::Raw;
use crate::util::cancel::Cancel;
use crate::util::locks::lock;

/// Our own number for a call. Its id will not do: clients share ids, and a careless one reuses its own.
pub type CallNumber = u64;

pub struct PendingCall {
    /// Whose id it is. Empty on stdio, and for an HTTP client without a session.
    pub session: String,
    pub id: Id,
    pub cancel: Cancel,
    pub sink: Arc<dyn Sink>,
}

/// A reply and a cancellation both remove the call's entry, so only one of them can happen.
#[derive(Default)]
pub struct PendingCalls(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    calls: BTreeMap<CallNumber, PendingCall>,
    next: CallNumber,
}

impl PendingCalls {
    pub fn add(&self, call: PendingCall) -> CallNumber {
        let mut entries = lock(&self.0);
        let number = entries.next;
        entries.next += 1;
        entries.calls.insert(number, call);
        number
    }

    /// Sends the reply, unless the call was cancelled.
    pub fn answer(&self, number: CallNumber, reply: impl FnOnce(&Id) -> Reply) {
        if let Some(call) = self.remove(number) {
            call.sink.send(reply(&call.id));
        }
    }

    pub fn cancel(&self, number: CallNumber) {
        if let Some(call) = self.remove(number) {
            call.cancel.cancel();
        }
    }

    /// The one pending call that this id can mean.
    pub fn find(&self, session: &str, id: Raw) -> Option<CallNumber> {
        let entries = lock(&self.0);
        let mut matches = entries.calls.iter().filter(|(_, call)| call.session == session && call.id.is(id));
        let (&number, _) = matches.next()?;
        matches.next().is_none().then_some(number)
    }

    /// Returns with the lock released, since using or dropping a sink can block.
    fn remove(&self, number: CallNumber) -> Option<PendingCall> {
        lock(&self.0).calls.remove(&number)
    }
}
