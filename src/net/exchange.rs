//! A transport that follows each request and answer on a connection. It hands ureq each head as [`head`] rewrites it, and
//! tells a kept connection that the host had already closed from a host that hangs up on a request.

use std::collections::VecDeque;
use std::fmt;
use std::io::{ErrorKind, Read};

use ureq::unversioned::transport::{Buffers, NextTimeout, Transport};

use super::head;

pub const MAX_HEAD: usize = 64 * 1024;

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
    /// Input that ureq has not been shown: part of a head, or what did not fit its buffer after one.
    withheld: VecDeque<u8>,
}

impl Exchange {
    pub fn new(inner: Box<dyn Transport>) -> Self {
        Self { inner, phase: Phase::Fresh, withheld: VecDeque::new() }
    }

    fn stale_or(&self, error: ureq::Error) -> ureq::Error {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let has_ended = matches!(&error, ureq::Error::Io(error) if matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof));
        if has_ended && self.phase == Phase::Reused { ureq::Error::Other(Box::new(Stale)) } else { error }
    }

    fn collect_head(&mut self) -> Result<(), ureq::Error> {
        let buffers = self.inner.buffers();
        self.withheld.extend(buffers.input());
        buffers.input_consume(buffers.input().len());
        let input = &*self.withheld.make_contiguous();
        self.phase = Phase::Head;
        if !head::may_be_http(input) {
            return Err(ureq::Error::Other("it is not HTTP".into()));
        }
        if let Some(rewritten) = head::rewrite(input) {
            (self.phase, self.withheld) = (Phase::Body, rewritten.into());
            self.release()?;
        } else if input.len() > MAX_HEAD {
            return Err(ureq::Error::LargeResponseHeader(input.len(), MAX_HEAD));
        }
        Ok(())
    }

    fn release(&mut self) -> Result<bool, ureq::Error> {
        let buffers = self.inner.buffers();
        let amount = self.withheld.read(buffers.input_append_buf())?;
        buffers.input_appended(amount);
        if self.withheld.is_empty() {
            self.withheld.shrink_to_fit();
        }
        Ok(amount > 0)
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
        if self.phase == Phase::Body && !self.withheld.is_empty() {
            return self.release();
        }
        let has_input = self.inner.await_input(timeout).map_err(|error| self.stale_or(error))?;
        match self.phase {
            Phase::Reused if !has_input => return Err(ureq::Error::Other(Box::new(Stale))),
            Phase::Body => {}
            _ => self.collect_head()?,
        }
        Ok(has_input)
    }

    fn is_open(&mut self) -> bool {
        self.withheld.is_empty() && self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}
