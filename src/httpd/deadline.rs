//! Deadlines as sockets take and report them, for this server and for the client in `net`.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

/// The time until `deadline`. Sockets take no timeout of zero, so that is the timeout itself.
pub fn time_left(deadline: Instant) -> io::Result<Duration> {
    let left = deadline.saturating_duration_since(Instant::now());
    if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
}

pub fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}
