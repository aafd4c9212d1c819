//! Reading each origin's robots.txt once, for `--robots`.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::CANCELLED;
use crate::net::{FollowError, Response};
use crate::sentry::robots::Rules;
use crate::tools::inspector::Inspector;
use crate::url::Url;
use crate::util::bounded::Bounded;
use crate::util::cancel::Cancel;
use crate::util::locks::lock;

/// RFC 9309 asks that at least 500 KiB be read.
const MAX_BYTES: usize = 512 * 1024;
const ORIGINS: usize = 128;
/// RFC 9309 allows a day.
const RULES_LIFETIME: Duration = Duration::from_secs(60 * 60);
pub const FAILURE_LIFETIME: Duration = Duration::from_secs(60);

pub enum Disallowed {
    /// The line that forbids the URL.
    Rule(String),
    /// Why robots.txt could not be had, which forbids everything for now.
    Unreachable(String),
}

struct Known {
    until: Instant,
    rules: Result<Rules, String>,
}

/// Each origin has its own lock, so that calls for it share one request and delay no others.
pub struct RobotsCache(Mutex<Bounded<String, Arc<Mutex<Option<Known>>>>>);

impl Default for RobotsCache {
    fn default() -> Self {
        Self(Mutex::new(Bounded::new(ORIGINS)))
    }
}

impl RobotsCache {
    fn slot(&self, url: &Url) -> Arc<Mutex<Option<Known>>> {
        let (key, mut slots) = (url.origin_key(), lock(&self.0));
        let slot = slots.remove(&key).unwrap_or_default();
        slots.insert(key, Arc::clone(&slot));
        slot
    }
}

impl Inspector {
    pub(super) fn check_robots(&self, url: &Url, cancel: &Cancel) -> Result<Option<Disallowed>, String> {
        if !self.options.obeys_robots {
            return Ok(None);
        }
        let slot = self.robots.slot(url);
        let mut slot = lock(&slot);
        let known = match slot.take().filter(|known| Instant::now() < known.until) {
            Some(known) => known,
            None => self.read_robots(url, cancel)?,
        };
        Ok(match &slot.insert(known).rules {
            Ok(rules) => rules.forbidding(url).map(Disallowed::Rule),
            Err(cause) => Some(Disallowed::Unreachable(cause.clone())),
        })
    }

    fn read_robots(&self, url: &Url, cancel: &Cancel) -> Result<Known, String> {
        let client = self.client().reading_at_least(MAX_BYTES);
        let requests = Cell::new(0);
        let answer = client.get_following(&url.at("/robots.txt"), &[("accept", "text/plain, */*;q=0.1")], || {
            requests.set(requests.get() + 1);
            !cancel.is_cancelled()
        });
        let rules = match answer {
            Ok(response) => rules_in(&response, &client.settings().user_agent),
            // Section 2.3.1.2: a file that redirects too far counts as missing.
            Err(FollowError::Redirect(_)) => Ok(Rules::default()),
            Err(FollowError::Stopped) => return Err(CANCELLED.to_owned()),
            Err(FollowError::Request(error)) if error.was_attempted() || requests.get() > 1 => Err(error.to_string()),
            // The guard would refuse the page for the same reason.
            Err(FollowError::Request(error)) => return Err(error.to_string()),
        };
        Ok(Known { until: Instant::now() + if rules.is_ok() { RULES_LIFETIME } else { FAILURE_LIFETIME }, rules })
    }
}

fn rules_in(response: &Response, user_agent: &str) -> Result<Rules, String> {
    let text = String::from_utf8_lossy(&response.body[..response.body.len().min(MAX_BYTES)]);
    let is_whole = response.cut.is_none() && response.body.len() <= MAX_BYTES;
    match (response.status, response.cut) {
        (500.., _) => Err(format!("the host answered HTTP {}", response.status)),
        (300.., _) => Ok(Rules::default()),
        (_, Some(cut)) if cut.is_failure() => Err(cut.to_string()),
        _ if is_whole => Ok(Rules::parse(&text, user_agent)),
        // Half a line would be another rule than the site wrote.
        _ => Ok(Rules::parse(&text[..text.rfind(['\n', '\r']).unwrap_or(0)], user_agent)),
    }
}
