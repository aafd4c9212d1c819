//! A transport that follows each request and answer on a connection.
//!
//! It takes each head for itself, and shows ureq only the framing, with any chunks in their strict form. It also tells
//! an idle connection that the host had already closed from a host that hangs up on a request.

use std::io::ErrorKind;
use std::{fmt, mem};

use ureq::unversioned::transport::{Buffers, NextTimeout, Transport};

use super::chunks::Rechunker;
use super::head::{self, Head, MAX_HEAD};
use super::shared::Shared;

/// A reused connection gave no start of an answer, so a GET may be sent again (RFC 9112, section 9.3.1).
#[derive(Debug)]
pub struct Stale;

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it closed the connection")
    }
}

impl std::error::Error for Stale {}

#[derive(Debug)]
enum Phase {
    /// A request was sent after an earlier answer, and nothing has come yet.
    Reused,
    Head,
    Body,
    Chunks(Rechunker),
}

#[derive(Debug)]
pub struct Exchange {
    inner: Box<dyn Transport>,
    shared: Shared,
    phase: Phase,
    /// The start of a head that has come in pieces.
    partial_head: Vec<u8>,
    /// Input that is ready for ureq, and not yet in its buffer.
    pending: Vec<u8>,
}

impl Exchange {
    pub fn new(inner: Box<dyn Transport>, shared: Shared) -> Self {
        shared.state().is_connected = true;
        Self { inner, shared, phase: Phase::Head, partial_head: Vec::new(), pending: Vec::new() }
    }

    /// What an error of the connection means at this point of the exchange.
    fn interpret(&self, error: ureq::Error) -> ureq::Error {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        match (&self.phase, &error) {
            (Phase::Reused, ureq::Error::Io(cause))
                if matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) =>
            {
                ureq::Error::Other(Box::new(Stale))
            }
            (Phase::Chunks(rechunker), _) if rechunker.has_all_data() => error,
            // ureq would take a reset for the end of a body that has no length.
            (Phase::Body | Phase::Chunks(_), ureq::Error::Io(cause))
                if matches!(cause.kind(), ConnectionAborted | ConnectionReset) =>
            {
                ureq::Error::BodyStalled
            }
            _ => error,
        }
    }

    /// Takes the input that has arrived as part of a head.
    fn collect_head(&mut self) -> Result<(), ureq::Error> {
        let buffers = self.inner.buffers();
        let arrived = buffers.input();
        let mut collected = mem::take(&mut self.partial_head);
        // The blank line that ends a head may have begun in the piece before.
        let unsearched = collected.len().saturating_sub(2);
        let input = if collected.is_empty() {
            arrived
        } else {
            collected.extend_from_slice(arrived);
            &collected
        };
        if !head::may_be_http(input) {
            let is_reused = matches!(self.phase, Phase::Reused);
            return Err(ureq::Error::Other(if is_reused { Box::new(Stale) } else { "it is not HTTP".into() }));
        }
        let may_be_complete = unsearched == 0 || has_blank_line(&input[unsearched..]);
        match may_be_complete.then(|| Head::parse(input)).flatten() {
            Some(head) => {
                head.write_framing(&mut self.pending);
                self.phase = if head.is_chunked() {
                    let mut rechunker = Rechunker::default();
                    rechunker.feed(head.rest, &mut self.pending);
                    Phase::Chunks(rechunker)
                } else {
                    self.pending.extend_from_slice(head.rest);
                    Phase::Body
                };
                self.shared.state().headers = head.headers;
            }
            None if input.len() > MAX_HEAD => return Err(ureq::Error::LargeResponseHeader(input.len(), MAX_HEAD)),
            None => {
                self.phase = Phase::Head;
                self.partial_head = if collected.is_empty() { arrived.to_vec() } else { collected };
            }
        }
        buffers.input_consume(buffers.input().len());
        Ok(())
    }

    /// Moves what fits of the pending input to ureq's buffer, and says whether any did.
    fn release(&mut self) -> bool {
        let buffers = self.inner.buffers();
        let room = buffers.input_append_buf();
        let amount = room.len().min(self.pending.len());
        room[..amount].copy_from_slice(&self.pending[..amount]);
        buffers.input_appended(amount);
        self.pending.drain(..amount);
        amount > 0
    }
}

fn has_blank_line(input: &[u8]) -> bool {
    (0..input.len()).any(|start| matches!(input[start..], [b'\n', b'\n', ..] | [b'\n', b'\r', b'\n', ..]))
}

impl Transport for Exchange {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        if !matches!(self.phase, Phase::Head) {
            self.phase = Phase::Reused;
        }
        self.inner.transmit_output(amount, timeout).map_err(|error| self.interpret(error))
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        while self.pending.is_empty() {
            if matches!(&self.phase, Phase::Chunks(rechunker) if rechunker.is_malformed()) {
                return Err(ureq::Error::BodyStalled);
            }
            let unread = self.inner.buffers().input().len();
            let has_input = self.inner.await_input(timeout).map_err(|error| self.interpret(error))?;
            match &mut self.phase {
                Phase::Reused if !has_input => return Err(ureq::Error::Other(Box::new(Stale))),
                Phase::Reused | Phase::Head if has_input => self.collect_head()?,
                Phase::Chunks(rechunker) if has_input => {
                    let buffers = self.inner.buffers();
                    let (rechunked, arrived) = buffers.input().split_at(unread);
                    self.pending.extend_from_slice(rechunked);
                    rechunker.feed(arrived, &mut self.pending);
                    buffers.input_consume(buffers.input().len());
                }
                _ => return Ok(has_input),
            }
        }
        Ok(self.release())
    }

    fn is_open(&mut self) -> bool {
        self.pending.is_empty() && self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.shared.state().is_connected = false;
    }
}
