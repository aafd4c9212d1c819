//! What a caller asks for.

use super::chain::MAX_URL_CHARS;
use super::error::Error;
use super::limits::Extent;
use crate::read;
use crate::url::{Url, UrlError};
use crate::util::cancel::Cancel;

/// A URL, and how to read its body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    pub(crate) url: Url,
    pub(crate) reading: read::Options,
    pub(crate) extent: Extent,
    pub(crate) freshness: Freshness,
    /// False holds on a signal but redeems nothing, whatever the configuration allows.
    pub(crate) redeems: bool,
    pub(crate) cancel: Cancel,
}

/// Whether a body from the cache will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// No: the host is asked, if only whether the body has changed.
    Current,
    /// The same, for a text that may have grown within the last second.
    Growing,
    /// Yes, if it is a good one.
    Recent,
    /// Yes, if its text goes on past this character.
    Continuing { start_index: usize },
}

impl Freshness {
    pub fn starts_past(self, total_chars: usize) -> bool {
        matches!(self, Self::Continuing { start_index } if start_index >= total_chars)
    }
}

impl Request {
    /// https is assumed where `url` has no scheme.
    pub(crate) fn parse(url: &str) -> Result<Self, Error> {
        Ok(Self {
            url: caller_url(url, Url::parse_typed)?,
            reading: read::Options::default(),
            extent: Extent::Start,
            freshness: Freshness::Current,
            redeems: true,
            cancel: Cancel::default(),
        })
    }
}

/// Reads a URL that a caller gave, with `parse` as one of [`Url`]'s two ways.
pub fn caller_url(text: &str, parse: fn(&str) -> Result<Url, UrlError>) -> Result<Url, Error> {
    let text = text.trim();
    if text.chars().count() > MAX_URL_CHARS {
        return Err(Error::UrlTooLong);
    }
    parse(text).map_err(Error::Url)
}
