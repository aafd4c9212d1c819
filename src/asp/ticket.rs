//! A ticket, bound to the origin that issued it.

use super::protocol::RESOLVE_PATH;
use crate::codec::base64;
use crate::json::Raw;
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

/// The id within a ticket, which its receipt repeats. `None` for a ticket in neither format of section 5.3.
pub fn ticket_id(text: &str) -> Option<String> {
    let id = match text.split_once('.')? {
        // Compact: `c1.<id>.<mac>`.
        ("c1", rest) => rest.split('.').next()?.to_owned(),
        // Self-contained: `<JSON in base64url>.<mac>`.
        (payload, _) => Raw::parse(&base64::decode_url(payload)?).ok()?.get("ticket_id").as_str()?.into_owned(),
    };
    Some(id).filter(|id| !id.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_have_an_id_and_other_tickets_have_none() {
        let self_contained = format!("{}.mac", base64::encode_url(br#"{"ticket_id":"abc","v":1}"#));
        for ticket in ["c1.abc.mac", &self_contained] {
            assert_eq!(ticket_id(ticket).as_deref(), Some("abc"), "{ticket}");
        }
        for ticket in ["opaque", "t.1", "c1..mac", "e30.mac"] {
            assert_eq!(ticket_id(ticket), None, "{ticket}");
        }
    }
}
