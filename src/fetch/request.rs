//! What a caller asks for.

use super::chain::MAX_URL_CHARS;
use super::error::Error;
use crate::read;
use crate::url::{Url, UrlError};
use crate::util::cancel::Cancel;

#[derive(Clone, Debug)]
pub struct Request {
    pub url: Url,
    pub reading: read::Options,
    /// Whether a page that was read a short while ago will do.
    pub accepts_cached: bool,
    /// A page of more characters than this is kept for later calls.
    pub kept_over_chars: usize,
    pub cancel: Cancel,
}

impl Request {
    /// https is assumed where `url` has no scheme.
    pub fn new(url: &str) -> Result<Self, Error> {
        Ok(Self {
            url: caller_url(url, Url::parse_typed)?,
            reading: read::Options::default(),
            accepts_cached: false,
            kept_over_chars: usize::MAX,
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
