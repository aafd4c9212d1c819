//! The output of a list: the results on stdout, and on stderr the warnings, a running count and a summary.

use std::io::{self, IsTerminal, Write};

use super::job::Done;
use crate::cli::exit::{Exit, Failure};
use crate::cli::output::{print, warn};
use crate::tools::inspector::NAME;

/// Results that are ready at about the same time are written together, up to half of a pipe's buffer.
const MAX_WRITE_BYTES: usize = 32 * 1024;

pub struct Printer {
    unwritten: Vec<u8>,
    shows_progress: bool,
    done: usize,
    failed: usize,
    skipped: usize,
    has_a_no: bool,
}

impl Printer {
    pub fn new() -> Self {
        let shows_progress = io::stderr().is_terminal();
        let printer = Self { unwritten: Vec::new(), shows_progress, done: 0, failed: 0, skipped: 0, has_a_no: false };
        printer.write_progress(|count| count);
        printer
    }

    /// If `expects_more`, some output may be left for the next call, or for [`Self::flush`].
    pub fn print(&mut self, batch: &[Done], expects_more: bool) -> Result<(), Failure> {
        // Clears the count, since stdout may share the terminal.
        self.write_progress(|count| format!("\r{:1$}\r", "", count.len()));
        for done in batch {
            self.write(&done.output)?;
            if let Some(warning) = &done.warning {
                self.flush()?;
                warn(NAME, warning);
            }
            self.done += 1;
            self.failed += usize::from(done.exit == Exit::Failed);
            self.skipped += usize::from(done.was_skipped);
            self.has_a_no |= done.exit == Exit::No;
        }
        if !expects_more || self.shows_progress {
            self.flush()?;
        }
        self.write_progress(|count| count);
        Ok(())
    }

    /// Says what was left out, and gives the exit of the whole list.
    pub fn end(&self) -> Exit {
        self.write_progress(|_| "\n".to_owned());
        if self.skipped > 0 {
            let verb = if self.skipped == 1 { "was" } else { "were" };
            let summary = format!(
                "{} of {} URLs {verb} not requested, because of a pause; --max-wait allows a longer wait for a host that \
                 asks for one, and --no-cooldown pauses nothing",
                self.skipped, self.done
            );
            warn(NAME, &summary);
        }
        if self.failed > 0 { Exit::Failed } else { Exit::unless_no(!self.has_a_no) }
    }

    fn write(&mut self, output: &[u8]) -> Result<(), Failure> {
        if self.unwritten.len() + output.len() > MAX_WRITE_BYTES {
            self.flush()?;
        }
        if output.len() > MAX_WRITE_BYTES {
            return print_utf8(output);
        }
        self.unwritten.extend_from_slice(output);
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        print_utf8(&self.unwritten)?;
        self.unwritten.clear();
        Ok(())
    }

    /// `text` gets the running count, and gives what to write.
    fn write_progress(&self, text: impl FnOnce(String) -> String) {
        if self.shows_progress {
            let count = format!("{} done, {} failed", self.done, self.failed);
            _ = io::stderr().write_all(text(count).as_bytes());
        }
    }
}

fn print_utf8(output: &[u8]) -> Result<(), Failure> {
    let text = str::from_utf8(output).map_err(|error| Failure::Error(error.to_string()))?;
    print(text).map(drop)
}
