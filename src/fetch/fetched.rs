//! How a fetch ended.

use std::sync::Arc;

use super::chain::RedirectChain;
use super::page::Page;
use super::record::Record;
use super::robots::Disallowed;
use crate::sentry::Cooling;

pub struct Fetched {
    pub disposition: Disposition,
    /// The answers that led to it. For a page from memory, those of the call that downloaded it.
    pub chain: RedirectChain,
    /// By this call, the redemption and the manifest included.
    pub requests_sent: usize,
}

pub enum Disposition {
    /// An ordinary answer, of any status.
    Page(Page),
    Hold(Hold),
    CoolDown(Cooling),
    Disallowed(Disallowed),
}

/// A resource that its host will never give.
pub struct Hold {
    pub record: Arc<Record>,
    /// Whether this call got the signal. If not, the sentry stopped it.
    pub is_new: bool,
}

impl Disposition {
    pub fn page(&self) -> Option<&Page> {
        if let Self::Page(page) = self { Some(page) } else { None }
    }

    pub fn hold(&self) -> Option<&Hold> {
        if let Self::Hold(hold) = self { Some(hold) } else { None }
    }

    pub fn cool_down(&self) -> Option<&Cooling> {
        if let Self::CoolDown(cooling) = self { Some(cooling) } else { None }
    }
}
