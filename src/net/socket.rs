//! A [`Stream`] as ureq's transport.

use std::{io, mem};

use ureq::unversioned::transport::{Buffers, LazyBuffers, NextTimeout, Transport};

use super::head::MAX_HEAD;
use super::shared::Shared;
use super::stream::Stream;
use crate::httpd::is_timeout;

pub const INPUT_BUFFER: usize = MAX_HEAD + 1024;
/// A request line must fit: the longest URL, if every character takes four escaped bytes.
pub const OUTPUT_BUFFER: usize = 26 * 1024;
/// One TLS record.
pub const RECORD_BUFFER: usize = 17 * 1024;

#[derive(Debug)]
pub struct Socket {
    stream: Stream,
    buffers: LazyBuffers,
    shared: Shared,
}

impl Socket {
    pub fn new(stream: Stream, buffers: LazyBuffers, shared: Shared) -> Self {
        Self { stream, buffers, shared }
    }

    /// Sends bytes that are not in the output buffer.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ureq::Error> {
        self.stream.write_all(bytes, &self.shared.state().deadline).map_err(for_ureq)
    }
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.write_all(&self.buffers.output()[..amount], &self.shared.state().deadline).map_err(for_ureq)
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let room = self.buffers.input_append_buf();
        let amount = self.stream.read(room, &self.shared.state().deadline).map_err(for_ureq)?;
        self.buffers.input_appended(amount);
        Ok(amount > 0)
    }

    /// ureq asks before and after each request. A probe takes three system calls, so the pool decides when to make one.
    fn is_open(&mut self) -> bool {
        !mem::take(&mut self.shared.state().needs_probe) || self.stream.is_idle()
    }
}

fn for_ureq(error: io::Error) -> ureq::Error {
    if is_timeout(&error) { ureq::Error::Timeout(ureq::Timeout::Global) } else { error.into() }
}
