//! One client's requests, in turn, each under a deadline.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deadline::time_left;
use super::parse;
use super::request::Request;
use super::response::{Refusal, Response};

const HANDLER_FAILED: Refusal = Refusal { status: 500, reason: "The server failed on this request." };

/// How long the thread that accepts connections spends on one that it turns away.
const TURN_AWAY_TIMEOUT: Duration = Duration::from_millis(50);

type Handler = dyn Fn(&mut Request) -> Response + Send + Sync;

/// What all the connections of a listener share.
pub struct Service {
    pub handler: Box<Handler>,
    pub refuse: fn(Refusal) -> Response,
    pub max_body: usize,
    pub timeouts: Timeouts,
}

/// How long a client may keep its thread waiting.
#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For the first byte of a request.
    pub idle: Duration,
    /// For all of the rest of a request, and again to take all of its response.
    pub transfer: Duration,
    /// For the client to stop sending once the last response has left.
    pub linger: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { idle: Duration::from_secs(30), transfer: Duration::from_secs(10), linger: Duration::from_secs(2) }
    }
}

impl Service {
    /// Returns when the connection is over. An error means only that this client is gone.
    pub fn serve(&self, socket: Arc<TcpStream>) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let mut client = BufReader::new(Timed { socket, deadline: Instant::now() });
        loop {
            client.get_mut().allow(self.timeouts.idle);
            if client.fill_buf()?.is_empty() {
                return Ok(());
            }
            if !self.answer(&mut client)? {
                return client.get_mut().allow(self.timeouts.linger).close();
            }
        }
    }

    /// Refuses a connection that cannot be served, without reading its request.
    pub fn turn_away(&self, socket: Arc<TcpStream>, refusal: Refusal) -> io::Result<()> {
        let mut client = Timed { socket, deadline: Instant::now() + TURN_AWAY_TIMEOUT };
        (self.refuse)(refusal).header("Retry-After", "1").write(&mut client, "", false)?;
        client.close()
    }

    /// Answers the next request, and says whether another may follow.
    fn answer(&self, client: &mut BufReader<Timed>) -> io::Result<bool> {
        let socket = Arc::clone(&client.get_mut().allow(self.timeouts.transfer).socket);
        let invite_body = || _ = (&*socket).write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        let mut request = match parse::request(client, self.max_body, invite_body) {
            Ok(request) => Request { socket: Some(socket), ..request },
            Err(refusal) => {
                (self.refuse)(refusal).write(client.get_mut().allow(self.timeouts.transfer), "", false)?;
                return Ok(false);
            }
        };
        let response = catch_unwind(AssertUnwindSafe(|| (self.handler)(&mut request)));
        let response = response.unwrap_or_else(|_| (self.refuse)(HANDLER_FAILED));
        // After a 411, what follows may be a body of unknown length and not a request.
        let keep_alive = request.keeps_alive() && response.status != 411;
        response.write(client.get_mut().allow(self.timeouts.transfer), &request.method, keep_alive)?;
        Ok(keep_alive)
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

    /// Closing with input unread resets the connection, which can destroy the response before it is read.
    fn close(&mut self) -> io::Result<()> {
        self.socket.shutdown(Shutdown::Write)?;
        io::copy(self, &mut io::sink()).map(drop)
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.socket.set_read_timeout(Some(time_left(self.deadline)?))?;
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
        self.socket.set_write_timeout(Some(time_left(self.deadline)?))?;
        (&*self.socket).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    const BRIEF: Duration = Duration::from_millis(50);

    fn connect(timeouts: Timeouts) -> TcpStream {
        let handler = Box::new(|request: &mut Request| match request.path() {
            "/panic" => panic!("on purpose"),
            "/411" => Response::new(411),
            _ => Response::new(200).body("a/b", request.body.clone()),
        });
        let refuse = |refusal: Refusal| Response::new(refusal.status).body("own/words", "");
        let service = Service { handler, refuse, max_body: 8, timeouts };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        thread::spawn(move || service.serve(Arc::new(listener.accept()?.0)));
        client
    }

    /// All that the server says until it closes.
    fn exchange(timeouts: Timeouts, sent: &str) -> String {
        let mut client = connect(timeouts);
        client.write_all(sent.as_bytes()).unwrap();
        io::read_to_string(client).unwrap()
    }

    fn statuses(responses: &str) -> Vec<&str> {
        responses.split("HTTP/1.1 ").skip(1).map(|response| &response[..3]).collect()
    }

    #[test]
    fn a_connection_lasts_until_its_framing_is_in_doubt() {
        let get = |path| format!("GET {path} HTTP/1.1\r\nHost: h\r\n\r\n");
        let last = "GET / HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n";
        for (first, expected) in [
            (get("/"), &["200", "200"][..]),
            (get("/panic"), &["500", "200"]),
            (get("/411"), &["411"]),
            (get("nonsense"), &["400"]),
        ] {
            assert_eq!(statuses(&exchange(Timeouts::default(), &(first + last))), expected);
        }
    }

    #[test]
    fn a_client_that_waits_to_continue_is_told_to() {
        let mut client = connect(Timeouts::default());
        let head =
            "PUT / HTTP/1.1\r\nHost: h\r\nConnection: close\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";
        client.write_all(head.as_bytes()).unwrap();
        assert_eq!(io::read_to_string((&client).take(25)).unwrap(), "HTTP/1.1 100 Continue\r\n\r\n");
        client.write_all(b"hi").unwrap();
        assert!(io::read_to_string(client).unwrap().ends_with("\r\n\r\nhi"));
    }

    #[test]
    fn a_client_that_sends_all_of_a_huge_body_still_gets_the_refusal() {
        let sent = format!("PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 8000000\r\n\r\n{}", "x".repeat(8_000_000));
        let response = exchange(Timeouts { linger: Duration::from_secs(20), ..Timeouts::default() }, &sent);
        assert!(response.starts_with("HTTP/1.1 413") && response.contains("own/words"), "{response}");
    }

    #[test]
    fn an_idle_client_is_dropped_and_a_stalled_one_is_told_why() {
        assert_eq!(exchange(Timeouts { idle: BRIEF, ..Timeouts::default() }, ""), "");
        for sent in ["GET / HT", "PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nx"] {
            assert_eq!(statuses(&exchange(Timeouts { transfer: 4 * BRIEF, ..Timeouts::default() }, sent)), ["408"]);
        }
    }

    #[test]
    fn trickling_bytes_does_not_put_off_the_deadline() {
        let client = connect(Timeouts { transfer: 4 * BRIEF, ..Timeouts::default() });
        let mut writer = client.try_clone().unwrap();
        thread::spawn(move || {
            while writer.write_all(b"G").is_ok() {
                thread::sleep(BRIEF / 5);
            }
        });
        assert_eq!(io::read_to_string(client.take(12)).unwrap(), "HTTP/1.1 408");
    }
}
