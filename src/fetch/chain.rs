//! The answers that one call got, and where each one leads.

use std::fmt;

use crate::net::{Headers, Response};
use crate::url::{Url, UrlError};

pub const MAX_URL_CHARS: usize = 2048;
const MAX_REDIRECTS: usize = 5;

#[derive(Clone, Debug)]
pub enum RedirectError {
    Loop(Url),
    TooMany,
    TooLong,
    Unusable(UrlError),
}

impl fmt::Display for RedirectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loop(url) => write!(f, "redirect loop: the redirects lead back to {url}, so a retry will not help"),
            Self::TooMany => write!(f, "too many redirects: more than {MAX_REDIRECTS}"),
            Self::TooLong => write!(f, "a redirect leads to a URL of more than {MAX_URL_CHARS} characters"),
            Self::Unusable(UrlError::Credentials) => {
                f.write_str("a redirect leads to a URL with credentials, which are never sent")
            }
            Self::Unusable(error) => write!(f, "a redirect cannot be followed: {error}"),
        }
    }
}

/// A URL that redirected.
#[derive(Clone, Debug)]
pub struct Hop {
    pub url: Url,
    pub status: u16,
}

#[derive(Clone, Debug)]
pub struct LastAnswer {
    /// Where the call ended: the URL that answered, or the one that a redirect led to and that was not asked.
    pub final_url: Url,
    pub status: u16,
    pub headers: Headers,
}

#[derive(Clone, Debug, Default)]
pub struct RedirectChain {
    pub hops: Vec<Hop>,
    /// `None` until a host has answered.
    pub last: Option<LastAnswer>,
    pub answers: usize,
}

impl RedirectChain {
    /// Notes an answer, and gives where it redirects.
    pub(super) fn add(&mut self, response: &Response) -> Result<Option<Url>, RedirectError> {
        let next = response.redirect().map(|location| self.add_hop(response, location)).transpose()?;
        let final_url = next.as_ref().unwrap_or(&response.url).clone();
        self.answers += 1;
        self.last = Some(LastAnswer { final_url, status: response.status, headers: response.headers.clone() });
        Ok(next)
    }

    fn add_hop(&mut self, response: &Response, location: &str) -> Result<Url, RedirectError> {
        if location.chars().count() > MAX_URL_CHARS {
            return Err(RedirectError::TooLong);
        }
        let next = response.url.join(location).map_err(RedirectError::Unusable)?;
        self.hops.push(Hop { url: response.url.clone(), status: response.status });
        // Not by key: a host may well redirect one spelling of a resource to another.
        if self.hops.iter().any(|hop| hop.url.without_fragment() == next.without_fragment()) {
            return Err(RedirectError::Loop(next));
        }
        if self.hops.len() > MAX_REDIRECTS { Err(RedirectError::TooMany) } else { Ok(next) }
    }
}
