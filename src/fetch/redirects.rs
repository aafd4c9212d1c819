//! The one loop that follows redirects. Each hop is a request of its own, checked anew.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::chain::{RedirectChain, RedirectError};
use super::error::Error;
use crate::net::{self, Client, Response};
use crate::url::Url;
use crate::util::cancel::Cancel;

/// What holds for every hop of one call.
pub struct Plan<'a> {
    pub client: &'a Client,
    pub headers: &'a [(&'a str, &'a str)],
    pub cancel: &'a Cancel,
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

impl Plan<'_> {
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
            if self.cancel.is_cancelled() {
                return Err(Interruption::Cancelled);
            }
            let response = self.ask(url).map_err(Interruption::Request)?;
            match chain.add(&response).map_err(Interruption::Redirect)? {
                Some(next) => url = next,
                None => return Ok(response),
            }
        }
    }

    /// One hop. Its headers are decided here, so that none is carried over from the hop before.
    fn ask(&self, url: Url) -> Result<Response, Box<FailedRequest>> {
        let started = Instant::now();
        let answer = self.client.get(&url, self.headers);
        answer.map_err(|error| Box::new(FailedRequest { url, error, elapsed: started.elapsed() }))
    }
}
