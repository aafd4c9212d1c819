//! The answers that one call got.

use std::fmt;

use crate::net::{Headers, Response};
use crate::url::{Url, UrlError};

pub const MAX_URL_CHARS: usize = 2048;

#[derive(Clone, Debug)]
pub enum RedirectError {
    Loop(Url),
    /// The host sends https back to plain http, which is asked for over https again.
    Downgrade(Url),
    /// With the limit.
    TooMany(usize),
    TooLong,
    Unusable(UrlError),
}

impl fmt::Display for RedirectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loop(url) => write!(f, "redirect loop: the redirects lead back to {url}, so a retry will not help"),
            Self::Downgrade(url) => {
                write!(f, "redirect loop: the host redirects from https back to {url}, which is plain http")
            }
            Self::TooMany(limit) => write!(f, "too many redirects: more than {limit}"),
            Self::TooLong => write!(f, "a redirect leads to a URL of more than {MAX_URL_CHARS} characters"),
            Self::Unusable(UrlError::Credentials) => {
                f.write_str("a redirect leads to a URL with credentials, which are never sent")
            }
            Self::Unusable(error) => write!(f, "a redirect cannot be followed: {error}"),
        }
    }
}

/// A URL that redirected, or refreshed at once.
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

impl LastAnswer {
    pub(super) fn new(final_url: Url, response: &Response) -> Self {
        Self { final_url, status: response.status, headers: response.headers.clone() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct RedirectChain {
    pub hops: Vec<Hop>,
    /// `None` until a host has answered.
    pub last: Option<LastAnswer>,
    pub answers: usize,
    /// Whether an http URL was asked for over https.
    pub was_upgraded: bool,
    /// Whether a secret was hidden in a hop, which may then have led to another URL than its host named.
    pub has_redacted_hop: bool,
}

impl RedirectChain {
    /// How often `url` has led on.
    pub(super) fn hops_from(&self, url: &Url) -> usize {
        self.hops.iter().filter(|hop| hop.url.without_fragment() == url.without_fragment()).count()
    }

    /// The same answers for a call that asked for `url`, which may differ in its fragment. One that a host gave stays.
    pub(super) fn repeated_for(mut self, url: &Url) -> Self {
        let hops = self.hops.iter_mut().map(|hop| &mut hop.url);
        let mut urls = hops.chain(self.last.as_mut().map(|last| &mut last.final_url)).peekable();
        let inherited = urls.peek().and_then(|first| first.fragment()).map(str::to_owned);
        for own in urls.take_while(|own| own.fragment() == inherited.as_deref()) {
            *own = own.clone().with_fragment_of(url);
        }
        self
    }

    /// Notes an answer, and where it leads if it is a hop.
    pub(super) fn add(&mut self, response: &Response, next: Option<&Url>) {
        if next.is_some() {
            self.hops.push(Hop { url: response.url.clone(), status: response.status });
            self.has_redacted_hop |= response.redaction.hid_a_secret;
        }
        let final_url = next.unwrap_or(&response.url).clone();
        self.answers += 1;
        self.last = Some(LastAnswer::new(final_url, response));
    }
}
