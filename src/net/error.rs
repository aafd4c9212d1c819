//! Why a request got no answer, in words that name the way out.

use std::fmt;
use std::time::Duration;

use super::policy::Refusal;

#[derive(Clone, Debug)]
pub enum Error {
    /// The guard said no, and nothing was sent.
    Refused(Refusal),
    /// A proxy variable is unusable, and nothing was sent.
    Setting(String),
    Lookup {
        name: String,
        cause: String,
        behind_proxy: bool,
    },
    Connect {
        authority: String,
        cause: String,
    },
    ProxyUnreachable {
        proxy: String,
        cause: String,
    },
    ProxySilent {
        proxy: String,
        target: String,
    },
    ProxyRefused {
        proxy: String,
        target: String,
        status: u16,
        by_address: bool,
    },
    UnknownIssuer {
        host: String,
        /// Why `SSL_CERT_FILE` was passed over.
        bundle_fault: Option<String>,
    },
    Tls {
        host: String,
        cause: String,
    },
    Timeout {
        host: String,
        limit: Duration,
    },
    /// The host hung up, or what it sent is not HTTP.
    Answer {
        host: String,
        cause: String,
    },
}

impl Error {
    /// Whether the network was tried, as opposed to our own settings saying no.
    pub fn was_attempted(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::Setting(_))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Setting(message) => f.write_str(message),
            Self::Lookup { name, cause, behind_proxy } => {
                write!(f, "could not resolve {name}: the DNS look-up failed ({cause}); ")?;
                f.write_str(if *behind_proxy {
                    "if only the proxy has DNS here, use --proxy-resolves"
                } else {
                    "check the name's spelling"
                })
            }
            Self::Connect { authority, cause } => write!(f, "could not connect to {authority}: {cause}"),
            Self::ProxyUnreachable { proxy, cause } => {
                write!(f, "could not use the proxy {proxy}: {cause}; set another with --proxy, or none with --no-proxy")
            }
            Self::ProxySilent { proxy, target } => write!(
                f,
                "the proxy {proxy} timed out on a tunnel to {target}, which may be down; --timeout allows longer"
            ),
            Self::ProxyRefused { proxy, target, status, by_address } => {
                write!(f, "the proxy {proxy} refused a tunnel to {target} with HTTP {status}")?;
                f.write_str(match (status, by_address) {
                    (401 | 407, _) => "; give it valid credentials, as in --proxy http://USER:PASSWORD@HOST:PORT",
                    (500.., true) => {
                        "; it may be unable to reach the host, or need its name: --proxy-resolves sends that"
                    }
                    (_, true) => "; if it admits hosts by name, use --proxy-resolves",
                    (_, false) => "; the host must be reachable from the proxy, and allowed by its rules",
                })?;
                if *status == 403 && !target.ends_with(":443") {
                    f.write_str(". Many proxies tunnel only to port 443; --proxy-bypass HOST reaches a host directly")?;
                }
                Ok(())
            }
            Self::UnknownIssuer { host, bundle_fault } => {
                write!(f, "the TLS certificate of {host} has an unknown issuer")?;
                bundle_fault.iter().try_for_each(|fault| write!(f, " (SSL_CERT_FILE is unusable: {fault})"))?;
                f.write_str("; to trust a private CA, name it with --ca-file PEM")
            }
            Self::Tls { host, cause } => write!(f, "TLS with {host} failed: {cause}"),
            Self::Timeout { host, limit } => {
                write!(f, "the request to {host} timed out after {} s; --timeout allows longer", limit.as_secs_f32())
            }
            Self::Answer { host, cause } => write!(f, "{host} gave no usable answer: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
