//! Which proxy a URL goes through.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::codec::base64;
use crate::net::cidr::Cidr;
use crate::net::host_pattern::HostPattern;
use crate::net::secret::Secret;
use crate::url::{self, Host, Url, percent};

/// Why a text names no proxy. It quotes only the scheme, since the rest could hold a password.
#[derive(Clone, Debug)]
pub enum ProxyError {
    Scheme(String),
    Malformed,
}

impl fmt::Display for ProxyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scheme(scheme) => {
                write!(f, "{scheme}:// proxies are not supported; name one like http://HOST:PORT or socks5://HOST:PORT")
            }
            Self::Malformed => f.write_str("write a proxy like http://HOST:PORT"),
        }
    }
}

/// A proxy setting that could not be read.
#[derive(Clone, Debug)]
pub struct UnusableProxy {
    /// Where the user set it, such as the name of a variable.
    pub source: String,
    pub error: ProxyError,
}

impl fmt::Display for UnusableProxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Http,
    /// Both `socks5` and `socks5h`: whether a proxy gets names is decided by [`Proxies::resolves`] alone.
    Socks5,
}

/// Each scheme with its protocol and its usual port.
const SCHEMES: [(&str, Protocol, u16); 3] =
    [("http", Protocol::Http, 80), ("socks5", Protocol::Socks5, 1080), ("socks5h", Protocol::Socks5, 1080)];

/// Neither `Display` nor `Debug` shows its credentials.
#[derive(Clone, Debug)]
pub struct Proxy(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    scheme: &'static str,
    protocol: Protocol,
    /// Only its host counts.
    url: Url,
    port: u16,
    login: Option<Login>,
}

#[derive(Debug)]
pub struct Login {
    pub user: Secret,
    pub password: Secret,
}

impl FromStr for Proxy {
    type Err = ProxyError;

    fn from_str(text: &str) -> Result<Self, ProxyError> {
        let text = text.trim();
        let is_scheme =
            |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        let (scheme, rest) = text.split_once("://").filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("http", text));
        let known = SCHEMES.into_iter().find(|(known, ..)| scheme.eq_ignore_ascii_case(known));
        let (scheme, protocol, usual_port) = known.ok_or_else(|| ProxyError::Scheme(scheme.to_owned()))?;

        let (userinfo, address) = rest.rsplit_once('@').map_or((None, rest), |(user, address)| (Some(user), address));
        let login = userinfo.map(|userinfo| {
            let (user, password) = userinfo.split_once(':').unwrap_or((userinfo, ""));
            Login { user: Secret::new(percent::decode(user)), password: Secret::new(percent::decode(password)) }
        });
        let url = Url::parse(&format!("http://{address}")).map_err(|_| ProxyError::Malformed)?;
        let authority = address.split(['/', '?', '#']).next().unwrap_or(address);
        let (_, port) = url::split_port(authority).map_err(|_| ProxyError::Malformed)?;
        Ok(Self(Arc::new(Parts { scheme, protocol, url, port: port.unwrap_or(usual_port), login })))
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}:{}", self.0.scheme, self.host(), self.port())
    }
}

impl Proxy {
    pub fn scheme(&self) -> &'static str {
        self.0.scheme
    }

    pub(super) fn protocol(&self) -> Protocol {
        self.0.protocol
    }

    pub(super) fn host(&self) -> Host<'_> {
        self.0.url.host()
    }

    pub(super) fn port(&self) -> u16 {
        self.0.port
    }

    pub(super) fn login(&self) -> Option<&Login> {
        self.0.login.as_ref()
    }

    /// The `Proxy-Authorization` field with its line end, or nothing.
    pub(super) fn authorization_line(&self) -> String {
        let Some(Login { user, password }) = self.login() else { return String::new() };
        let basic = base64::encode_standard(format!("{}:{}", user.expose(), password.expose()).as_bytes());
        format!("Proxy-Authorization: Basic {basic}\r\n")
    }
}

/// The hosts of a `NO_PROXY` list. An entry that cannot be read matches nothing.
#[derive(Clone, Debug, Default)]
pub struct Bypass {
    everything: bool,
    hosts: Vec<HostPattern>,
    ranges: Vec<Cidr>,
}

impl Bypass {
    pub fn new(list: &str) -> Self {
        let entries = || list.split([',', ' ', ';']);
        Self {
            everything: entries().any(|entry| entry == "*"),
            hosts: entries().filter_map(|entry| HostPattern::parse_domain(entry).ok()).collect(),
            ranges: entries().filter_map(|entry| entry.parse().ok()).collect(),
        }
    }

    fn covers(&self, url: &Url) -> bool {
        self.everything
            || self.hosts.iter().any(|host| host.covers(url))
            || matches!(url.host(), Host::Ip(ip) if self.ranges.iter().any(|range| range.contains(ip)))
    }
}

/// The proxy for each scheme. One that cannot be used fails each request for it: there is no direct fallback.
#[derive(Clone, Debug, Default)]
pub struct Proxies {
    pub https: Option<Result<Proxy, UnusableProxy>>,
    pub http: Option<Result<Proxy, UnusableProxy>>,
    pub bypass: Bypass,
    /// Send the proxy the name, and not an address that we checked.
    pub resolves: bool,
}

impl Proxies {
    /// Why a proxy that is set cannot be used.
    pub fn fault(&self) -> Option<UnusableProxy> {
        [&self.https, &self.http].into_iter().find_map(|proxy| proxy.clone()?.err())
    }

    pub fn for_url(&self, url: &Url) -> Result<Option<&Proxy>, UnusableProxy> {
        match if url.is_https() { &self.https } else { &self.http } {
            Some(proxy) if !self.bypass.covers(url) => proxy.as_ref().map(Some).map_err(UnusableProxy::clone),
            _ => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_sent_and_never_shown() {
        for (text, shown, credentials) in [
            ("proxy:3128", "http://proxy:3128", None),
            ("HTTP://proxy/", "http://proxy:80", None),
            ("me:se%40cret@[::1]:8080", "http://[::1]:8080", Some("me:se@cret")),
            ("http://me:se@c/r#et@proxy:1", "http://proxy:1", Some("me:se@c/r#et")),
            ("me:se://cret@proxy:1", "http://proxy:1", Some("me:se://cret")),
            ("socks5h://me:secret@proxy/", "socks5h://proxy:1080", Some("me:secret")),
            ("SOCKS5://proxy:80", "socks5://proxy:80", None),
            ("token@proxy:1", "http://proxy:1", Some("token:")),
        ] {
            let proxy: Proxy = text.parse().unwrap();
            assert_eq!(proxy.to_string(), shown);
            assert!(!format!("{proxy:?}").contains("cret"));
            let login = proxy.login().map(|login| format!("{}:{}", login.user.expose(), login.password.expose()));
            assert_eq!(login.as_deref(), credentials);
        }
        for text in ["socks4://me:secret@proxy", "https://me:secret@proxy", "me:secret@", "me:secret"] {
            assert!(!text.parse::<Proxy>().unwrap_err().to_string().contains("secret"), "{text}");
        }
    }

    #[test]
    fn the_bypass_list_takes_names_suffixes_ports_and_ranges() {
        let bypass = Bypass::new("a.example, .b.example,*.c.example,d.example:8443,10.0.0.0/8,::1,<local>");
        for (host, covered) in [
            ("A.example", true),
            ("x.a.example", true),
            ("xa.example", false),
            ("b.example", true),
            ("x.c.example", true),
            ("d.example:8443", true),
            ("d.example", false),
            ("10.2.3.4", true),
            ("11.2.3.4", false),
            ("[::1]:8080", true),
        ] {
            let url = Url::parse_typed(host).unwrap();
            assert_eq!(bypass.covers(&url), covered, "{host}");
            assert!(Bypass::new("*").covers(&url) && !Bypass::new("").covers(&url));
        }
    }
}
