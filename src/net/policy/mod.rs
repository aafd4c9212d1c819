//! The guard: which URLs may be asked for, and which addresses connected to. Pure functions.

mod ranges;

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use super::cidr::{Cidr, NotARange};
use super::host_pattern::{HostPattern, NotAHost, is_within};
use crate::url::{Host, Url};

/// Endings of names that only a local resolver can answer.
const LOCAL_DOMAINS: [&str; 9] =
    ["localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp", "home.arpa"];

/// The default admits https to public addresses, and nothing else.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub allow_local: bool,
    /// Plain http to public hosts.
    pub allow_http: bool,
    pub allow_private: Vec<Exception>,
    pub only_hosts: Vec<HostPattern>,
    pub deny_hosts: Vec<HostPattern>,
    /// An origin that the user configured: it may be private, and on loopback plain http.
    pub configured_origin: Option<Url>,
}

/// What the user admits that is not public.
#[derive(Clone, Debug)]
pub enum Exception {
    /// Any address of this host, over http too.
    Host(HostPattern),
    /// Look-up answers in this range, but no address written in a URL.
    Answers(Cidr),
}

#[derive(Clone, Copy, Debug)]
pub enum PatternError {
    Host(NotAHost),
    Range(NotARange),
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host(error) => error.fmt(f),
            Self::Range(error) => error.fmt(f),
        }
    }
}

impl FromStr for Exception {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains('/') && !text.contains("//") {
            text.parse().map(Self::Answers).map_err(PatternError::Range)
        } else {
            text.parse().map(Self::Host).map_err(PatternError::Host)
        }
    }
}

/// An address that the policy admitted. Only this module makes one, and a connection to a host needs one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checked(SocketAddr);

impl Checked {
    pub fn address(self) -> SocketAddr {
        self.0
    }
}

/// A host that the policy leaves to a proxy to look up.
#[derive(Clone, Debug)]
pub struct CheckedName(Box<Url>);

/// What a proxy is asked to connect to. It prints as `HOST:PORT`.
#[derive(Clone, Debug)]
pub enum Target {
    Address(Checked),
    Name(CheckedName),
}

impl Target {
    pub fn host(&self) -> Host<'_> {
        match self {
            Self::Address(Checked(address)) => Host::Ip(address.ip()),
            Self::Name(CheckedName(url)) => url.host(),
        }
    }

    pub fn port(&self) -> u16 {
        match self {
            Self::Address(Checked(address)) => address.port(),
            Self::Name(CheckedName(url)) => url.port(),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host(), self.port())
    }
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub url: Url,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Denied,
    Unlisted,
    PlainHttp,
    LocalName,
    Address { ip: IpAddr, purpose: &'static str },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "refused {}: ", self.url.origin())?;
        f.write_str(match self.reason {
            Reason::Denied => "its host is among the denied ones",
            Reason::Unlisted => "its host is not among the only ones admitted",
            Reason::PlainHttp => "it is plain http, and only public https URLs are fetched, so try it with https",
            Reason::LocalName => "it is a local name, not a public one",
            Reason::Address { ip, purpose } => return write!(f, "its address {ip} is not public ({purpose})"),
        })
    }
}

impl Policy {
    /// All that can be decided without a look-up.
    pub fn check_url(&self, url: &Url) -> Result<(), Refusal> {
        if self.denies(url) {
            return refuse(url, Reason::Denied);
        }
        if !self.only_hosts.is_empty() && !self.only_hosts.iter().any(|listed| listed.covers(url)) {
            return refuse(url, Reason::Unlisted);
        }
        if self.admits_private(url) {
            return Ok(());
        }
        if let Host::Ip(ip) = url.host()
            && let Some(purpose) = ranges::special_purpose(ip)
        {
            return refuse(url, Reason::Address { ip, purpose });
        }
        if url.is_https() || self.allow_http { Ok(()) } else { refuse(url, Reason::PlainHttp) }
    }

    /// The https form of a public URL on the default port that is not admitted as plain http.
    pub fn upgrade(&self, url: &Url) -> Option<Url> {
        let upgraded = url.to_https()?;
        let is_local = matches!(url.host(), Host::Name(name) if is_local_name(name));
        let is_refused = self.check_url(url).is_err();
        (is_refused && !is_local && self.check_url(&upgraded).is_ok() && !self.denies(url)).then_some(upgraded)
    }

    /// Admits the answers of a look-up only if it admits every one of them.
    pub fn check_addresses(&self, url: &Url, answers: &[IpAddr]) -> Result<Vec<Checked>, Refusal> {
        self.check_url(url)?;
        let check = |&ip: &IpAddr| match ranges::special_purpose(ip) {
            _ if self.deny_hosts.iter().any(|denied| denied.is_address(ip, url)) => refuse(url, Reason::Denied),
            Some(purpose) if !self.admits_private(url) && !self.admits_answer(ip) => {
                refuse(url, Reason::Address { ip, purpose })
            }
            _ => Ok(Checked(SocketAddr::new(ip, url.port()))),
        };
        answers.iter().map(check).collect()
    }

    /// For a host whose addresses only a proxy will see.
    pub fn check_name(&self, url: &Url) -> Result<CheckedName, Refusal> {
        self.check_url(url)?;
        match url.host() {
            Host::Name(name) if is_local_name(name) && !self.admits_private(url) => refuse(url, Reason::LocalName),
            _ => Ok(CheckedName(Box::new(url.clone()))),
        }
    }

    /// Whether the user admitted this host, whatever its address.
    pub fn admits_private(&self, url: &Url) -> bool {
        self.allow_local
            || self.allow_private.iter().any(|exception| matches!(exception, Exception::Host(host) if host.is(url)))
            || self
                .configured_origin
                .as_ref()
                .is_some_and(|origin| origin.same_origin(url) && (url.is_https() || is_loopback(url.host())))
    }

    fn denies(&self, url: &Url) -> bool {
        self.deny_hosts.iter().any(|denied| denied.covers(url))
    }

    fn admits_answer(&self, ip: IpAddr) -> bool {
        let covers = |range: &Cidr| range.contains(ip) || range.contains(ranges::effective(ip));
        self.allow_private.iter().any(|exception| matches!(exception, Exception::Answers(range) if covers(range)))
    }
}

fn refuse<T>(url: &Url, reason: Reason) -> Result<T, Refusal> {
    Err(Refusal { url: url.clone(), reason })
}

fn is_local_name(name: &str) -> bool {
    !name.contains('.') || LOCAL_DOMAINS.iter().any(|domain| is_within(name, domain))
}

/// A loopback address, or a name that RFC 6761 reserves for one.
pub fn is_loopback(host: Host) -> bool {
    match host {
        Host::Ip(ip) => ip.to_canonical().is_loopback(),
        Host::Name(name) => is_within(name, "localhost"),
    }
}

#[cfg(test)]
mod tests;
