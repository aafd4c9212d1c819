//! What goes back to the client, and its bytes.

use std::io::{self, Write};

use crate::util::budget::Reservation;

/// A body up to this size is copied behind its head, so that both leave in one write.
const MAX_JOINED_BODY: usize = 64 * 1024;

#[derive(Debug)]
pub struct Response {
    pub(super) status: u16,
    /// The header lines, ready to send.
    fields: String,
    body: Vec<u8>,
    memory: Option<Reservation>,
}

/// Why a request was turned away before it reached the handler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    pub status: u16,
    /// One sentence for the client's user.
    pub reason: &'static str,
}

impl Response {
    pub fn new(status: u16) -> Self {
        Self { status, fields: String::new(), body: Vec::new(), memory: None }
    }

    /// Adds a header. Control characters are dropped, so that text taken from a request cannot start another header.
    #[must_use]
    pub fn header(mut self, name: &str, value: impl AsRef<str>) -> Self {
        let line = [name, ": ", value.as_ref()].into_iter().flat_map(str::chars);
        self.fields.extend(line.filter(|character| !character.is_control()));
        self.fields.push_str("\r\n");
        self
    }

    #[must_use]
    pub fn body(mut self, content_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.body = bytes.into();
        self.header("Content-Type", content_type)
    }

    /// Keeps the body's share of a budget until the response has been sent.
    #[must_use]
    pub fn holding(self, memory: Option<Reservation>) -> Self {
        Self { memory, ..self }
    }

    pub(super) fn write(self, output: &mut impl Write, method: &str, keep_alive: bool) -> io::Result<()> {
        let Self { status, fields, body, memory: _until_sent } = self;
        let may_have_body = !matches!(status, 100..200 | 204 | 304);
        let length = if may_have_body { format!("Content-Length: {}\r\n", body.len()) } else { String::new() };
        let close = if keep_alive { "" } else { "Connection: close\r\n" };
        let head = format!("HTTP/1.1 {status} {}\r\n{fields}{length}{close}\r\n", phrase(status));
        let body = if may_have_body && method != "HEAD" { body.as_slice() } else { &[] };
        if body.len() <= MAX_JOINED_BODY {
            return output.write_all(&[head.as_bytes(), body].concat());
        }
        output.write_all(head.as_bytes())?;
        output.write_all(body)
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.status).body("text/plain; charset=utf-8", format!("{}\n", refusal.reason))
    }
}

/// The phrase is optional (RFC 9112, section 4), so only the statuses that this crate sends have one.
fn phrase(status: u16) -> &'static str {
    match status {
        200 => "OK",
        202 => "Accepted",
        204 => "No Content",
        400 => "Bad Request",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        408 => "Request Timeout",
        409 => "Conflict",
        410 => "Gone",
        411 => "Length Required",
        413 => "Content Too Large",
        429 => "Too Many Requests",
        431 => "Request Header Fields Too Large",
        500 => "Internal Server Error",
        501 => "Not Implemented",
        503 => "Service Unavailable",
        505 => "HTTP Version Not Supported",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn responses_are_framed_for_their_method_and_status() {
        let text = |status| Response::new(status).body("a/b", "hi");
        for (response, method, keep_alive, expected) in [
            (text(200), "GET", true, "200 OK\r\nContent-Type: a/b\r\nContent-Length: 2\r\n\r\nhi"),
            (text(200), "HEAD", true, "200 OK\r\nContent-Type: a/b\r\nContent-Length: 2\r\n\r\n"),
            (text(204), "GET", true, "204 No Content\r\nContent-Type: a/b\r\n\r\n"),
            (Response::new(299), "GET", false, "299 \r\nContent-Length: 0\r\nConnection: close\r\n\r\n"),
            (Response::new(204).header("A", "1\r\nB: 2"), "GET", true, "204 No Content\r\nA: 1B: 2\r\n\r\n"),
        ] {
            let mut sent = Vec::new();
            response.write(&mut sent, method, keep_alive).unwrap();
            assert_eq!(String::from_utf8(sent).unwrap(), format!("HTTP/1.1 {expected}"));
        }
    }
}
