//! Fetching, and how it ends.

use std::time::Duration;

use super::error::Error;
use crate::asp::VerifiedReceipt;
use crate::fetch::{self, Config, Disallowed, Disposition, Fetcher, Page, Request};
use crate::util::budget::WORK;

/// What came of a [`Request`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Retrieval {
    /// An ordinary answer, of any HTTP status.
    Page(Page),
    /// A host has said, by the Agent-Shelter Protocol, that no retry can succeed.
    ///
    /// This [`Fetcher`] answers later requests for the resource in the same way, and sends nothing.
    #[non_exhaustive]
    Held {
        /// The origin that said so.
        origin: String,
        /// Its receipt, if it gave one that verifies.
        receipt: Option<VerifiedReceipt>,
    },
    /// The URL, its path or its origin keeps failing, or the host asked for a pause. This is not final.
    #[non_exhaustive]
    CoolingDown {
        /// How long nothing will be sent.
        retry_in: Duration,
    },
    /// robots.txt forbids the URL. This needs [`Config::obey_robots`].
    #[non_exhaustive]
    Disallowed {
        /// The line that forbids it, or `None` while robots.txt cannot be had.
        rule: Option<String>,
    },
}

impl Default for Fetcher {
    fn default() -> Self {
        Self::new(Config::default())
    }
}

impl Fetcher {
    /// Fetches a URL, follows its redirects, and reads the body. It blocks until then: in async code, call it on a thread
    /// that may block, such as one of Tokio's `spawn_blocking`.
    ///
    /// # Errors
    ///
    /// Fails if the guard refuses a hop, or no HTTP answer comes. Failures count towards a pause, as error statuses do.
    pub fn fetch(&self, request: &Request) -> Result<Retrieval, Error> {
        let fetch::Fetched { disposition, .. } = self.run(request, &mut WORK.empty()).map_err(Error::of_fetch)?;
        Ok(match disposition {
            Disposition::Page(page) => Retrieval::Page(page.outside_the_budget()),
            Disposition::Hold(hold) => Retrieval::Held {
                origin: hold.record.signal.origin.clone(),
                receipt: hold.record.verdict.as_ref().ok().cloned(),
            },
            Disposition::CoolDown(cooling) => Retrieval::CoolingDown { retry_in: cooling.retry_in },
            Disposition::Disallowed(Disallowed::Rule(rule)) => Retrieval::Disallowed { rule: Some(rule) },
            Disposition::Disallowed(Disallowed::Unreachable(_)) => Retrieval::Disallowed { rule: None },
        })
    }
}
