//! Idle connections, kept for the next request to their origin.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::connection::{Connection, MAX_IDLE};
use crate::util::locks::lock;

const MAX_CONNECTIONS: usize = 32;
/// A host seldom closes a connection this soon after an answer. If it does, the request is sent again.
const TRUSTED_FOR: Duration = Duration::from_millis(50);

#[derive(Clone, Debug)]
pub struct Pool {
    state: Arc<Mutex<State>>,
    max_idle: Duration,
}

#[derive(Debug, Default)]
struct State {
    /// Each with the time of its last use, the oldest first.
    idle: VecDeque<(Connection, Instant)>,
    /// Whether a thread is running [`close_when_due`].
    has_closer: bool,
}

impl Default for Pool {
    fn default() -> Self {
        Self { state: Arc::default(), max_idle: MAX_IDLE }
    }
}

impl Pool {
    /// The connection to `origin` that was used last.
    pub fn take(&self, origin: &str) -> Option<Connection> {
        let mut state = lock(&self.state);
        let index = state.idle.iter().rposition(|(connection, _)| connection.origin == origin)?;
        let (connection, last_use) = state.idle.remove(index)?;
        drop(state);
        connection.shared.state().needs_probe = last_use.elapsed() > TRUSTED_FOR;
        Some(connection)
    }

    /// Says whether there were any.
    pub fn close_all(&self) -> bool {
        let idle = mem::take(&mut lock(&self.state).idle);
        !idle.is_empty()
    }

    /// Keeps `connection` if it is still open.
    pub fn put(&self, connection: Connection) {
        if !connection.shared.state().is_connected {
            return;
        }
        let mut state = lock(&self.state);
        state.idle.push_back((connection, Instant::now()));
        let oldest = if state.idle.len() > MAX_CONNECTIONS { state.idle.pop_front() } else { None };
        if !state.has_closer {
            let watched = Arc::downgrade(&self.state);
            let max_idle = self.max_idle;
            // If the system has no thread to give, the next call tries again.
            state.has_closer = thread::Builder::new().spawn(move || close_when_due(&watched, max_idle)).is_ok();
        }
        // Closing a socket is a system call, which the other requests need not wait for.
        drop(state);
        drop(oldest);
    }
}

/// Runs until no connection is idle, so that a server at rest holds no sockets, buffers or threads.
fn close_when_due(pool: &Weak<Mutex<State>>, max_idle: Duration) {
    let close_and_plan = || {
        let pool = pool.upgrade()?;
        let mut state = lock(&pool);
        state.idle.retain(|(_, last_use)| last_use.elapsed() < max_idle);
        state.has_closer = !state.idle.is_empty();
        state.idle.front().map(|(_, last_use)| max_idle.saturating_sub(last_use.elapsed()))
    };
    while let Some(until_due) = close_and_plan() {
        thread::sleep(until_due);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::connection::Dialer;
    use crate::net::deadline::Deadline;
    use crate::net::settings::Settings;
    use crate::url::Url;
    use crate::util::cancel::Cancel;

    fn connection(origin: &str, is_connected: bool) -> Connection {
        let dialer = Arc::new(Dialer::new(Arc::new(Settings::new("test"))));
        let deadline = Deadline::after(Duration::ZERO, &Cancel::default());
        let connection = Connection::new(&dialer, &Url::parse(origin).unwrap(), deadline);
        connection.shared.state().is_connected = is_connected;
        connection
    }

    #[test]
    fn only_the_newest_open_connections_are_kept_each_for_its_origin() {
        let pool = Pool::default();
        for number in 0..=MAX_CONNECTIONS {
            pool.put(connection(&format!("https://host{number}.example"), true));
        }
        pool.put(connection("https://closed.example", false));
        for origin in ["https://host0.example", "https://closed.example", "http://host1.example"] {
            assert!(pool.take(origin).is_none(), "{origin}");
        }
        assert!(pool.take("https://host1.example").is_some());
        assert!(pool.take("https://host1.example").is_none());
    }

    #[test]
    fn an_unused_connection_is_closed_each_time() {
        let pool = Pool { max_idle: Duration::from_millis(1), ..Pool::default() };
        for _ in 0..3 {
            pool.put(connection("https://example.org", true));
            while lock(&pool.state).has_closer {
                thread::sleep(pool.max_idle);
            }
            assert!(pool.take("https://example.org").is_none());
        }
    }
}
