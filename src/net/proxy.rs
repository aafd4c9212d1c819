//! Which proxy a URL goes through, and the CONNECT exchange with it.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::str::FromStr;
use std::time::Instant;

use super::head::may_be_http;
use super::{Cidr, Error, HostPattern};
use crate::codec::base64;
use crate::httpd::time_left;
use crate::url::{Host, Url, percent};

const MAX_HEAD: usize = 16 * 1024;

/// An HTTP proxy. Neither `Display` nor `Debug` shows its credentials.
#[derive(Clone)]
pub struct Proxy {
    url: Url,
    credentials: Option<String>,
}

impl FromStr for Proxy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let is_scheme =
            |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        let (scheme, rest) = text.split_once("://").filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("http", text));
        if !scheme.eq_ignore_ascii_case("http") {
            return Err(format!("{scheme}:// proxies are not supported; name an HTTP proxy, like http://HOST:PORT"));
        }
        let (userinfo, address) = rest.rsplit_once('@').map_or((None, rest), |(user, address)| (Some(user), address));
        let credentials = userinfo.map(|userinfo| {
            let colon = if userinfo.contains(':') { "" } else { ":" };
            base64::encode_standard((percent::decode(userinfo) + colon).as_bytes())
        });
        let url = Url::parse(&format!("http://{address}")).map_err(|_| "write a proxy like http://HOST:PORT")?;
        Ok(Self { url, credentials })
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}:{}", self.url.host(), self.url.port())
    }
}

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Proxy {
    pub(super) fn url(&self) -> &Url {
        &self.url
    }

    /// Asks for a tunnel to `authority`, and gives the proxy's status.
    pub(super) fn ask_for_tunnel(&self, mut stream: &TcpStream, authority: &str, deadline: Instant) -> io::Result<u16> {
        let login = self.credentials.as_ref().map(|basic| format!("Proxy-Authorization: Basic {basic}\r\n"));
        let request = format!("CONNECT {authority} HTTP/1.1\r\nHost: {authority}\r\n{}\r\n", login.unwrap_or_default());
        stream.write_all(request.as_bytes())?;

        let not_http = || io::Error::other("its answer is not HTTP");
        let mut head = Vec::new();
        // A byte at a time, since whatever follows the head belongs to the tunnel.
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            let mut byte = [0];
            stream.set_read_timeout(Some(time_left(deadline)?))?;
            stream.read_exact(&mut byte)?;
            head.extend(byte);
            if head.len() > MAX_HEAD || !may_be_http(&head) {
                return Err(not_http());
            }
        }
        String::from_utf8_lossy(&head).split_whitespace().nth(1).and_then(|code| code.parse().ok()).ok_or_else(not_http)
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
    pub https: Option<Result<Proxy, String>>,
    pub http: Option<Result<Proxy, String>>,
    pub bypass: Bypass,
    /// Send the proxy the name, and not an address that we checked.
    pub resolves: bool,
}

impl Proxies {
    /// Why a proxy that is set cannot be used.
    pub fn fault(&self) -> Option<Error> {
        [&self.https, &self.http].into_iter().find_map(|proxy| proxy.clone()?.err()).map(Error::Setting)
    }

    pub fn for_url(&self, url: &Url) -> Result<Option<&Proxy>, Error> {
        let chosen = if url.is_https() { &self.https } else { &self.http };
        let chosen = chosen.as_ref().filter(|_| !self.bypass.covers(url));
        chosen.map(|proxy| proxy.as_ref().map_err(|message| Error::Setting(message.clone()))).transpose()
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
            ("token@proxy:1", "http://proxy:1", Some("token:")),
        ] {
            let proxy: Proxy = text.parse().unwrap();
            assert_eq!((proxy.to_string(), format!("{proxy:?}")), (shown.into(), shown.into()));
            assert_eq!(proxy.credentials, credentials.map(|plain| base64::encode_standard(plain.as_bytes())));
        }
        for text in ["socks5://me:secret@proxy", "https://me:secret@proxy", "me:secret@", "me:secret"] {
            assert!(!text.parse::<Proxy>().unwrap_err().contains("secret"), "{text}");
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
