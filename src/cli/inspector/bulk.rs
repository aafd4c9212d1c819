//! Many jobs at once, with results in input order and flat memory.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

/// How many results may wait behind a slow one, for each job.
const BACKLOG_PER_JOB: usize = 8;

/// Gives each result as soon as it and those before it are done. The threads end once the iterator is dropped.
pub fn map_in_order<I, R>(
    inputs: I,
    jobs: usize,
    work: impl Fn(I::Item) -> R + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = R>>
where
    I: Iterator + Send + 'static,
    R: Send + 'static,
{
    let (line_up, in_order) = mpsc::sync_channel(jobs * BACKLOG_PER_JOB);
    let (inputs, work) = (Arc::new(Mutex::new(inputs.fuse())), Arc::new(work));
    for _ in 0..jobs {
        let (inputs, work, line_up) = (Arc::clone(&inputs), Arc::clone(&work), line_up.clone());
        // Taking an input and taking its place in the line happen under one lock.
        let take = move || {
            let mut inputs = inputs.lock().ok()?;
            let (input, (done, result)) = (inputs.next()?, mpsc::sync_channel(1));
            line_up.send(result).ok().map(|()| (input, done))
        };
        thread::Builder::new()
            .spawn(move || std::iter::from_fn(take).for_each(|(input, done)| _ = done.send(work(input))))?;
    }
    Ok(in_order.into_iter().map(|result| result.recv().expect("a job that panicked has said why")))
}

/// A count on the last line of stderr, if that is a terminal.
pub struct Progress {
    is_wanted: bool,
    done: usize,
    failed: usize,
}

impl Progress {
    pub fn new() -> Self {
        let progress = Self { is_wanted: io::stderr().is_terminal(), done: 0, failed: 0 };
        progress.show();
        progress
    }

    pub fn count(&mut self, has_failed: bool) {
        self.done += 1;
        self.failed += usize::from(has_failed);
        self.show();
    }

    /// Clears the line, since stdout may share the terminal.
    pub fn hide(&self) {
        self.write(format_args!("\r{:1$}\r", "", self.line().len()));
    }

    fn show(&self) {
        self.write(format_args!("{}", self.line()));
    }

    fn line(&self) -> String {
        if self.is_wanted { format!("{} done, {} failed", self.done, self.failed) } else { String::new() }
    }

    fn write(&self, text: std::fmt::Arguments) {
        if self.is_wanted {
            _ = io::stderr().write_all(text.to_string().as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.write(format_args!("\n"));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn jobs_run_together_and_an_endless_input_is_read_as_needed() {
        let together = Barrier::new(4);
        let doubled = map_in_order(0.., 4, move |number: u32| {
            if number < 4 {
                together.wait();
            }
            number * 2
        });
        assert!(doubled.unwrap().take(500).eq((0..1_000).step_by(2)));
    }
}
