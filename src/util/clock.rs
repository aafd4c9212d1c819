//! The time, from a source that tests and library users can replace.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

/// A custom clock stops here, since adding any [`Duration`] to a time could overflow.
const MAX_ELAPSED: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// Where the time comes from. Clones tell the same time.
#[derive(Clone, Default)]
pub struct Clock {
    /// `None` for the system's clock.
    custom: Option<Arc<Custom>>,
}

struct Custom {
    first_instant: Instant,
    first_date: SystemTime,
    elapsed: Box<dyn Fn() -> Duration + Send + Sync>,
}

impl Clock {
    /// The operating system's clock.
    pub fn system() -> Self {
        Self::default()
    }

    /// A clock that shows `start` plus whatever `elapsed` gives, which should never decrease.
    pub fn custom(start: SystemTime, elapsed: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let elapsed = Box::new(move || elapsed().min(MAX_ELAPSED));
        let custom = Custom { first_instant: Instant::now(), first_date: start, elapsed };
        Self { custom: Some(Arc::new(custom)) }
    }

    /// The time for measuring how long something takes.
    pub fn now(&self) -> Instant {
        self.custom.as_ref().map_or_else(Instant::now, |custom| custom.first_instant + (custom.elapsed)())
    }

    /// The time for comparing with calendar dates.
    pub fn system_time(&self) -> SystemTime {
        self.custom.as_ref().map_or_else(SystemTime::now, |custom| custom.first_date + (custom.elapsed)())
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.custom.is_some() { "Clock::custom(..)" } else { "Clock::system()" })
    }
}

/// A clock for tests, which moves only when it is told to.
#[cfg(test)]
#[derive(Clone, Default)]
pub struct ManualClock(Arc<std::sync::Mutex<Duration>>);

#[cfg(test)]
impl ManualClock {
    pub fn clock(&self) -> Clock {
        let elapsed = Arc::clone(&self.0);
        Clock::custom(SystemTime::now(), move || *elapsed.lock().unwrap())
    }

    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_times_of_a_custom_clock_move_together() {
        let time = ManualClock::default();
        let clock = time.clock();
        let instant = clock.now();
        let date = clock.system_time();
        time.advance(Duration::from_secs(90));
        assert_eq!(clock.now() - instant, Duration::from_secs(90));
        assert_eq!(clock.system_time(), date + Duration::from_secs(90));
    }
}
