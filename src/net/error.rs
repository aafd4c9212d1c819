//! Why a request got no answer.

use std::fmt;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use super::io_cause::{FileLimit, IoCause};
use super::policy::{Refusal, Target};
use super::proxy::refusal::ProxyRefusal;
use super::proxy::setting::{Proxy, UnusableProxy};
use super::tls::fault::TlsFault;
use super::tls::roots::RootsFault;

#[derive(Clone, Debug)]
pub(crate) enum Error {
    /// The guard said no, and nothing was sent.
    Refused(Refusal),
    /// The proxy that is set cannot be used, and nothing was sent.
    UnusableProxy(UnusableProxy),
    Cancelled,
    /// No socket could be opened, and nothing was sent.
    OutOfFiles(FileLimit),
    /// The URL was plain http, and the request over https failed so.
    Upgraded(Box<Self>),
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
        proxy: Proxy,
        cause: IoCause,
    },
    ProxySilent {
        proxy: Proxy,
        target: Target,
    },
    ProxyRefused {
        proxy: Proxy,
        target: Target,
        refusal: ProxyRefusal,
    },
    UnknownIssuer {
        host: String,
        /// Whether the host sent its own certificate alone.
        lacks_intermediates: bool,
        roots_faults: Vec<RootsFault>,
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
pub enum AnswerFault {
    Io(IoCause),
    /// It starts as HTTP and breaks the rules, or does not start so at all.
    Http(Arc<ureq::Error>),
}

impl Error {
    /// Whether the host was tried and failed, as opposed to something on our side saying no.
    pub fn was_attempted(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::UnusableProxy(_) | Self::Cancelled | Self::OutOfFiles(_))
    }

    /// The limit on open files, if that is the real cause.
    pub(super) fn file_limit(&self) -> Option<FileLimit> {
        match self {
            Self::OutOfFiles(limit) => Some(*limit),
            // A resolver that could not open its files may just say that it found no such name.
            Self::Lookup { cause, .. } => cause.file_limit().or_else(FileLimit::reached),
            Self::Connect { cause, .. } | Self::ProxyUnreachable { cause, .. } => cause.file_limit(),
            _ => None,
        }
    }

    /// Says that the URL was plain http, if the same host might well have answered that.
    pub fn after_upgrade(self) -> Self {
        let is_about_the_port =
            self.was_attempted() && !matches!(self, Self::Lookup { .. } | Self::ProxyUnreachable { .. });
        if is_about_the_port { Self::Upgraded(Box::new(self)) } else { self }
    }

    /// Whether nothing listens on the host's port.
    pub fn is_connection_refused(&self) -> bool {
        matches!(self, Self::Connect { cause, .. } if cause.kind() == ErrorKind::ConnectionRefused)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(f),
            Self::UnusableProxy(proxy) => proxy.fmt(f),
            Self::Cancelled => f.write_str("the call was cancelled"),
            Self::OutOfFiles(FileLimit::Process) => {
                f.write_str("nothing was sent: this process has reached its limit of open files")
            }
            Self::OutOfFiles(FileLimit::System) => {
                f.write_str("nothing was sent: the system has reached its limit of open files")
            }
            Self::Upgraded(error) => write!(f, "the http URL was asked for over https, and {error}"),
            Self::UnknownIssuer { host, lacks_intermediates: true, .. } => write!(
                f,
                "the TLS certificate of {host} has an unknown issuer, and the host sent no chain with it: an intermediate \
                 certificate is missing, unless a private CA issued it directly"
            ),
            Self::Lookup { name, cause, .. } => {
                write!(f, "could not resolve {name}: the DNS look-up failed ({cause})")
            }
            Self::Connect { authority, cause } => write!(f, "could not connect to {authority}: {cause}"),
            Self::ProxyUnreachable { proxy, cause } => write!(f, "could not use the proxy {proxy}: {cause}"),
            Self::ProxySilent { proxy, target } => {
                write!(f, "the proxy {proxy} timed out on a tunnel to {target}, which may be down")
            }
            Self::ProxyRefused { proxy, target, refusal } => {
                write!(f, "the proxy {proxy} refused a tunnel to {target} with {refusal}")
            }
            Self::UnknownIssuer { host, .. } => write!(f, "the TLS certificate of {host} has an unknown issuer"),
            Self::Tls { host, fault } => write!(f, "TLS with {host} failed: {fault}"),
            Self::Timeout { host, limit } => {
                write!(f, "the request to {host} timed out after {} s", limit.as_millis() as f64 / 1000.0)
            }
            Self::BadAnswer { host, fault } => write!(f, "{host} gave no usable answer: {fault}"),
        }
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
