//! Opening a connection through a proxy of either kind.

use std::io;
use std::net::SocketAddr;

use super::forward::Forwarding;
use super::refusal::ProxyRefusal;
use super::setting::{Protocol, Proxy};
use super::{connect, socks};
use crate::httpd::is_timeout;
use crate::net::deadline::Deadline;
use crate::net::error::Error;
use crate::net::policy::Target;
use crate::net::stream::Stream;
use crate::net::{race, resolve};

enum Failure {
    Io(io::Error),
    Refused(Target, ProxyRefusal),
    Silent(Target),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A tunnel to the first of `targets` that the proxy reaches.
pub fn open(proxy: &Proxy, targets: &[Target], deadline: &Deadline) -> Result<Stream, Error> {
    race_tunnels(proxy, targets, deadline).map_err(|failure| explain(proxy, failure))
}

/// For plain http. Where the proxy forbids the tunnel, this gives a connection to the proxy itself.
pub fn open_or_forward(
    proxy: &Proxy,
    targets: &[Target],
    deadline: &Deadline,
) -> Result<(Stream, Option<Forwarding>), Error> {
    match race_tunnels(proxy, targets, deadline) {
        Ok(stream) => Ok((stream, None)),
        Err(Failure::Refused(target, ProxyRefusal::Http(status @ (400 | 403 | 405 | 501)))) => {
            let stream = addresses(proxy, deadline).and_then(|addresses| Stream::connect(&addresses, deadline));
            let stream = stream.map_err(|error| explain(proxy, error.into()))?;
            Ok((stream, Some(Forwarding::new(proxy.clone(), target, status))))
        }
        Err(failure) => Err(explain(proxy, failure)),
    }
}

/// The user chose the proxy, so its own address is not the guard's concern.
fn addresses(proxy: &Proxy, deadline: &Deadline) -> io::Result<Vec<SocketAddr>> {
    let ips = resolve::lookup(proxy.host(), deadline)?;
    Ok(ips.into_iter().map(|ip| SocketAddr::new(ip, proxy.port())).collect())
}

fn race_tunnels(proxy: &Proxy, targets: &[Target], deadline: &Deadline) -> Result<Stream, Failure> {
    let addresses = addresses(proxy, deadline)?;
    let proxy = proxy.clone();
    race::first_success(targets, deadline, move |target, deadline| {
        let mut stream = Stream::connect(&addresses, deadline)?;
        let ask = match proxy.protocol() {
            Protocol::Http => connect::ask,
            Protocol::Socks5 => socks::ask,
        };
        match ask(&proxy, &mut stream, target, deadline) {
            Ok(None) => Ok(stream),
            Ok(Some(refusal)) => Err(Failure::Refused(target.clone(), refusal)),
            Err(error) if is_timeout(&error) => Err(Failure::Silent(target.clone())),
            Err(error) => Err(error.into()),
        }
    })
}

fn explain(proxy: &Proxy, failure: Failure) -> Error {
    let proxy = proxy.clone();
    match failure {
        Failure::Io(error) => Error::ProxyUnreachable { proxy, cause: error.into() },
        Failure::Silent(target) => Error::ProxySilent { proxy, target },
        Failure::Refused(target, refusal) => Error::ProxyRefused { proxy, target, refusal },
    }
}
