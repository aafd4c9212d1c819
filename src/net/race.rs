//! Trying several addresses so that a dead one costs a moment, not the deadline (RFC 8305).

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::deadline::Deadline;
use crate::util::cancel::Cancel;

const HEAD_START: Duration = Duration::from_millis(250);
const MAX_ATTEMPTS: usize = 16;

/// Starts each attempt when the one before has failed or has had its head start. Gives the first success, else the
/// first failure.
///
/// `attempt` must end by the deadline. It runs on a thread of its own, which a cancelled call does not wait for.
pub fn first_success<C, T, E>(
    candidates: &[C],
    deadline: &Deadline,
    attempt: impl Fn(&C, &Deadline) -> Result<T, E> + Send + Sync + 'static,
) -> Result<T, E>
where
    C: Clone + Send + 'static,
    T: Send + 'static,
    E: Send + From<io::Error> + 'static,
{
    let attempt = Arc::new(attempt);
    let (sender, results) = mpsc::channel();
    let mut untried = candidates.iter().take(MAX_ATTEMPTS);
    let mut under_way = 0;
    let mut next_start = Instant::now();
    let mut first_failure = None;
    while !deadline.is_cancelled() {
        if next_start <= Instant::now()
            && let Some(candidate) = untried.next()
        {
            let run = {
                let attempt = Arc::clone(&attempt);
                let candidate = candidate.clone();
                let deadline = deadline.clone();
                let sender = sender.clone();
                move || _ = sender.send(attempt(&candidate, &deadline))
            };
            if thread::Builder::new().spawn(run.clone()).is_err() {
                // With no thread to be had, the attempts take turns on this one.
                run();
            }
            under_way += 1;
            next_start = Instant::now() + HEAD_START;
        }
        if under_way == 0 {
            return Err(first_failure.unwrap_or_else(|| io::Error::from(io::ErrorKind::AddrNotAvailable).into()));
        }
        match results.recv_timeout(Cancel::POLL_INTERVAL) {
            Ok(Ok(success)) => return Ok(success),
            Ok(Err(failure)) => {
                first_failure.get_or_insert(failure);
                under_way -= 1;
                next_start = Instant::now();
            }
            Err(_) => {}
        }
    }
    Err(io::Error::from(io::ErrorKind::TimedOut).into())
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn deadline(cancel: &Cancel) -> Deadline {
        Deadline::after(Duration::from_secs(3600), cancel)
    }

    #[test]
    fn a_cancelled_call_does_not_wait_for_its_attempt() {
        let cancel = Cancel::default();
        let release = Arc::new(Barrier::new(2));
        let hang = Arc::clone(&release);
        let result = first_success(&[()], &deadline(&cancel), move |(), _| {
            cancel.cancel();
            io::Result::Ok(hang.wait())
        });
        release.wait();
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }

    #[test]
    fn an_attempt_that_hangs_does_not_hold_up_the_next() {
        let release = Arc::new(Barrier::new(2));
        let hang = Arc::clone(&release);
        let winner =
            first_success(&["hangs", "fails", "works"], &deadline(&Cancel::default()), move |&candidate, _| {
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
        let result =
            first_success(&[1, 2], &deadline(&Cancel::default()), |_, _| Err::<(), _>(io::Error::other("no route")));
        assert_eq!(result.unwrap_err().to_string(), "no route");
    }
}
