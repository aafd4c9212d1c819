//! The one loop that follows redirects. Each hop is a request of its own, checked anew.
//!
//! Cookies last for the hops of one call. A loop is a request that repeats with the same cookies.

use std::borrow::Cow;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::chain::{MAX_URL_CHARS, RedirectChain, RedirectError};
use super::download::Condition;
use super::error::Error;
use crate::net::{self, Answer, Client, CookieJar, Cut, Limits, Request, Response};
use crate::read::{self, Source};
use crate::url::Url;
use crate::util::cancel::Cancel;

const NOT_ACCEPTABLE: u16 = 406;
/// Of one URL by refreshes: without a cookie, and with it. Load balancers change a cookie in every answer.
const MAX_LOADS: usize = 2;
const BROWSER_ACCEPT: (&str, &str) = ("accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8");

/// What holds for every hop of one call.
pub struct Plan<'a> {
    pub client: &'a Client,
    pub headers: &'a [(&'a str, &'a str)],
    pub cancel: &'a Cancel,
    /// For a page: an immediate refresh is a hop, and a 406 is asked once more with a browser's `Accept`.
    pub browses: bool,
    pub limits: Limits,
    /// Used in place of `limits` once the type or the first bytes show a PDF.
    pub pdf_limits: Option<Limits>,
    /// Only the hop with its URL gets it.
    pub condition: Option<Condition>,
}

/// Why the loop ended with no final answer.
pub enum Interruption<S> {
    /// The caller's check refused a hop.
    Stopped(S),
    Cancelled,
    Request(Box<FailedRequest>),
    Redirect(RedirectError),
}

/// What the hops so far leave to the next.
#[derive(Default)]
struct Session {
    cookies: CookieJar,
    /// The URLs that were asked for with the jar as it is now.
    asked: Vec<Url>,
    /// Whether a host has refused our own `Accept`.
    accepts_as_browser: bool,
}

impl Session {
    /// Takes the cookies of an answer that another request will follow.
    fn note(&mut self, response: &Response) {
        let before = self.cookies.clone();
        self.cookies.store(&response.url, &response.headers);
        if self.cookies == before {
            self.asked.push(response.url.clone());
        } else {
            self.asked.clear();
        }
    }

    /// Not by key: a host may well redirect one spelling of a resource to another.
    fn would_repeat(&self, url: &Url) -> bool {
        self.asked.iter().any(|asked| asked.without_fragment() == url.without_fragment())
    }
}

pub struct FailedRequest {
    pub url: Url,
    pub error: net::Error,
    pub elapsed: Duration,
}

impl<'a> Plan<'a> {
    /// With the limits of the client's settings.
    pub fn new(client: &'a Client, headers: &'a [(&'a str, &'a str)], cancel: &'a Cancel) -> Self {
        Self {
            client,
            headers,
            cancel,
            browses: false,
            limits: client.settings().limits(),
            pdf_limits: None,
            condition: None,
        }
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
        let mut session = Session::default();
        let mut wanted = Cow::Borrowed(first);
        loop {
            let upgraded = self.client.settings().policy.upgrade(&wanted);
            chain.was_upgraded |= upgraded.is_some();
            let url = upgraded.as_ref().unwrap_or(&wanted);
            if session.would_repeat(url) {
                let repeat = if upgraded.is_some() { RedirectError::Downgrade } else { RedirectError::Loop };
                return Err(Interruption::Redirect(repeat(wanted.into_owned())));
            }
            if chain.hops.len() > self.client.settings().max_redirects {
                return Err(Interruption::Redirect(RedirectError::TooMany(self.client.settings().max_redirects)));
            }
            check(url).map_err(Interruption::Stopped)?;

            let started = Instant::now();
            let response = self.ask_acceptably(url, &mut session, chain).map_err(|error| {
                let error = match error {
                    net::Error::Cancelled => return Interruption::Cancelled,
                    _ if upgraded.is_some() => error.after_upgrade(),
                    _ => error,
                };
                Interruption::Request(Box::new(FailedRequest { url: url.clone(), error, elapsed: started.elapsed() }))
            })?;
            let next = self.next_url(&response, &mut session, chain).map_err(Interruption::Redirect)?;
            chain.add(&response, next.as_ref());
            match next {
                Some(next) => wanted = Cow::Owned(next),
                None => return Ok(response),
            }
        }
    }

    /// Where an answer leads, unless it is the final one.
    fn next_url(
        &self,
        response: &Response,
        session: &mut Session,
        chain: &RedirectChain,
    ) -> Result<Option<Url>, RedirectError> {
        if let Some(location) = response.redirect() {
            session.note(response);
            return resolve(&response.url, location).map(Some);
        }
        // A page whose refresh cannot be followed, or only reloads it, is still a page.
        let Some(target) = self.refresh(response).and_then(|target| resolve(&response.url, &target).ok()) else {
            return Ok(None);
        };
        session.note(response);
        let upgraded = self.client.settings().policy.upgrade(&target);
        let url = upgraded.as_ref().unwrap_or(&target);
        let times_asked = chain.hops_from(url) + usize::from(url.without_fragment() == response.url.without_fragment());
        Ok((times_asked < MAX_LOADS && !session.would_repeat(url)).then_some(target))
    }

    fn refresh(&self, response: &Response) -> Option<String> {
        if !self.browses || !(200..300).contains(&response.status) || response.cut.is_some() {
            return None;
        }
        let source = Source::new(&response.body, response.headers.get("content-type"), &response.url);
        read::refresh(&source, response.headers.get("refresh")).filter(|_| response.signal().is_none())
    }

    /// Some hosts refuse an `Accept` that starts with Markdown. They are asked once more.
    fn ask_acceptably(
        &self,
        url: &Url,
        session: &mut Session,
        chain: &mut RedirectChain,
    ) -> Result<Response, net::Error> {
        let response = self.ask(url, session)?;
        if response.status != NOT_ACCEPTABLE
            || !self.browses
            || session.accepts_as_browser
            || response.signal().is_some()
        {
            return Ok(response);
        }
        chain.add(&response, None);
        session.cookies.store(url, &response.headers);
        session.accepts_as_browser = true;
        // Its share of the memory budget is given back first.
        drop(response);
        self.ask(url, session)
    }

    /// One request. Its headers are decided here, so that none is carried over from the hop before.
    fn ask(&self, url: &Url, session: &Session) -> Result<Response, net::Error> {
        let cookies = session.cookies.header_for(url);
        let mut headers = Cow::Borrowed(self.headers);
        if session.accepts_as_browser {
            headers.to_mut().retain(|(name, _)| *name != BROWSER_ACCEPT.0);
            headers.to_mut().push(BROWSER_ACCEPT);
        }
        if let Some(cookies) = &cookies {
            headers.to_mut().push(("cookie", cookies));
        }
        if let Some(condition) = self.condition.as_ref().filter(|condition| condition.url.key() == url.key()) {
            headers.to_mut().push((condition.header, &condition.value));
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

fn resolve(base: &Url, reference: &str) -> Result<Url, RedirectError> {
    if reference.chars().count() > MAX_URL_CHARS {
        return Err(RedirectError::TooLong);
    }
    Ok(base.join(reference).map_err(RedirectError::Unusable)?.inheriting_fragment(base))
}

fn is_pdf(answer: &mut Answer) -> bool {
    let content_type = answer.headers.get("content-type").map(String::from);
    read::is_pdf(&answer.first_bytes(), content_type.as_deref())
}
