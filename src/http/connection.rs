//! One client's requests, in turn, each under a deadline.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::parse;
use super::request::Request;
use super::response::{Refusal, Response};

const HANDLER_FAILED: Refusal = Refusal { status: 500, reason: "The server failed on this request." };

/// What all the connections of a listener share.
pub struct Service {
    pub handler: Box<dyn Fn(&Request) -> Response + Send + Sync>,
    pub refuse: fn(Refusal) -> Response,
    pub max_body: usize,
    pub patience: Patience,
}

/// How long a client may keep its thread waiting.
#[derive(Clone, Copy)]
pub struct Patience {
    /// For the first byte of a request.
    pub idle: Duration,
    /// For all of the rest of a request, and again to take all of its response.
    pub transfer: Duration,
    /// For the client to stop sending once the last response has left.
    pub linger: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { idle: Duration::from_secs(30), transfer: Duration::from_secs(10), linger: Duration::from_secs(2) }
    }
}

impl Service {
    /// Returns when the connection is over. An error means only that this client is gone.
    pub fn converse(&self, socket: TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let mut client = BufReader::new(Timed { socket: Arc::new(socket), deadline: Instant::now() });
        loop {
            client.get_mut().allow(self.patience.idle);
            if client.fill_buf()?.is_empty() {
                return Ok(());
            }
            client.get_mut().allow(self.patience.transfer);
            let (bytes, keep_alive) = self.answer(&mut client);
            client.get_mut().allow(self.patience.transfer).write_all(&bytes)?;
            if !keep_alive {
                break;
            }
        }
        // Closing with input unread resets the connection, which can destroy the response before it is read.
        client.get_ref().socket.shutdown(Shutdown::Write)?;
        io::copy(client.get_mut().allow(self.patience.linger), &mut io::sink()).map(drop)
    }

    /// The response to the next request, and whether another may follow.
    fn answer(&self, client: &mut BufReader<Timed>) -> (Vec<u8>, bool) {
        let socket = Arc::clone(&client.get_ref().socket);
        let invite_body = || _ = (&*socket).write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        let request = match parse::request(client, self.max_body, invite_body) {
            Ok(request) => Request { socket: Some(socket), ..request },
            Err(refusal) => return (self.last_words(refusal), false),
        };
        let response = catch_unwind(AssertUnwindSafe(|| (self.handler)(&request)));
        let response = response.unwrap_or_else(|_| (self.refuse)(HANDLER_FAILED));
        // After a 411, what follows may be a body of unknown length and not a request.
        let keep_alive = request.keeps_alive() && response.status != 411;
        (response.into_bytes(&request.method, keep_alive), keep_alive)
    }

    pub fn last_words(&self, refusal: Refusal) -> Vec<u8> {
        (self.refuse)(refusal).into_bytes("", false)
    }
}

/// A socket with one deadline for many reads or writes, which a client that trickles bytes cannot put off.
struct Timed {
    socket: Arc<TcpStream>,
    deadline: Instant,
}

impl Timed {
    fn allow(&mut self, time: Duration) -> &mut Self {
        self.deadline = Instant::now() + time;
        self
    }

    fn time_left(&self) -> io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.socket.set_read_timeout(Some(self.time_left()?))?;
            match (&*self.socket).read(buffer) {
                // Suspending and resuming the process interrupts a read that has a timeout.
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.set_write_timeout(Some(self.time_left()?))?;
        (&*self.socket).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
