//! The steps of a fetch, in order.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use super::cache::{Cache, Cached};
use super::chain::{LastAnswer, RedirectChain};
use super::config::Config;
use super::download::{Condition, Download};
use super::error::Error;
use super::fetched::{Disposition, Fetched, Hold};
use super::limits::Extent;
use super::page::Page;
use super::pages::Pages;
use super::record::Record;
use super::redirects::{Interruption, Plan};
use super::request::{Freshness, Request};
use super::robots::{Disallowed, Robots};
use super::scope::Scope;
use super::{failure, outcome, redemption};
use crate::asp::Signal;
use crate::net::{Client, Cut, Limits, Redeemer, Response};
use crate::read::{self, Mode};
use crate::sentry::{Key, Outcome, Permit, Sentry, Stop};
use crate::url::Url;
use crate::util::budget::{Reservation, WORK};
use crate::util::cancel::{Cancel, call_time_limit};

const NOT_MODIFIED: u16 = 304;
const ACCEPT_PAGE: (&str, &str) = ("accept", "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8");

/// Fetches URLs through the guard, which refuses private addresses, and the sentry, which stops retry loops.
///
/// It remembers what failed and what is held, and keeps connections open, so share one between an agent's threads.
#[non_exhaustive]
pub struct Fetcher {
    config: Config,
    redeemer: Redeemer,
    sentry: Sentry<Record, Error>,
    pages: Pages,
    robots: Robots,
}

impl fmt::Debug for Fetcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fetcher").field("config", &self.config).finish_non_exhaustive()
    }
}

/// Why a hop was not asked for.
enum Refusal {
    Sentry(Stop<Record, Error>),
    Robots(Disallowed),
    Failed(Error),
    /// The call that this one waited for has downloaded the body.
    Downloaded(Box<Cached>),
}

impl Fetcher {
    /// It opens no connection until the first fetch.
    pub fn new(config: Config) -> Self {
        Self {
            redeemer: Redeemer::new(config.network.clone()),
            sentry: Sentry::new(config.pauses(), config.clock.clone()),
            pages: Pages(config.caches.then(|| Cache::new(config.clock.clone()))),
            robots: Robots::new(config.clock.clone()),
            config,
        }
    }

    /// A fetch, with all that a report says of it.
    ///
    /// The page's text stays counted in `memory`, an empty reservation of [`WORK`].
    pub(crate) fn run(&self, request: &Request, memory: &mut Reservation) -> Result<Fetched, Error> {
        let deadline = Instant::now() + call_time_limit(self.config.network.timeout);
        let mut request = Request { cancel: request.cancel.with_deadline(deadline), ..request.clone() };
        let limits = request.extent.limits(&self.config);
        let is_open = |cached: &Cached| {
            self.sentry.held(&request.url).is_none() && self.sentry.held(&cached.download.response.url).is_none()
        };
        if let Some(cached) = self.pages.recent(&request, limits).filter(is_open) {
            let fetched = self.pages.answer_from(cached, &request, memory)?;
            if !fetched.disposition.page().is_some_and(|page| request.freshness.starts_past(page.reading.total_chars)) {
                return Ok(fetched);
            }
            request.freshness = Freshness::Growing;
            *memory = WORK.empty();
        }
        self.ask_host(&request, limits, memory)
    }

    fn ask_host(&self, request: &Request, limits: Limits, memory: &mut Reservation) -> Result<Fetched, Error> {
        let mut plan = Plan::new(self.client(), &[ACCEPT_PAGE], &request.cancel);
        plan.limits = limits;
        plan.browses = true;
        if request.extent == Extent::Start && request.reading.mode != Mode::Raw {
            plan.pdf_limits = Some(Extent::Whole.limits(&self.config));
        }
        plan.condition = self.pages.condition(request, limits);

        let mut permit = self.sentry.permit();
        let mut chain = RedirectChain::default();
        let (response, confirmed) = loop {
            let response = match plan.follow(&request.url, &mut chain, |url| self.check(&mut permit, url, request)) {
                Ok(response) => response,
                Err(interruption) => return self.take_interruption(permit, request, interruption, chain, memory),
            };
            let is_confirmed =
                |asked: &Condition| response.status == NOT_MODIFIED && asked.url.key() == response.url.key();
            match plan.condition.take().filter(is_confirmed).map(|condition| self.pages.confirmed(&condition)) {
                // The body is gone, so the host is asked once more, for all of it.
                Some(None) => chain = RedirectChain { answers: chain.answers, ..RedirectChain::default() },
                confirmed => break (response, confirmed.flatten()),
            }
        };
        let disposition = self.take_answer(permit, request, response, confirmed, &mut chain, memory)?;
        let after_signal = match &disposition {
            Disposition::Hold(hold) if hold.is_new => hold.record.requests_sent(),
            _ => 0,
        };
        Ok(Fetched { disposition, requests_sent: chain.answers + after_signal, chain })
    }

    /// The same body, read in another way.
    pub(crate) fn read_again(
        &self,
        page: &Page,
        options: &read::Options,
        cancel: &Cancel,
        memory: &mut Reservation,
    ) -> Result<Page, Error> {
        let reading = self.pages.read(Arc::clone(&page.download), options, cancel, memory)?.reading;
        Ok(Page { reading, ..page.clone() })
    }

    /// The result for a held URL, which takes no waiting.
    pub(crate) fn held(&self, url: &Url) -> Option<Fetched> {
        let hold = Hold { record: self.sentry.held(url)?, is_new: false };
        Some(Fetched { disposition: Disposition::Hold(hold), chain: RedirectChain::default(), requests_sent: 0 })
    }

    pub(crate) fn resource_key(&self, url: &Url) -> Key {
        self.sentry.resource_key(url)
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

    /// Whether a hop may be asked for now.
    fn check(&self, permit: &mut Permit<Record, Error>, url: &Url, request: &Request) -> Result<(), Refusal> {
        permit
            .ask(url, || !request.cancel.is_cancelled() && !request.cancel.is_past_deadline())
            .map_err(Refusal::Sentry)?;
        let is_first_selection = request.freshness == Freshness::Recent && *url == request.url;
        if is_first_selection && let Some(cached) = self.pages.recent(request, request.extent.limits(&self.config)) {
            return Err(Refusal::Downloaded(Box::new(cached)));
        }
        if !self.config.obeys_robots {
            return Ok(());
        }
        let disallowed = self.robots.check(self.client(), url, &request.cancel).map_err(Refusal::Failed)?;
        disallowed.map_or(Ok(()), |disallowed| Err(Refusal::Robots(disallowed)))
    }

    /// `confirmed` is the kept body, if the answer says that it still holds.
    fn take_answer(
        &self,
        permit: Permit<Record, Error>,
        request: &Request,
        mut response: Response,
        confirmed: Option<Arc<Download>>,
        chain: &mut RedirectChain,
        memory: &mut Reservation,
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
        // The cache has a limit of its own, so the body's part of the budget ends with this call.
        let body_memory = response.take_memory();
        let download = match confirmed {
            Some(download) => {
                chain.last = Some(LastAnswer::new(response.url, &download.response));
                download
            }
            None => Arc::new(Download::new(response)),
        };
        // Before the calls that wait for this one go on, so that they find it.
        self.pages.keep(&request.url, chain, &download);
        let page = self.read_and_finish(permit, download, request, memory)?;
        Ok(Disposition::Page(Page { _memory: Some(Arc::new(body_memory)), ..page }))
    }

    /// The sentry is told first, so that waiting calls go on. Only a PDF must be read to know whether it has failed.
    fn read_and_finish(
        &self,
        permit: Permit<Record, Error>,
        download: Arc<Download>,
        request: &Request,
        memory: &mut Reservation,
    ) -> Result<Page, Error> {
        let outcome = outcome::of(&download.response, download.wall, &self.config.clock);
        let mut read = |download| self.pages.read(download, &request.reading, &request.cancel, memory);
        if outcome == Outcome::Success && download.may_be_pdf() {
            let page = read(download)?;
            return Ok(Page { verdict: permit.finish(outcome::of_pdf(page.document())), ..page });
        }
        let verdict = permit.finish(outcome);
        Ok(Page { verdict, ..read(download)? })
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
        let record = Arc::new(redemption::make_record(&self.redeemer, &self.config, &scope, signal, request));
        permit.hold(&scope.held, &scope.routes, &record);
        Hold { record, is_new: true }
    }

    fn take_interruption(
        &self,
        permit: Permit<Record, Error>,
        request: &Request,
        interruption: Interruption<Refusal>,
        chain: RedirectChain,
        memory: &mut Reservation,
    ) -> Result<Fetched, Error> {
        let disposition = match interruption {
            Interruption::Stopped(Refusal::Downloaded(cached)) => {
                drop(permit);
                return self.pages.answer_from(*cached, request, memory);
            }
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
            Interruption::Request(failed) => {
                Err(failure::of_request(permit, *failed, &self.config.network, &request.cancel))
            }
            Interruption::Redirect(error) => Err(failure::of_redirect(permit, error)),
        };
        Ok(Fetched { disposition: disposition?, requests_sent: chain.answers, chain })
    }
}
