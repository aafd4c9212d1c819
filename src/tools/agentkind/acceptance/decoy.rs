//! A registry on loopback that notes each request, and leaves those for one path unanswered.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use serde_json::json;

use super::checks::Seen;
use crate::httpd::{Listener, Request, Response};

const STALLED_PATH: &str = "/stalled";
const TIMEOUT_SECONDS: u64 = 1;
/// Room for a body that should not be there, so that it is seen.
const MAX_BODY: usize = 1 << 20;

pub struct Decoy {
    port: u16,
    seen: Receiver<Seen>,
}

impl Decoy {
    pub fn start() -> io::Result<Self> {
        let listener = Listener::bind(0)?;
        let port = listener.port();
        let (sender, seen) = mpsc::channel();
        thread::spawn(move || {
            listener.serve(MAX_BODY, move |request| {
                _ = sender.send(Seen { method: request.method.clone(), has_payload: has_payload(request) });
                answer(request)
            })
        });
        Ok(Self { port, seen })
    }

    /// For a server whose every request times out.
    pub fn flags_to_stall(&self) -> Vec<String> {
        [self.flags_for(STALLED_PATH), vec![format!("--timeout={TIMEOUT_SECONDS}")]].concat()
    }

    /// For a server whose every request is answered.
    pub fn flags_to_watch(&self) -> Vec<String> {
        self.flags_for("/")
    }

    /// None of the user's flags, since a proxy or a list of hosts would keep the requests from arriving.
    fn flags_for(&self, path: &str) -> Vec<String> {
        vec![format!("--discovery-url=http://127.0.0.1:{}{path}", self.port), "--no-proxy".to_owned()]
    }

    pub fn take_seen(&self) -> Vec<Seen> {
        self.seen.try_iter().collect()
    }
}

fn has_payload(request: &Request) -> bool {
    !request.body.is_empty()
        || request.query().is_some()
        || ["authorization", "cookie"].iter().any(|name| request.header(name).is_some())
}

/// One document serves as the root and as all that the root names.
fn answer(request: &Request) -> Response {
    if request.path() == STALLED_PATH {
        thread::sleep(Duration::from_secs(60 * TIMEOUT_SECONDS));
    }
    let document = json!({
        "api": {"contracts": "/", "status": "/", "links": "/", "risk": "/"},
        "contracts": [{"address": "Decoy", "network": "mainnet"}],
    });
    Response::new(200).body("application/json", document.to_string())
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn whatever_is_more_than_a_plain_get_is_seen() {
        let decoy = Decoy::start().unwrap();
        for (start, rest, has_payload) in [
            ("GET /", "\r\n", false),
            ("DELETE /", "\r\n", false),
            ("POST /", "Content-Length: 2\r\n\r\n{}", true),
            ("GET /?key=1", "\r\n", true),
            ("GET /", "Authorization: Bearer 1\r\n\r\n", true),
        ] {
            let mut stream = TcpStream::connect(("127.0.0.1", decoy.port)).unwrap();
            write!(stream, "{start} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{rest}", decoy.port).unwrap();
            stream.read_exact(&mut [0]).unwrap();
            let [seen] = &decoy.take_seen()[..] else { panic!("{start} was not seen once") };
            assert!(start.starts_with(&format!("{} ", seen.method)) && seen.has_payload == has_payload, "{start}");
        }
    }
}
