//! A web host that answers as a test tells it to, and remembers what it was asked.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub target: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// Which of the host's connections it came on, from 0.
    pub connection: usize,
}

impl Request {
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn read(input: &mut impl BufRead, connection: usize) -> Option<Self> {
        let head: Vec<_> = input.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let mut words = head.first()?.split(' ').map(str::to_owned);
        let headers =
            head[1..].iter().filter_map(|line| line.split_once(": ")).map(|(name, value)| (name.into(), value.into()));
        let mut request = Self {
            method: words.next()?,
            target: words.next()?,
            headers: headers.collect(),
            body: Vec::new(),
            connection,
        };
        request.body.resize(request.header("content-length").map_or(0, |length| length.parse().unwrap()), 0);
        input.read_exact(&mut request.body).ok().map(|()| request)
    }
}

type Script = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

pub enum Reply {
    Whole {
        status: u16,
        headers: String,
        body: Vec<u8>,
    },
    /// Writes what it likes, and then the connection is closed.
    Script(Script),
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self::Whole { status, headers: String::new(), body: Vec::new() }
    }

    pub fn with_body(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::Whole { status, headers: format!("Content-Type: {content_type}\r\n"), body: body.into() }
    }

    pub fn text(text: &str) -> Self {
        Self::with_body(200, "text/plain", text)
    }

    pub fn json(status: u16, value: &Value) -> Self {
        Self::with_body(status, "application/json", value.to_string())
    }

    pub fn redirect(location: &str) -> Self {
        Self::status(302).header("Location", location)
    }

    pub fn script(script: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'static) -> Self {
        Self::Script(Box::new(script))
    }

    pub fn raw(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::script(move |out| out.write_all(&bytes))
    }

    pub fn hang_up() -> Self {
        Self::raw("")
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        let Self::Whole { headers, .. } = &mut self else { panic!("a script writes its own headers") };
        *headers += &format!("{name}: {value}\r\n");
        self
    }
}

pub struct Host {
    pub port: u16,
    /// `http://127.0.0.1:PORT`, or `https://localhost:PORT`.
    pub origin: String,
    log: Arc<Mutex<Vec<Request>>>,
}

impl Host {
    pub fn start(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::listen(None, answer)
    }

    pub(super) fn listen(
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let origin =
            if tls.is_some() { format!("https://localhost:{port}") } else { format!("http://127.0.0.1:{port}") };
        let log = Arc::new(Mutex::new(Vec::new()));
        let requests = Arc::clone(&log);
        let answer = Arc::new(move |request: Request| {
            requests.lock().unwrap().push(request.clone());
            answer(&request)
        });
        thread::spawn(move || {
            for (connection, socket) in listener.incoming().flatten().enumerate() {
                let (answer, tls) = (Arc::clone(&answer), tls.clone());
                thread::spawn(move || match tls {
                    Some(tls) => {
                        converse(StreamOwned::new(ServerConnection::new(tls).unwrap(), socket), connection, &*answer)
                    }
                    None => converse(socket, connection, &*answer),
                });
            }
        });
        Self { port, origin, log }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.log.lock().unwrap().clone()
    }

    pub fn paths(&self) -> Vec<String> {
        self.requests().iter().map(|request| request.path().to_owned()).collect()
    }
}

fn converse(stream: impl Read + Write, connection: usize, answer: &dyn Fn(Request) -> Reply) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    while let Some(request) = Request::read(&mut stream, connection) {
        match answer(request) {
            Reply::Script(script) => return script(stream.get_mut()),
            Reply::Whole { status, headers, body } => {
                let head = format!("HTTP/1.1 {status} Status\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
                stream.get_mut().write_all(&[head.as_bytes(), &body].concat())?;
                stream.get_mut().flush()?;
            }
        }
    }
    Ok(())
}
