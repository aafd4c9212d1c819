//! From a URL to an open socket: look up, check, connect. No other code opens a connection.

use std::net::IpAddr;

use super::deadline::Deadline;
use super::error::Error;
use super::policy::{Checked, Target};
use super::proxy::forward::Forwarding;
use super::proxy::setting::Proxy;
use super::proxy::tunnel;
use super::resolve;
use super::settings::Settings;
use super::stream::Stream;
use crate::url::Url;

/// How to reach a host, with the guard's consent.
#[derive(Clone, Debug)]
pub enum Route {
    Direct(Vec<Checked>),
    Proxied(Proxy, Vec<Target>),
}

impl Route {
    /// Looks the name up once, unless that is left to a proxy.
    pub(super) fn plan(url: &Url, settings: &Settings, deadline: &Deadline) -> Result<Self, Error> {
        settings.policy.check_url(url)?;
        let proxy = settings.proxies.for_url(url)?;
        if let Some(proxy) = proxy.filter(|_| settings.proxies.resolves) {
            return Ok(Self::Proxied(proxy.clone(), vec![Target::Name(settings.policy.check_name(url)?)]));
        }
        let answers = resolve::lookup(url.host(), deadline).map_err(|error| Error::Lookup {
            name: url.host().to_string(),
            cause: error.into(),
            behind_proxy: proxy.is_some(),
        })?;
        let addresses = settings.policy.check_addresses(url, &answers)?;
        Ok(match proxy {
            Some(proxy) => Self::Proxied(proxy.clone(), addresses.into_iter().map(Target::Address).collect()),
            None => Self::Direct(addresses),
        })
    }

    /// What the look-up gave; nothing if it is left to a proxy.
    pub fn addresses(&self) -> Vec<IpAddr> {
        let ip = |checked: &Checked| checked.address().ip();
        match self {
            Self::Direct(addresses) => addresses.iter().map(ip).collect(),
            Self::Proxied(_, targets) => targets
                .iter()
                .filter_map(|target| if let Target::Address(checked) = target { Some(ip(checked)) } else { None })
                .collect(),
        }
    }

    /// A stream that reaches the host itself.
    pub(super) fn open(&self, url: &Url, deadline: &Deadline) -> Result<Stream, Error> {
        match self {
            Self::Direct(addresses) => {
                let addresses: Vec<_> = addresses.iter().map(|checked| checked.address()).collect();
                Stream::connect(&addresses, deadline).map_err(|error| Error::Connect {
                    authority: format!("{}:{}", url.host(), url.port()),
                    cause: error.into(),
                })
            }
            Self::Proxied(proxy, targets) => tunnel::open(proxy, targets, deadline),
        }
    }

    /// For plain http, a stream to a proxy that forwards requests will do too.
    pub(super) fn open_plain(&self, url: &Url, deadline: &Deadline) -> Result<(Stream, Option<Forwarding>), Error> {
        match self {
            Self::Direct(_) => Ok((self.open(url, deadline)?, None)),
            Self::Proxied(proxy, targets) => tunnel::open_or_forward(proxy, targets, deadline),
        }
    }
}
