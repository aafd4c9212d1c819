//! A transport that watches each request and answer on a connection, for two things that ureq does not offer.
//!
//! * Bodies as they were on the wire. ureq decodes a body by its `Content-Type` and `Content-Encoding`, with no way
//!   to opt out, but limits count bytes before decoding and a BOM outranks the header. So those names are masked on
//!   the way in, and [`unmask`] gives them back.
//! * Telling a kept connection that the host had already closed from a host that hangs up on a request.

use std::fmt;
use std::io::ErrorKind;

use ureq::unversioned::transport::{Buffers, NextTimeout, Transport};

/// Real names and their masks, which differ only in the first byte.
const MASKS: [(&str, &str); 2] = [("content-type", "~ontent-type"), ("content-encoding", "~ontent-encoding")];

/// The name that the host sent.
pub fn unmask(name: &str) -> &str {
    MASKS.iter().find(|(_, mask)| *mask == name).map_or(name, |(real, _)| real)
}

/// Masks the names in the response heads that `input` starts with, and says whether the final head is complete.
fn mask(input: &mut [u8]) -> bool {
    let mut status_class = None;
    for line in input.split_inclusive_mut(|&byte| byte == b'\n') {
        let name = line.split(|&byte| byte == b':').next().filter(|name| name.len() < line.len());
        match (status_class, &*line) {
            (None | Some(b'1'), b"\n" | b"\r\n") => status_class = None,
            (Some(_), b"\n" | b"\r\n") => return true,
            (None, _) => status_class = line.get("HTTP/1.1 ".len()).copied(),
            _ if MASKS.iter().any(|(real, _)| name.is_some_and(|name| name.eq_ignore_ascii_case(real.as_bytes()))) => {
                line[0] = b'~'
            }
            _ => {}
        }
    }
    false
}

/// A kept connection ended before the first byte of an answer, so a GET may be sent again (RFC 9112, section 9.3.1).
#[derive(Debug)]
pub struct Stale;

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it closed the connection")
    }
}

impl std::error::Error for Stale {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Fresh,
    /// A request was sent after an earlier answer, and nothing has come yet.
    Reused,
    Head,
    Body,
}

#[derive(Debug)]
pub struct Exchange {
    inner: Box<dyn Transport>,
    phase: Phase,
}

impl Exchange {
    pub fn new(inner: Box<dyn Transport>) -> Self {
        Self { inner, phase: Phase::Fresh }
    }

    fn stale_or(&self, error: ureq::Error) -> ureq::Error {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let has_ended = matches!(&error, ureq::Error::Io(error) if matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof));
        if has_ended && self.phase == Phase::Reused { ureq::Error::Other(Box::new(Stale)) } else { error }
    }

    /// ureq lends its input only for reading, so it is taken out and put back. It consumes no part of a head.
    fn mask_input(&mut self) -> bool {
        let buffers = self.inner.buffers();
        let mut input = buffers.input().to_vec();
        let is_complete = mask(&mut input);
        buffers.input_consume(input.len());
        let mut rest = &input[..];
        while !rest.is_empty() {
            let amount = std::io::Read::read(&mut rest, buffers.input_append_buf()).unwrap_or_default();
            buffers.input_appended(amount);
        }
        is_complete
    }
}

impl Transport for Exchange {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        if self.phase == Phase::Body {
            self.phase = Phase::Reused;
        }
        self.inner.transmit_output(amount, timeout).map_err(|error| self.stale_or(error))
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        let has_input = self.inner.await_input(timeout).map_err(|error| self.stale_or(error))?;
        match self.phase {
            Phase::Reused if !has_input => return Err(ureq::Error::Other(Box::new(Stale))),
            Phase::Body => {}
            _ => self.phase = if self.mask_input() { Phase::Body } else { Phase::Head },
        }
        Ok(has_input)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_in_a_head_are_masked_however_the_bytes_arrive() {
        let sent = "HTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\nHTTP/1.1 200 OK\r\nCONTENT-TYPE: a\r\nContent-Type-X: b\n\
                    content-encoding:gzip\r\n\r\nContent-Type: body\n";
        let head_length = sent.find("Content-Type: body").unwrap();
        let mut input = Vec::new();
        for byte in sent.bytes() {
            input.push(byte);
            assert_eq!(mask(&mut input), input.len() >= head_length);
        }
        assert_eq!(input, sent.replace("CONTENT", "~ONTENT").replace("content", "~ontent").as_bytes());
    }
}
