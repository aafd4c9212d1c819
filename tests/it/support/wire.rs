//! An HTTP client that sends exactly the bytes it is given.

use std::io::{BufReader, Write};
use std::net::TcpStream;

use serde_json::Value;

use super::{PATIENCE, Request};

pub struct Connection(pub BufReader<TcpStream>);

pub struct Answer {
    pub status: u16,
    /// Null for an empty body.
    pub json: Value,
    pub raw: Request,
}

impl Connection {
    pub fn to(port: u16) -> Self {
        let socket = TcpStream::connect(("localhost", port)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
        self
    }

    /// `start` is a method and a target; `headers` are whole lines.
    pub fn send(&mut self, start: &str, headers: &str, body: &str) -> &mut Self {
        self.write(&format!("{start} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()))
    }

    pub fn answer(&mut self) -> Answer {
        // A response has a request's shape, with the status for its second word.
        let raw = Request::read(&mut self.0, 0).unwrap();
        let json = if raw.body.is_empty() { Value::Null } else { serde_json::from_slice(&raw.body).unwrap() };
        assert_eq!(raw.header("content-type").is_some_and(|kind| kind.ends_with("json")), !json.is_null());
        Answer { status: raw.target.parse().unwrap(), json, raw }
    }
}
