//! How long a request may wait.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::util::cancel::{Cancel, call_time_limit};

/// Waiting ends at an instant, or earlier if the call is cancelled. To I/O code, both are a timeout.
#[derive(Clone, Debug)]
pub struct Deadline {
    started: Instant,
    end: Instant,
    cancel: Cancel,
}

impl Deadline {
    pub fn after(timeout: Duration, cancel: &Cancel) -> Self {
        let started = Instant::now();
        Self { started, end: cancel.cap(started + timeout), cancel: cancel.clone() }
    }

    /// The time that the request has in all.
    pub fn timeout(&self) -> Duration {
        self.end.saturating_duration_since(self.started)
    }

    /// Counts `timeout` from the start of the request.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.end = self.cancel.cap(self.started + timeout);
    }

    /// The call that the request is part of, with a deadline even if it had none.
    pub fn call(&self) -> Cancel {
        self.cancel.with_deadline(self.started + call_time_limit(self.timeout()))
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Never zero, which sockets do not take as a timeout.
    pub fn time_left(&self) -> io::Result<Duration> {
        let left = self.end.saturating_duration_since(Instant::now());
        if left.is_zero() || self.is_cancelled() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }

    /// Waits for what another thread sends.
    pub fn receive<T>(&self, receiver: &Receiver<T>) -> io::Result<T> {
        loop {
            match receiver.recv_timeout(self.time_left()?.min(Cancel::POLL_INTERVAL)) {
                Ok(value) => return Ok(value),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::BrokenPipe.into()),
            }
        }
    }
}
