//! The loopback sockets, and a thread for each connection to them.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::connection::{Service, Timeouts};
use super::request::Request;
use super::response::{Refusal, Response};

/// Half the usual limit on open files, which leaves the rest to the handler.
const MAX_CONNECTIONS: usize = 512;
const TOO_MANY: Refusal = Refusal { status: 503, reason: "Too many connections are open; close some and try again." };
const NO_THREAD: Refusal = Refusal {
    status: 503,
    reason: "The server is at its limit of threads (ulimit -u); close some connections and try again.",
};
const NO_DESCRIPTOR: Refusal = Refusal {
    status: 503,
    reason: "The server is at its limit of open files (ulimit -n); close some connections and try again.",
};
const ATTEMPTS_AT_A_FREE_PORT: usize = 16;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(20);

/// One port on both `127.0.0.1` and `::1`, since `localhost` may mean either.
pub struct Listener {
    port: u16,
    ipv4: TcpListener,
    /// Absent on a machine without IPv6.
    ipv6: Option<TcpListener>,
    refuse: fn(Refusal) -> Response,
}

impl Listener {
    /// Port 0 picks a free one. The error names the port.
    pub fn bind(port: u16) -> io::Result<Self> {
        let retries = if port == 0 { ATTEMPTS_AT_A_FREE_PORT } else { 0 };
        let mut bound = Self::bind_both(port);
        for _ in 0..retries {
            bound = bound.or_else(|_| Self::bind_both(port));
        }
        bound.map_err(|error| {
            let advice = "choose another port, or 0 for any free one";
            io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}; {advice}"))
        })
    }

    fn bind_both(port: u16) -> io::Result<Self> {
        let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = ipv4.local_addr()?.port();
        let ipv6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            // Clients of `localhost` would reach the other program.
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            bound => bound.ok(),
        };
        Ok(Self { port, ipv4, ipv6, refuse: Response::from })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Words the answers that the handler never sees, such as 413. They are plain text otherwise.
    #[must_use]
    pub fn refuse_with(self, refuse: fn(Refusal) -> Response) -> Self {
        Self { refuse, ..self }
    }

    /// Serves until the process ends. A body over `max_body` bytes is refused unread.
    pub fn serve(self, max_body: usize, handler: impl Fn(&mut Request) -> Response + Send + Sync + 'static) -> ! {
        let Self { ipv4, ipv6, refuse, .. } = self;
        let service = Arc::new(Service { handler: Box::new(handler), refuse, max_body, timeouts: Timeouts::default() });
        if let Some(ipv6) = ipv6 {
            let service = Arc::clone(&service);
            // Without a thread the socket closes, and clients fall back to IPv4.
            _ = thread::Builder::new().spawn(move || accept(&ipv6, &service));
        }
        accept(&ipv4, &service)
    }
}

fn accept(listener: &TcpListener, service: &Arc<Service>) -> ! {
    // A descriptor to give up when there is no other, so that a client can still be told why it is not served.
    let mut spare = listener.try_clone().ok();
    loop {
        let Ok((socket, _)) = listener.accept() else {
            if spare.take().is_none() {
                thread::sleep(PAUSE_AFTER_FAILED_ACCEPT);
            }
            continue;
        };
        let socket = Arc::new(socket);
        spare = spare.or_else(|| listener.try_clone().ok());
        let started = if spare.is_some() { start_connection(&socket, service) } else { Err(NO_DESCRIPTOR) };
        if let Err(refusal) = started {
            _ = service.turn_away(socket, refusal);
        }
    }
}

fn start_connection(socket: &Arc<TcpStream>, service: &Arc<Service>) -> Result<(), Refusal> {
    // Each connection's thread holds one reference.
    if Arc::strong_count(service) > MAX_CONNECTIONS {
        return Err(TOO_MANY);
    }
    let socket = Arc::clone(socket);
    let service = Arc::clone(service);
    thread::Builder::new().spawn(move || service.serve(socket)).map(drop).map_err(|_| NO_THREAD)
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn both_loopback_addresses_answer() {
        let listener = Listener::bind(0).unwrap();
        let mut addresses = vec![IpAddr::from(Ipv4Addr::LOCALHOST)];
        addresses.extend(TcpListener::bind("[::1]:0").map(|_| IpAddr::from(Ipv6Addr::LOCALHOST)));
        let port = listener.port();
        thread::spawn(|| listener.serve(0, |request| Response::new(200).body("a/b", request.path())));
        for address in addresses {
            let mut client = TcpStream::connect((address, port)).unwrap();
            client.write_all(b"GET /here HTTP/1.0\r\n\r\n").unwrap();
            assert!(io::read_to_string(client).unwrap().ends_with("/here"), "{address}");
        }
    }

    #[test]
    fn a_port_in_use_on_either_address_is_an_error_that_names_it() {
        for taken in ["127.0.0.1:0", "[::1]:0"].into_iter().flat_map(TcpListener::bind) {
            let port = taken.local_addr().unwrap().port();
            let error = Listener::bind(port).err().unwrap();
            assert!(error.kind() == ErrorKind::AddrInUse && error.to_string().contains(&format!("port {port}")));
        }
    }
}
