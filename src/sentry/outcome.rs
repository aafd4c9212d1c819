//! How a call ended, and what the sentry makes of it.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Failure {
        fault: Fault,
        /// The pause that the host asked for.
        retry_after: Option<Duration>,
    },
}

/// What went wrong. The numbers are HTTP statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A status from 400 up.
    Status(u16),
    /// A bot challenge, which may come with any status.
    Challenge(u16),
    /// The body broke off, or could not be decoded.
    BadBody,
    /// The redirects went in a circle, too far, or nowhere.
    BadRedirect,
    /// The look-up or the connection failed, or nothing usable came back.
    NoAnswer,
    /// Nothing listens yet on a host that the operator admitted, such as a development server that is starting.
    NotListening,
}

impl From<Fault> for Outcome {
    fn from(fault: Fault) -> Self {
        Self::Failure { fault, retry_after: None }
    }
}

impl Fault {
    pub fn status(self) -> Option<u16> {
        match self {
            Self::Status(status) | Self::Challenge(status) => Some(status),
            _ => None,
        }
    }

    /// Whether it is about the client or the whole host, so that another URL would probably fare no better.
    pub(super) fn is_refusal(self) -> bool {
        match self {
            Self::Status(status) => matches!(status, 401..=403 | 429 | 451 | 500..),
            Self::BadBody => false,
            Self::Challenge(_) | Self::BadRedirect | Self::NoAnswer | Self::NotListening => true,
        }
    }

    pub(super) fn is_not_found(self) -> bool {
        matches!(self, Self::Status(404 | 410))
    }
}

/// What a pause covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Url,
    /// The URLs that differ only in query parameters which select nothing, such as cache busters.
    Path,
    Origin,
}

/// A pause that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooling {
    pub retry_in: Duration,
    pub scope: Scope,
    /// The failure that began it.
    pub fault: Fault,
    /// Whether the host asked for it, with `Retry-After`.
    pub by_request: bool,
}

impl Cooling {
    /// The wait in whole seconds, rounded up.
    pub fn seconds_left(&self) -> u64 {
        self.retry_in.as_secs_f64().ceil() as u64
    }
}

/// The sentence for the failure that begins the pause.
impl fmt::Display for Cooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.scope {
            _ if self.by_request => "The host asked for a pause, so this origin",
            Scope::Url => "This URL keeps failing, so it",
            Scope::Path => "This path keeps failing however its query is varied, so it",
            Scope::Origin => "Every request to this origin fails, so it",
        };
        write!(f, "{cause} is paused, and will not be asked again for {} s.", self.seconds_left())
    }
}

/// What follows from an outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The pause that the next call for this URL would meet.
    pub cooling: Option<Cooling>,
    /// The wait that the host asked for, even if that is none at all.
    pub retry_after: Option<Duration>,
    /// Whether this is one of a run of different URLs that the origin does not have.
    pub is_guessing: bool,
}
