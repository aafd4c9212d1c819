//! How a proxy says no.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProxyRefusal {
    /// The status of the answer to CONNECT.
    Http(u16),
    /// The status of the answer both to CONNECT and to the ordinary request that was sent in its place.
    HttpTwice(u16),
    SocksLogin,
    /// A reply code of RFC 1928, section 6.
    Socks(u8),
}

impl ProxyRefusal {
    pub fn wants_credentials(self) -> bool {
        matches!(self, Self::Http(401 | 407) | Self::SocksLogin)
    }

    /// Whether the proxy tried the host and failed, as opposed to forbidding it.
    pub fn is_failure_to_reach(self) -> bool {
        matches!(self, Self::Http(500..) | Self::HttpTwice(500..) | Self::Socks(1 | 3..=6))
    }
}

impl fmt::Display for ProxyRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Http(status) => write!(f, "HTTP {status}"),
            Self::HttpTwice(status) => {
                write!(f, "HTTP {status}, and an ordinary request got the same, from the proxy or from the host")
            }
            Self::SocksLogin => f.write_str("a failed SOCKS login"),
            Self::Socks(code) => {
                let meaning = match code {
                    2 => "not allowed by its rules",
                    3 => "network unreachable",
                    4 => "host unreachable",
                    5 => "connection refused",
                    6 => "timed out",
                    7 | 8 => "not supported",
                    _ => "general failure",
                };
                write!(f, "SOCKS reply {code} ({meaning})")
            }
        }
    }
}
