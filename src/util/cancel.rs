//! Telling a call that its answer is no longer wanted, or by when it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// MCP clients give up after 60 s, so a call ends within 55. Noticing the deadline and answering take the rest.
const CALL_TIME_LIMIT: Duration = Duration::from_millis(54_500);

/// How long a whole call may take, when each of its requests may take `request_timeout`.
pub fn call_time_limit(request_timeout: Duration) -> Duration {
    CALL_TIME_LIMIT.max(request_timeout)
}

/// Set once nobody wants the call's answer. Code that waits looks at it every [`Cancel::POLL_INTERVAL`].
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// The same call, with every request timing out by `deadline`. To pass it is a timeout, not a cancellation.
    pub fn with_deadline(&self, deadline: Instant) -> Self {
        Self { is_cancelled: Arc::clone(&self.is_cancelled), deadline: Some(self.cap(deadline)) }
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }

    /// The same deadline, for a step that must not be cancelled halfway.
    pub fn deadline_only(&self) -> Self {
        Self { is_cancelled: Arc::default(), deadline: self.deadline }
    }

    /// `instant`, or the call's deadline if that comes first.
    pub fn cap(&self, instant: Instant) -> Instant {
        self.deadline.map_or(instant, |deadline| deadline.min(instant))
    }
}
