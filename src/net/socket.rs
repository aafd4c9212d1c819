//! A TCP stream as ureq's transport.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use ureq::unversioned::transport::{Buffers, LazyBuffers, NextTimeout, Transport};

use crate::httpd::is_timeout;

#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    buffers: LazyBuffers,
}

impl Socket {
    pub fn new(stream: TcpStream, buffers: LazyBuffers) -> Self {
        Self { stream, buffers }
    }
}

/// Runs `operation` with the socket timeout that is left, and again if a signal interrupts it.
fn within<T>(
    timeout: NextTimeout,
    mut operation: impl FnMut(Option<Duration>) -> io::Result<T>,
) -> Result<T, ureq::Error> {
    if timeout.after.is_zero() {
        return Err(ureq::Error::Timeout(timeout.reason));
    }
    loop {
        return match operation(timeout.not_zero().map(|left| *left)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) if is_timeout(&error) => Err(ureq::Error::Timeout(timeout.reason)),
            result => Ok(result?),
        };
    }
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        within(timeout, |left| {
            self.stream.set_write_timeout(left)?;
            self.stream.write_all(&self.buffers.output()[..amount])
        })
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        let amount = within(timeout, |left| {
            self.stream.set_read_timeout(left)?;
            self.stream.read(self.buffers.input_append_buf())
        })?;
        self.buffers.input_appended(amount);
        Ok(amount > 0)
    }

    /// An idle connection has nothing to read; its end or stray bytes both make it unusable.
    fn is_open(&mut self) -> bool {
        self.stream.set_nonblocking(true).is_ok()
            && self.stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
            && self.stream.set_nonblocking(false).is_ok()
    }
}
