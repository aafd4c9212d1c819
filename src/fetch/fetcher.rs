//! The steps of a fetch, in order.

use std::sync::Arc;
use std::time::Instant;

use super::chain::RedirectChain;
use super::config::Config;
use super::error::Error;
use super::fetched::{Disposition, Fetched, Hold};
use super::page::Page;
use super::record::Record;
use super::redirects::{Interruption, Plan};
use super::request::Request;
use super::robots::{Disallowed, Robots};
use super::scope::Scope;
use super::snapshots::Snapshots;
use super::wall::Wall;
use super::{outcome, redemption};
use crate::asp::Signal;
use crate::net::{Client, Cut, Redeemer, Response};
use crate::sentry::{Fault, Permit, Sentry, Stop};
use crate::url::Url;
use crate::util::cancel::call_time_limit;

const ACCEPT_PAGE: (&str, &str) = ("accept", "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8");

/// All that the calls of one process share.
pub struct Fetcher {
    config: Config,
    redeemer: Redeemer,
    sentry: Sentry<Record, Error>,
    snapshots: Snapshots,
    robots: Robots,
}

/// Why a hop was not asked for.
enum Refusal {
    Sentry(Stop<Record, Error>),
    Robots(Disallowed),
    Failed(Error),
}

impl Fetcher {
    pub fn new(config: Config) -> Self {
        Self {
            redeemer: Redeemer::new(config.network.clone()),
            sentry: Sentry::new(config.pauses(), config.clock.clone()),
            snapshots: Snapshots::default(),
            robots: Robots::new(config.clock.clone()),
            config,
        }
    }

    pub fn fetch(&self, request: &Request) -> Result<Fetched, Error> {
        if let Some(fetched) = self.cached(request) {
            return Ok(fetched);
        }
        let deadline = Instant::now() + call_time_limit(self.config.network.timeout);
        let request = &Request { cancel: request.cancel.with_deadline(deadline), ..request.clone() };
        let mut permit = self.sentry.permit();
        let mut chain = RedirectChain::default();
        let plan = Plan::new(self.client(), &[ACCEPT_PAGE], &request.cancel);
        let disposition = match plan.follow(&request.url, &mut chain, |url| self.check(&mut permit, url, request)) {
            Ok(response) => self.take_answer(permit, request, &response, &chain)?,
            Err(interruption) => self.take_interruption(permit, request, interruption)?,
        };
        let after_signal = match &disposition {
            Disposition::Hold(hold) if hold.is_new => hold.record.requests_sent(),
            _ => 0,
        };
        Ok(Fetched { disposition, requests_sent: chain.answers + after_signal, chain })
    }

    /// The result for a held URL, which takes no waiting.
    pub(crate) fn held(&self, url: &Url) -> Option<Fetched> {
        let hold = Hold { record: self.sentry.held(url)?, is_new: false };
        Some(Fetched { disposition: Disposition::Hold(hold), chain: RedirectChain::default(), requests_sent: 0 })
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// For requests that the sentry has no say over.
    pub(crate) fn client(&self) -> &Client {
        self.redeemer.client()
    }

    pub(crate) fn redeemer(&self) -> &Redeemer {
        &self.redeemer
    }

    fn cached(&self, request: &Request) -> Option<Fetched> {
        if !request.accepts_cached || self.sentry.held(&request.url).is_some() {
            return None;
        }
        let (chain, page) = self.snapshots.get(request, self.config.clock.now())?;
        Some(Fetched { disposition: Disposition::Page(page), chain, requests_sent: 0 })
    }

    /// Whether a hop may be asked for now.
    fn check(&self, permit: &mut Permit<Record, Error>, url: &Url, request: &Request) -> Result<(), Refusal> {
        permit
            .ask(url, || !request.cancel.is_cancelled() && !request.cancel.is_past_deadline())
            .map_err(Refusal::Sentry)?;
        if !self.config.obeys_robots {
            return Ok(());
        }
        let disallowed = self.robots.check(self.client(), url, &request.cancel).map_err(Refusal::Failed)?;
        disallowed.map_or(Ok(()), |disallowed| Err(Refusal::Robots(disallowed)))
    }

    fn take_answer(
        &self,
        permit: Permit<Record, Error>,
        request: &Request,
        response: &Response,
        chain: &RedirectChain,
    ) -> Result<Disposition, Error> {
        if response.cut == Some(Cut::Abandoned) {
            return Err(Error::NoMemory);
        }
        if let Some(signal) = response.signal() {
            // Nobody will see this signal, so the ticket and the receipt are left to a later call.
            if request.cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            return Ok(Disposition::Hold(self.hold(permit, request, chain, &signal)));
        }
        let wall = Wall::in_answer(response);
        let verdict = permit.finish(outcome::of(response, wall, &self.config.clock));
        let page = Page::read(response, wall, &request.reading, &request.cancel)?;
        if self.config.caches {
            self.snapshots.replace(request, chain, &page, self.config.clock.now());
        }
        Ok(Disposition::Page(Page { verdict, ..page }))
    }

    fn hold(
        &self,
        mut permit: Permit<Record, Error>,
        request: &Request,
        chain: &RedirectChain,
        signal: &Signal,
    ) -> Hold {
        if let Err(record) = permit.claim_redemption() {
            return Hold { record, is_new: false };
        }
        let scope = Scope::of(chain.hops.iter().map(|hop| &hop.url), &signal.url, signal.context());
        let record = Arc::new(redemption::make_record(&self.redeemer, &self.config, &scope, signal, &request.cancel));
        permit.hold(&scope.held, &scope.routes, &record);
        Hold { record, is_new: true }
    }

    fn take_interruption(
        &self,
        permit: Permit<Record, Error>,
        request: &Request,
        interruption: Interruption<Refusal>,
    ) -> Result<Disposition, Error> {
        match interruption {
            Interruption::Stopped(Refusal::Robots(disallowed)) => Ok(Disposition::Disallowed(disallowed)),
            Interruption::Stopped(Refusal::Failed(error)) => Err(error),
            Interruption::Stopped(Refusal::Sentry(stop)) => match stop {
                Stop::Held(record) => Ok(Disposition::Hold(Hold { record, is_new: false })),
                Stop::Cooling(cooling) => Ok(Disposition::CoolDown(cooling)),
                Stop::Failed(error) => Err(error),
                Stop::Unwanted if request.cancel.is_past_deadline() => Err(Error::OutOfTime),
                Stop::Unwanted => Err(Error::Cancelled),
            },
            Interruption::Cancelled => Err(Error::Cancelled),
            // The host had too little of the call's time to be blamed.
            Interruption::Request(failed)
                if request.cancel.is_past_deadline() && failed.elapsed < self.config.network.timeout / 2 =>
            {
                Err(Error::OutOfTime)
            }
            Interruption::Request(failed) if failed.error.was_attempted() => {
                let fault = outcome::of_error(&failed.error, &failed.url, &self.config.network);
                let error = Error::Request(failed.error);
                if failed.elapsed > self.config.network.timeout / 2 {
                    permit.share_failure(&error);
                }
                Err(count_failure(permit, fault, error))
            }
            Interruption::Request(failed) => Err(Error::Request(failed.error)),
            Interruption::Redirect(error) => Err(count_failure(permit, Fault::BadRedirect, Error::Redirect(error))),
        }
    }
}

/// Tells the sentry of a failure, and adds to `error` any pause that began.
fn count_failure(permit: Permit<Record, Error>, fault: Fault, error: Error) -> Error {
    match permit.finish(fault.into()).cooling {
        Some(cooling) => Error::BeganPause(Box::new(error), cooling),
        None => error,
    }
}
