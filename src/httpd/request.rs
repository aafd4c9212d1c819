//! A request as a handler sees it.

use std::io::ErrorKind;
use std::mem;
use std::net::TcpStream;
use std::sync::Arc;

use crate::util::budget::{REQUESTS, Reservation};

#[derive(Debug)]
pub struct Request {
    pub method: String,
    /// The path and query, as sent.
    pub target: String,
    pub body: Vec<u8>,
    pub(super) body_memory: Reservation,
    /// The header lines, each `name:value` and a line feed.
    pub(super) fields: String,
    pub(super) version: Version,
    pub(super) socket: Option<Arc<TcpStream>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Version {
    Http10,
    Http11,
}

impl Request {
    pub fn path(&self) -> &str {
        self.target.split_once('?').map_or(&self.target, |(path, _)| path)
    }

    pub fn query(&self) -> Option<&str> {
        self.target.split_once('?').map(|(_, query)| query)
    }

    /// The body and its share of the budget, for a handler that is done with them long before it answers.
    pub fn take_body(&mut self) -> (Vec<u8>, Reservation) {
        (mem::take(&mut self.body), mem::replace(&mut self.body_memory, REQUESTS.empty()))
    }

    /// Every header in the order sent, its name in the case sent.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.lines().filter_map(|line| line.split_once(':'))
    }

    /// The first header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.header_values(name).next()
    }

    pub fn header_values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers().filter(move |(sent, _)| sent.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Whether the client said where its body ends. If it did not, `body` is empty.
    pub fn has_length(&self) -> bool {
        self.header("content-length").or(self.header("transfer-encoding")).is_some()
    }

    /// Whether the client has closed its side of the connection. Does not wait.
    pub fn client_left(&self) -> bool {
        let Some(socket) = &self.socket else { return false };
        let peeked = socket.set_nonblocking(true).and_then(|()| socket.peek(&mut [0]));
        let restored = socket.set_nonblocking(false);
        restored.is_err() || peeked.map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |waiting| waiting == 0)
    }

    pub(super) fn keeps_alive(&self) -> bool {
        let mut options = self.header_values("connection").flat_map(|value| value.split(','));
        self.version == Version::Http11 && !options.any(|option| option.trim().eq_ignore_ascii_case("close"))
    }

    pub(super) fn awaits_continue(&self) -> bool {
        let expects = self.header("expect").is_some_and(|value| value.eq_ignore_ascii_case("100-continue"));
        expects && self.version == Version::Http11
    }
}
