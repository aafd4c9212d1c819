//! Why a fetch has no result.

use std::fmt;

use super::chain::{MAX_URL_CHARS, RedirectError};
use crate::net;
use crate::sentry::Cooling;
use crate::url::UrlError;
use crate::util::budget::WaitError;

#[derive(Clone, Debug)]
pub enum Error {
    Url(UrlError),
    UrlTooLong,
    Request(net::Error),
    Redirect(RedirectError),
    Cancelled,
    /// The call as a whole reached its time limit.
    OutOfTime,
    /// It reached that limit while it waited for its share of memory.
    NoMemory,
    /// A failure that was one too many, and the pause that it began.
    BeganPause(Box<Error>, Cooling),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url(error) => error.fmt(f),
            Self::UrlTooLong => write!(f, "the URL is longer than {MAX_URL_CHARS} characters"),
            Self::Request(error) => error.fmt(f),
            Self::Redirect(error) => error.fmt(f),
            Self::BeganPause(cause, cooling) => write!(f, "{cause}. {cooling}"),
            Self::Cancelled => f.write_str("the call was cancelled"),
            Self::OutOfTime => {
                f.write_str("the call reached its time limit, which covers its wait for a turn and every redirect")
            }
            Self::NoMemory => WaitError::TimedOut.fmt(f),
        }
    }
}

impl From<WaitError> for Error {
    fn from(error: WaitError) -> Self {
        match error {
            WaitError::Cancelled => Self::Cancelled,
            WaitError::TimedOut => Self::NoMemory,
        }
    }
}

impl std::error::Error for Error {}
