//! A host as flags and `NO_PROXY` name one.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use crate::url::{self, Host, Url};

/// `HOST[:PORT]`, in the spelling that [`Url`] gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostPattern {
    /// Only its host counts.
    url: Url,
    port: Option<u16>,
}

impl HostPattern {
    /// This host itself.
    pub fn is(&self, url: &Url) -> bool {
        self.admits_port(url) && self.is_on_any_port(url)
    }

    pub fn is_on_any_port(&self, url: &Url) -> bool {
        canonical(self.url.host()) == canonical(url.host())
    }

    /// Whether this is `ip`, which the host of `url` resolved to.
    pub fn is_address(&self, ip: IpAddr, url: &Url) -> bool {
        self.admits_port(url) && canonical(self.url.host()) == canonical(Host::Ip(ip))
    }

    /// This host or a subdomain of it.
    pub fn covers(&self, url: &Url) -> bool {
        match (self.url.host(), url.host()) {
            (Host::Name(parent), Host::Name(name)) => self.admits_port(url) && is_within(name, parent),
            _ => self.is(url),
        }
    }

    /// Also reads `.example.org` and `*.example.org`, for lists in which a name covers its subdomains anyway.
    pub fn parse_domain(text: &str) -> Result<Self, NotAHost> {
        text.trim().trim_start_matches("*.").trim_start_matches('.').parse()
    }

    pub fn has_port(&self) -> bool {
        self.port.is_some()
    }

    fn admits_port(&self, url: &Url) -> bool {
        self.port.is_none_or(|port| port == url.port())
    }
}

/// Whether `name` is `domain` or a subdomain of it.
pub fn is_within(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// `::ffff:1.2.3.4` reaches 1.2.3.4, so it must not slip past a list that names that.
fn canonical(host: Host) -> Host {
    match host {
        Host::Ip(ip) => Host::Ip(ip.to_canonical()),
        name => name,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NotAHost;

impl fmt::Display for NotAHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("write one host, like example.org or example.org:8443, with no scheme or path")
    }
}

impl FromStr for HostPattern {
    type Err = NotAHost;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let bracketed = text.parse::<Ipv6Addr>().map(|ip| Host::Ip(IpAddr::V6(ip)).to_string());
            let (host, port) = url::split_port(bracketed.as_deref().unwrap_or(text)).ok()?;
            let url = Url::parse(&format!("https://{host}")).ok().filter(|_| !host.contains(['/', '\\', '?', '#']))?;
            Some(Self { url, port })
        };
        parse().ok_or(NotAHost)
    }
}

impl fmt::Display for HostPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.url.host().fmt(f)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}
