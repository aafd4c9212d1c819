//! Why a handshake failed.

use std::fmt;

use rustls::{AlertDescription, CertificateError, PeerIncompatible};

#[derive(Clone, Debug)]
pub enum TlsFault {
    TimedOut,
    NotTls,
    OtherName,
    Expired,
    /// The host presents a CA's certificate as its own, which is what `openssl req -x509` makes.
    CaCertificate,
    NoCommonCipher,
    OldVersion,
    Other(rustls::Error),
}

impl TlsFault {
    /// `None` if `error` is not about TLS.
    pub fn of(error: &ureq::Error) -> Option<Self> {
        use rustls::Error::{AlertReceived, InvalidCertificate, InvalidMessage};
        Some(match cause(error)? {
            InvalidMessage(_) => Self::NotTls,
            InvalidCertificate(CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. }) => {
                Self::OtherName
            }
            InvalidCertificate(CertificateError::Expired | CertificateError::ExpiredContext { .. }) => Self::Expired,
            AlertReceived(AlertDescription::HandshakeFailure | AlertDescription::InsufficientSecurity) => {
                Self::NoCommonCipher
            }
            AlertReceived(AlertDescription::ProtocolVersion)
            | rustls::Error::PeerIncompatible(PeerIncompatible::ServerDoesNotSupportTls12Or13) => Self::OldVersion,
            // rustls passes this reason on only as text.
            error if error.to_string().contains("CaUsedAsEndEntity") => Self::CaCertificate,
            error => Self::Other(error.clone()),
        })
    }
}

/// The TLS error within `error`, if it is one.
pub fn cause(error: &ureq::Error) -> Option<&rustls::Error> {
    match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
}

impl fmt::Display for TlsFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimedOut => "the handshake timed out",
            Self::NotTls => "this port does not speak TLS",
            Self::OtherName => "its certificate is for another name",
            Self::Expired => "its certificate has expired, unless this machine's clock is wrong",
            Self::CaCertificate => "it presents a CA's own certificate",
            // One alert stands for all three.
            Self::NoCommonCipher => {
                "it has no cipher in common with this client, which needs ECDHE with AES-GCM or ChaCha20 (a host also \
                 answers so if it wants a client certificate, or does not serve this name)"
            }
            Self::OldVersion => "it has no TLS version in common with this client, which needs 1.2 or 1.3",
            Self::Other(error) => return error.fmt(f),
        })
    }
}
