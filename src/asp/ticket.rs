//! A ticket, bound to the origin that issued it.

use super::protocol::RESOLVE_PATH;
use crate::url::{Url, percent};

const MAX_LENGTH: usize = 512;

/// It cannot be cloned, and redeeming consumes it.
#[derive(Debug)]
pub struct Ticket {
    url: Url,
}

impl Ticket {
    /// Takes the first of `targets` that is on the issuer's origin and carries the ticket, else the standard path.
    pub fn issued_by(issuer: &Url, text: &str, mut targets: impl Iterator<Item = Url>) -> Option<Self> {
        if !(1..=MAX_LENGTH).contains(&text.len()) || !text.bytes().all(percent::is_unreserved) {
            return None;
        }
        let carries_ticket = |target: &Url| {
            percent::query_pairs(target.query().unwrap_or_default())
                .any(|(name, value)| name == "ticket" && value == text)
        };
        let named = targets.find(|target| target.same_origin(issuer) && carries_ticket(target));
        Some(Self { url: named.unwrap_or_else(|| issuer.at(&format!("{RESOLVE_PATH}?ticket={text}"))) })
    }

    /// Where it is redeemed; the query has the ticket.
    pub fn url(&self) -> &Url {
        &self.url
    }
}

/// The id within a ticket of the form `c1.<id>.<mac>`, which its receipt repeats.
pub fn ticket_id(text: &str) -> Option<&str> {
    text.strip_prefix("c1.")?.split('.').next()
}
