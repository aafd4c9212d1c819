//! A small ASP node of level 2, on loopback, for the demo and for testing agents. It keeps no record.
//!
//! ```text
//! /v1/reader, /v1/relay, a repeat on /headers ─▶ ingress ─▶ tickets.issue ─▶ the signal
//! /api/v1/agent-shelter/resolve ─▶ redemption ─▶ tickets.redeem ─▶ a signed receipt, or a problem
//! ```

mod ingress;
mod manifest;
mod problem;
mod redemption;
mod scrub;
mod tickets;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use problem::Problem;
use serde_json::Value;
use tickets::Tickets;

use crate::asp::{MANIFEST_PATH, RESOLVE_PATH};
use crate::crypto::{self, SigningKey};
use crate::httpd::{Listener, Refusal, Request, Response};
use crate::url::percent;

pub const DEFAULT_TICKET_LIFETIME: Duration = Duration::from_secs(600);
const ASP_VERSION: &str = "0.6.2";
const MAX_BODY: usize = 8_192;

pub struct Node {
    port: u16,
    key: SigningKey,
    tickets: Tickets,
    /// All of loopback is one network, so there is one first contact for every client.
    first_echo: Mutex<Option<Instant>>,
    requests_seen: AtomicUsize,
}

impl Node {
    /// A node with fresh keys, and the port that it will serve on. Port 0 picks a free one.
    pub fn bind(port: u16, ticket_lifetime: Duration) -> io::Result<(Arc<Self>, Listener)> {
        let listener = Listener::bind(port)?.refuse_with(refuse);
        let node = Self {
            port: listener.port(),
            key: SigningKey::from_seed(crypto::random()?),
            tickets: Tickets::new(crypto::random()?, ticket_lifetime),
            first_echo: Mutex::new(None),
            requests_seen: AtomicUsize::new(0),
        };
        Ok((Arc::new(node), listener))
    }

    pub fn serve(self: Arc<Self>, listener: Listener) -> ! {
        listener.serve(MAX_BODY, move |request| {
            self.requests_seen.fetch_add(1, Ordering::Relaxed);
            self.route(request).unwrap_or_else(Response::from)
        })
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn requests_seen(&self) -> usize {
        self.requests_seen.load(Ordering::Relaxed)
    }

    fn route(&self, request: &Request) -> Result<Response, Problem> {
        let handle = match request.path() {
            RESOLVE_PATH => return self.resolve(request),
            "/" | MANIFEST_PATH => |node: &Self, _: &Request| Ok(json(200, &node.manifest())),
            ingress::READER | ingress::RELAY => Self::read_or_relay,
            ingress::ECHO => Self::echo,
            _ => return Err(Problem::NotFound),
        };
        if !matches!(request.method.as_str(), "GET" | "HEAD") {
            return Err(Problem::Method("GET, HEAD"));
        }
        handle(self, request)
    }
}

fn refuse(refusal: Refusal) -> Response {
    if refusal.status == 413 { Problem::TooLarge } else { Problem::Http(refusal) }.into()
}

fn json(status: u16, body: &Value) -> Response {
    let media_type = if status == 200 { "application/json" } else { "application/problem+json" };
    let response = Response::new(status).body(media_type, format!("{body:#}\n"));
    response.header("Cache-Control", "no-store").header("X-Robots-Tag", "noindex")
}

fn parameter(request: &Request, name: &str) -> Option<String> {
    percent::query_value(request.query()?, name)
}
