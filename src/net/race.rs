//! Trying several addresses so that a dead one costs a moment, not the deadline (RFC 8305).

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

const HEAD_START: Duration = Duration::from_millis(250);
const MAX_ATTEMPTS: usize = 16;

/// Starts each attempt when the one before has failed or has had its head start. Gives the first success, else the
/// first failure. `attempt` must end by a deadline of its own.
pub fn first_success<C, T, E>(
    candidates: Vec<C>,
    attempt: impl Fn(&C) -> Result<T, E> + Send + Sync + 'static,
) -> Result<T, E>
where
    C: Send + 'static,
    T: Send + 'static,
    E: Send + From<io::Error> + 'static,
{
    if let [only] = &candidates[..] {
        return attempt(only);
    }
    let attempt = Arc::new(attempt);
    let (sender, results) = mpsc::channel();
    let mut first_failure = None;
    let mut success_in = |result: Result<T, E>| match result {
        Ok(success) => Some(success),
        Err(error) => {
            first_failure.get_or_insert(error);
            None
        }
    };
    for candidate in candidates.into_iter().take(MAX_ATTEMPTS) {
        let (attempt, sender) = (Arc::clone(&attempt), sender.clone());
        thread::Builder::new().spawn(move || _ = sender.send(attempt(&candidate)))?;
        if let Some(success) = results.recv_timeout(HEAD_START).ok().and_then(&mut success_in) {
            return Ok(success);
        }
    }
    drop(sender);
    let success = results.iter().find_map(success_in);
    success.ok_or_else(|| first_failure.unwrap_or_else(|| io::Error::from(io::ErrorKind::AddrNotAvailable).into()))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn an_attempt_that_hangs_does_not_hold_up_the_next() {
        let release = Arc::new(Barrier::new(2));
        let hang = Arc::clone(&release);
        let winner = first_success(vec!["hangs", "fails", "works"], move |&candidate| {
            if candidate == "hangs" {
                hang.wait();
            }
            if candidate == "works" { Ok(candidate) } else { Err(io::Error::other(candidate)) }
        });
        release.wait();
        assert_eq!(winner.unwrap(), "works");
    }

    #[test]
    fn when_all_fail_a_failure_is_reported() {
        let result = first_success(vec![1, 2], |_| Err::<(), _>(io::Error::other("no route")));
        assert_eq!(result.unwrap_err().to_string(), "no route");
    }
}
