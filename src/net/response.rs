//! An answer, read within the limits.

use std::fmt;

use super::body::Body;
use super::headers::Headers;
use super::host_header::HeaderUse;
use super::redact::Redaction;
use crate::asp::{Answer, Signal};
use crate::url::Url;
use crate::util::budget::{DOWNLOADS, Reservation};

#[derive(Debug)]
pub struct Response {
    pub url: Url,
    pub status: u16,
    pub headers: Headers,
    /// Decompressed, and as much of it as could be read.
    pub body: Body,
    pub cut: Option<Cut>,
    pub delivery: Delivery,
    pub redaction: Redaction,
    /// The body's part of the process's budget.
    pub(super) _memory: Reservation,
}

/// How the request was sent, where that may explain its answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delivery {
    pub user_headers: HeaderUse,
    /// Whether a proxy got it as an ordinary request, with an address in place of the host's name.
    pub was_forwarded_by_address: bool,
}

/// Why a body is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    WireLimit(usize),
    GrowthLimit(usize),
    TimedOut,
    Broken,
    /// The call was cancelled, or was refused the memory.
    Abandoned,
    UnknownCompression,
}

impl Cut {
    /// Whether the host failed to finish, as opposed to us having had enough.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::TimedOut | Self::Broken)
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WireLimit(limit) => write!(f, "the body was cut at {limit} bytes"),
            Self::GrowthLimit(limit) => write!(f, "the body was cut at {limit} decompressed bytes"),
            Self::TimedOut => f.write_str("the body was cut when the request timed out"),
            Self::Broken => f.write_str("the body was cut where the host's stream broke off or was damaged"),
            Self::Abandoned => f.write_str("the body was cut when the call was cancelled, or found no memory for it"),
            Self::UnknownCompression => {
                f.write_str("the body was dropped, as it has a compression that was not asked for")
            }
        }
    }
}

impl Response {
    /// For a body that is kept longer than its call lasts.
    pub fn take_memory(&mut self) -> Reservation {
        std::mem::replace(&mut self._memory, DOWNLOADS.empty())
    }

    /// A copy that has its body only in compressed form, if there is one. It takes no share of the budget.
    pub fn packed_copy(&self) -> Option<Self> {
        let body = self.body.packed_copy()?;
        Some(Self { url: self.url.clone(), headers: self.headers.clone(), body, _memory: DOWNLOADS.empty(), ..*self })
    }

    #[cfg(test)]
    pub fn made_up(url: Url, status: u16, body: &[u8], cut: Option<Cut>) -> Self {
        Self {
            url,
            status,
            headers: Headers::default(),
            body: body.to_vec().into(),
            cut,
            delivery: Delivery::default(),
            redaction: Redaction::default(),
            _memory: DOWNLOADS.empty(),
        }
    }

    /// A 200 whose `body` came compressed.
    #[cfg(test)]
    pub fn made_up_in_gzip(url: Url, body: &[u8]) -> Self {
        let mut sent = Vec::new();
        std::io::copy(&mut flate2::read::GzEncoder::new(body, flate2::Compression::fast()), &mut sent).unwrap();
        let (body, cut) = super::decompress::decompress(sent, "gzip", usize::MAX, |_| true);
        Self { body, ..Self::made_up(url, 200, b"", cut) }
    }

    /// The `Location` of a redirect.
    pub fn redirect(&self) -> Option<&str> {
        self.headers.get("location").filter(|_| matches!(self.status, 301..=303 | 307 | 308))
    }

    pub fn signal(&self) -> Option<Signal> {
        Signal::detect(Answer {
            url: &self.url,
            status: self.status,
            content_type: self.headers.get("content-type"),
            agent_loop_state: self.headers.get("agent-loop-state"),
            agent_ticket: self.headers.get("agent-ticket"),
            agent_resolution: self.headers.get("agent-resolution"),
            body: &self.body,
        })
    }
}
