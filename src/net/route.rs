//! From a URL to an open socket: look up, check, connect. No other code opens a connection.

use std::io;
use std::net::SocketAddr;

use super::deadline::Deadline;
use super::error::Error;
use super::policy::{Checked, CheckedName};
use super::proxy::Proxy;
use super::settings::Settings;
use super::stream::Stream;
use super::{race, resolve, tunnel};
use crate::httpd::is_timeout;
use crate::url::Url;

/// How to reach a host, with the guard's consent.
#[derive(Clone, Debug)]
pub enum Route {
    Direct(Vec<Checked>),
    Tunnel(Proxy, Vec<Checked>),
    TunnelByName(Proxy, CheckedName),
}

impl Route {
    /// Looks the name up once, unless that is left to a proxy.
    pub(super) fn plan(url: &Url, settings: &Settings, deadline: &Deadline) -> Result<Self, Error> {
        settings.policy.check_url(url)?;
        let proxy = settings.proxies.for_url(url)?.cloned();
        if let Some(proxy) = proxy.clone().filter(|_| settings.proxies.resolves) {
            return Ok(Self::TunnelByName(proxy, settings.policy.check_name(url)?));
        }
        let answers = resolve::lookup(url.host(), deadline).map_err(|error| Error::Lookup {
            name: url.host().to_string(),
            cause: error.into(),
            behind_proxy: proxy.is_some(),
        })?;
        let addresses = settings.policy.check_addresses(url, &answers)?;
        Ok(match proxy {
            Some(proxy) => Self::Tunnel(proxy, addresses),
            None => Self::Direct(addresses),
        })
    }

    pub(super) fn open(&self, url: &Url, deadline: &Deadline) -> Result<Stream, Error> {
        let sockets = |addresses: &[Checked]| addresses.iter().map(|checked| checked.address()).collect::<Vec<_>>();
        match self {
            Self::Direct(addresses) => connect(&sockets(addresses), deadline).map_err(|error| Error::Connect {
                authority: format!("{}:{}", url.host(), url.port()),
                cause: error.into(),
            }),
            Self::Tunnel(proxy, addresses) => {
                tunnel(proxy, sockets(addresses).iter().map(SocketAddr::to_string).collect(), true, deadline)
            }
            Self::TunnelByName(proxy, name) => tunnel(proxy, vec![name.authority().to_owned()], false, deadline),
        }
    }
}

fn connect(addresses: &[SocketAddr], deadline: &Deadline) -> io::Result<Stream> {
    race::first_success(addresses, deadline, |&address, deadline| Stream::connect(address, deadline))
}

enum TunnelFailure {
    Io(io::Error),
    Refused { target: String, status: u16 },
    Silent { target: String },
}

impl From<io::Error> for TunnelFailure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The user chose the proxy, so its own address is not the guard's concern.
fn tunnel(proxy: &Proxy, targets: Vec<String>, by_address: bool, deadline: &Deadline) -> Result<Stream, Error> {
    let open = || {
        let with_port = |ip| SocketAddr::new(ip, proxy.url().port());
        let addresses: Vec<_> = resolve::lookup(proxy.url().host(), deadline)?.into_iter().map(with_port).collect();
        let proxy = proxy.clone();
        race::first_success(&targets, deadline, move |target, deadline| {
            let mut stream = connect(&addresses, deadline)?;
            match tunnel::ask(&proxy, &mut stream, target, deadline) {
                Ok(200..300) => Ok(stream),
                Ok(status) => Err(TunnelFailure::Refused { target: target.clone(), status }),
                Err(error) if is_timeout(&error) => Err(TunnelFailure::Silent { target: target.clone() }),
                Err(error) => Err(error.into()),
            }
        })
    };
    open().map_err(|failure| match failure {
        TunnelFailure::Io(error) => Error::ProxyUnreachable { proxy: Box::new(proxy.clone()), cause: error.into() },
        TunnelFailure::Silent { target } => Error::ProxySilent { proxy: Box::new(proxy.clone()), target },
        TunnelFailure::Refused { target, status } => {
            Error::ProxyRefused { proxy: Box::new(proxy.clone()), target, status, by_address }
        }
    })
}
