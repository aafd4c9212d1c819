//! Following redirects, a checked request at a time.

use std::fmt;

use super::{Client, Error, Response};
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

/// The URLs that redirected so far, each with its status.
#[derive(Clone, Debug, Default)]
pub struct Redirects(Vec<(Url, u16)>);

impl Redirects {
    pub fn hops(&self) -> &[(Url, u16)] {
        &self.0
    }

    /// Where `response` leads, if it is a redirect.
    pub fn follow(&mut self, response: &Response) -> Result<Option<Url>, RedirectError> {
        let Some(location) = response.redirect() else { return Ok(None) };
        if location.chars().count() > MAX_URL_CHARS {
            return Err(RedirectError::TooLong);
        }
        let next = response.url.join(location).map_err(RedirectError::Unusable)?;
        self.0.push((response.url.clone(), response.status));
        // Not by key: a host may well redirect one spelling of a resource to another.
        if self.0.iter().any(|(earlier, _)| earlier.without_fragment() == next.without_fragment()) {
            return Err(RedirectError::Loop(next));
        }
        if self.0.len() > MAX_REDIRECTS { Err(RedirectError::TooMany) } else { Ok(Some(next)) }
    }
}

#[derive(Clone, Debug)]
pub enum FollowError {
    Request(Error),
    Redirect(RedirectError),
    Stopped,
}

impl fmt::Display for FollowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(error) => error.fmt(f),
            Self::Redirect(error) => error.fmt(f),
            Self::Stopped => f.write_str("the call was cancelled"),
        }
    }
}

impl Client {
    /// The first answer that is no redirect. `may_go_on` is asked before each request.
    pub fn get_following(
        &self,
        url: &Url,
        headers: &[(&str, &str)],
        may_go_on: impl Fn() -> bool,
    ) -> Result<Response, FollowError> {
        let (mut url, mut redirects) = (url.clone(), Redirects::default());
        while may_go_on() {
            let response = self.get(&url, headers).map_err(FollowError::Request)?;
            match redirects.follow(&response).map_err(FollowError::Redirect)? {
                Some(next) => url = next,
                None => return Ok(response),
            }
        }
        Err(FollowError::Stopped)
    }
}
