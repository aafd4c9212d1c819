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

    fn connect(patience: Patience) -> TcpStream {
        let handler = Box::new(|request: &Request| match request.path() {
            "/panic" => panic!("on purpose"),
            "/411" => Response::new(411),
            _ => Response::new(200).body("a/b", request.body.clone()),
        });
        let refuse = |refusal: Refusal| Response::new(refusal.status).body("own/words", "");
        let service = Service { handler, refuse, max_body: 8, patience };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        thread::spawn(move || service.converse(listener.accept()?.0));
        client
    }

    /// All that the server says until it closes.
    fn exchange(patience: Patience, sent: &str) -> String {
        let mut client = connect(patience);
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
            assert_eq!(statuses(&exchange(Patience::default(), &(first + last))), expected);
        }
    }

    #[test]
    fn a_client_that_waits_to_continue_is_told_to() {
        let mut client = connect(Patience::default());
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
        let response = exchange(Patience { linger: Duration::from_secs(20), ..Patience::default() }, &sent);
        assert!(response.starts_with("HTTP/1.1 413") && response.contains("own/words"), "{response}");
    }

    #[test]
    fn an_idle_client_is_dropped_and_a_stalled_one_is_told_why() {
        assert_eq!(exchange(Patience { idle: BRIEF, ..Patience::default() }, ""), "");
        for sent in ["GET / HT", "PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nx"] {
            assert_eq!(statuses(&exchange(Patience { transfer: 4 * BRIEF, ..Patience::default() }, sent)), ["408"]);
        }
    }

    #[test]
    fn trickling_bytes_does_not_put_off_the_deadline() {
        let client = connect(Patience { transfer: 4 * BRIEF, ..Patience::default() });
        let mut writer = client.try_clone().unwrap();
        thread::spawn(move || {
            while writer.write_all(b"G").is_ok() {
                thread::sleep(BRIEF / 5);
            }
        });
        assert_eq!(io::read_to_string(client.take(12)).unwrap(), "HTTP/1.1 408");
    }
}
