//! Why a request got no answer.

use std::fmt;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use super::io_cause::IoCause;
use super::policy::Refusal;
use super::proxy::{Proxy, UnusableProxy};
use super::roots::PemError;

#[derive(Clone, Debug)]
pub enum Error {
    /// The guard said no, and nothing was sent.
    Refused(Refusal),
    /// The proxy that is set cannot be used, and nothing was sent.
    UnusableProxy(UnusableProxy),
    Cancelled,
    Lookup {
        name: String,
        cause: IoCause,
        behind_proxy: bool,
    },
    Connect {
        authority: String,
        cause: IoCause,
    },
    ProxyUnreachable {
        proxy: Box<Proxy>,
        cause: IoCause,
    },
    ProxySilent {
        proxy: Box<Proxy>,
        target: String,
    },
    ProxyRefused {
        proxy: Box<Proxy>,
        target: String,
        status: u16,
        /// Whether the target was an address, and not a name.
        by_address: bool,
    },
    UnknownIssuer {
        host: String,
        /// Why the user's bundle of roots was passed over.
        bundle_fault: Option<PemError>,
    },
    Tls {
        host: String,
        fault: TlsFault,
    },
    Timeout {
        host: String,
        limit: Duration,
    },
    /// The host hung up, or what it sent is not HTTP.
    BadAnswer {
        host: String,
        fault: AnswerFault,
    },
}

#[derive(Clone, Debug)]
pub enum TlsFault {
    TimedOut,
    NotTls,
    OtherName,
    /// The host presents a CA's certificate as its own, which is what `openssl req -x509` makes.
    CaCertificate,
    Other(rustls::Error),
}

#[derive(Clone, Debug)]
pub enum AnswerFault {
    Io(IoCause),
    /// It starts as HTTP and breaks the rules, or does not start so at all.
    Http(Arc<ureq::Error>),
}

impl Error {
    /// Whether the host was tried and failed, as opposed to something on our side saying no.
    pub fn was_attempted(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::UnusableProxy(_) | Self::Cancelled)
    }

    /// Whether nothing listens on the host's port.
    pub fn is_connection_refused(&self) -> bool {
        matches!(self, Self::Connect { cause, .. } if cause.kind() == ErrorKind::ConnectionRefused)
    }
}

pub struct Cause<'a>(pub &'a Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::tools::advice::request_error(self))
    }
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Error::Refused(refusal) => refusal.fmt(f),
            Error::UnusableProxy(proxy) => proxy.fmt(f),
            Error::Cancelled => f.write_str("the call was cancelled"),
            Error::Lookup { name, cause, .. } => {
                write!(f, "could not resolve {name}: the DNS look-up failed ({cause})")
            }
            Error::Connect { authority, cause } => write!(f, "could not connect to {authority}: {cause}"),
            Error::ProxyUnreachable { proxy, cause } => write!(f, "could not use the proxy {proxy}: {cause}"),
            Error::ProxySilent { proxy, target } => {
                write!(f, "the proxy {proxy} timed out on a tunnel to {target}, which may be down")
            }
            Error::ProxyRefused { proxy, target, status, .. } => {
                write!(f, "the proxy {proxy} refused a tunnel to {target} with HTTP {status}")
            }
            Error::UnknownIssuer { host, .. } => write!(f, "the TLS certificate of {host} has an unknown issuer"),
            Error::Tls { host, fault } => write!(f, "TLS with {host} failed: {fault}"),
            Error::Timeout { host, limit } => {
                write!(f, "the request to {host} timed out after {} s", limit.as_millis() as f64 / 1000.0)
            }
            Error::BadAnswer { host, fault } => write!(f, "{host} gave no usable answer: {fault}"),
        }
    }
}

impl fmt::Display for TlsFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimedOut => "the handshake timed out",
            Self::NotTls => "this port does not speak TLS",
            Self::OtherName => "its certificate is for another name",
            Self::CaCertificate => "it presents a CA's own certificate",
            Self::Other(error) => return error.fmt(f),
        })
    }
}

impl fmt::Display for AnswerFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::Http(error) => match &**error {
                ureq::Error::Protocol(error) => write!(f, "it is not valid HTTP ({error})"),
                ureq::Error::Other(error) => error.fmt(f),
                other => other.fmt(f),
            },
        }
    }
}

impl std::error::Error for Error {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<UnusableProxy> for Error {
    fn from(proxy: UnusableProxy) -> Self {
        Self::UnusableProxy(proxy)
    }
}

/// Carries one of our errors through ureq, from a connector or a transport.
impl From<Error> for ureq::Error {
    fn from(error: Error) -> Self {
        Self::Other(Box::new(error))
    }
}
