//! The library's error.

use std::fmt;
use std::io::ErrorKind;

use crate::{fetch, net};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why there is no result. An HTTP status such as 404 is no error: it comes as a [`Page`](crate::Page).
///
/// A variant holds the exact cause, which is its message. Match on the variant: the words may change.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A URL or a setting is malformed.
    Invalid(Cause),
    /// The guard refused the URL or a redirect, and sent nothing to it.
    Refused(Cause),
    /// No answer came within the time limit.
    TimedOut(Cause),
    /// The redirects went in a circle, too far, or to something that is no URL.
    Redirect(Cause),
    /// The look-up, the connection or TLS failed, or the answer is not HTTP.
    Network(Cause),
}

impl Error {
    /// For `map_err`. The message names the setting, since one `?` often serves a chain of them.
    pub(super) fn invalid<E: fmt::Display>(setting: &str) -> impl Fn(E) -> Self {
        move |cause| Self::Invalid(format!("{setting}: {cause}").into())
    }

    pub(super) fn of_fetch(error: fetch::Error) -> Self {
        variant_for(&error)(Box::new(error))
    }
}

fn variant_for(error: &fetch::Error) -> fn(Cause) -> Error {
    match error {
        fetch::Error::Url(_) | fetch::Error::UrlTooLong => Error::Invalid,
        fetch::Error::Request(error) => variant_for_request(error),
        fetch::Error::Redirect(_) => Error::Redirect,
        fetch::Error::Cancelled | fetch::Error::OutOfTime | fetch::Error::NoMemory => Error::TimedOut,
        fetch::Error::BeganPause(cause, _) => variant_for(cause),
    }
}

fn variant_for_request(error: &net::Error) -> fn(Cause) -> Error {
    match error {
        net::Error::Refused(_) => Error::Refused,
        net::Error::Upgraded(cause) => variant_for_request(cause),
        net::Error::Timeout { .. } | net::Error::ProxySilent { .. } => Error::TimedOut,
        net::Error::Lookup { cause, .. }
        | net::Error::Connect { cause, .. }
        | net::Error::ProxyUnreachable { cause, .. }
            if cause.kind() == ErrorKind::TimedOut =>
        {
            Error::TimedOut
        }
        _ => Error::Network,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(cause)
            | Self::Refused(cause)
            | Self::TimedOut(cause)
            | Self::Redirect(cause)
            | Self::Network(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
