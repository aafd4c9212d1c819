//! Why a fetch has no result.

use std::fmt;

use super::chain::{MAX_URL_CHARS, RedirectError};
use crate::net;
use crate::url::UrlError;

#[derive(Clone, Debug)]
pub enum Error {
    Url(UrlError),
    UrlTooLong,
    Request(net::Error),
    Redirect(RedirectError),
    Cancelled,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url(error) => error.fmt(f),
            Self::UrlTooLong => write!(f, "the URL is longer than {MAX_URL_CHARS} characters"),
            Self::Request(error) => error.fmt(f),
            Self::Redirect(error) => error.fmt(f),
            Self::Cancelled => f.write_str("the call was cancelled"),
        }
    }
}

impl std::error::Error for Error {}
