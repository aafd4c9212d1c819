//! What a running node holds.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::tickets::Tickets;
use crate::crypto::{self, SigningKey};

pub const DEFAULT_TICKET_LIFETIME: Duration = Duration::from_secs(600);

pub struct Node {
    pub(super) port: u16,
    pub(super) key: SigningKey,
    pub(super) tickets: Tickets,
    /// All of loopback is one network, so there is one first contact for every client.
    pub(super) first_echo: Mutex<Option<Instant>>,
    pub(super) requests_seen: AtomicUsize,
}

impl Node {
    /// A node with fresh keys.
    pub(super) fn new(port: u16, ticket_lifetime: Duration) -> io::Result<Self> {
        Ok(Self {
            port,
            key: SigningKey::from_seed(crypto::random()?),
            tickets: Tickets::new(crypto::random()?, ticket_lifetime),
            first_echo: Mutex::new(None),
            requests_seen: AtomicUsize::new(0),
        })
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn requests_seen(&self) -> usize {
        self.requests_seen.load(Ordering::Relaxed)
    }
}
