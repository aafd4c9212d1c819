//! `asp_guarded_fetch`.
//!
//! ```text
//! URL ─▶ sentry ─▶ robots.txt ─▶ guard ─▶ request ─┬─ a signal ─▶ redeem, verify, hold ─┬─▶ Fetched ─▶ report
//!          ▲──────────────── a redirect ───────────┴─ anything else ─▶ read ────────────┘
//! ```

mod document;
mod finding;
mod record;
mod report;
mod robots;
mod snapshots;
mod wall;
mod window;

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use document::Document;
pub use record::Record;
use robots::Disallowed;
pub use robots::RobotsCache;
pub use snapshots::Snapshots;
#[cfg(any(test, feature = "internal"))]
pub use window::Window;

use super::{Inspector, caller_url};
use crate::asp::Signal;
use crate::mcp::Serialized;
use crate::net::{Headers, Redirects, Response};
use crate::read::Mode;
use crate::sentry::{Cooling, Outcome, Permit, Stop};
use crate::url::Url;
use crate::util::cancel::Cancel;
use crate::util::date;

const ACCEPT_PAGE: (&str, &str) = ("accept", "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8");
const CANCELLED: &str = "the call was cancelled";

/// Which part of a page a caller wants, and in which form.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub mode: Mode,
    pub start_index: usize,
    pub max_length: usize,
}

impl View {
    /// `raw` outranks `full`.
    pub fn mode_for(raw: bool, full: bool) -> Mode {
        match (raw, full) {
            (true, _) => Mode::Raw,
            (_, true) => Mode::Full,
            _ => Mode::Main,
        }
    }
}

/// How one call ended.
pub struct Fetched {
    /// As the caller wrote it.
    url: String,
    view: View,
    trail: Trail,
    state: State,
}

enum State {
    Read(Arc<Document>, Option<Cooling>),
    Terminal(Arc<Record>),
    Blocked(Arc<Record>),
    Cooling(Cooling),
    Disallowed(Disallowed),
}

/// The requests of one call.
#[derive(Clone, Default)]
struct Trail {
    requests_sent: usize,
    redirects: Redirects,
    last: Option<LastAnswer>,
}

#[derive(Clone)]
struct LastAnswer {
    /// Where the call ended: the URL that answered, or the one that a redirect led to and that was not asked.
    final_url: Url,
    status: u16,
    headers: Headers,
}

impl TryFrom<Stop<Record, String>> for State {
    type Error = String;

    fn try_from(stop: Stop<Record, String>) -> Result<Self, String> {
        match stop {
            Stop::Held(record) => Ok(Self::Blocked(record)),
            Stop::Cooling(cooling) => Ok(Self::Cooling(cooling)),
            Stop::Failed(message) => Err(message),
            Stop::Unwanted => Err(CANCELLED.to_owned()),
        }
    }
}

impl Inspector {
    pub fn fetch(&self, typed_url: &str, view: View, cancel: &Cancel) -> Result<Fetched, String> {
        let url = caller_url(typed_url, Url::parse_typed)?;
        let (trail, state) = match self.snapshot(&url, view) {
            Some((trail, document)) => (Trail { requests_sent: 0, ..trail }, State::Read(document, None)),
            None => {
                let mut trail = Trail::default();
                let state = self.follow(&url, view, &mut trail, cancel)?;
                (trail, state)
            }
        };
        Ok(Fetched { url: typed_url.trim().to_owned(), view, trail, state })
    }

    /// The report for a held URL, which takes no waiting.
    pub fn held_report(&self, typed_url: &str, view: View) -> Option<Arc<Serialized>> {
        let record = self.sentry.held(&caller_url(typed_url, Url::parse_typed).ok()?)?;
        Some(record.repeated_report(typed_url, || {
            let (url, state) = (typed_url.trim().to_owned(), State::Blocked(Arc::clone(&record)));
            Serialized::new(&Fetched { url, view, trail: Trail::default(), state }.report())
        }))
    }

    fn snapshot(&self, url: &Url, view: View) -> Option<(Trail, Arc<Document>)> {
        if view.start_index == 0 || self.sentry.held(url).is_some() {
            return None;
        }
        self.snapshots.get(url, view.mode, Instant::now())
    }

    fn follow(&self, first: &Url, view: View, trail: &mut Trail, cancel: &Cancel) -> Result<State, String> {
        let (mut permit, mut url) = (self.sentry.permit(), first.clone());
        let response = loop {
            if let Err(stop) = permit.ask(&url, || !cancel.is_cancelled()) {
                return stop.try_into();
            }
            if let Some(disallowed) = self.check_robots(&url, cancel)? {
                return Ok(State::Disallowed(disallowed));
            }
            if cancel.is_cancelled() {
                return Err(CANCELLED.to_owned());
            }
            let started = Instant::now();
            let response = match self.client().get(&url, &[ACCEPT_PAGE]) {
                Ok(response) => response,
                Err(error) if error.was_attempted() => {
                    if started.elapsed() > self.client().settings().timeout / 2 {
                        permit.share_failure(&error.to_string());
                    }
                    return Err(give_up(permit, &url, error));
                }
                Err(error) => return Err(error.to_string()),
            };
            match trail.add(&response) {
                Ok(Some(next)) => url = next,
                Ok(None) => break response,
                Err(error) => return Err(give_up(permit, first, error)),
            }
        };
        match response.signal() {
            // Nobody will see this signal, so the ticket and the receipt are left to a later call.
            Some(_) if cancel.is_cancelled() => Err(CANCELLED.to_owned()),
            Some(signal) => Ok(self.stop_the_loop(permit, first, &signal, trail)),
            None => {
                let cooling = permit.finish(&url, outcome_of(&response));
                let document = Arc::new(Document::read(response, view.mode));
                if self.options.keeps_snapshots {
                    self.snapshots.replace(first, view, trail, &document, Instant::now());
                }
                Ok(State::Read(document, cooling))
            }
        }
    }

    fn stop_the_loop(
        &self,
        mut permit: Permit<Record, String>,
        first: &Url,
        signal: &Signal,
        trail: &mut Trail,
    ) -> State {
        if let Err(record) = permit.claim_redemption() {
            return State::Blocked(record);
        }
        let record = Arc::new(self.make_record(first, signal));
        permit.hold(record.held_keys(), &record);
        trail.requests_sent += record.requests_sent();
        State::Terminal(record)
    }
}

impl Trail {
    /// Notes an answer, and gives where it redirects.
    fn add(&mut self, response: &Response) -> Result<Option<Url>, crate::net::RedirectError> {
        let next = self.redirects.follow(response)?;
        let final_url = next.as_ref().unwrap_or(&response.url).clone();
        self.requests_sent += 1;
        self.last = Some(LastAnswer { final_url, status: response.status, headers: response.headers.clone() });
        Ok(next)
    }
}

/// Counts a failure against `url`, and gives its message.
fn give_up(permit: Permit<Record, String>, url: &Url, error: impl ToString) -> String {
    permit.finish(url, Outcome::Unfinished);
    error.to_string()
}

fn outcome_of(response: &Response) -> Outcome {
    let answered = Outcome::Answered { status: response.status, retry_after: retry_after(&response.headers) };
    if !answered.is_failure() && response.cut.is_some_and(|cut| cut.is_failure()) {
        Outcome::Unfinished
    } else {
        answered
    }
}

/// A date counts from the host's own clock where it gives one, since ours may differ.
fn retry_after(headers: &Headers) -> Option<Duration> {
    let value = headers.get("retry-after")?.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(value.parse().unwrap_or(u64::MAX)));
    }
    let now = headers.get("date").and_then(date::parse_http).unwrap_or_else(SystemTime::now);
    date::parse_http(value)?.duration_since(now).ok()
}
