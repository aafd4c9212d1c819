//! Single-use tickets of the form `c1.<id>.<mac>`. The clock is an argument.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::problem::Problem;
use crate::codec::base64;
use crate::crypto;
use crate::httpd::Refusal;
use crate::util::bounded::Bounded;
use crate::util::locks::lock;

/// A ticket that is forgotten cannot be redeemed, so the bound never lets one work twice.
const CAPACITY: usize = 10_000;
const NO_RANDOMNESS: Refusal = Refusal { status: 500, reason: "The system gave no randomness for a ticket." };

type Id = [u8; 16];

/// What a ticket was issued for.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub route: &'static str,
    pub context: String,
}

#[derive(Debug, PartialEq)]
pub struct Redeemed {
    pub id: String,
    pub subject: Subject,
    pub age: Duration,
}

struct Entry {
    issued: Instant,
    /// Taken by the redemption.
    subject: Option<Subject>,
}

pub struct Tickets {
    key: [u8; 32],
    lifetime: Duration,
    entries: Mutex<Bounded<Id, Entry>>,
}

impl Tickets {
    pub fn new(key: [u8; 32], lifetime: Duration) -> Self {
        Self { key, lifetime, entries: Mutex::new(Bounded::new(CAPACITY)) }
    }

    pub fn lifetime(&self) -> Duration {
        self.lifetime
    }

    pub fn issue(&self, subject: Subject, now: Instant) -> Result<String, Problem> {
        let id = crypto::random().map_err(|_| Problem::Http(NO_RANDOMNESS))?;
        self.entries().insert(id, Entry { issued: now, subject: Some(subject) });
        Ok(self.text_of(id))
    }

    pub fn redeem(&self, text: &str, now: Instant) -> Result<Redeemed, Problem> {
        let id = self.authenticate(text).ok_or(Problem::InvalidTicket)?;
        let mut entries = self.entries();
        let entry = entries.get_mut(&id).ok_or(Problem::StateUnavailable)?;
        let age = now.duration_since(entry.issued);
        if age > self.lifetime {
            return Err(Problem::Expired(self.lifetime));
        }
        Ok(Redeemed { id: base64::encode_url(&id), subject: entry.subject.take().ok_or(Problem::Replayed)?, age })
    }

    fn text_of(&self, id: Id) -> String {
        let mac = crypto::hmac_sha256(&self.key, &id);
        format!("c1.{}.{}", base64::encode_url(&id), base64::encode_url(&mac[..16]))
    }

    fn authenticate(&self, text: &str) -> Option<Id> {
        let id = base64::decode_url(text.split('.').nth(1)?)?.try_into().ok()?;
        // Comparing MACs of the two texts, so that the time taken says nothing about the true one.
        let blind = |text: &str| crypto::hmac_sha256(&self.key, text.as_bytes());
        (blind(text) == blind(&self.text_of(id))).then_some(id)
    }

    fn entries(&self) -> MutexGuard<'_, Bounded<Id, Entry>> {
        lock(&self.entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIFETIME: Duration = Duration::from_secs(600);

    fn issue(tickets: &Tickets, now: Instant) -> String {
        tickets.issue(Subject { route: "/", context: "page".into() }, now).unwrap()
    }

    #[test]
    fn a_ticket_works_once_and_within_its_lifetime() {
        let tickets = Tickets::new([1; 32], LIFETIME);
        let start = Instant::now();
        let ticket = issue(&tickets, start);
        assert_eq!(
            tickets.redeem(&ticket, start + LIFETIME + Duration::from_millis(1)),
            Err(Problem::Expired(LIFETIME))
        );
        let redeemed = tickets.redeem(&ticket, start + LIFETIME).unwrap();
        assert_eq!((ticket.len(), &*redeemed.id, redeemed.age), (48, &ticket[3..25], LIFETIME));
        assert_eq!(tickets.redeem(&ticket, start + LIFETIME), Err(Problem::Replayed));
    }

    #[test]
    fn no_changed_character_and_no_other_nodes_ticket_is_accepted() {
        let tickets = Tickets::new([1; 32], LIFETIME);
        let now = Instant::now();
        let ticket = issue(&tickets, now);
        let changed = (0..ticket.len()).map(|at| {
            format!("{}{}{}", &ticket[..at], if &ticket[at..=at] == "A" { "B" } else { "A" }, &ticket[at + 1..])
        });
        let foreign = issue(&Tickets::new([2; 32], LIFETIME), now);
        for forged in changed.chain([foreign, format!("{ticket}."), ticket[..25].to_owned()]) {
            assert_eq!(tickets.redeem(&forged, now), Err(Problem::InvalidTicket), "{forged}");
        }
        assert!(tickets.redeem(&ticket, now).is_ok());
    }

    #[test]
    fn a_flood_displaces_the_oldest_tickets_and_revives_none() {
        let tickets = Tickets::new([1; 32], LIFETIME);
        let now = Instant::now();
        let used = issue(&tickets, now);
        let unused = issue(&tickets, now);
        tickets.redeem(&used, now).unwrap();
        let flood: Vec<_> = (0..CAPACITY).map(|_| issue(&tickets, now)).collect();
        assert_eq!([used, unused].map(|old| tickets.redeem(&old, now).err()), [Some(Problem::StateUnavailable); 2]);
        assert!(tickets.redeem(&flood[0], now).is_ok());
    }
}
