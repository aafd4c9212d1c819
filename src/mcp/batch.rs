//! The replies to a batch, which wait in memory for the last of them.

use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::reply::{Reply, Sink};
use super::rpc::{Code, Error};
use crate::util::budget::WORK;
use crate::util::locks::lock;

/// For all unfinished batches together. They cannot wait for room, since each would be waiting for the others.
const MAX_GATHERED_MIB: usize = 32;
const MAX_GATHERED_BYTES: usize = MAX_GATHERED_MIB * 1024 * 1024;

/// Gathers replies, and sends them as one array when it is dropped.
pub struct Batch {
    array: Mutex<String>,
    client: Arc<dyn Sink>,
    /// The bytes in all of the server's batches.
    gathered: Arc<AtomicUsize>,
}

impl Batch {
    pub fn new(client: Arc<dyn Sink>, gathered: Arc<AtomicUsize>) -> Self {
        Self { array: Mutex::default(), client, gathered }
    }
}

fn too_large() -> Error {
    Code::Internal.because(format!(
        "The replies that wait in batches are over {MAX_GATHERED_MIB} MiB; send this request on its own."
    ))
}

impl Sink for Batch {
    fn send(&self, mut reply: Reply) {
        let mut array = lock(&self.array);
        if reply.error.is_none() && self.gathered.load(Relaxed) + reply.json.len() > MAX_GATHERED_BYTES {
            reply = Reply::failure(reply.id.as_ref(), too_large());
        }
        let separator = if array.is_empty() { "[" } else { "," };
        array.extend([separator, &reply.json]);
        self.gathered.fetch_add(separator.len() + reply.json.len(), Relaxed);
    }

    fn refusal(&self) -> Option<Error> {
        (self.gathered.load(Relaxed) > MAX_GATHERED_BYTES).then(too_large)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let array = mem::take(&mut *lock(&self.array));
        let bytes = array.len();
        if bytes > 0 {
            self.client.send(Reply::batch(array + "]", WORK.charge(bytes)));
            self.gathered.fetch_sub(bytes, Relaxed);
        }
    }
}
