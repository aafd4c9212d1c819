//! Pauses for URLs that keep failing, and for origins that ask for one.
//!
//! ```text
//! open ── 3 like failures in 5 min ──▶ cooling ── wait ends ──▶ one probe ── success ──▶ open
//!                                         ▲───── failure: twice the wait ─────┘
//! ```

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use crate::url::Url;
use crate::util::bounded::Bounded;

const STRIKES: usize = 3;
const STRIKE_WINDOW: Duration = Duration::from_secs(5 * 60);
const FIRST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
const CAPACITY: usize = 4096;

/// How a request ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answered {
        status: u16,
        retry_after: Option<Duration>,
    },
    /// The look-up, the connection or the transfer failed.
    Unfinished,
}

impl Outcome {
    pub(super) fn without_retry_after(self) -> Self {
        self.status().map_or(Self::Unfinished, |status| Self::Answered { status, retry_after: None })
    }

    pub fn is_failure(self) -> bool {
        self.status().is_none_or(|status| matches!(status, 401 | 403..=405 | 410 | 429 | 451 | 500..600))
    }

    fn status(self) -> Option<u16> {
        if let Self::Answered { status, .. } = self { Some(status) } else { None }
    }

    /// Failures are alike when this is equal: all of 5xx are one kind.
    fn kind(self) -> Option<u16> {
        self.status().map(|status| status.min(500))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooling {
    pub retry_in: Duration,
    /// `None` after a transport failure.
    pub last_status: Option<u16>,
    /// Whether the host asked for it, which pauses its whole origin.
    pub by_request: bool,
}

#[derive(Clone, Copy)]
struct Pause {
    until: Instant,
    /// What a failed probe doubles. Zero for a pause that the URL did not earn itself.
    length: Duration,
    last_status: Option<u16>,
}

/// Three maps, so that a flood of single failures cannot push out a pause. Keys are hashed to stay small.
pub struct Cooldowns {
    hasher: RandomState,
    strikes: Bounded<u64, Vec<(Instant, Option<u16>)>>,
    urls: Bounded<u64, Pause>,
    origins: Bounded<u64, Pause>,
}

impl Cooldowns {
    pub fn new() -> Self {
        Self {
            hasher: RandomState::new(),
            strikes: Bounded::new(CAPACITY),
            urls: Bounded::new(CAPACITY),
            origins: Bounded::new(CAPACITY),
        }
    }

    fn origin_key(&self, url: &Url) -> u64 {
        self.hasher.hash_one(url.origin_key())
    }

    fn url_key(&self, url: &Url) -> u64 {
        self.hasher.hash_one(url.key())
    }

    pub fn check(&self, url: &Url, now: Instant) -> Option<Cooling> {
        [(self.urls.get(&self.url_key(url)), false), (self.origins.get(&self.origin_key(url)), true)]
            .into_iter()
            .filter_map(|(pause, by_request)| {
                let pause = pause.filter(|pause| pause.until > now)?;
                Some(Cooling { retry_in: pause.until - now, last_status: pause.last_status, by_request })
            })
            .max_by_key(|cooling| cooling.retry_in)
    }

    pub fn record(&mut self, url: &Url, outcome: Outcome, now: Instant) {
        if !outcome.is_failure() {
            return self.clear(url);
        }
        let pause = |length: Duration| {
            let length = length.min(LONGEST_WAIT);
            Pause { until: now + length, length, last_status: outcome.status() }
        };
        if let Outcome::Answered { status: 429 | 503, retry_after: Some(asked) } = outcome {
            let key = self.origin_key(url);
            if self.origins.get(&key).is_none_or(|current| current.until < pause(asked).until) {
                self.origins.insert(key, pause(asked));
            }
        }
        let key = self.url_key(url);
        match self.urls.get(&key).copied() {
            // A request that was already under way when the pause began is no probe.
            Some(current) if now < current.until => {}
            Some(ended) if !ended.length.is_zero() && now <= ended.until + LONGEST_WAIT => {
                self.urls.insert(key, pause(ended.length * 2))
            }
            _ if self.strike(key, outcome, now) => self.urls.insert(key, pause(FIRST_WAIT)),
            _ => {}
        }
    }

    /// Pauses a URL that redirects into `cooling`, for just as long, and with no strike against it.
    pub fn follow(&mut self, url: &Url, cooling: Cooling, now: Instant) {
        let key = self.url_key(url);
        let length = self.urls.get(&key).map_or(Duration::ZERO, |own| own.length);
        self.urls.insert(key, Pause { until: now + cooling.retry_in, length, last_status: cooling.last_status });
    }

    pub fn clear(&mut self, url: &Url) {
        let key = self.url_key(url);
        self.strikes.remove(&key);
        self.urls.remove(&key);
    }

    /// Counts a failure, and says whether it was one too many.
    fn strike(&mut self, key: u64, outcome: Outcome, now: Instant) -> bool {
        let mut strikes = self.strikes.remove(&key).unwrap_or_default();
        strikes.retain(|&(when, _)| now.duration_since(when) <= STRIKE_WINDOW);
        strikes.push((now, outcome.kind()));
        let is_out = strikes.iter().filter(|&&(_, kind)| kind == outcome.kind()).count() >= STRIKES;
        if !is_out {
            self.strikes.insert(key, strikes);
        }
        is_out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `(second, status)` failures of one URL, where status 0 is a transport failure.
    struct Timeline {
        cooldowns: Cooldowns,
        start: Instant,
    }

    impl Timeline {
        fn after(events: &[(u64, u16)]) -> Self {
            let mut timeline = Self { cooldowns: Cooldowns::new(), start: Instant::now() };
            for &(second, status) in events {
                timeline.answer("a.example/page", second, status, None);
            }
            timeline
        }

        fn answer(&mut self, url: &str, second: u64, status: u16, retry_after: Option<u64>) {
            let retry_after = retry_after.map(Duration::from_secs);
            let outcome = if status == 0 { Outcome::Unfinished } else { Outcome::Answered { status, retry_after } };
            self.cooldowns.record(&Url::parse_typed(url).unwrap(), outcome, self.start + Duration::from_secs(second));
        }

        fn wait(&self, url: &str, second: u64) -> Option<u64> {
            let now = self.start + Duration::from_secs(second);
            self.cooldowns.check(&Url::parse_typed(url).unwrap(), now).map(|cooling| cooling.retry_in.as_secs())
        }
    }

    #[test]
    fn three_like_failures_within_five_minutes_cool_that_url() {
        for (events, wait) in [
            (&[(0, 404), (1, 404)][..], None),
            (&[(0, 404), (1, 404), (300, 404)], Some(60)),
            (&[(0, 404), (1, 404), (301, 404)], None),
            (&[(0, 0), (1, 0), (2, 0)], Some(60)),
            (&[(0, 500), (1, 502), (2, 504)], Some(60)),
            (&[(0, 403), (1, 404), (2, 0)], None),
            (&[(0, 403), (1, 404), (2, 403), (3, 404), (4, 403)], Some(60)),
            (&[(0, 404), (1, 404), (2, 200), (3, 404)], None),
            (&[(0, 400), (1, 400), (2, 400)], None),
            (&[(0, 404), (0, 404), (0, 404), (10, 404)], Some(50)),
        ] {
            let (timeline, last) = (Timeline::after(events), events[events.len() - 1].0);
            assert_eq!(timeline.wait("A.example./%70age#x", last), wait, "{events:?}");
            assert_eq!(timeline.wait("a.example/other", last), None);
        }
    }

    #[test]
    fn each_failed_probe_doubles_the_wait_and_a_success_clears_it() {
        let (mut timeline, mut now) = (Timeline::after(&[(0, 403); 3]), 60);
        for wait in [120, 240, 480, 900, 900] {
            assert_eq!(timeline.wait("a.example/page", now), None);
            timeline.answer("a.example/page", now, 403, None);
            assert_eq!(timeline.wait("a.example/page", now), Some(wait));
            now += wait;
        }
        timeline.answer("a.example/page", now, 200, None);
        timeline.answer("a.example/page", now, 403, None);
        assert_eq!(timeline.wait("a.example/page", now), None);
    }

    #[test]
    fn a_pause_long_past_is_forgotten() {
        let timeline = Timeline::after(&[(0, 403), (0, 403), (0, 403), (3600, 403)]);
        assert_eq!(timeline.wait("a.example/page", 3600), None);
    }

    #[test]
    fn retry_after_cools_the_origin_for_fifteen_minutes_at_most() {
        for (status, asked, wait) in [(429, 30, Some(30)), (503, u64::MAX, Some(900)), (429, 0, None), (500, 30, None)]
        {
            let mut timeline = Timeline::after(&[]);
            timeline.answer("a.example/page", 0, status, Some(asked));
            timeline.answer("a.example/page", 0, status, Some(0));
            assert_eq!(timeline.wait("a.example/other", 0), wait, "{status} {asked}");
            assert_eq!((timeline.wait("a.example:444", 0), timeline.wait("a.example", 900)), (None, None));
        }
    }

    #[test]
    fn a_flood_of_single_failures_ends_no_pause() {
        let mut timeline = Timeline::after(&[(0, 404); 3]);
        for page in 0..2 * CAPACITY {
            timeline.answer(&format!("a.example/{page}"), 0, 404, None);
        }
        assert_eq!(timeline.wait("a.example/page", 0), Some(60));
    }
}
