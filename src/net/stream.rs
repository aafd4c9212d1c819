//! A TCP stream whose waits end at a [`Deadline`].

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use super::deadline::Deadline;
use super::race;
use crate::httpd::is_timeout;
use crate::util::cancel::Cancel;

/// The socket's timeouts are set once, to a short interval, and the deadline is looked at between two waits. So a
/// cancelled call ends promptly, and a read or a write costs one system call.
#[derive(Debug)]
pub struct Stream(TcpStream);

impl Stream {
    /// To the first of `addresses` that answers.
    pub fn connect(addresses: &[SocketAddr], deadline: &Deadline) -> io::Result<Self> {
        race::first_success(addresses, deadline, |&address, deadline| Self::connect_to(address, deadline))
    }

    /// A cancellation does not interrupt this.
    fn connect_to(address: SocketAddr, deadline: &Deadline) -> io::Result<Self> {
        let tcp = TcpStream::connect_timeout(&address, deadline.time_left()?)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(Cancel::POLL_INTERVAL))?;
        tcp.set_write_timeout(Some(Cancel::POLL_INTERVAL))?;
        Ok(Self(tcp))
    }

    pub fn read(&mut self, buffer: &mut [u8], deadline: &Deadline) -> io::Result<usize> {
        // Windows may drop bytes that arrive just as a read times out. A peek takes none.
        if cfg!(windows) {
            retry_until(deadline, || self.0.peek(&mut [0]))?;
        }
        retry_until(deadline, || self.0.read(buffer))
    }

    /// Reads no byte more than `N`.
    pub fn read_array<const N: usize>(&mut self, deadline: &Deadline) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        let mut filled = 0;
        while filled < N {
            match self.read(&mut bytes[filled..], deadline)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                amount => filled += amount,
            }
        }
        Ok(bytes)
    }

    pub fn write_all(&mut self, mut bytes: &[u8], deadline: &Deadline) -> io::Result<()> {
        while !bytes.is_empty() {
            match retry_until(deadline, || self.0.write(bytes))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                amount => bytes = &bytes[amount..],
            }
        }
        Ok(())
    }

    /// An idle connection has nothing to read; its end or stray bytes both make it unusable.
    pub fn is_idle(&self) -> bool {
        self.0.set_nonblocking(true).is_ok()
            && self.0.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
            && self.0.set_nonblocking(false).is_ok()
    }
}

fn retry_until(deadline: &Deadline, mut operation: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        deadline.time_left()?;
        match operation() {
            Err(error) if error.kind() == ErrorKind::Interrupted || is_timeout(&error) => {}
            result => return result,
        }
    }
}
