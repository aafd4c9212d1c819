//! What a connection shares with its transports.
//!
//! ureq owns the transports, and passes them nothing of a request but a timeout that is fixed at its start.

use std::sync::{Arc, Mutex, MutexGuard};

use super::deadline::Deadline;
use super::headers::Headers;
use crate::util::locks::lock;

#[derive(Clone, Debug)]
pub struct Shared(Arc<Mutex<State>>);

#[derive(Debug)]
pub struct State {
    /// Of the request under way.
    pub deadline: Deadline,
    /// Of the answer that has just arrived.
    pub headers: Headers,
    /// Whether ureq still holds an open socket.
    pub is_connected: bool,
    /// Whether to ask the system, before the next request, if the host has closed the socket.
    pub needs_probe: bool,
    /// Whether requests go to a proxy as ordinary ones, with an address in place of the host's name.
    pub forwards_by_address: bool,
}

impl Shared {
    pub fn new(deadline: Deadline) -> Self {
        let state = State {
            deadline,
            headers: Headers::default(),
            is_connected: false,
            needs_probe: false,
            forwards_by_address: false,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Only the thread that has the connection calls this, so it never waits.
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }
}
