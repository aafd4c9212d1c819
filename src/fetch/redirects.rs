//! The one loop that follows redirects. Each hop is a request of its own, checked anew.

use std::borrow::Cow;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::chain::{RedirectChain, RedirectError};
use super::error::Error;
use crate::net::{self, Answer, Client, Cut, Limits, Request, Response};
use crate::url::Url;
use crate::util::cancel::Cancel;

/// What holds for every hop of one call.
pub struct Plan<'a> {
    pub client: &'a Client,
    pub headers: &'a [(&'a str, &'a str)],
    pub cancel: &'a Cancel,
    pub limits: Limits,
    /// Used in place of `limits` once the type or the first bytes show a PDF.
    pub pdf_limits: Option<Limits>,
    /// A header, such as `If-None-Match`, that only the hop with this URL gets.
    pub condition: Option<(&'a Url, (&'a str, &'a str))>,
}

/// Why the loop ended with no final answer.
pub enum Interruption<S> {
    /// The caller's check refused a hop.
    Stopped(S),
    Cancelled,
    Request(Box<FailedRequest>),
    Redirect(RedirectError),
}

pub struct FailedRequest {
    pub url: Url,
    pub error: net::Error,
    pub elapsed: Duration,
}

impl<'a> Plan<'a> {
    /// With the limits of the client's settings.
    pub fn new(client: &'a Client, headers: &'a [(&'a str, &'a str)], cancel: &'a Cancel) -> Self {
        Self { client, headers, cancel, limits: client.settings().limits(), pdf_limits: None, condition: None }
    }

    /// The first answer that is no redirect.
    pub fn get(&self, url: &Url) -> Result<Response, Error> {
        let followed = self.follow(url, &mut RedirectChain::default(), |_| Ok::<(), Infallible>(()));
        followed.map_err(|interruption| match interruption {
            Interruption::Cancelled => Error::Cancelled,
            Interruption::Request(failed) => Error::Request(failed.error),
            Interruption::Redirect(error) => Error::Redirect(error),
        })
    }

    /// Like [`Self::get`], but asks `check` before each request, and notes each answer in `chain`.
    pub fn follow<S>(
        &self,
        first: &Url,
        chain: &mut RedirectChain,
        mut check: impl FnMut(&Url) -> Result<(), S>,
    ) -> Result<Response, Interruption<S>> {
        let mut url = first.clone();
        loop {
            check(&url).map_err(Interruption::Stopped)?;
            let started = Instant::now();
            let response = match self.ask(&url) {
                Ok(response) => response,
                Err(net::Error::Cancelled) => return Err(Interruption::Cancelled),
                Err(error) => {
                    return Err(Interruption::Request(Box::new(FailedRequest {
                        url,
                        error,
                        elapsed: started.elapsed(),
                    })));
                }
            };
            match chain.add(&response).map_err(Interruption::Redirect)? {
                Some(next) => url = next,
                None => return Ok(response),
            }
        }
    }

    /// One hop. Its headers are decided here, so that none is carried over from the hop before.
    fn ask(&self, url: &Url) -> Result<Response, net::Error> {
        let mut headers = Cow::Borrowed(self.headers);
        if let Some((_, header)) = self.condition.filter(|(conditional, _)| conditional.key() == url.key()) {
            headers.to_mut().push(header);
        }
        let request = Request { url, headers: &headers, timeout: self.limits.timeout, cancel: self.cancel };
        let mut answer = self.client.open(&request)?;
        let limits = self.pdf_limits.filter(|_| is_pdf(&mut answer)).unwrap_or(self.limits);
        let response = answer.read(limits);
        if response.cut == Some(Cut::Abandoned) && self.cancel.is_cancelled() {
            return Err(net::Error::Cancelled);
        }
        Ok(response)
    }
}

fn is_pdf(answer: &mut Answer) -> bool {
    let media_type = answer.headers.get("content-type").and_then(|value| value.split(';').next());
    media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("application/pdf"))
        || answer.first_bytes().trim_ascii_start().starts_with(b"%PDF-")
}
