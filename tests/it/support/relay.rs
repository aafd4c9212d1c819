//! Proxies that lead every request to a host on loopback, whatever address or name they are asked for.

use std::io::{self, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Host, Request};

pub struct Relay {
    pub address: String,
    log: Log,
}

type Log = Arc<Mutex<Vec<String>>>;

impl Relay {
    /// An HTTP proxy. It tunnels port 443 to `secure`, and any other port to `plain`.
    pub fn http(secure: &Host, plain: &Host) -> Self {
        let ports = [secure.port, plain.port];
        Self::start(move |client, log| {
            let target = Request::read(&mut BufReader::new(&*client), 0).unwrap().target;
            let port = if target.ends_with(":443") { ports[0] } else { ports[1] };
            log.lock().unwrap().push(target);
            client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n")?;
            Ok(Some(port))
        })
    }

    /// A SOCKS5 proxy that wants this `USER:PASSWORD`, if there is one.
    pub fn socks(host: &Host, login: Option<&'static str>) -> Self {
        let port = host.port;
        Self::start(move |client, log| {
            if !socks_log_in(client, login)? {
                return Ok(None);
            }
            let host = match read_array(client)? {
                [5, 1, 0, 1] => Ipv4Addr::from(read_array::<4>(client)?).to_string(),
                [5, 1, 0, 3] => read_counted(client)?,
                other => panic!("{other:?}"),
            };
            let target = format!("{host}:{}", u16::from_be_bytes(read_array(client)?));
            log.lock().unwrap().push(target);
            client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
            Ok(Some(port))
        })
    }

    /// Each `HOST:PORT` that it was asked for.
    pub fn targets(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    /// `negotiate` gives the port that a client is joined to.
    fn start(negotiate: impl Fn(&mut TcpStream, &Log) -> io::Result<Option<u16>> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap().to_string(), log: Log::default() };
        let log = Arc::clone(&relay.log);
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                if let Ok(Some(port)) = negotiate(&mut client, &log) {
                    let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
                    pass_on(&client, &server);
                    pass_on(&server, &client);
                }
            }
        });
        relay
    }
}

fn pass_on(from: &TcpStream, to: &TcpStream) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
}

fn socks_log_in(client: &mut TcpStream, login: Option<&str>) -> io::Result<bool> {
    read_array::<1>(client)?;
    let methods = read_counted(client)?;
    let Some(login) = login else { return client.write_all(&[5, 0]).map(|()| true) };
    if !methods.contains('\x02') {
        return client.write_all(&[5, 0xff]).map(|()| false);
    }
    client.write_all(&[5, 2])?;
    read_array::<1>(client)?;
    let is_right = format!("{}:{}", read_counted(client)?, read_counted(client)?) == login;
    client.write_all(&[1, u8::from(!is_right)]).map(|()| is_right)
}

fn read_array<const N: usize>(client: &mut TcpStream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    client.read_exact(&mut bytes).map(|()| bytes)
}

fn read_counted(client: &mut TcpStream) -> io::Result<String> {
    let [length] = read_array(client)?;
    io::read_to_string(client.take(length.into()))
}
