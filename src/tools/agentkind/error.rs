//! Why one of a registry's documents cannot be used.

use std::fmt;

use super::contracts::ListError;
use crate::fetch;
use crate::json::JsonError;
use crate::net::Cut;
use crate::tools::advice;
use crate::url::{Url, UrlError};

pub const DISCOVERY_VARIABLE: &str = "AGENTKIND_DISCOVERY_URL";

/// Why there is no registry to ask.
#[derive(Clone, Debug)]
pub enum NoRegistry {
    NotConfigured,
    UnusableVariable(UrlError),
}

pub enum Unavailable {
    NoRegistry(NoRegistry),
    At(Box<Url>, Box<Cause>),
}

pub enum Cause {
    Fetch(fetch::Error),
    Status(u16),
    /// With the advice for it.
    Unauthorized(String),
    Cut(Cut),
    EmptyBody,
    Markup,
    Utf16,
    Json(JsonError),
    /// With the member of `api`.
    NoReference(&'static str),
    UnusableReference(&'static str, UrlError),
    List(ListError),
}

impl Unavailable {
    pub(super) fn at(url: &Url, cause: Cause) -> Self {
        Self::At(Box::new(url.clone()), Box::new(cause))
    }

    /// The URL that failed, if one was tried.
    pub(super) fn url(&self) -> Option<&Url> {
        match self {
            Self::NoRegistry(_) => None,
            Self::At(url, _) => Some(url),
        }
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRegistry(NoRegistry::NotConfigured) => write!(
                f,
                "no registry is configured; give its host or URL with --discovery-url, or in {DISCOVERY_VARIABLE}"
            ),
            Self::NoRegistry(NoRegistry::UnusableVariable(cause)) => {
                write!(f, "{DISCOVERY_VARIABLE} is unusable: {cause}")
            }
            Self::At(url, cause) => write!(f, "could not use {url}: {cause}"),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fetch(error) => f.write_str(&advice::fetch_error(error.clone())),
            Self::Unauthorized(advice) => write!(f, "it answered HTTP 401, not 200; {advice}"),
            Self::Status(status) => write!(f, "it answered HTTP {status}, not 200"),
            Self::Cut(cut) => f.write_str(&advice::cut(*cut)),
            Self::EmptyBody => f.write_str("its body is empty"),
            Self::Markup => f.write_str("it is HTML or XML, not JSON"),
            Self::Utf16 => f.write_str("it is UTF-16, and JSON must be saved as UTF-8"),
            Self::Json(error) => error.fmt(f),
            Self::NoReference(member) => write!(f, "it has no URL in `api.{member}`"),
            Self::UnusableReference(member, error) => write!(f, "its `api.{member}` is unusable: {error}"),
            Self::List(error) => error.fmt(f),
        }
    }
}
